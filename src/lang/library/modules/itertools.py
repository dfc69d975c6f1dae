from builtins import _Ellipsis
from collections import deque


class chain:
    @staticmethod
    def __new__(*parts):
        return chain.from_iterable(parts)

    @staticmethod
    def from_iterable(parts):
        return _flattened(parts)


def _flattened(parts):
    for part in parts:
        yield from part


def count(start=0, step=1):
    while True:
        yield start
        start = start + step


def cycle(items):
    seen = []
    for item in items:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def repeat(item, times=None):
    if times is None:
        while True:
            yield item
    for _ in range(times):
        yield item


def islice(items, first, second=..., step=1):
    if isinstance(second, _Ellipsis):
        return _between(iter(items), 0, first, step)
    return _between(iter(items), first or 0, second, step or 1)


def _between(items, start, stop, step):
    if stop is not None and max(start, stop) == 0:
        return
    for at, item in enumerate(items):
        if at >= start and (at - start) % step == 0 and (stop is None or at < stop):
            yield item
        if stop is not None and at + 1 >= max(start, stop):
            return


def starmap(function, rows):
    for row in rows:
        yield function(*row)


def takewhile(test, items):
    for item in items:
        if not test(item):
            return
        yield item


def dropwhile(test, items):
    has_started = False
    for item in items:
        has_started = has_started or not test(item)
        if has_started:
            yield item


def filterfalse(test, items):
    for item in items:
        if not _key_of(test, item):
            yield item


def compress(items, choices):
    for item, is_chosen in zip(items, choices):
        if is_chosen:
            yield item


def zip_longest(first, second, fillvalue=None):
    others = iter(second)
    for item in first:
        yield item, next(others, fillvalue)
    for other in others:
        yield fillvalue, other


def _key_of(key, item):
    return item if key is None else key(item)


def _drained(queue):
    while queue:
        yield queue.popleft()


# A group is empty once the next is asked for.
def groupby(items, key=None):
    keys = []
    group = deque()
    for item in items:
        measure = _key_of(key, item)
        if keys and keys[0] != measure:
            yield keys.pop(), _drained(group)
            group.clear()
            group = deque()
        if not keys:
            keys.append(measure)
        group.append(item)
    if keys:
        yield keys.pop(), _drained(group)
        group.clear()
