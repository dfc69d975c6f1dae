# Two names for one list, until one is rebound.
a = [1, 2]
b = a
b.append(n)
a += [7]
print(a, b, a is b)
a = a + [8]
b[0] = 0
print(a, b, a is b, a is not b)
c = d = []
c.append(n)
print(d)
