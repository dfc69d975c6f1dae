# An inherited method calls the overriding one.
class Shape:
    def area(self):
        return 0

    def describe(self):
        return f"area {self.area()}"

class Rectangle(Shape):
    def __init__(self, width, height):
        self.width, self.height = width, height

    def area(self):
        return self.width * self.height

class Square(Rectangle):
    def __init__(self, side):
        super().__init__(side, side)

    def describe(self):
        return "square of " + super().describe()

for shape in [Shape(), Rectangle(2, n), Square(n)]:
    print(shape.describe(), isinstance(shape, Rectangle), isinstance(shape, Square))
