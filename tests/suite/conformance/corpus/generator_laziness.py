# A generator runs only as far as it is asked to.
def fibonacci():
    print("started")
    a, b = 0, 1
    while True:
        yield a
        a, b = b, a + b

numbers = fibonacci()
print("made")
print(next(numbers), next(numbers))
for v in numbers:
    if v > 2**64 * n:
        break
print(v, next(numbers))
