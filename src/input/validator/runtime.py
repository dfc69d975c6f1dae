import functools
import math
import re
import sys
from collections import Counter, defaultdict

# Set again below, beside the code that is made from the format.
STRICT = False
READS_LINES = False


class Invalid(Exception):
    pass


class Text:
    """The input, and how far it has been read."""

    SPACE = re.compile(r"[ \t\r\n]*")
    BLANKS = re.compile(r"[ \t\r]*")

    def __init__(self):
        self.data = sys.stdin.buffer.read().decode("latin-1")
        self.at = 0
        self.line_begun = self.blank_due = self.after_punctuation = False
        self.checks_bounds = True

    def require(self, holds, what):
        if not holds:
            line = self.data.count("\n", 0, self.at) + 1
            raise Invalid(f"line {line}: expected {what}")

    def take(self, pattern):
        found = pattern.match(self.data, self.at)
        self.at = found.end()
        return found.group()

    def eat(self, text):
        found = self.data.startswith(text, self.at)
        self.at += len(text) if found else 0
        return found

    def at_end(self):
        return self.at == len(self.data)

    def token(self, name, stop, is_number=False):
        if not STRICT:
            self.take(self.SPACE)
        elif self.blank_due:
            self.require(self.eat(" "), "one blank")
        self.line_begun = self.blank_due = True
        token = self.take(token_pattern(stop, is_number))
        self.require(token, name)
        self.after_punctuation = False
        return token

    def within(self, name, value, lo, hi):
        if self.checks_bounds and not lo <= value <= hi:
            self.require(False, f"{name} from {lo} to {hi}")
        return value

    def integer(self, name, lo, hi, stop=""):
        may_pad = stop or self.after_punctuation
        token = self.token(name, stop, True)
        form = ANY_INTEGER if not STRICT else PADDED_INTEGER if may_pad else PLAIN_INTEGER
        self.require(form.fullmatch(token) and -(2**63) <= int(token) < 2**63, "an integer")
        return self.within(name, int(token), lo, hi)

    def large(self, name, lo, hi, stop=""):
        may_pad = stop or self.after_punctuation
        token = self.token(name, stop, True)
        form = ANY_INTEGER if not STRICT else PADDED_INTEGER if may_pad else PLAIN_INTEGER
        getattr(sys, "set_int_max_str_digits", id)(0)
        self.require(form.fullmatch(token), "an integer")
        return self.within(name, int(token), lo, hi)

    def real(self, name, lo, hi, stop=""):
        may_pad = stop or self.after_punctuation
        token = self.token(name, stop, True)
        form = ANY_REAL if not STRICT else PADDED_REAL if may_pad else PLAIN_REAL
        self.require(form.fullmatch(token) and math.isfinite(float(token)), "a decimal")
        return self.within(name, float(token), float(lo), float(hi))

    def word(self, name, words, stop=""):
        token = self.token(name, stop)
        self.require(not self.checks_bounds or token in words, f"{name} to be a listed word")
        return token

    def string(self, name, text, lo, hi, letters):
        self.require(not self.checks_bounds or not text.strip(letters), f"other characters in {name}")
        self.within(f"the length of {name}", len(text), lo, hi)
        return text

    def text_line(self, lead):
        if lead == "nothing":
            self.start_line()
            self.require(not self.at_end(), "a line")
        elif lead == "blank" and not self.at_line_end():
            self.require(self.eat(" ") or self.eat("\r"), "one blank")
        line = self.take(REST_OF_LINE)
        self.line_begun, self.blank_due = True, False
        if not STRICT:
            self.finish_line()
        return line

    def punctuation(self, sign):
        for part in [sign] if STRICT else sign.split():
            if not STRICT:
                self.take(self.SPACE)
            self.require(self.eat(part), repr(sign))
        self.line_begun, self.blank_due, self.after_punctuation = True, False, True

    def begin_line(self):
        self.line_begun = True
        if READS_LINES:
            self.start_line()

    def start_line(self):
        if self.at and self.data[self.at - 1] != "\n":
            self.finish_line()

    def finish_line(self):
        self.take(self.BLANKS)
        self.require(self.eat("\n") or self.at_end(), "the end of the line")

    def end_line(self, may_be_empty=False):
        if STRICT and self.line_begun:
            self.require(self.eat("\n"), "the end of the line")
        elif not STRICT and may_be_empty and READS_LINES:
            self.finish_line()
        self.line_begun = self.blank_due = self.after_punctuation = False

    def at_line_end(self):
        return self.at_end() or self.data[self.at] == "\n"

    def at_eol(self):
        if not STRICT:
            self.take(self.BLANKS)
        return self.at_line_end()

    def at_eof(self, whole_line):
        if STRICT:
            return self.at_end() or (self.line_begun and self.data[self.at : self.at + 2] == "\n")
        if whole_line:
            self.start_line()
        else:
            self.take(self.SPACE)
        return self.at_end()

    def takes_sentinel(self, reads_sentinel):
        before = dict(vars(self))
        self.checks_bounds = False
        try:
            found = reads_sentinel()
        except (Invalid, ArithmeticError, IndexError):
            found = False
        self.checks_bounds = True
        if not found:
            vars(self).update(before)
        return found


