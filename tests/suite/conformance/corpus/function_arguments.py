# Functions, built-ins and methods as arguments.
from math import gcd

def fold(combine, items):
    result = items[0]
    for item in items[1:]:
        result = combine(result, item)
    return result

a = [12, 6 * n, 30]
print(fold(max, a), fold(gcd, a), fold(lambda x, y: x * 100 + y, a))
out = []
push = out.append
for i in sorted(range(3), key=a.__getitem__, reverse=True):
    push(i)
print(out)
