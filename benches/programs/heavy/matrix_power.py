MOD = 10 ** 9 + 7

def mul(a, b):
    n = len(a)
    c = [[0] * n for _ in range(n)]
    for i in range(n):
        for k in range(n):
            for j in range(n):
                c[i][j] = (c[i][j] + a[i][k] * b[k][j]) % MOD
    return c

n, k = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(n)]
r = [[int(i == j) for j in range(n)] for i in range(n)]
while k:
    if k & 1:
        r = mul(r, a)
    a = mul(a, a)
    k >>= 1
print(sum(map(sum, r)) % MOD)
