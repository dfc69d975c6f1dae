# None until the first candidate.
best = None
print(best)
for v in [5, -n, 0, 8]:
    if best is None or v < best:
        best = v
print(best, best + 1, best is not None, best == None)
