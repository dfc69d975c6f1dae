n = int(input())
d = [list(map(int, input().split())) for _ in range(n)]
INF = 10 ** 18
dp = [[INF] * n for _ in range(1 << n)]
dp[1][0] = 0
for mask in range(1 << n):
    for v in range(n):
        if dp[mask][v] == INF:
            continue
        for u in range(n):
            if not mask >> u & 1:
                dp[mask | 1 << u][u] = min(dp[mask | 1 << u][u], dp[mask][v] + d[v][u])
print(min(dp[-1][v] + d[v][0] for v in range(n)))
