# Running out of items.
def shares(total):
    for k in range(2, -1, -1):
        yield total // k

items, stack = iter([1, n]), [7]
try:
    while True:
        print(next(items))
except StopIteration:
    print("no more")
try:
    for share in shares(n):
        stack.append(share)
except ZeroDivisionError:
    print(stack)
try:
    while True:
        print(stack.pop())
except IndexError:
    print("empty")
