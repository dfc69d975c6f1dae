# Lists, tuples and dicts, nested and empty.
a = list(range(n))
print(a, a[:0], [a, []], [True, False], [0.5, 2.0], ["x", ""])
print((n,), (n, "a", 1.5), tuple(a), tuple(a[:1]), tuple(a[:0]), [(1, (2, 3))])
d = {"b": [1], "a": []}
print(d, {(1, 2): {n: None}}, list(d.items()), str(a) + "!", f"{a} {d}")
d.clear()
print(d)
