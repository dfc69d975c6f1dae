from collections import deque
H, W = map(int, input().split())
S = [input() for _ in range(H)]
dist = [[-1] * W for _ in range(H)]
dist[0][0] = 0
q = deque([(0, 0)])
while q:
    y, x = q.popleft()
    for dy, dx in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        ny, nx = y + dy, x + dx
        if 0 <= ny < H and 0 <= nx < W and S[ny][nx] == "." and dist[ny][nx] < 0:
            dist[ny][nx] = dist[y][x] + 1
            q.append((ny, nx))
print(max(map(max, dist)))
