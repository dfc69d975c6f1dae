# Slots, default arguments and keyword arguments.
class Fenwick:
    __slots__ = ("size", "sums")

    def __init__(self, size=8):
        self.size = size
        self.sums = [0] * (size + 1)

    def add(self, at, amount=1):
        while at <= self.size:
            self.sums[at] += amount
            at += at & -at

    def prefix(self, at):
        return self.sums[at] + self.prefix(at & at - 1) if at else 0

tree = Fenwick()
tree.add(n)
tree.add(2, amount=2**63)
print([tree.prefix(at) for at in range(6)], Fenwick(size=2).sums)
