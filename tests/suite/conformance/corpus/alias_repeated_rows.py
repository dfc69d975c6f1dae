# A repeated row is one row.
grid = [[0] * 3] * n
grid[0][1] = 5
print(grid)
grid[1] = [1, 1, 1]
grid[-1][0] += 2
print(grid, grid[0] is grid[2], grid[0] is grid[1])
groups = dict.fromkeys("ab", [0])
groups["a"].append(n)
print(groups)
