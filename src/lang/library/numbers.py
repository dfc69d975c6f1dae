from math import floor, fmod, gcd, inf, sqrt

def lcm(a: int, b: int):
    return 0 if a == 0 or b == 0 else abs(a // gcd(a, b) * b)

def factorial(n: int):
    assert n >= 0, "the factorial of a negative number"
    return perm(n, n)

def perm(n: int, k: int):
    assert n >= 0 and k >= 0, "an argument is negative"
    if k > n:
        return 0
    ways = 1
    for i in range(k):
        ways *= n - i
    return ways

def comb(n: int, k: int):
    assert n >= 0 and k >= 0, "an argument is negative"
    if k > n:
        return 0
    ways = 1
    for i in range(1, min(k, n - k) + 1):
        ways = ways * (n - i + 1) // i
    return ways

def range_len(start: int, stop: int, step: int):
    assert step != 0, "the step of a range is zero"
    if step > 0:
        return (stop - 1 - start) // step + 1 if start < stop else 0
    return (start - 1 - stop) // -step + 1 if start > stop else 0

def in_range(value: int, start: int, stop: int, step: int):
    inside = start <= value < stop if step > 0 else stop < value <= start
    return inside and value % step == start % step

def float_mod(a: float, b: float):
    assert b != 0, "division by zero"
    rest = fmod(a, b)
    if rest == 0:
        return 0.0 if b > 0 else -0.0
    return rest + b if (rest < 0) != (b < 0) else rest

def float_floor_div(a: float, b: float):
    assert b != 0, "division by zero"
    rest = fmod(a, b)
    quotient = (a - rest) / b
    if rest != 0 and (rest < 0) != (b < 0):
        quotient -= 1
    if quotient == 0:
        return 0.0 * (a / b)
    if abs(quotient) >= 2.0 ** 52:
        return quotient
    whole = float(floor(quotient))
    return whole + 1 if quotient - whole > 0.5 else whole

# What rounding takes from x * x; each half of x has an exact square.
def square_error(x: float):
    spread = x * 134217729.0
    high = spread - (spread - x)
    low = x - high
    return high * high - x * x + 2.0 * high * low + low * low

# Rounds to nearest as Python's does, which the C library's need not.
def hypot(x: float, y: float):
    big = max(abs(x), abs(y))
    small = min(abs(x), abs(y))
    if small == 0 or big == inf:
        return big
    if big < 5.562684646268003e-309:
        return big * sqrt(1.0 + (small / big) * (small / big))
    # 2 ** -600 and 2 ** 600 keep the squares in range.
    scale = 2.409919865102884e-181 if big > 1e100 else 4.149515568880993e180 if big < 1e-100 else 1.0
    big *= scale
    small *= scale
    root = sqrt(big * big + small * small)
    excess = big * big - root * root + small * small
    excess += square_error(big) + square_error(small) - square_error(root)
    length = (root + excess / (2.0 * root)) / scale
    assert length != inf, "the hypotenuse has no finite value"
    return length

# Has the sign of whole - real, even where whole is too large for a float to hold.
def exact_difference(whole: int, real: float):
    if abs(whole) <= 9007199254740992:
        return whole - real
    if not is_finite(real):
        return -real
    return 1.0 if whole > int(real) else -1.0 if whole < int(real) else 0.0


def is_whole(x: float):
    return is_finite(x) and fmod(x, 1.0) == 0


def round_int(value: int, decimals: int):
    unit = 10 ** max(-decimals, 0)
    count, rest = divmod(value, unit)
    return (count + int(2 * rest > unit or 2 * rest == unit and count % 2 == 1)) * unit

def digit_value(c):
    assert "0" <= c <= "9", "this is not a digit"
    return ord(c) - ord("0")

def parse_in_base(text: str, base: int):
    assert 2 <= base <= 36, "the base is not from 2 to 36"
    digits = text.strip().lower()
    sign = -1 if digits.startswith("-") else 1
    if digits.startswith("-") or digits.startswith("+"):
        digits = digits[1:]
    if digits[:2] == ("0b" if base == 2 else "0o" if base == 8 else "0x" if base == 16 else ""):
        digits = digits[2:]
    assert digits, "this is not a number"
    value = 0
    for c in digits:
        digit = "0123456789abcdefghijklmnopqrstuvwxyz".find(c)
        assert 0 <= digit < base, "this is not a number"
        value = value * base + sign * digit
    return value

def in_base(value: int, base: int, prefix: str = ""):
    sign = "-" if value < 0 else ""
    # The negative side has room for every magnitude.
    rest = value if value < 0 else -value
    digits = ""
    while rest != 0 or not digits:
        digit = -(rest % -base)
        digits += "0123456789abcdef"[digit]
        rest = (rest + digit) // base
    return sign + prefix + digits[::-1]

def with_commas(number: str):
    point = number.find(".")
    text = number[:]
    for at in range((point if point >= 0 else len(number)) - 3, int(number[0] == "-"), -3):
        text = text[:at] + "," + text[at:]
    return text


def has_power(base: int, exponent: int, modulus: int):
    return modulus != 0 and (exponent >= 0 or gcd(base, modulus) == 1)
