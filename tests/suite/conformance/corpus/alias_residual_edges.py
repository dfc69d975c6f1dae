# An edge and its reverse are each in two places.
from collections import deque

graph = [[] for _ in range(3)]
edges = []
for u, v, room in [(0, 1, n), (1, 2, 5), (0, 2, 1)]:
    edge = [v, room]
    graph[u].append(edge)
    edges.append(edge)
queue = deque([0])
pending = queue
while queue:
    for edge in graph[queue.popleft()]:
        edge[1] -= 1
        pending.append(edge[0])
print(edges)
