# Equality and order, with the reflected operators that follow.
class Ratio:
    def __init__(self, top, bottom):
        self.top, self.bottom = top, bottom

    def __eq__(self, other):
        return self.top * other.bottom == other.top * self.bottom

    def __lt__(self, other):
        return self.top * other.bottom < other.top * self.bottom

    def __str__(self):
        return "%d/%d" % (self.top, self.bottom)

items = [Ratio(2, 4), Ratio(1, n), Ratio(1, 2), Ratio(5, 3)]
print(*sorted(items), min(items), max(items))
print(items[0] == items[2], items[0] != items[1], items[3] > items[0], items.count(Ratio(3, 6)))
