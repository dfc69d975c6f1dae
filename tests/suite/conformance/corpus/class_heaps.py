# Objects that tie leave a heap in CPython's order.
from heapq import heappop, heappush

class Task:
    def __init__(self, name, due):
        self.name, self.due = name, due

    def __lt__(self, other):
        return self.due < other.due

tasks = [Task(name, i % n) for i, name in enumerate("abcdefghi")]
heap = []
for task in tasks:
    heappush(heap, task)
print("".join(heappop(heap).name for _ in tasks))
tasks.sort(key=lambda task: -task.due)
print("".join(task.name for task in tasks))
