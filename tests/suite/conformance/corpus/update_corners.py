# An update in place stores the old collection back, over whatever its right side has put there.
class Box:
    def __init__(self):
        self.items = [n]
        self.seen = {1, 2}

    def renew(self):
        self.items = [7]
        self.seen = {9}
        return [8]


def renew():
    global items, at
    items = [case, case]
    rows[0] = [5]
    at = 1
    return [3]


items, rows, at, box = [n], [[1], [2]], 0, Box()
items += renew()
print(items)
at = 0
rows[0].append(6)
rows[at] += renew()
print(rows, items)
items *= len(renew()) + 1
print(items)
box.items += box.renew()
print(box.items)
box.seen |= set(box.renew())
box.seen -= set(box.renew())
box.seen.add(4)
box.seen &= set(box.renew() + [4])
print(sorted(box.seen))


# Its parameter is changed only through a name that a dead branch binds again.
def bump(given):
    alias = given
    if False and False:
        alias = [7]
    alias[-1] += 1
    print(alias)


bump([case][:3])
for i in range(2):
    print(0.0 - i, -float(i) + 0.0, 0 - float(i))
