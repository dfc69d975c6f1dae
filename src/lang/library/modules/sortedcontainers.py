from bisect import bisect_left, bisect_right
from builtins import _Ellipsis


# Sorted buckets, the last item of each, and a Fenwick tree of their sizes that is built on demand.
class SortedList:
    def __init__(self, iterable=None):
        self.buckets = []
        self.lasts = []
        self.tree = []
        self.size = 0
        if iterable is not None:
            self.update(iterable)

    def update(self, iterable) -> None:
        for value in sorted(iterable):
            self.add(value)

    def clear(self) -> None:
        self.buckets.clear()
        self.lasts.clear()
        self.tree.clear()
        self.size = 0

    def copy(self):
        return SortedList(self)

    def add(self, value) -> None:
        if not self.buckets:
            self.buckets.append([])
            self.lasts.append(value)
        which = min(bisect_right(self.lasts, value), len(self.lasts) - 1)
        self.buckets[which].insert(bisect_right(self.buckets[which], value), value)
        self.lasts[which] = self.buckets[which][-1]
        self.resize(which, 1)
        if len(self.buckets[which]) > 256:
            self.buckets.insert(which + 1, self.buckets[which][128:])
            del self.buckets[which][128:]
            self.lasts.insert(which, self.buckets[which][-1])
            self.tree.clear()

    def resize(self, which: int, change: int) -> None:
        self.size += change
        while which < len(self.tree):
            self.tree[which] += change
            which |= which + 1

    def take(self, which: int, at: int):
        value = self.buckets[which].pop(at)
        self.resize(which, -1)
        if self.buckets[which]:
            self.lasts[which] = self.buckets[which][-1]
        else:
            del self.buckets[which]
            del self.lasts[which]
            self.tree.clear()
        return value

    def build(self) -> None:
        if not self.tree:
            self.tree = [len(bucket) for bucket in self.buckets]
            for at in range(len(self.tree)):
                if at | at + 1 < len(self.tree):
                    self.tree[at | at + 1] += self.tree[at]

    def before(self, which: int) -> int:
        self.build()
        count = 0
        while which > 0:
            count += self.tree[which - 1]
            which &= which - 1
        return count

    def locate(self, index: int):
        if not -self.size <= index < self.size:
            raise IndexError("the index is outside the list")
        rest = index % self.size
        if rest < len(self.buckets[0]):
            return 0, rest
        if self.size - rest <= len(self.buckets[-1]):
            return len(self.buckets) - 1, rest - self.size + len(self.buckets[-1])
        self.build()
        which = 0
        for level in reversed(range(len(self.tree).bit_length())):
            after = which + (1 << level)
            if after <= len(self.tree) and self.tree[after - 1] <= rest:
                rest -= self.tree[after - 1]
                which = after
        return which, rest

    def bisect_left(self, value) -> int:
        which = bisect_left(self.lasts, value)
        return self.size if which == len(self.lasts) else self.before(which) + bisect_left(self.buckets[which], value)

    def bisect_right(self, value) -> int:
        which = bisect_right(self.lasts, value)
        return self.size if which == len(self.lasts) else self.before(which) + bisect_right(self.buckets[which], value)

    def bisect(self, value) -> int:
        return self.bisect_right(value)

    def count(self, value) -> int:
        return self.bisect_right(value) - self.bisect_left(value)

    def index(self, value) -> int:
        if value not in self:
            raise ValueError("the value is not in the list")
        return self.bisect_left(value)

    def __contains__(self, value) -> bool:
        which = bisect_left(self.lasts, value)
        return which < len(self.lasts) and self.buckets[which][bisect_left(self.buckets[which], value)] == value

    def discard(self, value) -> None:
        if value in self:
            which = bisect_left(self.lasts, value)
            self.take(which, bisect_left(self.buckets[which], value))

    def remove(self, value) -> None:
        size = self.size
        self.discard(value)
        if self.size == size:
            raise ValueError("the value is not in the list")

    def pop(self, index: int = -1):
        which, at = self.locate(index)
        return self.take(which, at)

    def __delitem__(self, index: int) -> None:
        self.pop(index)

    def __getitem__(self, index: int):
        which, at = self.locate(index)
        return self.buckets[which][at]

    def __getslice__(self, start, stop, step):
        return list(self)[start:stop:step] if step is not None else list(self.islice(start, stop))

    def __len__(self) -> int:
        return self.size

    def __iter__(self):
        for bucket in self.buckets:
            yield from bucket

    def __reversed__(self):
        for bucket in reversed(self.buckets):
            yield from reversed(bucket)

    def __eq__(self, other) -> bool:
        return list(self) == list(other)

    def __repr__(self) -> str:
        return f"SortedList({list(self)})"

    def clamped(self, index: int) -> int:
        return min(index, self.size) if index >= 0 else max(index + self.size, 0)

    def islice(self, start=None, stop=None, reverse: bool = False):
        first = 0 if start is None else self.clamped(start)
        last = self.size if stop is None else self.clamped(stop)
        return (self[last - 1 - at if reverse else first + at] for at in range(last - first))

    def irange(self, minimum=None, maximum=None, inclusive=None, reverse: bool = False):
        has_first, has_last = (True, True) if inclusive is None else inclusive
        first = 0 if minimum is None else self.bisect_left(minimum) if has_first else self.bisect_right(minimum)
        last = self.size if maximum is None else self.bisect_right(maximum) if has_last else self.bisect_left(maximum)
        return self.islice(first, last, reverse)


