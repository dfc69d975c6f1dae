held = []
for _ in range(int(input())):
    kind, *rest = map(int, input().split())
    if kind == 1:
        held.append(rest[0])
    elif kind == 2:
        held.remove(rest[0])
    else:
        held.sort()
        print(min(b - a for a, b in zip(held, held[1:])))
