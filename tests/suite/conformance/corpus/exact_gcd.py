# A harmonic sum kept in lowest terms.
from math import gcd, lcm

top, bottom = 0, 1
for k in range(1, 30 * n):
    top, bottom = top * k + bottom, bottom * k
    g = gcd(top, bottom)
    top //= g
    bottom //= g
print(top, bottom)
print(gcd(-2**63, 0), gcd(2**128, -6**50), lcm(2**63, n), lcm(*range(1, 60)))
