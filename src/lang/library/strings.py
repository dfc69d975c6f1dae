def only_char(text: str):
    assert len(text) == 1, "expected one character"
    return text[0]

def find_from(text: str, needle: str, start: int = 0):
    return find_at(text, needle, start if start >= 0 else max(start + len(text), 0))

def index_in(text: str, needle: str, start: int = 0):
    at = find_from(text, needle, start)
    assert at >= 0, "the text is not found"
    return at

def matches_at(text: str, needle: str, at: int):
    if at < 0 or at + len(needle) > len(text):
        return False
    for i in range(len(needle)):
        if text[at + i] != needle[i]:
            return False
    return True

def find_by_hand(text: str, needle: str, start: int):
    for at in range(start, len(text) - len(needle) + 1):
        if matches_at(text, needle, at):
            return at
    return -1


def starts_with(text: str, needle: str):
    return matches_at(text, needle, 0)

def ends_with(text: str, needle: str):
    return matches_at(text, needle, len(text) - len(needle))

# A start past the end stays there, so that not even "" is found.
def from_left(text: str, at: int):
    return at if at >= 0 else max(at + len(text), 0)

def end_of_range(text: str, stop: int):
    return min(from_left(text, stop), len(text))

def starts_between(text: str, needle: str, start: int = 0, stop: int = 9223372036854775807):
    at = from_left(text, start)
    return at <= end_of_range(text, stop) - len(needle) and matches_at(text, needle, at)

def ends_between(text: str, needle: str, start: int = 0, stop: int = 9223372036854775807):
    at = end_of_range(text, stop) - len(needle)
    return at >= from_left(text, start) and matches_at(text, needle, at)

def starts_with_any(text: str, needles, start: int = 0, stop: int = 9223372036854775807):
    return any(starts_between(text, needle, start, stop) for needle in needles)

def ends_with_any(text: str, needles, start: int = 0, stop: int = 9223372036854775807):
    return any(ends_between(text, needle, start, stop) for needle in needles)

def find_between(text: str, needle: str, start: int, stop: int):
    first = from_left(text, start)
    last = end_of_range(text, stop)
    # Windows that double keep the cost in step with the distance to the match.
    width = 2 * len(needle) + 16
    while first <= last:
        at = text[first:min(first + width, last)].find(needle)
        if at >= 0:
            return first + at
        if first + width >= last:
            break
        width = min(2 * width, len(text))
    return -1

def index_between(text: str, needle: str, start: int, stop: int):
    at = find_between(text, needle, start, stop)
    assert at >= 0, "the text is not found"
    return at

def find_last(text: str, needle: str, start: int = 0, stop: int = 9223372036854775807):
    for at in range(end_of_range(text, stop) - len(needle), from_left(text, start) - 1, -1):
        if matches_at(text, needle, at):
            return at
    return -1

def index_last(text: str, needle: str, start: int = 0, stop: int = 9223372036854775807):
    at = find_last(text, needle, start, stop)
    assert at >= 0, "the text is not found"
    return at

def count_between(text: str, needle: str, start: int = 0, stop: int = 9223372036854775807):
    if from_left(text, start) > end_of_range(text, stop):
        return 0
    return count_in(text[start:stop], needle)

def count_in(text: str, needle: str):
    count = 0
    at = text.find(needle)
    while at >= 0:
        count += 1
        at = find_at(text, needle, at + max(len(needle), 1))
    return count

def split_at(text: str, separator: str, most: int = -1):
    assert separator, "the separator is empty"
    parts = []
    start = 0
    at = text.find(separator)
    while at >= 0 and len(parts) != most:
        parts.append(text[start:at])
        start = at + len(separator)
        at = find_at(text, separator, start)
    parts.append(text[start:])
    return parts

def split_words(text: str):
    words = []
    start = 0
    for at in range(len(text) + 1):
        if at == len(text) or text[at].isspace():
            if start < at:
                words.append(text[start:at])
            start = at + 1
    return words

def join_with(separator: str, items):
    text = ""
    for i, item in enumerate(items):
        if i > 0:
            text += separator
        text += str(item)
    return text

def replace(text: str, old: str, new: str):
    if old:
        return new.join(text.split(old))
    return new + new.join(text) + new if text else new

def replace_first(text: str, old: str, new: str, most: int):
    if old:
        return new.join(text.split(old, most))
    if most < 0 or most > len(text):
        return replace(text, old, new)
    return "".join(new + c for c in text[:most]) + text[most:]

def strip_left(text: str, unwanted: str):
    start = 0
    while start < len(text) and text[start] in unwanted:
        start += 1
    return text[start:]

def strip_right(text: str, unwanted: str):
    stop = len(text)
    while stop > 0 and text[stop - 1] in unwanted:
        stop -= 1
    return text[:stop]

def strip(text: str, unwanted: str):
    return strip_left(strip_right(text, unwanted), unwanted)

def trim_left(text: str):
    start = 0
    while start < len(text) and text[start].isspace():
        start += 1
    return text[start:]


def trim_right(text: str):
    stop = len(text)
    while stop > 0 and text[stop - 1].isspace():
        stop -= 1
    return text[:stop]


def trim(text: str):
    return trim_left(trim_right(text))


def pad_left(text: str, width: int, fill: str = " "):
    return fill * (width - len(text)) + text

def pad_right(text: str, width: int, fill: str = " "):
    return text + fill * (width - len(text))

def pad_both(text: str, width: int, fill: str):
    spare = width - len(text)
    return fill * (spare // 2) + text + fill * (spare - spare // 2)

def zero_fill(text: str, width: int):
    zeros = "0" * (width - len(text))
    return text[0] + zeros + text[1:] if text and text[0] in "+-" else zeros + text

def with_sign(text: str, sign: str):
    return text if text[0] == "-" else sign + text

def is_digit_char(c):
    if has_wide_text():
        assert ord(c) < 128, "only ASCII has its letters and digits told apart"
    return "0" <= c <= "9"

def is_lower_char(c):
    if has_wide_text():
        assert ord(c) < 128, "only ASCII has its letters and digits told apart"
    return "a" <= c <= "z"

def is_upper_char(c):
    if has_wide_text():
        assert ord(c) < 128, "only ASCII has its letters and digits told apart"
    return "A" <= c <= "Z"

def is_alpha_char(c):
    return c.islower() or c.isupper()

def is_alnum_char(c):
    return c.isalpha() or c.isdigit()

def is_space_char(c):
    if has_wide_text() and ord(c) > 127:
        return 0x2000 <= ord(c) <= 0x200A or ord(c) in (0x85, 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000)
    return "\t" <= c <= "\r" or "\x1c" <= c <= " "

def upper_char(c):
    return chr(ord(c) - 32) if c.islower() else c

def lower_char(c):
    return chr(ord(c) + 32) if c.isupper() else c

def is_digit(text: str):
    return len(text) > 0 and all(c.isdigit() for c in text)

def is_alpha(text: str):
    return len(text) > 0 and all(c.isalpha() for c in text)

def is_alnum(text: str):
    return len(text) > 0 and all(c.isalnum() for c in text)

def is_space(text: str):
    return len(text) > 0 and all(c.isspace() for c in text)

def is_lower(text: str):
    return text == text.lower() and text != text.upper()

def is_upper(text: str):
    return text == text.upper() and text != text.lower()

def upper(text: str):
    return "".join(c.upper() for c in text)

def lower(text: str):
    return "".join(c.lower() for c in text)

def swap_case(text: str):
    return "".join(c.lower() if c.isupper() else c.upper() for c in text)

def capitalize(text: str):
    return text[:1].upper() + text[1:].lower()