class SortedSet(SortedList):
    def add(self, value) -> None:
        if value not in self:
            super().add(value)

    def remove(self, value) -> None:
        if value not in self:
            raise KeyError("the value is not in the set")
        self.discard(value)

    def copy(self):
        return SortedSet(self)

    def __eq__(self, other) -> bool:
        return list(self) == sorted(other) if isinstance(other, (SortedSet, set)) else False

    def __repr__(self) -> str:
        return f"SortedSet({list(self)})"


class SortedDict:
    def __init__(self, entries=None):
        self.table = {}
        self.order = SortedSet()
        if entries is not None:
            for key, value in dict(entries).items():
                self[key] = value

    def __len__(self) -> int:
        return len(self.table)

    def __contains__(self, key) -> bool:
        return key in self.table

    def __getitem__(self, key):
        return self.table[key]

    def __setitem__(self, key, value) -> None:
        if key not in self.table:
            self.order.add(key)
        self.table[key] = value

    def __delitem__(self, key) -> None:
        self.pop(key)

    def __iter__(self):
        return iter(self.order)

    def __reversed__(self):
        return self.order.__reversed__()

    def __eq__(self, other) -> bool:
        return self.table == (other.table if isinstance(other, SortedDict) else other)

    def get(self, key, default=None):
        return self.table[key] if key in self.table else default

    def setdefault(self, key, default=None):
        if key not in self.table:
            self[key] = default
        return self.table[key]

    def pop(self, key, default=...):
        self.order.discard(key)
        return self.table.pop(key) if isinstance(default, _Ellipsis) else self.table.pop(key, default)

    def peekitem(self, index: int = -1):
        key = self.order[index]
        return key, self.table[key]

    def popitem(self, index: int = -1):
        if not self.table:
            raise KeyError("the dict is empty")
        key = self.order.pop(index)
        return key, self.table.pop(key)

    def keys(self):
        return self.order

    def values(self):
        return (self.table[key] for key in self.order)

    def items(self):
        return ((key, self.table[key]) for key in self.order)

    def bisect_left(self, key) -> int:
        return self.order.bisect_left(key)

    def bisect_right(self, key) -> int:
        return self.order.bisect_right(key)

    def index(self, key) -> int:
        return self.order.index(key)

    def irange(self, minimum=None, maximum=None, inclusive=None, reverse: bool = False):
        return self.order.irange(minimum, maximum, inclusive, reverse)
