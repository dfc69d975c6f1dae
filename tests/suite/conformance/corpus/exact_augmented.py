# Every augmented operator, on a name and on an item.
x = n
x <<= 62
x += x
x *= -x
x //= 7
x **= 2
x -= 1
x %= 10**50 + 9
x ^= 1 << 128
x |= 255
x >>= 3
x &= -4
a = [n, 2**63 - 1]
a[1] += 1
a[0] *= a[1]
a[0] -= a[1] * n
print(x, *a)
