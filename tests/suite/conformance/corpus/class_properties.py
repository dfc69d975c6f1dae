# A property with a setter.
class Interval:
    def __init__(self, lo, hi):
        self.lo, self.hi = lo, hi

    @property
    def length(self):
        return self.hi - self.lo

    @length.setter
    def length(self, value):
        self.hi = self.lo + value

    def __bool__(self):
        return self.length > 0

span = Interval(2, 2)
print("some" if span else "none")
span.length += n
print(span.length, span.hi, "some" if span else "none")
