class SCCGraph:
    def __init__(self, n: int = 0):
        self.targets = [[] for _ in range(n)]

    def add_edge(self, from_vertex: int, to_vertex: int) -> None:
        assert 0 <= from_vertex < len(self.targets) and 0 <= to_vertex < len(self.targets)
        self.targets[from_vertex].append(to_vertex)

    # Tarjan's search finds the components in reverse topological order.
    def scc(self):
        count = len(self.targets)
        low = [-1] * count
        unassigned = []
        groups = []

        def visit(vertex: int) -> None:
            depth = len(unassigned)
            low[vertex] = depth
            unassigned.append(vertex)
            for target in self.targets[vertex]:
                if low[target] < 0:
                    visit(target)
                low[vertex] = min(low[vertex], low[target])
            if low[vertex] == depth:
                groups.append(sorted(unassigned[depth:]))
                while len(unassigned) > depth:
                    low[unassigned.pop()] = count

        for root in range(count):
            if low[root] < 0:
                visit(root)
        groups.reverse()
        return groups
