from itertools import permutations
import math
n = int(input())
p = [tuple(map(int, input().split())) for _ in range(n)]
best = math.inf
for order in permutations(range(n)):
    length = 0
    for i, j in zip(order, order[1:]):
        length += math.sqrt((p[i][0] - p[j][0]) ** 2 + (p[i][1] - p[j][1]) ** 2)
    best = min(best, length)
print("{:.6f}".format(best))
