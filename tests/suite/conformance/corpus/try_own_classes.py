# Exceptions of its own, caught by a base class.
class Rejected(Exception):
    pass

class TooLarge(Rejected):
    def __init__(self, excess):
        super().__init__("too large")
        self.excess = excess

def check(k):
    if k > 5:
        raise TooLarge(k - 5)
    if k < 0:
        raise Rejected(f"negative: {k}")
    return k

for k in (n, -n, 2 * n):
    try:
        print(check(k))
    except TooLarge as error:
        print("excess", error.excess)
    except Rejected as error:
        print(str(error))
