N, W = map(int, input().split())
dp = [[0] * (W + 1) for _ in range(N + 1)]
for i in range(N):
    w, v = map(int, input().split())
    for j in range(W + 1):
        dp[i + 1][j] = dp[i][j]
        if j >= w:
            dp[i + 1][j] = max(dp[i + 1][j], dp[i][j - w] + v)
print(dp[N][W])
