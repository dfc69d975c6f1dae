# A set whose order shows is a hash table that places its items as CPython 3.11 does.
#
# A table is (items, hashes, states, counts). A slot's state is 0 if it was never used, 1 if it holds
# an item, and 2 if that was removed. The counts are of the slots ever used and of the items, and then
# where `pop` goes on from. A table with no slots stands for one with eight.

def hash_of_int(value: int):
    rest = abs(value) % 2305843009213693951
    return rest if value >= 0 else -2 if rest == 1 else -rest


def hash_of_float(value: float):
    if not is_finite(value):
        return 314159 if value > 0 else -314159
    halvings = 0
    while not value.is_integer():
        value *= 2
        halvings += 1
    return hash_of_int(int(value) << -halvings % 61)


def hash_of_text(text: str):
    total = 0
    for c in text:
        total = (total * 1000003 + ord(c)) % 2147483647
    return total


# A product modulo 2**64, of and as 32-bit halves. Every step fits a word.
def wrapping_product(high: int, low: int, by_high: int, by_low: int):
    first = (low & 0xffff) * by_low
    second = (low >> 16 & 0xffff) * by_low + (first >> 16)
    crossed = (low & 0xffff) * by_high + (high & 0xffff) * by_low
    upper = (low >> 16 & 0xffff) * by_high + (high >> 16 & 0xffff) * by_low
    high_half = (second >> 16) + crossed + ((upper & 0xffff) << 16)
    return high_half & 0xffffffff, (second & 0xffff) << 16 | first & 0xffff


def hash_of_tuple(hashes):
    high, low = 0x27d4eb2f, 0x165667c5
    for part in hashes:
        more_high, more_low = wrapping_product(part >> 32 & 0xffffffff, part & 0xffffffff, 0xc2b2ae3d, 0x27d4eb4f)
        sum_low = low + more_low
        top, bottom = high + more_high + (sum_low >> 32) & 0xffffffff, sum_low & 0xffffffff
        high, low = wrapping_product((top & 1) << 31 | bottom >> 1, (bottom & 1) << 31 | top >> 1, 0x9e3779b1, 0x85ebca87)
    last = low + (len(hashes) & 0xffffffff ^ 0x165667c5 ^ 3527539)
    total = ((high + 0x27d4eb2f + (last >> 32) & 0xffffffff ^ 0x80000000) - 0x80000000) * 0x100000000 + (last & 0xffffffff)
    return 1546275796 if total == -1 else total


def table_mask(table):
    return max(len(table[2]), 8) - 1


def table_like(table):
    return table[0][:0], table[1][:0], table[2][:0], [0, 0, 0]


# The slot that holds the item, or else the one that it would go to.
def table_slot(table, item, code: int):
    mask = table_mask(table)
    start = code & mask
    perturb = code >> 5 & 576460752303423487
    free = -1
    while True:
        for at in range(start, start + (10 if start + 9 <= mask else 1)):
            if table[2][at] == 0:
                return at if free < 0 else free
            if table[2][at] == 2:
                free = at
            elif table[1][at] == code and table[0][at] == item:
                return at
        start = (start * 5 + 1 + perturb) & mask
        perturb >>= 5


def table_contains(table, item, code: int):
    return table[3][1] > 0 and table[2][table_slot(table, item, code)] == 1


# Adds an item without making room. `at` is its slot.
def table_fill(table, at: int, item, code: int):
    if table[2][at] == 0:
        table[3][0] += 1
    table[3][1] += 1
    table[0][at] = item
    table[1][at] = code
    table[2][at] = 1


def table_clear(table):
    table[0].clear()
    table[1].clear()
    table[2].clear()
    table[3][0] = 0
    table[3][1] = 0


# Makes more slots than `least`. `filler` is any item.
def table_resize(table, least: int, filler):
    entries = [(table[0][at], table[1][at]) for at in range(len(table[2])) if table[2][at] == 1]
    size = 8
    while size <= least:
        size *= 2
    table_clear(table)
    table[0].extend([filler] * size)
    table[1].extend([0] * size)
    table[2].extend([0] * size)
    for item, code in entries:
        table_fill(table, table_slot(table, item, code), item, code)


def table_grow(table, filler):
    table_resize(table, table[3][1] * (2 if table[3][1] > 50000 else 4), filler)


