# Ranges whose ends or steps pass 64 bits.
for i in range(2**63 - 2, 2**63 + n):
    print(i)
print(*range(2**64 + 1, 2**64 - n, -1))
print(*range(0, 2**128, 2**126), len(range(-2**70, 2**70, 2**68)))
print(2**64 + n in range(0, 2**65, 2), sum(range(2**100, 2**100 + 10)))
print(*reversed(range(-2**63 - 1, -2**63 + 1)))
