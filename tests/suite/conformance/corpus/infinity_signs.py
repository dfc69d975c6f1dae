# Both infinities as starting values.
from math import inf

low, high = inf, -inf
print(low, high, -low == high, low > 2**200, high < -2**200)
for v in (n, -2**63, 2**64 + 1):
    low, high = min(low, v), max(high, v)
print(low, high, high - low, -low, high // 2, int(high))
