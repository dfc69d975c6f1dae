# Run lengths as lists of a letter and a count.
runs = []
for c in "aaabcc" + "c" * n:
    if runs and runs[-1][0] == c:
        runs[-1][1] += 1
    else:
        runs.append([c, 1])
print(runs, "".join(c + str(count) for c, count in runs))
