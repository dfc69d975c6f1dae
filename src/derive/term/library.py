from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import comb, isqrt
from typing import Callable


MOD = 2


FACTORIAL_LIMIT = 1


SIEVE_LIMIT = 1


FACTORIAL = [1] * (FACTORIAL_LIMIT + 1)
for step in range(1, FACTORIAL_LIMIT + 1):
    FACTORIAL[step] = FACTORIAL[step - 1] * step % MOD


INVERSE_FACTORIAL = [pow(FACTORIAL[-1], MOD - 2, MOD)] * (FACTORIAL_LIMIT + 1)
for step in range(FACTORIAL_LIMIT, 0, -1):
    INVERSE_FACTORIAL[step - 1] = INVERSE_FACTORIAL[step] * step % MOD


# The permutations that move every item.
DERANGEMENTS = [1] * (FACTORIAL_LIMIT + 1)
for step in range(1, FACTORIAL_LIMIT + 1):
    DERANGEMENTS[step] = (DERANGEMENTS[step - 1] * step + (-1 if step % 2 else 1)) % MOD


def derangements(n: int) -> int:
    ways = 1
    for i in range(1, n + 1):
        ways = ways * i + (-1 if i % 2 else 1)
    return ways


def inverse(x: int) -> int:
    return pow(x, MOD - 2, MOD)


def binomial(n: int, k: int) -> int:
    return comb(n, k) if 0 <= k <= n else 0


def choose(n: int, k: int) -> int:
    if not 0 <= k <= n:
        return 0
    return FACTORIAL[n] * INVERSE_FACTORIAL[k] % MOD * INVERSE_FACTORIAL[n - k] % MOD


def choose_few(n: int, k: int) -> int:
    if not 0 <= k <= n:
        return 0
    above = below = 1
    for i in range(min(k, n - k)):
        above = above * ((n - i) % MOD) % MOD
        below = below * (i + 1) % MOD
    return above * inverse(below) % MOD


# A binomial whose arguments may pass the modulus, by Lucas's theorem.
def lucas(n: int, k: int) -> int:
    ways = 1 if 0 <= k <= n else 0
    while ways > 0 and k > 0:
        ways = ways * choose(n % MOD, k % MOD) % MOD
        n, k = n // MOD, k // MOD
    return ways


LEAST_FACTOR = list(range(SIEVE_LIMIT + 1))
for step in range(2, isqrt(SIEVE_LIMIT) + 1):
    if LEAST_FACTOR[step] == step:
        for multiple in range(step * step, SIEVE_LIMIT + 1, step):
            LEAST_FACTOR[multiple] = min(LEAST_FACTOR[multiple], step)


# Each prime factor, with its exponent.
def prime_powers(n: int) -> list[tuple[int, int]]:
    found = []
    while n > 1:
        p, e = LEAST_FACTOR[n], 0
        while n % p == 0:
            n, e = n // p, e + 1
        found.append((p, e))
    return found


# Each prime factor, with its exponent.
def factorise(n: int) -> list[tuple[int, int]]:
    found = []
    p = 2
    while p * p <= n:
        e = 0
        while n % p == 0:
            n, e = n // p, e + 1
        if e > 0:
            found.append((p, e))
        p += 1 if p == 2 else 2
    if n > 1:
        found.append((n, 1))
    return found


# Each prime up to n, with its exponent in n!.
def factorise_factorial(n: int) -> list[tuple[int, int]]:
    found = []
    for p in range(2, n + 1):
        if LEAST_FACTOR[p] == p:
            e, rest = 0, n
            while rest > 0:
                rest //= p
                e += rest
            found.append((p, e))
    return found


def divisors(factors: list[tuple[int, int]]) -> list[int]:
    found = [1]
    for p, e in factors:
        for i in range(len(found) * e):
            found.append(found[i] * p)
    return sorted(found)


# Miller and Rabin's test; these bases make it exact within 64 bits.
def is_prime(n: int) -> bool:
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if n < 2 or any(n % base == 0 for base in bases):
        return n in bases
    odd, twos = n - 1, 0
    while odd % 2 == 0:
        odd, twos = odd // 2, twos + 1
    for base in bases[:3] if n < 25_000_000 else bases:
        x = pow(base, odd, n)
        passes = x == 1
        for _ in range(twos):
            passes = passes or x == n - 1
            x = pow(x, 2, n)
        if not passes:
            return False
    return True


