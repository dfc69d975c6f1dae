def f(x): return x
print(f(1), f("a"), f([1.5]), f(None), f(True), f((1, "a")))
x = None
for i in range(n):
    x = i if x is None else x + i
print(x, x or "z", None or 0, [None] * 2, (None, 1) == (None, 1), {1: None}.get(2, 5), "a" if x else None)
l = [[ "a", 1 ], ["b", 0]]
l[0][1] += 1; l.sort(); print(l, l[0][0] * l[0][1], 1 in l[0], l[1].index(0))
a, *b, c = "abcd"; print(a, b, c)
print(1 == True, [1] == [1.0], (1, 2) == [1, 2], "1" == 1, [] == None, {1: 2} == {1: 2.0})
