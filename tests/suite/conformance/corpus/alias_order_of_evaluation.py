class C:
    def __init__(self): self.v = [1]; self.k = 0
    def bump(self):
        self.k += 1; self.v.append(self.k); return self.k
c = C(); d = c if n else C()
print(c.k + d.bump() + c.k, c.v, d.bump(), len(c.v))
c.k += d.bump()
c.v[0] += d.bump()
c.v[d.bump() - 5] = c.k
print(c.k, c.v)
x = [c.k, d.bump(), c.k]
print(x, (c.v[:], d.bump(), c.v))
