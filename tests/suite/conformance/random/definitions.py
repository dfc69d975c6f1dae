# What the forms of each topic in `grammar.txt` call. Every program has a copy of its own.
# [objects]
class Cell_N:
    def __init__(self, value, items):
        self.value = value
        self.items = items
        self.link = None
    def bump(self, by):
        self.value += by
        return self.value
    @property
    def total(self):
        return self.value + sum(self.items)
    def __add__(self, other):
        return Cell_N(self.value + other.value, other.items)
    def __lt__(self, other):
        return self.value < other.value
    def __getitem__(self, at):
        return self.items[at % len(self.items)]
class Twice_N(Cell_N):
    def bump(self, by):
        return super().bump(2 * by) - 1
# [closures]
def counter_N(count):
    def advance(by):
        nonlocal count
        count += by
        return count
    return advance
def compose_N(outer, inner):
    return lambda v: outer(inner(v))
def pick_N(is_first, first, second):
    return first if is_first else second
# [generators]
def running_N(items):
    total = 0
    for item in items:
        total += item
        yield total
# [stars]
def weigh_N(first, second):
    return first - 2 * second
def spread_N(first, *rest):
    return first + len(rest) * sum(rest)
# [exceptions]
class Stop_N(Exception):
    def __init__(self, code):
        self.code = code
class Halt_N(Stop_N):
    pass
def checked_N(code):
    if code % 3 == 0:
        raise Halt_N(code)
    return code
