# Infinity among ints leaves them ints.
from heapq import heappop, heappush

graph = [[(1, 2**60 + 1), (2, n)], [], [(1, 2**60 - 9)], []]
dist = [float("inf")] * 4
dist[0] = 0
heap = [(0, 0)]
while heap:
    d, u = heappop(heap)
    for v, w in graph[u]:
        if d + w < dist[v]:
            dist[v] = d + w
            heappush(heap, (dist[v], v))
print(dist, *[-1 if d == float("inf") else d for d in dist])
