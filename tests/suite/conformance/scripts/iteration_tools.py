from itertools import *
from functools import reduce, cmp_to_key, partial
from operator import add, itemgetter, mul, xor
a = [3, 3, 1, 4, 4, 4]
print([(k, len(list(g))) for k, g in groupby(a)], [(k, "".join(g)) for k, g in groupby("aAbB", key=str.lower)])
print([list(g) for _, g in list(groupby(a))], list(chain(a, range(2))), list(chain.from_iterable([[1], [2, 3]])))
print(list(islice(count(5, 2), 3)), list(islice(cycle("ab"), 1, 6, 2)), list(repeat(0, 2)), list(islice(a, 4, None)))
print(list(starmap(pow, [(2, 3), (3, 2)])), list(takewhile(lambda x: x > 2, a)), list(dropwhile(lambda x: x > 2, a)))
print(list(compress("abc", [1, 0, 1])), list(zip_longest([1, 2], [3], fillvalue=0)), list(filterfalse(None, [0, 1])))
print(reduce(xor, a), reduce(mul, a, 10 ** 20), reduce(lambda s, x: s + str(x), a, ""), list(accumulate(a, add)))
pairs = [("b", 1), ("a", 2), ("c", 1)]
print(sorted(pairs, key=itemgetter(1)), max(pairs, key=itemgetter(1, 0)), partial(add, 2)(5))
print(sorted(["3", "30", "34"], key=cmp_to_key(lambda x, y: int(y + x) - int(x + y))))
print(list(zip(*[iter(a)] * 4)), list(zip(*(map(int, row) for row in ["12", "34"]))), dict(map(reversed, enumerate([5, 6]))))
