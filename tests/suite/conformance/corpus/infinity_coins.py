# Infinity survives additions.
from math import inf

fewest = [0] + [inf] * 12
for coin in (n, 5):
    for total in range(coin, 13):
        fewest[total] = min(fewest[total], fewest[total - coin] + 1)
print(*fewest)
print(max(fewest), sum(f for f in fewest if f < inf), sorted(fewest)[:4])
