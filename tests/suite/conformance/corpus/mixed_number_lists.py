# Ints and floats side by side keep their own types.
values = [1, 2.5, n, 4.0, 2**53 + 1]
print(values, sorted(values, reverse=True), [v * 2 for v in values], sum(values[:3]))
chance = [1] + [0] * 4
for i in range(n - 1):
    chance[i + 1] += chance[i] / 2
print(chance, values.index(4), values[-1] - 1)
