# Factorials, binomials and Catalan numbers.
from math import comb, factorial, perm, prod

print(factorial(21), factorial(n * 12), factorial(30) % (10**9 + 7))
print(comb(67, 33), comb(68, 34), comb(n * 50, 70), comb(2**64, 2), perm(40, n * 6))
print(prod(range(1, 60, 2)), [comb(2 * k, k) // (k + 1) for k in range(35, 38)])
