# Indexing, length, membership, truth and iteration.
class Ring:
    def __init__(self, items):
        self.items = items

    def __len__(self):
        return len(self.items)

    def __getitem__(self, at):
        return self.items[at % len(self)]

    def __setitem__(self, at, value):
        self.items[at % len(self)] = value

    def __contains__(self, value):
        return value in self.items

    def __iter__(self):
        return iter(self.items)

ring = Ring([1, 2, 3])
ring[n] += 10
ring[-1] = 7
print(len(ring), ring[100], 7 in ring, 3 not in ring, list(ring), sum(ring), bool(ring), not Ring([0][:0]))
