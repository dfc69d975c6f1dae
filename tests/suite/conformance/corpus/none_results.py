# Functions that may find nothing.
def find(items, wanted):
    for i, v in enumerate(items):
        if v == wanted:
            return i

def halve(k: int) -> int | None:
    return None if k % 2 else k // 2

for wanted in (3, 4, 5):
    at = find([3, 9, 4], wanted)
    print(at, at or -1, "no" if at is None else "yes", halve(wanted + n))
