n = int(input())
spf = list(range(n + 1))
for i in range(2, int(n ** 0.5) + 1):
    if spf[i] == i:
        for j in range(i * i, n + 1, i):
            if spf[j] == j:
                spf[j] = i
total = 0
for x in range(2, n + 1):
    while x > 1:
        total += spf[x]
        x //= spf[x]
print(total)
