# Integer square roots beside perfect squares.
from math import isqrt

for root in (2**32 - 1, 2**32, 3037000500, 2**64 - n, 2**64, 10**40 + n):
    print(isqrt(root * root - 1), isqrt(root * root), isqrt(root * root + 2 * root))
print(isqrt(2 * 10**100))
