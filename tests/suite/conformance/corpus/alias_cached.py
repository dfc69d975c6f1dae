# A cached list is the same list at each call.
from functools import cache

@cache
def divisors(k):
    return [d for d in range(1, k + 1) if k % d == 0]

divisors(12).append(n)
print(divisors(12), divisors(6), divisors(6) is divisors(6))
