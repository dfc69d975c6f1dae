# A generator in loops and built-ins.
def neighbours(r, c):
    for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if 0 <= r + dr < 4 and 0 <= c + dc < 4:
            yield r + dr, c + dc

for r, c in neighbours(n - 1, 0):
    print(r, c)
print(list(neighbours(0, 0)), max(neighbours(1, 1)), (0, 1) in neighbours(0, 0), dict(neighbours(3, 3)))
