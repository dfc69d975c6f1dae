class FenwickTree:
    def __init__(self, n: int = 0):
        self.data = [0] * n

    def add(self, p: int, x) -> None:
        assert 0 <= p < len(self.data)
        while p < len(self.data):
            self.data[p] += x
            p |= p + 1

    def sum(self, left: int, right: int):
        assert 0 <= left <= right <= len(self.data)
        return self.prefix(right) - self.prefix(left)

    def prefix(self, end: int):
        total = 0
        while end > 0:
            total += self.data[end - 1]
            end &= end - 1
        return total
