# Kept maps, zips and filters remember how far they have got.
squares = map(lambda v: v * v, range(n + 3))
pairs = zip("abc", squares)
print(next(pairs), list(pairs), list(squares))
odd = filter(lambda v: v % 2, [1, 2, 3, 5])
numbered = enumerate(odd, 1)
print(next(odd), list(numbered), list(odd))
items = iter(range(2 * n + 1))
print(list(zip(items, items)))
