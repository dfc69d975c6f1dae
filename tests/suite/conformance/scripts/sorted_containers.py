import random
from sortedcontainers import SortedDict, SortedList, SortedSet
random.seed(1)
items, members, table, digest = SortedList([5, 1]), SortedSet(range(3)), SortedDict(), 0
for turn in range(6000):
    x = random.randrange(1500)
    if turn < 3000 or turn % 4 == 0:
        items.add(x), members.add(x)
        table[x] = turn
    else:
        items.discard(x), members.discard(x), table.pop(x, 0)
        digest += items.pop(random.randrange(len(items)))
    digest = (digest * 31 + items[x % len(items)] + items.bisect_left(x) + members.bisect_right(x) + items.count(x) + (x in members)) % 1000003
print(digest, len(items), items[-1], items[2:5], list(items.irange(100, 130)), list(members.irange(5, 20, (False, True), reverse=True)))
print(table.peekitem(0), table.popitem(), list(table.items())[:3], next(reversed(items)), SortedList("cab"), SortedSet([(1, 2)]))
