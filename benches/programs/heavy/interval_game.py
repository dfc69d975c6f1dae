import sys
from functools import lru_cache
sys.setrecursionlimit(10 ** 5)
n = int(input())
a = list(map(int, input().split()))

@lru_cache(maxsize=None)
def best(l, r):
    if l == r:
        return 0
    return max(a[l] - best(l + 1, r), a[r - 1] - best(l, r - 1))

for i in range(n, -1, -50):
    best(i, n)
print(best(0, n))
