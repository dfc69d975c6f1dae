# Generators that delegate, and end early.
def partitions(left, most):
    if left == 0:
        yield []
        return
    for part in range(min(left, most), 0, -1):
        for rest in partitions(left - part, part):
            yield [part] + rest

def ruler(height):
    if height:
        yield from ruler(height - 1)
        yield height
        yield from ruler(height - 1)

print(list(partitions(n + 1, n)), *ruler(n))
