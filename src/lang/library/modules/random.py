# The Mersenne Twister, seeded and drawn from as CPython does it, so that a seed gives the same numbers.
from bisect import bisect
from itertools import accumulate
from math import ceil, log

_state = [0] * 624
# Negative until there is a seed.
_position = -1


def _start(key: int) -> None:
    global _position
    words = [key >> shift & 0xFFFFFFFF for shift in range(0, max(key.bit_length(), 1), 32)]
    _state[0] = 19650218
    for i in range(1, 624):
        _state[i] = (1812433253 * (_state[i - 1] ^ _state[i - 1] >> 30) + i) & 0xFFFFFFFF
    at = 1
    mixing = max(624, len(words))
    for turn in range(mixing + 623):
        spread = _state[at - 1] ^ _state[at - 1] >> 30
        if turn < mixing:
            _state[at] = ((_state[at] ^ spread * 1664525) + words[turn % len(words)] + turn % len(words)) & 0xFFFFFFFF
        else:
            _state[at] = ((_state[at] ^ spread * 1566083941) - at) & 0xFFFFFFFF
        if at == 623:
            _state[0] = _state[623]
        at = at % 623 + 1
    _state[0] = 0x80000000
    _position = 624


def seed(a=None) -> None:
    if a is None:
        _start(int(seconds() * 1000000))
    elif isinstance(a, int):
        _start(abs(a))
    else:
        refuse("only an int can be a seed", "convert it with `int`")


def _word() -> int:
    global _position
    if _position < 0:
        seed()
    if _position == 624:
        for i in range(624):
            mixed = _state[i] & 0x80000000 | _state[(i + 1) % 624] & 0x7FFFFFFF
            _state[i] = _state[(i + 397) % 624] ^ mixed >> 1 ^ (mixed & 1) * 0x9908B0DF
        _position = 0
    word = _state[_position]
    _position += 1
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return (word ^ word >> 18) & 0xFFFFFFFF


def getrandbits(k: int) -> int:
    bits = 0
    for shift in range(0, k, 32):
        bits |= _word() >> max(shift + 32 - k, 0) << shift
    return bits


def random() -> float:
    high = _word() >> 5
    return (high * 67108864 + (_word() >> 6)) / 9007199254740992


def _below(limit: int) -> int:
    if limit <= 0:
        raise ValueError("the range is empty")
    while True:
        drawn = getrandbits(limit.bit_length())
        if drawn < limit:
            return drawn % limit


def randrange(start: int, stop: object = None, step: int = 1) -> int:
    if stop is None:
        return _below(start)
    return start + step * _below(len(range(start, stop, step)))


def randint(a: int, b: int) -> int:
    return a + _below(b - a + 1)


def uniform(a: float, b: float) -> float:
    return a + (b - a) * random()


def choice(seq):
    if len(seq) == 0:
        raise IndexError("there is nothing to choose from")
    return seq[_below(len(seq))]


def shuffle(x) -> None:
    for i in reversed(range(1, len(x))):
        j = _below(i + 1)
        x[i], x[j] = x[j], x[i]


def choices(population, weights=None, k=1):
    if weights is None:
        return [population[int(random() * len(population))] for _ in range(k)]
    totals = [total + 0.0 for total in accumulate(weights)]
    return [population[bisect(totals, random() * totals[-1], 0, len(totals) - 1)] for _ in range(k)]


def sample(population, k):
    size = len(population)
    if not 0 <= k <= size:
        raise ValueError("the sample is larger than the population")
    chosen = []
    if size <= 21 + (4 ** ceil(log(k * 3, 4)) if k > 5 else 0):
        pool = list(population)
        for i in range(k):
            at = _below(size - i)
            chosen.append(pool[at])
            pool[at] = pool[size - i - 1]
        return chosen
    taken = set()
    while len(chosen) < k:
        at = _below(size)
        if at not in taken:
            taken.add(at)
            chosen.append(population[at])
    return chosen
