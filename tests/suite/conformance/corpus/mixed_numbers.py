# A name is an int until a float reaches it.
total = 0
for v in range(1, 5):
    print(total, -total, total * -2, total // 2)
    total += v / 2 if v == n else v
print(total, int(total), max(1, 1.0), max(1.0, 1), min(n, 3.5), sum([0.5][:n - 3]))
