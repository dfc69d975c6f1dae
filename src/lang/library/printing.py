def quoted(text: str):
    quote = '"' if "'" in text and '"' not in text else "'"
    shown = ""
    for c in text:
        if c == quote or c == "\\":
            shown += "\\" + c
        elif c in "\t\n\r":
            shown += "\\t" if c == "\t" else "\\n" if c == "\n" else "\\r"
        elif " " <= c <= "~" or has_wide_text() and ord(c) > 0xA0 and is_printable(ord(c)):
            shown += c
        else:
            shown += f"\\x{ord(c):02x}"
    return quote + shown + quote

# Of a character past the first 161. The blocks here have no gaps.
def is_printable(code: int):
    blocks = [
        (0xA1, 0x377), (0x391, 0x3A1), (0x3A3, 0x52F), (0x2010, 0x2027), (0x2190, 0x2426), (0x2460, 0x2B73),
        (0x3001, 0x303F), (0x3041, 0x3096), (0x3099, 0x30FF), (0x4E00, 0x9FFF), (0xAC00, 0xD7A3), (0x1F300, 0x1F6D7),
    ]
    assert any(first <= code <= last for first, last in blocks), "how `repr` shows this character is not known"
    return code != 0xAD


def show_list(items):
    return "[" + ", ".join(repr(item) for item in items) + "]"

def show_tuple(items):
    return "(" + ", ".join(repr(item) for item in items) + (",)" if len(items) == 1 else ")")


def show_deque(items):
    return "deque(" + show_list(items) + ")"


def show_dict(table):
    return "{" + ", ".join(repr(key) + ": " + repr(value) for key, value in table.items()) + "}"


def show_counter(counter):
    return "Counter(" + show_dict(dict(counter.most_common())) + ")" if counter else "Counter()"


def only_texts(items):
    return [item + "" for item in items]


def is_finite(x: float):
    return x - x == 0


# So many digits of a finite x, and the power of ten of the first.
def leading_digits(x: float, count: int):
    text = scientific(abs(x), count - 1)
    at = text.find("e")
    return text[:1] + text[2:at], int(text[at + 1:])


def sign_of(x: float):
    return "-" if scientific(x, 0)[0] == "-" else ""


def with_exponent(digits: str, power: int):
    point = "." if len(digits) > 1 else ""
    return f"{digits[0]}{point}{digits[1:]}e{power:+03d}"


# `whole` ends a number that has no decimals.
def with_point(digits: str, power: int, whole: str):
    if power < 0:
        return "0." + "0" * (-power - 1) + digits
    if len(digits) <= power + 1:
        return digits + "0" * (power + 1 - len(digits)) + whole
    return digits[:power + 1] + "." + digits[power + 1:]


# The fewest digits that read back as x.
def show_float(x: float):
    if not is_finite(x):
        return f"{x:f}"
    count = 15 if abs(x) > 2.3e-308 else 1
    digits, power = leading_digits(x, count)
    while float(f"{digits}e{power + 1 - count}") != abs(x):
        # Just below a power of two floats are closer, so the next number up may be the one.
        if count == 16 and digits[-1] != "9":
            digits = digits[:-1] + chr(ord(digits[-1]) + 1)
            if float(f"{digits}e{power - 15}") == abs(x):
                break
        count += 1
        digits, power = leading_digits(x, count)
    digits = digits.rstrip("0") or "0"
    return sign_of(x) + (with_point(digits, power, ".0") if -4 <= power < 16 else with_exponent(digits, power))


def exponential(x: float, decimals: int):
    if not is_finite(x):
        return f"{x:f}"
    digits, power = leading_digits(x, decimals + 1)
    return sign_of(x) + with_exponent(digits, power)


# The format `g`; or, if it `keeps_point`, a precision with no letter.
def general(x: float, precision: int, keeps_point: bool):
    if not is_finite(x):
        return f"{x:f}"
    digits, power = leading_digits(x, max(precision, 1))
    is_plain = -4 <= power < len(digits) - int(keeps_point)
    digits = digits.rstrip("0") or "0"
    whole = ".0" if keeps_point else ""
    return sign_of(x) + (with_point(digits, power, whole) if is_plain else with_exponent(digits, power))


# The digits of a finite x times a power of ten, rounded to a whole number, ties to even.
def scaled_digits(x: float, decimals: int):
    exact, power = leading_digits(x, 800)
    count = power + 1 + decimals
    if count > 0:
        digits, rounded = leading_digits(x, count)
        return digits + "0" * (rounded - power)
    return "1" if count == 0 and exact.rstrip("0") > "5" else "0"


def fixed(x: float, decimals: int):
    assert decimals >= 0, "the precision is negative"
    if not is_finite(x):
        return f"{x:f}"
    digits = scaled_digits(x, decimals).zfill(decimals + 1)
    return sign_of(x) + with_point(digits, len(digits) - decimals - 1, "")


def round_float(x: float, decimals: int):
    if not is_finite(x) or decimals > 400:
        return x
    return float(f"{sign_of(x)}{scaled_digits(x, decimals)}e{-decimals}")


# False only if `int` surely fails.
def may_be_int(text: str):
    digits = text.strip().replace("_", "")
    return (digits[1:] if digits.startswith(("+", "-")) else digits).isdigit()


def may_be_float(text: str):
    number = text.strip().lower()
    if number.lstrip("+-") in ("inf", "infinity", "nan"):
        return True
    parts = number.split("e")
    return len(parts) <= 2 and may_be_int(parts[0].replace(".", "", 1)) and (len(parts) == 1 or may_be_int(parts[1]))
