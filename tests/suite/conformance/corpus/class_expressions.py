# A tree of objects of several classes.
class Expression:
    def value(self):
        raise NotImplementedError

class Number(Expression):
    def __init__(self, k):
        self.k = k

    def value(self):
        return self.k

class Product(Expression):
    def __init__(self, left, right):
        self.left, self.right = left, right

    def value(self):
        return self.left.value() * self.right.value()

tree = Number(n)
for _ in range(6):
    tree = Product(tree, tree)
    print(tree.value())
