# Each call of a factory has its own variables.
def counter(step):
    count = 0

    def advance():
        nonlocal count
        count += step
        return count

    return advance

a, b = counter(1), counter(n)
c = a
print(a(), a(), b(), c(), b())
