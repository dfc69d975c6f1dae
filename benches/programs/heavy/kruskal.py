import sys
data = sys.stdin.buffer.read().split()
n, m = int(data[0]), int(data[1])
edges = [(int(data[4 + 3 * i]), int(data[2 + 3 * i]) - 1, int(data[3 + 3 * i]) - 1) for i in range(m)]
edges.sort()
parent = [-1] * n

def find(x):
    while parent[x] >= 0:
        if parent[parent[x]] >= 0:
            parent[x] = parent[parent[x]]
        x = parent[x]
    return x

total = 0
for w, a, b in edges:
    a, b = find(a), find(b)
    if a != b:
        if parent[a] > parent[b]:
            a, b = b, a
        parent[a] += parent[b]
        parent[b] = a
        total += w
print(total)
