from itertools import combinations, permutations, product

# What stands in for a lazy value that is kept, rather than looped over where it is written.

class Range:
    def __init__(self, start, stop, step):
        assert step != 0, "the step of a range is zero"
        self.start = start
        self.stop = stop
        self.step = step

    def __iter__(self):
        return items_of_range(self.start, self.stop, self.step)

    def __len__(self):
        return range_len(self.start, self.stop, self.step)

    def __getitem__(self, at):
        assert -len(self) <= at < len(self), "the index is outside the range"
        return self.start + at % len(self) * self.step

    def __contains__(self, value):
        return in_range(value, self.start, self.stop, self.step)

    def __eq__(self, other):
        return isinstance(other, Range) and list(self) == list(other)

    def __repr__(self):
        return f"range({self.start}, {self.stop}" + (")" if self.step == 1 else f", {self.step})")


class Keys:
    def __init__(self, table):
        self.table = table

    def __iter__(self):
        yield from self.table

    def __len__(self):
        return len(self.table)

    def __contains__(self, key):
        return key in self.table

    def __eq__(self, other):
        return len(self) == len(other) and all(key in other for key in self.table)

    def __repr__(self):
        return "dict_keys(" + repr(list(self.table)) + ")"


class Values:
    def __init__(self, table):
        self.table = table

    def __iter__(self):
        yield from self.table.values()

    def __len__(self):
        return len(self.table)

    def __repr__(self):
        return "dict_values(" + repr(list(self.table.values())) + ")"


class Items:
    def __init__(self, table):
        self.table = table

    def __iter__(self):
        yield from self.table.items()

    def __len__(self):
        return len(self.table)

    def __eq__(self, other):
        return self.table == other.table

    def __repr__(self):
        return "dict_items(" + repr(list(self.table.items())) + ")"


def items_of(items):
    yield from items


def items_of_range(start: int, stop: int, step: int):
    yield from range(start, stop, step)


def items_backward(items):
    for at in reversed(range(len(items))):
        yield items[at]


def items_by_index(items):
    at = 0
    while True:
        try:
            item = items[at]
        except IndexError:
            return
        yield item
        at += 1


def kept_range(first, second=None, step=1):
    return Range(0, first + 0, 1) if second is None else Range(first + 0, second + 0, step + 0)


def kept_keys(table):
    return Keys(table)


def kept_values(table):
    return Values(table)


def kept_items(table):
    return Items(table)


def kept_iter(items):
    yield from items


def kept_reversed(items):
    yield from reversed(items)


def kept_enumerate(items, start=0):
    yield from enumerate(items, start)


def kept_map(function, items):
    return restarting_map(function, iter(items))


def kept_map2(function, first, second):
    return restarting_map2(function, iter(first), iter(second))


def kept_filter(function, items):
    return restarting_filter(function, iter(items))


def kept_zip2(first, second):
    return restarting_zip2(iter(first), iter(second))


def kept_zip3(first, second, third):
    return restarting_zip3(iter(first), iter(second), iter(third))


# Python's own ask their iterators again after an exception or an end. So a generator with such
# a name starts again where another would stay finished.
def restarting_map(function, items):
    for item in items:
        yield function(item)


def restarting_map2(function, first, second):
    for a, b in zip(first, second):
        yield function(a, b)


def restarting_filter(function, items):
    for item in items:
        if item if function is None else function(item):
            yield item


def restarting_zip2(first, second):
    yield from zip(first, second)


def restarting_zip3(first, second, third):
    yield from zip(first, second, third)


def kept_pairwise(items):
    last = []
    for item in items:
        if last:
            yield last.pop(), item
        last.append(item)


def kept_accumulate(items, func=None, initial=None):
    last = []
    if initial is not None:
        last.append(initial + 0)
        yield last[0]
    for item in items:
        if not last:
            last.append(item)
        elif func is None:
            last[0] = last[0] + item
        else:
            last[0] = func(last[0], item)
        yield last[0]


# `itertools` takes its items at once, before the first is asked for.
def kept_permutations(items, r=None):
    pool = list(items)
    return (it for it in [choice for choice in permutations(pool, len(pool) if r is None else r + 0)])


def kept_combinations(items, r):
    return (it for it in [choice for choice in combinations(items, r)])


def kept_product2(first, second):
    return (it for it in [choice for choice in product(first, second)])


def zip_of_all(*rows):
    return (it for it in (columns_of(rows[0], rows) if rows else []))


# Rows that are not sequences take turns, since several may be one iterator.
def columns_of(first, rows):
    if isinstance(first, (list, tuple, str)):
        return [tuple(row[at] for row in rows) for at in range(min(len(row) for row in rows))]
    walks = [iter(row) for row in rows]
    columns = []
    while True:
        column = []
        for walk in walks:
            for item in walk:
                column.append(item)
                break
            else:
                return columns
        columns.append(tuple(column))


def product_of_all(*pools):
    choices = [()]
    for pool in pools:
        items = list(pool)
        choices = [choice + (item,) for choice in choices for item in items]
    return (it for it in choices)


def max_of_all(*items):
    assert len(items) > 1, "`max` is given one value"
    return max(items)


def min_of_all(*items):
    assert len(items) > 1, "`min` is given one value"
    return min(items)
