MOD = 998244353
N = 10 ** 6
fact = [1] * (N + 1)
for i in range(1, N + 1):
    fact[i] = fact[i - 1] * i % MOD
inv = [1] * (N + 1)
inv[N] = pow(fact[N], MOD - 2, MOD)
for i in range(N, 0, -1):
    inv[i - 1] = inv[i] * i % MOD

def comb(n, k):
    return fact[n] * inv[k] % MOD * inv[n - k] % MOD if 0 <= k <= n else 0

n, k = map(int, input().split())
ans = 0
for i in range(k + 1):
    ans += (-1) ** (k - i) * comb(k, i) * pow(i, n, MOD)
print(ans % MOD)
