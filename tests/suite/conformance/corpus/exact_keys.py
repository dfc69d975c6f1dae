# A value is the same key however it was reached.
from collections import Counter

seen = {2**64: "a", n: "b"}
seen[2**32 * 2**32] += "c"
seen[2**70 + n - 2**70] += "d"
seen[-2**63] = "e"
print(seen, 2**63 in seen, -2**64 // 2 in seen)
print(sorted({(1 << k) % (2**65 - 1) for k in range(60, 140, 13)}))
print(Counter((k % 2 << 64, k % n) for k in range(12)).most_common(2))
