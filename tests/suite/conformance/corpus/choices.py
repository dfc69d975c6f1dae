# Looks into a collection that a condition or a dict's default has chosen.
from bisect import bisect_left

odd, even = [1, 3, 5], [0, 2]
rows, others = [[1, 2], [3]], [[4], [5, 6, 7]]
word, other = "north", "west"
for i in range(-2, 2):
    print((odd if i % 2 else even)[i], len(odd if i < 0 else even if i else [n]))
    print((rows if i < 0 else others)[i][-1], (word if i else other)[i:], 3 in (odd if i else []))
    print(bisect_left(odd if i % 2 else even, 2), (word if i else "s")[0])

places = {"a": [1, 4], "b": []}
kinds = {1: {2, 3}}
nested = {1: {5: 6}}
for key in "abc":
    print(len(places.get(key, [])), 4 in places.get(key, []), not places.get(key, []))
    print(places.get(key + "b", odd)[-1], *places.get(key, even)[:1])
for k in range(3):
    print(2 in kinds.get(k, set()), nested.get(k, {}).get(5, -1), len(nested.get(k, {})))

def grow() -> int:
    odd.append(7)
    return len(odd) - 2

print((word if n > 0 else other)[grow()], len(odd), len(places))

# Picks whose keys or inner conditions take statements of their own.
by_pair = {tuple([n, 1]): [8, 9], tuple([n, 2]): [6]}

def rotate(items: list[int], by: int) -> bool:
    items.append(items.pop(0) + by)
    return items[0] % 2 == 0

wheel = [1, 2, 4]
for k in range(4):
    for item in by_pair.get(tuple([n, k]), even):
        print(item)
    picked = by_pair[tuple([n, 1])] if k == 0 else odd if k == 1 else even
    print(*picked)
    turned = odd if k == 0 else even if rotate(wheel, wheel[1]) else rows[0]
    print(*turned, *wheel)
print(*odd, *even, *rows[0], *by_pair[tuple([n, 1])])

# Picks that nothing reads still run their conditions.
for k in range(3):
    unread = odd if rotate(wheel, k) else even
    also_unread = odd if k == 0 else even if rotate(wheel, 1) else rows[0]
    print(*wheel, *odd, *even)
