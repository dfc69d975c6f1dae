# The built-ins that the table of signatures lacks. `_str_encode` is the method `encode` of `str`, and so on.
import sys



# As a default, it stands for an argument that is left out.
class _Ellipsis(Value):
    pass


def input(prompt: object = None) -> str:
    if prompt is not None:
        sys.stdout.write(str(prompt))
    line = sys.stdin.readline()
    if not line:
        raise EOFError("there is no more input")
    return line[:-1] if line[-1] == "\n" else line


def exit(status=None) -> None:
    raise SystemExit(status)


def quit(status=None) -> None:
    raise SystemExit(status)


def open(file, mode=None, encoding=None):
    if not isinstance(file, int):
        refuse("a file cannot be opened", "read the standard input, as by `input()` or `open(0)`")
    assert file == 0, "only the standard input can be opened"
    if mode is None:
        return sys._OpenedInput()
    assert mode in ("r", "rt", "rb"), "the standard input is only for reading"
    return sys._BinaryInput() if mode == "rb" else sys._OpenedInput()


class bytes(Value):
    text: str

    @staticmethod
    def __new__(source=None, encoding=None):
        if source is None:
            return bytes._make("")
        if isinstance(source, str):
            if has_wide_text():
                assert source.isascii(), "bytes outside ASCII are not supported"
            return bytes._make(source)
        if isinstance(source, int):
            return bytes._make("\0" * source)
        codes = list(source)
        assert all(0 <= code < 128 for code in codes), "bytes outside ASCII are not supported"
        return bytes._make("".join(chr(code) for code in codes))

    def decode(self, encoding: object = None) -> str:
        return self.text

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, at: int) -> int:
        return ord(self.text[at])

    def __getslice__(self, start, stop, step):
        return bytes._make(self.text[start:stop:step])

    def __iter__(self):
        for c in self.text:
            yield ord(c)

    def __contains__(self, part) -> bool:
        return _as_text(part) in self.text

    def __eq__(self, other) -> bool:
        return self.text == other.text if isinstance(other, bytes) else False

    def __hash__(self) -> int:
        total = 0
        for code in self:
            total = (total * 1000003 + code) % 2147483647
        return total

    def __lt__(self, other) -> bool:
        return self.text < other.text

    def __le__(self, other) -> bool:
        return self.text <= other.text

    def __add__(self, other):
        return bytes._make(self.text + other.text)

    def __mul__(self, times: int):
        return bytes._make(self.text * times)

    def __int__(self) -> int:
        return int(self.text)

    def __float__(self) -> float:
        return float(self.text)

    def __repr__(self) -> str:
        return "b" + repr(self.text)

    def split(self, separator=None):
        if separator is None:
            return [bytes._make(word) for word in self.text.split()]
        return [bytes._make(word) for word in self.text.split(separator.text)]

    def splitlines(self):
        return [bytes._make(line) for line in self.text.splitlines()]

    def strip(self, unwanted=None):
        return bytes._make(self.text.strip(" \t\n\r\v\f" if unwanted is None else unwanted.text))

    def rstrip(self, unwanted=None):
        return bytes._make(self.text.rstrip(" \t\n\r\v\f" if unwanted is None else unwanted.text))

    def count(self, part) -> int:
        return self.text.count(_as_text(part))

    def find(self, part, start: int = 0) -> int:
        return self.text.find(_as_text(part), start)

    def index(self, part, start: int = 0) -> int:
        return self.text.index(_as_text(part), start)

    def startswith(self, part) -> bool:
        return self.text.startswith(part.text)

    def endswith(self, part) -> bool:
        return self.text.endswith(part.text)

    def replace(self, old, new):
        return bytes._make(self.text.replace(old.text, new.text))

    def join(self, parts):
        return bytes._make(self.text.join([part.text for part in parts]))


def _as_text(part) -> str:
    return chr(part) if isinstance(part, int) else part.text


