# A path is followed back to the vertex that has no parent.
parent = {0: None}
for v in range(1, 20):
    parent[v] = (v - 1) // n
path = []
at = 19
while at is not None:
    path.append(at)
    at = parent[at]
print(path[::-1])
