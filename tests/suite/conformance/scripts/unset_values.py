import copy

zero = int(input()) * 0


def attempt(action):
    try:
        print(action())
    except UnboundLocalError:
        print("no local")
    except NameError:
        print("no name")
    except AttributeError:
        print("no field")


def sometimes(n):
    if n > 0:
        value = n
    return n < 0 or value > 1


def steps(n):
    for i in range(n):
        last = i
        yield i
    yield last


def maker(n):
    def peek():
        return kept

    if n:
        kept = [n]
    return peek


class Node:
    def __init__(self, n):
        self.n = n
        if n > 1:
            self.half = n // 2
        self.count = self.twice() if n == 4 else 0
        self.double = 2 * n

    def twice(self):
        return self.double

    def memo(self):
        try:
            return self.cached
        except AttributeError:
            self.cached = [self.n]
            return []


attempt(lambda: later)
later = 5
attempt(lambda: later)
del later
attempt(lambda: later)
for n in range(zero - 1, 5):
    attempt(lambda: sometimes(n))
    attempt(lambda: list(steps(n)))
    attempt(maker(n))
    attempt(lambda: copy.copy(Node(n)).half)
nodes = [Node(2), Node(3)]
print(nodes[zero].memo(), nodes[0].memo(), nodes[1].memo())
for x in [3, 1, 4]:
    try:
        best = max(best, x)
    except NameError:
        best = -x
    print(best)
