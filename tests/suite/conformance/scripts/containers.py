import copy, math, string
from array import array
from collections import Counter, OrderedDict, namedtuple
from queue import PriorityQueue, Queue
from statistics import median
from typing import NamedTuple
a, b = Counter("banana"), Counter("band")
alias = a
print(a + b, a - b, a | b, a & b, sorted(b.elements()), {1: 2} | {3: 4}, {1: 2, 3: 4}.popitem())
a -= b
print(alias)
recent = OrderedDict()
for key in "abca":
    recent[key] = recent.get(key, 0) + 1
    recent.move_to_end(key)
print(recent.popitem(last=False), list(recent.items()))
Point = namedtuple("Point", "x y")
class Graph:
    class Edge(NamedTuple):
        to: int
        cost: int = 1
    def __init__(self): self.edges = [Graph.Edge(2), self.Edge(1, cost=5)]
x, y = Point(1, y=2)
print(Point(x, y), sorted(Graph().edges), Point(1, 2) == (1, 2), Point(3, 4)[1])
row = [0]
grid = [row, [1], row]
deep, shallow = copy.deepcopy(grid), copy.copy(grid)
deep[0].append(7)
shallow[1].append(8)
graph = Graph()
twin = copy.deepcopy({"g": graph, "h": graph})
twin["g"].edges.pop()
print(grid, deep, shallow, len(twin["h"].edges), len(graph.edges), id(row) == id(grid[2]))
numbers = array("i", [1, 2]) * 2
numbers[0] += True
numbers.append(-5)
print(numbers.tolist(), sum(numbers), *numbers[1:3], median([3, 1, 2]), median([1, 2]))
queue, heap = Queue(), PriorityQueue()
for value in (3, 1, 2):
    queue.put(value), heap.put((value, "x"))
print(queue.get(), heap.get(), queue.qsize(), heap.empty())
print(math.dist((0, 0), (3, 4)), math.isclose(0.1 + 0.2, 0.3), math.copysign(2, -0.0), math.modf(-2.5), math.isinf(math.inf))
print("a=b=c".partition("="), "it's ok".title(), "x".center(4, "*"), "a\nb\n".splitlines(), string.punctuation)
print("hello".translate(str.maketrans("el", "ip", "o")), "abc".removeprefix("ab"), sorted(set("ba").union("c")), len(list({"x", "y"})))
