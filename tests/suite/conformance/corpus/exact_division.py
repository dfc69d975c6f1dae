# Floor division and remainders, for every mix of signs and sizes.
values = [n, 2**32 + 1, 2**63 - 1, 2**63, 2**64 - 1, 2**64 + n, 2**128 - 1, 10**45 + 7]
values += [-v for v in values]
for a in values:
    for b in values:
        q, r = divmod(a, b)
        assert q * b + r == a
        print(a // b, a % b, end=" ")
    print()
