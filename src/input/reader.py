import re


class Input:
    """The input file, as the format's reading code takes it."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def take(self, pattern: str) -> str:
        found = re.compile(pattern).match(self.text, self.at)
        if not found:
            raise ValueError("the input does not fit the format")
        self.at = found.end()
        return found.group(1)

    def read_int(self) -> int:
        return int(self.take(r"\s*([-+]?\d+)"))

    def read_float(self) -> float:
        return float(self.take(r"\s*([-+]?[\d.]+(?:[eE][-+]?\d+)?)"))

    def read_token(self) -> str:
        return self.take(r"\s*(\S*)")

    def read_until(self, stop: str) -> str:
        return self.take(r"\s*([^\s" + re.escape(stop) + "]*)")

    def read_line(self) -> str:
        return self.take(r"([^\n]*)\n?").rstrip("\r")

    def skip(self, count: int) -> None:
        self.take(r"((?:\s*\S){%d})" % count)

    def start_line(self) -> None:
        if self.at > 0 and self.text[self.at - 1] != "\n":
            self.read_line()

    def at_end(self) -> bool:
        return self.at == len(self.text)

    def at_eof(self) -> bool:
        self.take(r"(\s*)")
        return self.at_end()

    def at_eol(self) -> bool:
        self.take(r"([^\S\n]*)")
        return self.at_end() or self.text[self.at] == "\n"
