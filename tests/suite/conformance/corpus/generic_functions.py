# One function at several types.
def largest(items):
    best = items[0]
    for item in items:
        if item > best:
            best = item
    return best

def twice(x):
    return x + x

print(largest([1, n]), largest(["b", "ab"]), largest([(1, 2), (1, n)]), largest("hello"), largest([0.5]))
print(twice(n), twice("ab"), twice([n]), twice(1.25), twice(2**63))
