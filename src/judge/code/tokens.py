class Tokens:
    """What the solution printed, or the expected output."""

    def __init__(self, name: str) -> None:
        self.name = name
        # Both are reversed: the lines yet to come, and the rest of this one.
        self.lines: "list[str]" = []
        self.words: "list[str]" = []

    def start(self, text: str) -> None:
        self.lines = text.split("\n")
        if self.lines[-1] == "":
            self.lines.pop()
        self.lines.reverse()
        self.words = []

    def has_line(self) -> bool:
        return len(self.lines) > 0

    def require(self, holds: bool, wanted: str, found: str) -> None:
        if not holds:
            message = f"expected {wanted} in the {self.name}, found {found[:40]}"
            assert self.name != "output", message
            raise ValueError(message)

    def at_end(self) -> bool:
        while not self.words and self.has_line():
            self.words = self.lines.pop().split()[::-1]
        return not self.words

    def finish(self) -> None:
        if not self.at_end():
            self.require(False, "nothing more", self.words[-1])

    def take(self, word: str) -> bool:
        if self.at_end() or self.words[-1] != word:
            return False
        self.words.pop()
        return True

    def word(self) -> str:
        self.require(not self.at_end(), "more", "its end")
        return self.words.pop()

    def line(self) -> str:
        if self.words:
            rest = " ".join(self.words[::-1])
            self.words = []
            return rest
        self.require(self.has_line(), "a line", "its end")
        return self.lines.pop().rstrip()

    def ints(self, count: int, lo=None, hi=None):
        return [self.int(lo, hi) for _ in range(count)]

    def int(self, lo=None, hi=None):
        token = self.word()
        digits = token[1:] if token[0] == "-" else token
        is_plain = digits.isascii() and digits.isdigit() and (digits[0] != "0" or token == "0")
        self.require(is_plain and len(digits) <= 100000, "an integer", token)
        value = int(token)
        if lo is not None and value < lo:
            self.require(False, f"at least {lo}", token)
        if hi is not None and value > hi:
            self.require(False, f"at most {hi}", token)
        return value

    def float(self):
        token = self.word()
        try:
            value = float(token) if token.strip("0123456789+-.eE") == "" and "_" not in token else 1e999
        except ValueError:
            value = 1e999
        self.require(abs(value) < 1e999, "a number", token)
        return value


output = Tokens("output")
answer = Tokens("answer")
_scores: "list[float]" = []


def score(share) -> None:
    if not 0 <= share <= 1:
        raise ValueError("a score is from 0 to 1")
    _scores.append(share + 0.0)
