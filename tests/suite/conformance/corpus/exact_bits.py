# Bit operators treat a negative int as an endless two's complement.
values = [0, n, -1, 2**63, -2**63, 2**64 - 1, -2**64, 2**128 + n, -2**128 - n]
for a in values:
    print(~a, a.bit_length(), a.bit_count(), a & -a)
    for b in values:
        print(a & b, a | b, a ^ b)
