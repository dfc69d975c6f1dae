# Ordering across sizes, and against floats, which is exact.
values = [2**64, -2**63 - 1, n, 2**63, -2**128, 2**63 - 1, 2**128, 0]
print(*sorted(values), min(values), max(values), max(values, key=abs))
for v in values:
    print(v < 2**63, v == 2**64, -2**63 <= v < 2**64, bool(v), v < 1e19, v == 2.0**64)
print(2**53 + 1 > 2.0**53, 2**64 + n == 2.0**64, 10**400 > 1e308)
