# Ordered dataclasses in a sort and a heap.
from dataclasses import dataclass
from heapq import heapify, heappop

@dataclass(order=True)
class Edge:
    weight: int
    u: int
    v: int

edges = [Edge(4, 0, 1), Edge(n, 1, 2), Edge(4, 0, 0), Edge(1, 2, 3)]
print(sorted(edges, reverse=True), edges[0] >= edges[2])
heapify(edges)
while edges:
    print(heappop(edges).v)
