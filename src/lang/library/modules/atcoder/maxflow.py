class _Edge(Value):
    src: int
    dst: int
    cap: int
    flow: int

    def __iter__(self):
        yield from (self.src, self.dst, self.cap, self.flow)

    def __getitem__(self, at: int) -> int:
        return (self.src, self.dst, self.cap, self.flow)[at]


# Dinic's method. Edge i is the arcs 2i and 2i + 1. Paths are found from the sink, one at a time, so
# that each edge gets the flow that ac-library-python gives it.
class MFGraph:
    def __init__(self, n: int):
        self.arcs = [[] for _ in range(n)]
        self.head = []
        self.room = []

    def add_edge(self, src: int, dst: int, cap: int) -> int:
        assert 0 <= src < len(self.arcs) and 0 <= dst < len(self.arcs) and cap >= 0
        first = len(self.head)
        self.arcs[src].append(first)
        self.arcs[dst].append(first + 1)
        self.head += [dst, src]
        self.room += [cap, 0]
        return first // 2

    def get_edge(self, i: int):
        assert 0 <= 2 * i < len(self.head)
        flow = self.room[2 * i + 1]
        return _Edge(self.head[2 * i + 1], self.head[2 * i], self.room[2 * i] + flow, flow)

    def edges(self):
        return [self.get_edge(i) for i in range(len(self.head) // 2)]

    def change_edge(self, i: int, new_cap: int, new_flow: int) -> None:
        assert 0 <= 2 * i < len(self.head) and 0 <= new_flow <= new_cap
        self.room[2 * i] = new_cap - new_flow
        self.room[2 * i + 1] = new_flow

    # The distances from the source, or -1, until the sink is reached.
    def levels(self, source: int, sink: int):
        level = [-1] * len(self.arcs)
        level[source] = 0
        reached = [source]
        for vertex in reached:
            for arc in self.arcs[vertex]:
                if self.room[arc] > 0 and level[self.head[arc]] < 0:
                    level[self.head[arc]] = level[vertex] + 1
                    if self.head[arc] == sink:
                        return level
                    reached.append(self.head[arc])
        return level

    def augment(self, vertex: int, most: int, level, tried) -> int:
        if level[vertex] == 0:
            return most
        while tried[vertex] < len(self.arcs[vertex]):
            arc = self.arcs[vertex][tried[vertex]]
            if level[self.head[arc]] == level[vertex] - 1 and self.room[arc ^ 1] > 0:
                sent = self.augment(self.head[arc], min(most, self.room[arc ^ 1]), level, tried)
                if sent > 0:
                    self.room[arc ^ 1] -= sent
                    self.room[arc] += sent
                    return sent
            tried[vertex] += 1
        return 0

    def flow(self, s: int, t: int, flow_limit=None) -> int:
        assert 0 <= s < len(self.arcs) and 0 <= t < len(self.arcs) and s != t
        limit = sum(self.room[arc] for arc in self.arcs[s]) if flow_limit is None else flow_limit
        total = 0
        while total < limit:
            level = self.levels(s, t)
            if level[t] < 0:
                break
            tried = [0] * len(self.arcs)
            while total < limit and (sent := self.augment(t, limit - total, level, tried)):
                total += sent
        return total

    def min_cut(self, s: int):
        return [distance >= 0 for distance in self.levels(s, -1)]
