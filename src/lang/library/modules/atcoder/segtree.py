class SegTree:
    def __init__(self, op, e, v):
        self.op = op
        self.e = e
        leaves = [e] * v if isinstance(v, int) else list(v)
        self.count = len(leaves)
        self.height = max(self.count - 1, 0).bit_length()
        self.width = 1 << self.height
        self.nodes = [e] * self.width + leaves + [e] * (self.width - self.count)
        for node in reversed(range(1, self.width)):
            self.pull(node)

    def pull(self, node: int) -> None:
        self.nodes[node] = self.op(self.nodes[2 * node], self.nodes[2 * node + 1])

    # These two are for a tree that holds updates back.
    def push(self, node: int) -> None:
        pass

    def push_above(self, leaf: int, is_edge: bool) -> None:
        pass

    def set(self, p: int, x) -> None:
        assert 0 <= p < self.count
        self.push_above(self.width + p, False)
        self.nodes[self.width + p] = x
        for level in range(1, self.height + 1):
            self.pull(self.width + p >> level)

    def get(self, p: int):
        assert 0 <= p < self.count
        self.push_above(self.width + p, False)
        return self.nodes[self.width + p]

    def all_prod(self):
        return self.nodes[1]

    def prod(self, left: int, right: int):
        assert 0 <= left <= right <= self.count
        if left == right:
            return self.e
        low = self.width + left
        high = self.width + right
        self.push_above(low, True)
        self.push_above(high, True)
        front = self.e
        back = self.e
        while low < high:
            if low & 1:
                front = self.op(front, self.nodes[low])
            if high & 1:
                back = self.op(self.nodes[high - 1], back)
            low = low + 1 >> 1
            high >>= 1
        return self.op(front, back)

    def max_right(self, left: int, f) -> int:
        assert 0 <= left <= self.count and f(self.e)
        if left == self.count:
            return left
        node = self.width + left
        self.push_above(node, False)
        total = self.e
        while True:
            node //= node & -node
            if not f(self.op(total, self.nodes[node])):
                break
            total = self.op(total, self.nodes[node])
            node += 1
            if node & node - 1 == 0:
                return self.count
        while node < self.width:
            self.push(node)
            node *= 2
            if f(self.op(total, self.nodes[node])):
                total = self.op(total, self.nodes[node])
                node += 1
        return node - self.width

    def min_left(self, right: int, f) -> int:
        assert 0 <= right <= self.count and f(self.e)
        if right == 0:
            return 0
        node = self.width + right
        self.push_above(node - 1, False)
        total = self.e
        while True:
            node = max(node // (node & -node) - 1, 1)
            if not f(self.op(self.nodes[node], total)):
                break
            total = self.op(self.nodes[node], total)
            if node & node - 1 == 0:
                return 0
        while node < self.width:
            self.push(node)
            node = 2 * node + 1
            if f(self.op(self.nodes[node], total)):
                total = self.op(self.nodes[node], total)
                node -= 1
        return node + 1 - self.width
