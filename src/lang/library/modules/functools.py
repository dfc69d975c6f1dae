from builtins import _Ellipsis


def reduce(function, items, initial=...):
    if isinstance(initial, _Ellipsis):
        rest = iter(items)
        for total in rest:
            for item in rest:
                total = function(total, item)
            return total
        raise TypeError("there is nothing to reduce")
    result = initial
    for item in items:
        result = function(result, item)
    return result


class _Compared:
    def __init__(self, compare, value):
        self.compare = compare
        self.value = value

    def __lt__(self, other) -> bool:
        return self.compare(self.value, other.value) < 0

    def __gt__(self, other) -> bool:
        return self.compare(self.value, other.value) > 0

    def __eq__(self, other) -> bool:
        return self.compare(self.value, other.value) == 0


def cmp_to_key(compare):
    return lambda value: _Compared(compare, value)


def partial(function, first, second=...):
    if isinstance(second, _Ellipsis):
        return lambda a=..., b=...: _call(function, first, a, b, ...)
    return lambda a=..., b=...: _call(function, first, second, a, b)


def _call(function, a, b, c, d):
    if isinstance(b, _Ellipsis):
        return function(a)
    if isinstance(c, _Ellipsis):
        return function(a, b)
    if isinstance(d, _Ellipsis):
        return function(a, b, c)
    return function(a, b, c, d)
