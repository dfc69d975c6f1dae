import sys
from heapq import heappush, heappop
input = sys.stdin.readline
n, m = map(int, input().split())
g = [[] for _ in range(n)]
for _ in range(m):
    u, v, w = map(int, input().split())
    g[u - 1].append((v - 1, w))
    g[v - 1].append((u - 1, w))
dist = [float("inf")] * n
dist[0] = 0
pq = [(0, 0)]
while pq:
    d, u = heappop(pq)
    if d > dist[u]:
        continue
    for v, w in g[u]:
        if d + w < dist[v]:
            dist[v] = d + w
            heappush(pq, (d + w, v))
print(*[-1 if d == float("inf") else d for d in dist])
