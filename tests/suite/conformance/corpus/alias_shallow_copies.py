# A copy of a list of rows shares the rows.
grid = [[1], [2]]
copies = [grid[:], grid.copy(), list(grid), grid + [], sorted(grid), [row[:] for row in grid]]
grid[0].append(n)
grid[1] = [9]
for other in copies:
    print(other, other[0] is grid[0])
