def f(x):
    try:
        if x == 0: return [1][x + 1]
        if x == 1: return 1 // (x - 1)
        if x == 2: return {}[x]
        if x == 3: return int("z")
        return x
    except IndexError: return -1
    except (ZeroDivisionError, KeyError): return -2
    finally: print("fin", x)
for i in range(5):
    try: print(f(i))
    except ValueError: print("v"); continue
    else: print("else")
    finally: print("F")
tot = [0]
def g(k):
    tot[0] += 1
    if k == 0: raise ValueError("deep")
    r = g(k - 1); tot[0] += 100; return r
res = [7]
try: res = [g(i) for i in range(n, -1, -1)]
except Exception as e: print(e, tot, res)
def h():
    yield 1
    raise KeyError(1)
try:
    for v in h(): print(v)
except LookupError: print("k")
try: print("a", 1 // (n - 3), "b")
except ZeroDivisionError: print("z")
try: print(sorted([1,0], key=lambda x: 1 // x))
except ArithmeticError: print("s")
import math
for text in ("1 2", "1 x"):
    try: print(list(map(int, text.split())), math.log(n - 3 + len(text) % 3))
    except ValueError: print("bad")
v = [0, 0.5]
for x in v:
    try: print(1 / x, 1 // x)
    except ZeroDivisionError: print("zero")
for modulus in (8, 9, 1, 0):
    try: print(pow(n, -1, modulus))
    except ValueError: print("no inverse")
