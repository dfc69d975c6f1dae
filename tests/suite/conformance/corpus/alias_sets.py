# Merging small sets into large ones, with every member pointing at its set.
group = [{v} for v in range(7)]
for u, v in [(0, 1), (2, n), (1, 2), (5, 6), (0, n)]:
    big, small = group[u], group[v]
    if big is small:
        print("already", u, v)
        continue
    if len(big) < len(small):
        big, small = small, big
    big |= small
    for w in small:
        group[w] = big
print([sorted(g) for g in group])
