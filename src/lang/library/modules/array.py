# Of ints only: "d" and "f" would change what is stored.
class array:
    def __init__(self, typecode: str, items=None):
        assert typecode in "bBhHiIlLqQ", "only an array of ints is supported"
        bits = 8 if typecode in "bB" else 16 if typecode in "hH" else 32 if typecode in "iI" else 64
        self.typecode = typecode
        self.least = 0 if typecode.isupper() else -(1 << bits - 1)
        self.most = self.least + (1 << bits) - 1
        self.items = []
        if items is not None:
            self.extend(items)

    def fitted(self, value: int) -> int:
        if not self.least <= value <= self.most:
            raise OverflowError("the value does not fit the array")
        return value | 0

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, at: int) -> int:
        return self.items[at]

    def __setitem__(self, at: int, value: int) -> None:
        self.items[at] = self.fitted(value + 0)

    def __getslice__(self, start, stop, step):
        return array(self.typecode, self.items[start:stop:step])

    def __iter__(self):
        yield from self.items

    def __contains__(self, value: int) -> bool:
        return value in self.items

    def __eq__(self, other) -> bool:
        return self.items == other.items if isinstance(other, array) else False

    def __add__(self, other):
        return array(self.typecode, self.items + other.items)

    def __mul__(self, times: int):
        return array(self.typecode, self.items * times)

    def append(self, value: int) -> None:
        self.items.append(self.fitted(value + 0))

    def extend(self, values) -> None:
        self.items.extend([self.fitted(value + 0) for value in values])

    def insert(self, at: int, value: int) -> None:
        self.items.insert(at, self.fitted(value + 0))

    def pop(self, at: int = -1) -> int:
        return self.items.pop(at)

    def index(self, value: int) -> int:
        return self.items.index(value)

    def count(self, value: int) -> int:
        return self.items.count(value)

    def reverse(self) -> None:
        self.items.reverse()

    def tolist(self):
        return self.items[:]
