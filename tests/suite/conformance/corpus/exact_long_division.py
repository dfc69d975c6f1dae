# Divisors whose leading digits make the first guess at a quotient digit too large.
for width in (16, 32, 64):
    base = 1 << width
    for b in (base**2 // 2 + 1, base**3 // 2 + base - 1, base**3 - 1, base**2 + 1):
        for a in (base**4 // 2 - base**3 // 2, base**5 - n, b * (base - 1) + b - 1, b * base - 1):
            print(*divmod(a, b))
