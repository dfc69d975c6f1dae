# A kept range can be walked again, and a dict's view follows the dict.
steps = range(1, 5 * n, 3)
print(list(steps), sum(steps), len(steps), steps[1], steps[-1], 7 in steps, list(reversed(steps)))
order = range(n) if n % 2 else range(n - 1, -1, -1)
print(*order)
d = {1: 2}
keys = d.keys()
d[n] = 0
print(list(keys), len(keys))
