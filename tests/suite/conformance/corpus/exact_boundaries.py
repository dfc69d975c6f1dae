# Sums and products that cross 2**63, 2**64 and 2**128, both ways.
for bits in (31, 32, 62, 63, 64, 127, 128):
    edge = 1 << bits
    for d in (-n, -1, 0, 1):
        x = edge + d
        print(x, -x, x + 1, -x - 1, x - edge, x * 2, x * -x, abs(-x))
