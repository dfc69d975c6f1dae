# `random` for a generator, each of whose choices is ojgen's. The least choice gives the simplest result.
from bisect import bisect
from itertools import accumulate

_NUMBER = 0
_PICK = 1
# `choose` takes no larger bounds.
_FAR = 2**61


def _between(kind: int, a: int, b: int) -> int:
    if b < a:
        raise ValueError("the range is empty")
    if -_FAR <= a and b <= _FAR:
        return choose(kind, a, b)
    start = _between(kind, a // _FAR, b // _FAR) * _FAR
    return start + choose(kind, max(a - start, 0), min(b - start, _FAR - 1))


def seed(a=None) -> None:
    pass


def getrandbits(k: int) -> int:
    return _between(_NUMBER, 0, (1 << k) - 1)


def random() -> float:
    return choose(_PICK, 0, 2**53 - 1) / 2**53


def randrange(start: int, stop=None, step: int = 1) -> int:
    if stop is None:
        return _between(_NUMBER, 0, start - 1)
    if step == 1:
        return _between(_NUMBER, start, stop - 1)
    return start + step * _between(_NUMBER, 0, len(range(start, stop, step)) - 1)


def randint(a: int, b: int) -> int:
    return _between(_NUMBER, a, b)


def uniform(a: float, b: float) -> float:
    return a + (b - a) * random()


def choice(seq):
    if len(seq) == 0:
        raise IndexError("there is nothing to choose from")
    return seq[choose(_PICK, 0, len(seq) - 1)]


def shuffle(x) -> None:
    for i in range(len(x) - 1):
        j = i + choose(_PICK, 0, len(x) - 1 - i)
        x[i], x[j] = x[j], x[i]


def choices(population, weights=None, k=1):
    if weights is None:
        return [choice(population) for _ in range(k)]
    totals = [total + 0.0 for total in accumulate(weights)]
    return [population[bisect(totals, random() * totals[-1], 0, len(totals) - 1)] for _ in range(k)]


# The start of a shuffle, which notes only the places that have changed.
def sample(population, k):
    size = len(population)
    if not 0 <= k <= size:
        raise ValueError("the sample is larger than the population")
    moved = {0: 0}
    chosen = []
    for i in range(k):
        j = i + _between(_NUMBER, 0, size - 1 - i)
        chosen.append(population[moved.get(j, j)])
        moved[j] = moved.get(i, i)
    return chosen


class Random:
    def __init__(self, x=None):
        pass

    def seed(self, a=None) -> None:
        pass

    def getrandbits(self, k: int) -> int:
        return getrandbits(k)

    def random(self) -> float:
        return random()

    def randrange(self, start: int, stop=None, step: int = 1) -> int:
        return randrange(start, stop, step)

    def randint(self, a: int, b: int) -> int:
        return randint(a, b)

    def uniform(self, a: float, b: float) -> float:
        return uniform(a, b)

    def choice(self, seq):
        return choice(seq)

    def shuffle(self, x) -> None:
        shuffle(x)

    def choices(self, population, weights=None, k=1):
        return choices(population, weights, k)

    def sample(self, population, k):
        return sample(population, k)