ANY_INTEGER = re.compile(r"[-+]?[0-9]+")
PADDED_INTEGER = re.compile(r"(?!-0+$)-?[0-9]+")
PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
ANY_REAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
PADDED_REAL = re.compile(r"(?!-[0.]+$)-?[0-9]+(\.[0-9]+)?")
PLAIN_REAL = re.compile(r"(?!-[0.]+$)-?(0|[1-9][0-9]*)(\.[0-9]+)?")
REST_OF_LINE = re.compile(r"[^\r\n]*")


@functools.cache
def token_pattern(stop, is_number):
    return re.compile(("[-+]?" if is_number else "") + f"[^ \t\r\n{re.escape(stop)}]*")


def frozen(value):
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def is_distinct(*columns):
    rows = list(zip(*map(frozen, columns)))
    return all(len(column) == len(rows) for column in columns) and len(set(rows)) == len(rows)


def is_permutation(items, first):
    return sorted(items) == list(range(first, first + len(items)))


def is_ascending(items):
    return all(a <= b for a, b in zip(items, items[1:]))


def is_descending(items):
    return is_ascending(items[::-1])


def is_increasing(items):
    return all(a < b for a, b in zip(items, items[1:]))


def is_decreasing(items):
    return is_increasing(items[::-1])


def occurrences(value, mark, is_word):
    if isinstance(value, list):
        return sum(occurrences(item, mark, is_word) for item in value)
    return value == mark if is_word else value.count(mark)


def is_simple(us, vs):
    edges = {(min(u, v), max(u, v)) for u, v in zip(us, vs) if u != v}
    return len(edges) == len(us) == len(vs)


def successors(first, count, us, vs):
    """None unless the edges are between the vertices."""
    if len(us) != len(vs) or not all(first <= vertex < first + count for vertex in us + vs):
        return None
    following = defaultdict(list)
    for u, v in zip(us, vs):
        following[u].append(v)
    return following


def is_reachable(first, count, us, vs):
    following = successors(first, count, us, vs)
    if following is None:
        return False
    seen, pending = {first}, [first]
    while pending:
        new = set(following[pending.pop()]) - seen
        seen |= new
        pending += new
    return len(seen) >= count


def is_connected(first, count, us, vs):
    return len(us) == len(vs) and is_reachable(first, count, us + vs, vs + us)


def is_tree(first, count, us, vs):
    return len(us) == count - 1 and is_connected(first, count, us, vs)


def is_dag(first, count, us, vs):
    following = successors(first, count, us, vs)
    if following is None:
        return False
    waiting = Counter(vs)
    free = [vertex for vertex in set(us) if not waiting[vertex]]
    while free:
        for vertex in following[free.pop()]:
            waiting[vertex] -= 1
            if not waiting[vertex]:
                free.append(vertex)
    return not any(waiting.values())


def is_brackets(value, pairs):
    if isinstance(value, list):
        return all(is_brackets(item, pairs) for item in value)
    due = []
    for letter in value:
        if letter in pairs[::2]:
            due.append(pairs[pairs.index(letter) + 1])
        elif letter in pairs and (not due or due.pop() != letter):
            return False
    return not due


def is_convex(xs, ys):
    edges = [(ys[i] - ys[i - 1], xs[i] - xs[i - 1]) for i in range(len(xs))] if len(xs) == len(ys) else []
    corners = list(zip(edges, edges[1:] + edges[:1]))
    return all(a[1] * b[0] > a[0] * b[1] for a, b in corners) and sum(a < (0, 0) < b for a, b in corners) == 1
