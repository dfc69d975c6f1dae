from bisect import bisect_left
n = int(input())
a = [int(x) for x in input().split()]
xs = sorted(set(a))
bit = [0] * (len(xs) + 1)

def add(i):
    while i < len(bit):
        bit[i] += 1
        i += i & -i

def count(i):
    s = 0
    while i > 0:
        s += bit[i]
        i -= i & -i
    return s

ans = 0
for x in reversed(a):
    p = bisect_left(xs, x)
    ans += count(p)
    add(p + 1)
print(ans)
