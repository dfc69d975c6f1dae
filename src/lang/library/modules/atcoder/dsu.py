class DSU:
    def __init__(self, n: int = 0):
        self.parent = list(range(n))
        self.sizes = [1] * n

    def leader(self, a: int) -> int:
        assert 0 <= a < len(self.parent)
        while self.parent[a] != a:
            self.parent[a] = self.parent[self.parent[a]]
            a = self.parent[a]
        return a

    def merge(self, a: int, b: int) -> int:
        kept = self.leader(a)
        joined = self.leader(b)
        if kept != joined:
            if self.sizes[kept] < self.sizes[joined]:
                kept, joined = joined, kept
            self.parent[joined] = kept
            self.sizes[kept] = min(self.sizes[kept] + self.sizes[joined], len(self.sizes))
        return kept

    def same(self, a: int, b: int) -> bool:
        return self.leader(a) == self.leader(b)

    def size(self, a: int) -> int:
        return self.sizes[self.leader(a)]

    def groups(self):
        members = [[] for _ in self.parent]
        for vertex in range(len(members)):
            members[self.leader(vertex)].append(vertex)
        return [group for group in members if group]
