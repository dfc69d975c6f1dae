# A set's order is CPython's, through growth, removal and every operation.
seed = n
def draw(limit):
    global seed
    seed = (seed * 1103515245 + 12345) % 2**31
    return seed // 8 % limit - limit // 4

for size in (3, 5, 9, 20, 70):
    a, b = {draw(200) for _ in range(size)}, set([draw(200) for _ in range(2 * size)])
    items = [draw(200) for _ in range(size)]
    print(a, a | b, a & b, a - b, b - a, a ^ b, a.copy(), set(b), a == b, a <= a | b)
    print(a.union(items), b.intersection(items), b.difference(items), a.symmetric_difference(items))
    for x in items:
        b.discard(x)
        b.add(x * 7)
    print(*b, b.pop(), b.pop(), len(b), set(dict.fromkeys(items, 0)))
    a |= b
    a -= set(items)
    print(list(a))
    a ^= {1, 2, n}
    b &= a
    a.update(items)
    print(a, b, next(iter(a)), max(a, key=lambda x: x % 3))
print({100, 8, 16, 24, 32, -1, 64}, {8, 0}, [x for x in {100, 8, 16, 24, 32}], {2**61 + n, -2**70, 5}, {n} - {n})
