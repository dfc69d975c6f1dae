from atcoder.segtree import SegTree


class LazySegTree(SegTree):
    def __init__(self, op, e, mapping, composition, id_, v):
        super().__init__(op, e, v)
        self.mapping = mapping
        self.composition = composition
        self.identity = id_
        self.pending = [id_] * self.width

    def update(self, node: int, f) -> None:
        self.nodes[node] = self.mapping(f, self.nodes[node])
        if node < self.width:
            self.pending[node] = self.composition(f, self.pending[node])

    def push(self, node: int) -> None:
        self.update(2 * node, self.pending[node])
        self.update(2 * node + 1, self.pending[node])
        self.pending[node] = self.identity

    # For the edge of a range, only the nodes that it cuts.
    def push_above(self, leaf: int, is_edge: bool) -> None:
        lowest = (leaf & -leaf).bit_length() if is_edge else 1
        for level in reversed(range(lowest, self.height + 1)):
            self.push(leaf >> level)

    def pull_above(self, edge: int) -> None:
        for level in range((edge & -edge).bit_length(), self.height + 1):
            self.pull(edge >> level)

    def apply(self, left: int, right=None, f=None) -> None:
        if right is None:
            self.set(left, self.mapping(f, self.get(left)))
            return
        assert 0 <= left <= right <= self.count
        if left == right:
            return
        low = self.width + left
        high = self.width + right
        self.push_above(low, True)
        self.push_above(high, True)
        while low < high:
            if low & 1:
                self.update(low, f)
            if high & 1:
                self.update(high - 1, f)
            low = low + 1 >> 1
            high >>= 1
        self.pull_above(self.width + left)
        self.pull_above(self.width + right)
