# Products that overflow before they are reduced.
MOD = 2**61 - 1
h = 0
for letter in "abracadabra" * n:
    h = (h * 911382323972663 + ord(letter)) % MOD
a = [10**9 - i for i in range(10 * n)]
print(h, sum(x * y for x, y in zip(a, a[1:])) % (10**9 + 7))
state = n
for _ in range(5):
    state = (state * 6364136223846793005 + 1442695040888963407) & (2**64 - 1)
    state ^= state >> 33
    print(state)
