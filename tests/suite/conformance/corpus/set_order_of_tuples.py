# Tuples of ints have fixed hashes too, and a table is shared as any set is.
cells = {(i * 7 % 5, -i) for i in range(n + 6)}
same = cells
same.add((n, n))
same.remove((0, 0))
print(cells, same is cells, (n, n) in cells)
for x, y in cells:
    print(x - y, end=" ")
print({tuple(range(i)) for i in range(n + 2)})
groups = [set() for _ in range(2)]
for i in range(40):
    groups[i % 2].add(i * i)
print(groups, groups[0] == groups[1])
