# Values that start small and outgrow a word in a table, a cache and a heap.
from functools import cache
from heapq import heappop, heappush

@cache
def fib(k):
    return k if k < 2 else fib(k - 1) + fib(k - 2)

ways = [1] * 40
for _ in range(n * 15):
    for j in range(1, 40):
        ways[j] += ways[j - 1]
heap = [1]
for _ in range(70):
    least = heappop(heap)
    heappush(heap, least * n)
print(fib(92), fib(93), fib(n * 60), ways[-1], heap)
