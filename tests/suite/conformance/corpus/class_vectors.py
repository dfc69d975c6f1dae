# Arithmetic operators.
class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __sub__(self, other):
        return self + -other

    def __neg__(self):
        return self * -1

    def __mul__(self, k):
        return Vector(self.x * k, self.y * k)

    def __rmul__(self, k):
        return self * k

    def __abs__(self):
        return abs(self.x) + abs(self.y)

    def __repr__(self):
        return f"({self.x}, {self.y})"

a = b = Vector(1, n)
a += Vector(2, 2)
print(a, b, [a - b, 2 * a], abs(-a), sum([a, b], Vector(0, 0)))
