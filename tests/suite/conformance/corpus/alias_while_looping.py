# A loop sees what another name does to its list.
queue = [n]
other = queue
for v in queue:
    if v > 0:
        other.append(v - 1)
print(queue)
for v in queue:
    if v % 2:
        other.remove(v)
print(queue)
for i, v in enumerate(queue):
    queue = [i, v]
    other[-1] += 10
print(queue, other)
