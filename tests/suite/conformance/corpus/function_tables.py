# Functions in a dict and a list.
def power(a, b):
    return a**b

operations = {"+": lambda a, b: a + b, "*": lambda a, b: a * b, "^": power}
stack = []
for token in f"2 {n} + 7 * 20 ^".split():
    if token in operations:
        b, a = stack.pop(), stack.pop()
        stack.append(operations[token](a, b))
    else:
        stack.append(int(token))
print(stack, [f(n, 2) for f in operations.values()])
