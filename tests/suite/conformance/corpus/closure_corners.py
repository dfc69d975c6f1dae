def counter():
    c = 0
    def inc(k=1):
        nonlocal c
        c += k
        return c
    return inc
a, b = counter(), counter()
print(a(), a(2), b(), a() + a() * a())
fs = []
for i in range(3):
    def f(x, j=i): return x + i + j
    fs.append(f)
print([g(0) for g in fs])
ops = {"+": lambda x, y: x + y, "m": max, "-": lambda x, y: x - y}
print([ops[k](n, 2) for k in ops])
def compose(f, g): return lambda x: f(g(x))
print(compose(abs, lambda x: x - 9)(n))
