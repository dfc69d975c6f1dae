# Subset sums in the bits of one int.
reach = 1
for coin in (3, 17, 64, 65, 100, n * 40):
    reach |= reach << coin
print(reach.bit_count(), reach.bit_length(), [s for s in range(130) if reach >> s & 1])
while reach:
    low = reach & -reach
    print(low.bit_length() - 1, end=" ")
    reach ^= low
print()
