# Lists and tuples spread over parameters.
def volume(a, b, c=1):
    return a * b * c

sides, pair = [2, n, 5], (n, 7)
print(volume(*pair), volume(2, *pair), max(*sides), divmod(*pair), list(range(*pair)))
grid = [[1, 2, 3], [4, 5, n]]
print([list(row) for row in zip(*grid)], list(zip(*grid[::-1])))
