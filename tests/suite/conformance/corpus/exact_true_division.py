# A quotient of large ints is rounded once.
from math import ceil, floor, log2, sqrt

print(10**30 / n, (2**53 + 1) / 3, 10**400 / 10**398, 1 / 2**128, -2**64 / 7, (2**63 - 1) / (2**53 + n))
print(float(2**64 - 1), float(2**64 + 2049), float(2**64 + 2048), 2**70 * 0.5, sqrt(2**128), log2(2**200))
print(int(1e19 * n), int(-2.0**63), floor(-1e25), ceil(1e30), round(2.0**64))
