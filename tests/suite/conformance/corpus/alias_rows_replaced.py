# A name keeps its row after the row has left the grid.
grid = [[1, 2], [3, 4], [5, 6]]
row = grid[0]
grid.reverse()
row[0] = n
print(grid)
grid[2] = [0]
row.append(7)
print(grid, row)
chosen = row if n > 3 else grid[0]
chosen[:] = [8, 9]
print(grid, row)
