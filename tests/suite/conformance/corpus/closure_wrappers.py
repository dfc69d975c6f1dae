# Functions that are made of functions.
def compose(f, g):
    return lambda x: f(g(x))

def memoize(f):
    known = {}

    def wrapper(k):
        if k not in known:
            known[k] = f(k)
        return known[k]

    return wrapper

def square(k):
    print("squaring", k)
    return k * k

fast = memoize(square)
step = lambda x: x + 1
for _ in range(2):
    step = compose(fast, step)
print(step(n), step(n))
