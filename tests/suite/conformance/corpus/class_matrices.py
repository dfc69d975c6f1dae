# Matrix powers, and an operator that works in place.
class Matrix:
    def __init__(self, rows):
        self.rows = rows

    def __matmul__(self, other):
        return Matrix([[sum(row[k] * other.rows[k][j] for k in range(2)) for j in range(2)] for row in self.rows])

    def __pow__(self, e):
        if e == 1:
            return self
        half = self ** (e // 2)
        return half @ half @ self if e % 2 else half @ half

    def __iadd__(self, k):
        self.rows[0][0] += k
        return self

a = b = Matrix([[1, 1], [1, 0]])
print((a ** (n * 40)).rows)
a += 5
print(b.rows, a is b)
