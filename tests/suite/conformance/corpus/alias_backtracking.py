# A path that is stored without a copy keeps changing.
path, kept, copied = [], [], []

def search(depth):
    if depth == 2:
        kept.append(path)
        copied.append(path[:])
        return
    for v in range(2):
        path.append(v)
        search(depth + 1)
        path.pop()

search(0)
path.append(n)
print(kept, copied)