def table_add(table, item, code: int):
    if not table[2]:
        table_resize(table, 0, item)
    at = table_slot(table, item, code)
    state = table[2][at]
    if state != 1:
        table_fill(table, at, item, code)
        if state == 0 and table[3][0] * 5 >= table_mask(table) * 3:
            table_grow(table, item)


def table_discard(table, item, code: int):
    if table_contains(table, item, code):
        table[2][table_slot(table, item, code)] = 2
        table[3][1] -= 1


def table_pop(table):
    assert table[3][1] > 0, "the set is empty"
    at = table[3][2] & table_mask(table)
    while table[2][at] != 1:
        at = (at + 1) & table_mask(table)
    table[2][at] = 2
    table[3][1] -= 1
    table[3][2] = at + 1
    return table[0][at]


def table_reserve(table, count: int, filler):
    if (table[3][0] + count) * 5 >= table_mask(table) * 3:
        table_resize(table, (table[3][1] + count) * 2, filler)
    elif not table[2]:
        table_resize(table, 0, filler)


def table_update(table, other):
    if other[3][1] == 0:
        return
    table_reserve(table, other[3][1], other[0][0])
    is_empty = table[3][0] == 0
    is_alike = is_empty and len(table[2]) == len(other[2]) and other[3][0] == other[3][1]
    for at in range(len(other[2])):
        if other[2][at] != 1:
            continue
        if is_empty:
            slot = at if is_alike else table_slot(table, other[0][at], other[1][at])
            table_fill(table, slot, other[0][at], other[1][at])
        else:
            table_add(table, other[0][at], other[1][at])


def table_copy(table):
    copy = table_like(table)
    table_update(copy, table)
    return copy


# Those of the first that are in the second, or that are not.
def table_select(first, second, is_in: bool):
    chosen = table_like(first)
    for at in range(len(first[2])):
        if first[2][at] == 1 and table_contains(second, first[0][at], first[1][at]) == is_in:
            table_add(chosen, first[0][at], first[1][at])
    return chosen


def table_become(table, other):
    table_clear(table)
    table[0].extend(other[0])
    table[1].extend(other[1])
    table[2].extend(other[2])
    table[3][0] = other[3][0]
    table[3][1] = other[3][1]


def table_union(first, second):
    both = table_copy(first)
    if first[3] is not second[3]:
        table_update(both, second)
    return both


def table_intersection(first, second):
    if first[3] is second[3]:
        return table_copy(first)
    return table_select(first, second, True) if second[3][1] > first[3][1] else table_select(second, first, True)


def table_intersection_update(first, second):
    table_become(first, table_intersection(first, second))


def table_difference_update(first, second):
    if first[3] is second[3]:
        table_clear(first)
    for at in range(len(second[2])):
        if second[2][at] == 1:
            table_discard(first, second[0][at], second[1][at])
    if first[3][0] - first[3][1] > table_mask(first) // 4:
        table_grow(first, first[0][0])


def table_without(first, second):
    rest = table_copy(first)
    table_difference_update(rest, second)
    return rest


def table_difference(first, second):
    return table_without(first, second) if first[3][1] >> 2 > second[3][1] else table_select(first, second, False)


def table_symmetric_difference_update(first, second):
    if first[3] is second[3]:
        table_clear(first)
    for at in range(len(second[2])):
        if second[2][at] != 1:
            continue
        if table_contains(first, second[0][at], second[1][at]):
            table_discard(first, second[0][at], second[1][at])
        else:
            table_add(first, second[0][at], second[1][at])


def table_symmetric_difference(first, second):
    either = table_copy(second)
    table_symmetric_difference_update(either, first)
    return either


def table_is_subset(first, second):
    return first[3][1] <= second[3][1] and table_select(first, second, False)[3][1] == 0


def table_is_proper_subset(first, second):
    return first[3][1] < second[3][1] and table_is_subset(first, second)


def table_is_disjoint(first, second):
    return table_intersection(first, second)[3][1] == 0


def table_same_members(first, second):
    return first[3][1] == second[3][1] and table_is_subset(first, second)


def show_set(items):
    return "{" + ", ".join(repr(item) for item in items) + "}" if items else "set()"
