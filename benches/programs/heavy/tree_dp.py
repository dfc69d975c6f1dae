import sys
sys.setrecursionlimit(10 ** 6)
MOD = 10 ** 9 + 7
n = int(input())
adj = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b = map(int, input().split())
    adj[a].append(b)
    adj[b].append(a)

def dfs(v, p):
    white = black = 1
    for u in adj[v]:
        if u != p:
            w, b = dfs(u, v)
            white = white * (w + b) % MOD
            black = black * w % MOD
    return white, black

print(sum(dfs(1, 0)) % MOD)
