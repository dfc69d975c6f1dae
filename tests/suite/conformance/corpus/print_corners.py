print(0.1 + 0.2, 1e16, 1e15, 1e-5, 0.0001, -0.0, 2.0**-44, 1/3, 123456789012345678.0, round(2.675, 2), round(-0.5), 5 // 2.0, 7 % -2.5, 2 ** -1)
v = [0] * 3; v[1] = 0.5; v[2] += 1; print(v, sum(v), v[0] * -1, -v[0], v[2] / 2, v[2] // 2, max(v), v[0] == 0.0, min(1, 1.0), max(1.0, 1), abs(v[0]), v[2] ** 2)
best = float("inf")
for x in [3, 2**60 + 1]: best = min(best, x + 2**60)
print(best, best + 1, float("inf") > best, sum([]), sum([0.5][:n-3]))
print("%5.2f|%-5d|%05d|%s|%x|%e|%g|%+d" % (1.005, n, -n, None, 255, 12345.678, 1e-5, n), "{:>6}|{:.3}|{:08.3f}|{!r}".format("a", 1234.5, -1.5, "b"), f"{1.5:.{n}f} {0.5:.0f} {True} {True:d} {n:^5} {1e10:,.1f}")
d = {1: "a"}; d[1.0] = "b"; d[2.5] = "c"; print(d)
from functools import cache
@cache
def same(x): return x
print([same(it) for it in (n, n / 1, n)])
