# One class at several types.
class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()

numbers, signs = Stack(), Stack()
numbers.push(n)
signs.push("+")
print(numbers.pop() + 1, signs.pop() * 2)
