def gen(a):
    for x in a:
        yield x
a = [1, 2]
g = gen(a)
print(next(g)); a.append(n); print(list(g), list(g))
b = [1,2,3]; m = map(lambda x: x * k, b); k = 2; b[0] = 9; print(list(m))
e = (x + k for x in b); b = [0]; k = 5; print(list(e))
it = iter(range(10)); print(list(zip(it, it)), 3 in iter([1,3,4]))
z = zip(a, b); a[0] = 7; print(list(z))
it = iter([1,2,3,4,5])
for x in it:
    if x == 2: break
print(list(it), sum(it))
source = iter(range(9))
pairs = zip(source, "a" * (n % 2))
print(list(pairs), list(pairs), next(pairs, None), list(source))
parsed = map(int, ["x", "1", "y", "2"])
for _ in range(5):
    try:
        print(next(parsed, -1))
    except ValueError:
        print("not a number")
growing = [1, 0, 2]
kept = filter(None, growing)
print(list(kept))
growing.append(3)
print(list(kept))
