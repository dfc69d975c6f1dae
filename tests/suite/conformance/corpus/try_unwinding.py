# An exception leaves a deep search, and changes made so far stay.
class Found(Exception):
    pass

path = []

def search(left):
    if left == 0:
        raise Found
    for step in (5, 3):
        if step <= left:
            path.append(step)
            search(left - step)
            path.pop()

for total in (n + 4, 3 * n):
    try:
        search(total)
        print("impossible")
    except Found:
        print(path)
    path.clear()
