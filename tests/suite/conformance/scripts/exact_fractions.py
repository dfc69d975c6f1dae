import math
from fractions import Fraction
total = sum(Fraction(1, k) for k in range(1, 50))
half = Fraction("0.5")
print(total, repr(half), float(total), Fraction("-3/6"), Fraction(0.1), Fraction(half, 3), Fraction("1e-2"))
print(half + 1, 1 - half, half * 2.0, 2 / half, half ** -2, total // half, total % 1 < 1, abs(-half), bool(half - half))
print(int(-total), math.floor(-total), math.ceil(total), round(Fraction(5, 2)), round(Fraction(7, 2)), half == 0.5, half != 1)
slopes = {Fraction(a, b) for a in range(3) for b in range(1, 4)}
print(sorted(slopes), max(slopes), Fraction(2, 4) in slopes, total < float("inf"), total.denominator)
print(slopes, {x / 7 - 1 for x in range(12)}, list({1, 2.5, float("inf"), 1e30, -1.0}), sorted(set(b"a b a".split())))
best = float("inf")
best = min(best, half)
print(best)
