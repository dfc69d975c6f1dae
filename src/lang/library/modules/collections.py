class OrderedDict:
    def __init__(self, entries=None):
        self.table = {}
        if entries is not None:
            self.table.update(entries)

    def __len__(self) -> int:
        return len(self.table)

    def __contains__(self, key) -> bool:
        return key in self.table

    def __getitem__(self, key):
        return self.table[key]

    def __setitem__(self, key, value) -> None:
        self.table[key] = value

    def __delitem__(self, key) -> None:
        del self.table[key]

    def __iter__(self):
        yield from self.table

    def __eq__(self, other) -> bool:
        return list(self.items()) == list(other.items()) if isinstance(other, OrderedDict) else self.table == other

    def keys(self):
        return self.table.keys()

    def values(self):
        return self.table.values()

    def items(self):
        return self.table.items()

    def get(self, key, default=None):
        return self.table[key] if key in self.table else default

    def pop(self, key):
        return self.table.pop(key)

    def popitem(self, last: bool = True):
        if last:
            return self.table.popitem()
        for key in self.table:
            return key, self.table.pop(key)
        raise KeyError("the dict is empty")

    def move_to_end(self, key) -> None:
        self.table[key] = self.table.pop(key)
