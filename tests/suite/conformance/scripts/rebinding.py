from math import *
def biggest(): return max(3, 4)
def common(): return gcd(12, 18)
def shown(): return text * 2
print(biggest(), common(), round(e, 3), pow(2, 3))
max = min
def gcd(a, b): return a + b
e = "e"
print(biggest(), common(), e)
text = input()
text = [int(text)]
print(shown())
for round_ in range(2):
    kind = "first"
    if round_:
        print(describe())
    kind = 7
    def describe(): return kind
table = {"point": (1, 2), "path": [(3, 4), (5, 6)]}
for key in table:
    for part in table[key]:
        print(part)
def neighbours(edges, weighted):
    return [[v, 1] if weighted else v for v in edges]
print(len({v for v in neighbours([1, 2, 2], False)}), [g in {2} for g in neighbours([1, 2], False)])
def size(v):
    if type(v) is int:
        return v
    return len(v)
print(size(3), size("ab"), type(True) == int, f"{kind=} {e = }")
stop = None
for stop in (stop, 1):
    print("abc"[:stop], "abc"[stop::-1])
del table
