class A:
    count = 0
    items = []
    def __init__(self, x):
        self.x = x; A.count += 1; self.items.append(x)
    def who(self): return "A" + self.tag()
    def tag(self): return "a"
    @classmethod
    def make(cls): return cls(5)
class B(A):
    def tag(self): return "b" + super().tag()
    def __eq__(self, o): return self.x == o.x
xs = [A(1), B(2), B.make(), A.make()]
print([o.who() for o in xs], A.count, B.count, xs[0].items, xs[1] == B(2), xs[0] == xs[3], B(5) in xs[1:3], xs[0] != xs[0], isinstance(xs[1], A))
