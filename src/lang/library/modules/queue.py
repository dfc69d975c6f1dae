import heapq
from collections import deque


class Queue:
    def __init__(self):
        self.queue = deque()

    def qsize(self) -> int:
        return len(self.queue)

    def empty(self) -> bool:
        return not self.queue

    def put(self, item) -> None:
        self.queue.append(item)

    def get(self):
        assert self.queue, "the queue is empty, and CPython would wait for ever"
        return self.queue.popleft()


class LifoQueue(Queue):
    def get(self):
        assert self.queue, "the queue is empty, and CPython would wait for ever"
        return self.queue.pop()


class PriorityQueue(Queue):
    def __init__(self):
        self.queue = []  # type: ignore[assignment]

    def put(self, item) -> None:
        heapq.heappush(self.queue, item)

    def get(self):
        assert self.queue, "the queue is empty, and CPython would wait for ever"
        return heapq.heappop(self.queue)
