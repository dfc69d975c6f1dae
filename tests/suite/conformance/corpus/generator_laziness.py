# A generator runs only as far as it is asked to.
def fibonacci():
    print("started")
    a, b = 0, 1
    while True:
        yield a
        a, b = b, a + b

numbers = fibonacci()
print("made")
print(next(numbers), next(numbers))
for v in numbers:
    if v > 2**64 * n:
        break
print(v, next(numbers))
def totals(items, table, rows, marks):
    yield min(items, default=4)
    total = 0
    for x in items:
        total += x
    for key, value in table.items():
        total += key * value
    for row in rows:
        row.append(total)
        total += len(row)
    for mark in marks:
        total += mark
    for at, c in enumerate("ab" * len(items)):
        total += at
    yield total
    yield int(0 <= sum(items) < (items.pop(0) if len(items) > 1 else 5))
    for x in reversed(items):
        total -= x
    yield total
grown = [[1], []]
print(list(totals([1, 2, n], {1: 2}, grown, {n, 3})), grown)
def counting(items):
    total = 0
    def add():
        nonlocal total
        for x in items:
            total += x
        return total
    return add
print(counting([1, n])())
