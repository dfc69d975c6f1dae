# An object that is its own iterator.
class Countdown:
    def __init__(self, start):
        self.left = start

    def __iter__(self):
        return self

    def __next__(self):
        if self.left == 0:
            raise StopIteration
        self.left -= 1
        return self.left

clock = Countdown(n + 1)
print(next(clock), list(clock), list(clock))
