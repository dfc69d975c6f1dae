# Ways of coming to share a list that no assignment of one name to another shows.
from functools import cache

def gathered():
    rows = [[0]]
    twice = [row for _ in range(2) for row in rows]
    twice[0][0] = 1
    left, right = [], []
    for row in rows:
        left.append(row)
        right.append(rows[0])
    left[0][0] += n
    print(twice, right)

@cache
def cached(i):
    return [i]

def displayed(a, b):
    for each in [a, b]:
        b.append(len(each))
    print(a, b)

def replaced():
    grid = [[0], [1]]
    row = grid[0]
    grid.reverse()
    row[0] = 5
    print(grid)

def pour(into, source):
    into.append(len(source))
    into.append(len(source))

def rebound(x):
    if n == 4:
        x = [1]
    x.append(1)

def outer(i):
    count = i
    def step():
        nonlocal count
        count += 1
    step()
    if i:
        outer(i - 1)
    print(count)

gathered()
cached(n).append(1)
displayed([n], [0])
replaced()
rows = [[0], [1]]
pour(rows[1], rows[n % 2])
kept = [n, 2]
rebound(kept)
def get():
    return kept
for x in get():
    kept[-1] += x
outer(2)
tree = []
tree.append(tree)
table = {1: 2, 3: 4}
for key in table:
    del table[key]
    break
print(cached(n), rows, kept, len(tree[0][0]), table, dict.fromkeys(kept))
n /= 2
case = case if which else "first"
print(n, case)
