# A kept generator expression is lazy, and is used up.
a = [1, 2, 3]
scale = 1
scaled = (v * scale for v in a)
a.append(4)
scale = n
print(next(scaled), sum(scaled), sum(scaled), next(scaled, -1))
print(next((v for v in a if v > n), None))
