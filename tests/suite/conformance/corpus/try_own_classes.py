# Exceptions of its own, caught by a base class.
class Rejected(Exception):
    pass

class TooLarge(Rejected):
    pass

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
        print("excess", error)
    except Rejected as error:
        print(str(error))
