# Shifts by whole and partial words.
for a in (1, -1, n, 2**63 - 1, -2**63, 2**64 + 1, -2**128 - 1):
    for by in (0, 1, 31, 32, 63, 64, 65, 128, 200):
        print(a << by, a >> by, (a << by) >> by == a)
