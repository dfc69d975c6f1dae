def f(a, b=[]):
    b.append(a); return b
print(f(1), f(2), f(3, []))
t = ([1], [2]); u = t; u[0].append(n); print(t)
t[0].extend(t[0]); print(t)
a = [1,2,3]; b = a; a += [4]; print(b); a = a + [5]; print(b); b *= 2; print(b, a)
d = {1: [1]}; e = dict(d); e[1].append(2); e[2] = []; print(d, e)
g = dict.fromkeys("ab", []); g["a"].append(1); print(g)
q = [[3],[1]]; r = sorted(q); r[0].append(0); print(q); m = max(q); m.append(5); print(q)
for k, v in d.items(): v.append(k)
l = list(d.values()); l[0].clear(); print(d)
x = y = []; x.append(1); print(y, x is y, x == y, x is not a)
