# An object that keeps its operation.
class Prefixes:
    def __init__(self, combine, start):
        self.combine = combine
        self.values = [start]

    def push(self, v):
        self.values.append(self.combine(self.values[-1], v))

least, total = Prefixes(min, 99), Prefixes(lambda a, b: a + b, 0)
for v in (5, n, 7):
    least.push(v)
    total.push(v)
print(least.values, total.values)