class bytearray:
    def __init__(self, source=0, encoding=None):
        self.items = []
        if isinstance(source, int):
            self.items = [0] * source
        elif isinstance(source, str):
            self.extend(source.encode())
        else:
            self.extend(source)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, at: int) -> int:
        return self.items[at]

    def __setitem__(self, at: int, value: int) -> None:
        self.items[at] = _as_byte(value)

    def __getslice__(self, start, stop, step):
        return bytearray(self.items[start:stop:step])

    def __iter__(self):
        yield from self.items

    def __eq__(self, other) -> bool:
        return self.items == list(other) if isinstance(other, (bytes, bytearray)) else False

    def __mul__(self, times: int):
        return bytearray(self.items * times)

    def append(self, value: int) -> None:
        self.items.append(_as_byte(value))

    def extend(self, values) -> None:
        self.items.extend([_as_byte(value) for value in values])

    def pop(self) -> int:
        return self.items.pop()

    def count(self, value: int) -> int:
        return self.items.count(value + 0)

    def decode(self, encoding: object = None) -> str:
        return bytes(self.items).text


def _as_byte(value: int) -> int:
    if not 0 <= value < 256:
        raise ValueError("a byte must be from 0 to 255")
    return value + 0


def _str_encode(text: str, encoding: object = None):
    return bytes(text, "ascii")


def _str_isascii(text: str) -> bool:
    return all(ord(c) < 128 for c in text)


def _str_isdecimal(text: str) -> bool:
    return text.isdigit()


def _str_isnumeric(text: str) -> bool:
    return text.isdigit()


def _str_title(text: str) -> str:
    return "".join(c.lower() if at > 0 and text[at - 1].isalpha() else c.upper() for at, c in enumerate(text))


def _str_istitle(text: str) -> bool:
    return text == text.title() and text.lower() != text.upper()


def _str_center(text: str, width: int, fill: str = " ") -> str:
    spare = max(width - len(text), 0)
    left = spare // 2 + (spare & width & 1)
    return fill * left + text + fill * (spare - left)


def _str_splitlines(text: str):
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


def _str_partition(text: str, separator: str):
    at = text.find(separator)
    return (text, "", "") if at < 0 else (text[:at], separator, text[at + len(separator):])


def _str_rpartition(text: str, separator: str):
    at = text.rfind(separator)
    return ("", "", text) if at < 0 else (text[:at], separator, text[at + len(separator):])


def _str_removeprefix(text: str, prefix: str) -> str:
    return text[len(prefix):] if text.startswith(prefix) else text


def _str_removesuffix(text: str, suffix: str) -> str:
    return text[:len(text) - len(suffix)] if text.endswith(suffix) else text


def _str_maketrans(old, new=None, dropped=""):
    if new is None:
        return {ord(key): value for key, value in old.items()}
    if len(old) != len(new):
        raise ValueError("the two strings differ in length")
    table = {ord(a): b + "" for a, b in zip(old, new)}
    table.update({ord(c): "" for c in dropped})
    return table


def _str_translate(text, table) -> str:
    return "".join(_translated(table[ord(c)]) if ord(c) in table else c for c in text)


def _translated(value) -> str:
    if value is None:
        return ""
    return chr(value) if isinstance(value, int) else value


def _dict_popitem(table):
    if not table:
        raise KeyError("the dict is empty")
    key = list(table)[-1]
    return key, table.pop(key)


def _dict___or__(first, second):
    both = first.copy()
    both.update(second)
    return both


def _dict___ior__(first, second) -> None:
    first.update(second)


def _keep_positive(counter) -> None:
    for key in [key for key, count in counter.items() if count <= 0]:
        del counter[key]


def _counter___iadd__(first, second) -> None:
    first.update(second.copy())
    _keep_positive(first)


def _counter___isub__(first, second) -> None:
    first.subtract(second.copy())
    _keep_positive(first)


def _counter___ior__(first, second) -> None:
    for key, count in list(second.items()):
        first[key] = max(first[key], count)
    _keep_positive(first)


def _counter___iand__(first, second) -> None:
    for key, count in list(first.items()):
        first[key] = min(count, second[key])
    _keep_positive(first)


def _counter___add__(first, second):
    result = first.copy()
    result += second
    return result


def _counter___sub__(first, second):
    result = first.copy()
    result -= second
    return result


def _counter___or__(first, second):
    result = first.copy()
    result |= second
    return result


def _counter___and__(first, second):
    result = first.copy()
    result &= second
    return result


def _counter_elements(counter):
    for key, count in counter.items():
        for _ in range(count):
            yield key