# The runs of d from 1 to last, as (first d, last d, n // d), in which n // d stays the same.
def quotient_runs(n: int, last: int) -> list[tuple[int, int, int]]:
    runs = []
    low = 1
    while low <= min(n, last):
        high = min(last, n // (n // low))
        runs.append((low, high, n // low))
        low = high + 1
    return runs


# The lowest comes first.
def digits(n: int, base: int) -> list[int]:
    found = [n % base]
    while n >= base:
        n //= base
        found.append(n % base)
    return found


# 1, base, base ** 2 and so on, up to n.
def powers_up_to(n: int, base: int) -> list[int]:
    found = [1]
    while found[-1] <= n // base:
        found.append(found[-1] * base)
    return found


# For each bit: its value, and how many of the numbers have it and lack it.
def bit_counts(numbers: list[int]) -> list[tuple[int, int, int]]:
    counts = []
    for bit in range(max(numbers, default=0).bit_length()):
        ones = sum((x >> bit) & 1 for x in numbers)
        counts.append((1 << bit, ones, len(numbers) - ones))
    return counts


# Each run of equal items: the item, and the length of the run.
def runs_of(items: list[int]) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for x in items:
        length = found.pop()[1] if found and found[-1][0] == x else 0
        found.append((x, length + 1))
    return found


# Each item, how often it came before, and how far back it last was (or the start is).
def repeats(items: list[int]) -> list[tuple[int, int, int]]:
    seen: dict[int, tuple[int, int]] = {}
    found = []
    for i, x in enumerate(items):
        count, last = seen.get(x, (0, -1))
        found.append((x, count, i - last))
        seen[x] = (count + 1, i)
    return found


# Each item, and how many starts and ends a subarray can have in which it is the first minimum of
# sign * item.
def spans(items: list[int], sign: int) -> list[tuple[int, int, int]]:
    n = len(items)
    left, right = [0] * n, [n - i for i in range(n)]
    stack: list[int] = []
    for i in range(n):
        while stack and sign * items[stack[-1]] > sign * items[i]:
            j = stack.pop()
            right[j] = i - j
        left[i] = i - stack[-1] if stack else i + 1
        stack.append(i)
    return list(zip(items, left, right))


# The number of i < j with first[i] == second[j].
def equal_pairs(first: list[int], second: list[int]) -> int:
    seen: Counter[int] = Counter()
    pairs = 0
    for x, y in zip(first, second):
        pairs += seen[y]
        seen[x] += 1
    return pairs


# The greatest j - i with first[i] == second[j], or else 0.
def widest_equal_pair(first: list[int], second: list[int]) -> int:
    earliest: dict[int, int] = {}
    widest = 0
    for j in range(len(first)):
        widest = max(widest, j - earliest.get(second[j], j))
        earliest.setdefault(first[j], j)
    return widest


# The number of i < j with first[i] < second[j], counted with a Fenwick tree.
def rising_pairs(first: list[int], second: list[int]) -> int:
    order = sorted(first)
    tree = [0] * (len(order) + 1)
    pairs = 0
    for x, y in zip(first, second):
        at = bisect_left(order, y)
        while at > 0:
            pairs += tree[at]
            at -= at & -at
        at = bisect_left(order, x) + 1
        while at < len(tree):
            tree[at] += 1
            at += at & -at
    return pairs


# The number of i < j with first[i] > second[j].
def falling_pairs(first: list[int], second: list[int]) -> int:
    return rising_pairs([-x for x in first], [-y for y in second])


# Each item, and the greatest, the least and the sum of the items from there on.
def outlooks(items: list[int]) -> list[tuple[int, int, int, int]]:
    back = items[::-1]
    return list(zip(back, accumulate(back, max), accumulate(back, min), accumulate(back)))[::-1]


# The greatest j - i with first[i] >= second[j], or else 0.
def widest_ordered_pair(first: list[int], second: list[int]) -> int:
    highs = list(accumulate(first, max))
    return max([0] + [j - bisect_left(highs, y) for j, y in enumerate(second)])


# For each item, how many before it are less, counted with a Fenwick tree.
def less_before(items: list[int]) -> list[int]:
    order = sorted(items)
    tree = [0] * (len(order) + 1)
    counts = [0] * len(items)
    for i, x in enumerate(items):
        at = rank = bisect_left(order, x)
        while at > 0:
            counts[i] += tree[at]
            at -= at & -at
        at = rank + 1
        while at < len(tree):
            tree[at] += 1
            at += at & -at
    return counts


# Each item, how many before it are less and greater, and how many after it are.
def ranks(items: list[int]) -> list[tuple[int, int, int, int, int]]:
    order = sorted(items)
    less, more = less_before(items), less_before([-x for x in items])
    return [
        (x, less[i], more[i], bisect_left(order, x) - less[i], len(order) - bisect_left(order, x + 1) - more[i])
        for i, x in enumerate(items)
    ]


# A tree from its root down, as (vertex, the place of its parent here, the edge between them).
# The root has -1 for both.
def rooted(root: int, u: list[int], v: list[int]) -> list[tuple[int, int, int]]:
    edges: list[list[int]] = [[] for _ in range(len(u) + 2)]
    for edge in range(len(u)):
        edges[u[edge]].append(edge)
        edges[v[edge]].append(edge)
    order = [(root, -1, -1)]
    for at in range(len(u) + 1):
        vertex, _, above = order[at]
        for edge in edges[vertex]:
            if edge != above:
                order.append((u[edge] + v[edge] - vertex, at, edge))
    return order


# For each vertex: itself, the edge above it, its degree and depth, the size and height of its
# subtree, and the longest path that turns at it.
def vertices(tree: list[tuple[int, int, int]]) -> list[tuple[int, int, int, int, int, int, int]]:
    n = len(tree)
    degree, depth, size, height, path = [0] * n, [0] * n, [1] * n, [0] * n, [0] * n
    for at in range(1, n):
        depth[at] = depth[tree[at][1]] + 1
    for at in range(n - 1, 0, -1):
        up = tree[at][1]
        degree[at] += 1
        degree[up] += 1
        size[up] += size[at]
        path[up] = max(path[up], height[up] + height[at] + 1)
        height[up] = max(height[up], height[at] + 1)
    return [(tree[i][0], tree[i][2], degree[i], depth[i], size[i], height[i], path[i]) for i in range(n)]


def slice_ends(n: int, start: int, stop: int) -> tuple[int, int]:
    start = min(n, start) if start >= 0 else max(0, n + start)
    stop = min(n, stop) if stop >= 0 else max(0, n + stop)
    return start, max(start, stop)


def range_ends(n: int, start: int, stop: int) -> tuple[int, int]:
    if start >= stop:
        return 0, 0
    assert 0 <= start and stop <= n
    return start, stop


def prefix_sums(items: list[int]) -> list[int]:
    return list(accumulate(items, initial=0))


def sum_between(sums: list[int], ends: tuple[int, int]) -> int:
    return sums[ends[1]] - sums[ends[0]]


# The greatest of sign * item up to each place.
def running_extremes(items: list[int], sign: int) -> list[int]:
    return list(accumulate((sign * x for x in items), max))


def later_extremes(items: list[int], sign: int) -> list[int]:
    return running_extremes(items[::-1], sign)[::-1]


def extreme_before(so_far: list[int], ends: tuple[int, int]) -> int:
    assert ends[0] < ends[1]
    return so_far[ends[1] - 1]


def extreme_after(from_here: list[int], ends: tuple[int, int]) -> int:
    return from_here[ends[0]]


# Row k has the greatest of sign * item in each stretch of 2 ** k items.
def sparse_table(items: list[int], sign: int) -> list[list[int]]:
    rows = [[sign * x for x in items]]
    while 1 << len(rows) <= len(items):
        half, row = 1 << (len(rows) - 1), rows[-1]
        rows.append([max(row[i], row[i + half]) for i in range(len(row) - half)])
    return rows


def extreme_between(rows: list[list[int]], ends: tuple[int, int]) -> int:
    assert ends[0] < ends[1]
    k = (ends[1] - ends[0]).bit_length() - 1
    return max(rows[k][ends[0]], rows[k][ends[1] - (1 << k)])


# The state after so many steps, each of them linear modulo mod. Most are taken at once, by squaring
# the step's matrix; the last few are real ones, which leave the very remainders that a loop would.
def repeated(step: Callable[[list[int]], list[int]], state: list[int], times: int, mod: int) -> list[int]:
    size = len(state)
    zero, shifted = [0] * size, [mod * (i + 1) for i in range(size)]
    skipped = max(0, times - size - 1)
    if skipped > 0:
        constant = step(zero)
        units = [step([int(i == j) for j in range(size)]) for i in range(size)]
        rows = [[(x - c) % mod for x, c in zip(unit, constant)] + [0] for unit in units]
        rows.append([c % mod for c in constant] + [1])
        vector = [x % mod for x in state] + [1]
        for bit in range(skipped.bit_length()):
            if (skipped >> bit) & 1:
                vector = times_matrix(vector, rows, mod)
            rows = [times_matrix(row, rows, mod) for row in rows]
        state = vector[:size]
    for _ in range(times - skipped):
        state, zero, shifted = step(state), step(zero), step(shifted)
    assert skipped == 0 or zero == shifted, "the step keeps more than remainders"
    return state


def times_matrix(vector: list[int], rows: list[list[int]], mod: int) -> list[int]:
    result = [0] * len(vector)
    for x, row in zip(vector, rows):
        for j in range(len(row)):
            result[j] = (result[j] + x * row[j]) % mod
    return result
