# Fields and methods.
class UnionFind:
    def __init__(self, size):
        self.parent = list(range(size))
        self.size = [1] * size
        self.groups = size

    def find(self, v):
        if self.parent[v] != v:
            self.parent[v] = self.find(self.parent[v])
        return self.parent[v]

    def unite(self, u, v):
        u, v = self.find(u), self.find(v)
        if u == v:
            return False
        self.parent[v] = u
        self.size[u] += self.size[v]
        self.groups -= 1
        return True

sets = UnionFind(6)
print([sets.unite(u, v) for u, v in [(0, 1), (1, n), (3, 0)]], sets.groups, sets.size[sets.find(1)])
