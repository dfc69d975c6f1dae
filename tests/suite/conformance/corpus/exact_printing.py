# Large ints in every notation.
for x in (2**63, -2**64, 10**18 * 10**n, 10**36 + 1, -2**128 + 1):
    print(x, bin(x), oct(x), hex(x), repr(x))
    print(f"{x:,} [{x:>45}] {x:045d} {x:+} {x:X}", [x], (x, 1))
