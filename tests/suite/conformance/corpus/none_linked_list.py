# Reversing a linked list.
class Node:
    def __init__(self, value, rest=None):
        self.value = value
        self.rest = rest

head = None
for v in range(n):
    head = Node(v * v, head)
previous = None
while head:
    head.rest, previous, head = previous, head, head.rest
while previous is not None:
    print(previous.value)
    previous = previous.rest
