x = 2**62 * n
print(-x // 7, -x % 7, x >> 70, -x >> 70, ~x, x & -x, x / 3, float(x), round(x, -3), abs(-x), divmod(x, -5), x.bit_length(), f"{x:,}", f"{x:x}", bin(-x)[:9], int(str(x)[::-1]), int(1e20*n), x == float(x), hex(x))
s = 0
for i in range(70): s = s * 2 + 1
print(s, [1,2,3][s % 3], "ab" * (s % 3), sum([s, s]), max(s, 1.5), sorted([s, -s, 0]), {s: 1}[s], s in {1, s})
h = 0
for c in "abcdefghijklmnopqrstuvwxyz": h = (h * 1000003 + ord(c)) % (2**61 - 1)
print(h, pow(3, -1, 2**89 - 1), True + True, -True)
