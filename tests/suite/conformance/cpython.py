"""Runs programs as CPython does, with games solved by plain minimax.

Standard input is a JSON list of programs, each with its cases. Standard output is a list of what
each printed, and of the exception that ended it, if one did.
"""

import ast
import contextlib
import io
import json
import signal
import sys
import warnings

# A random program may loop for ever, as over a list that it keeps lengthening.
MOST_CPU_SECONDS = 20


class CaseEnded(BaseException):
    """Not an `Exception`, so that a program's own handlers let it pass."""


class NeverEnds(BaseException):
    pass


class EndCaseAtReturn(ast.NodeTransformer):
    def visit_FunctionDef(self, node):
        return node

    def visit_Return(self, node):
        return ast.copy_location(ast.parse("raise CaseEnded").body[0], node)


class Split:
    def __init__(self, *parts):
        self.parts = parts


def game_functions(names, misere):
    """Knows no theory: a sum is searched whole, and a Grundy value is found by playing Nim."""
    known = {}

    def mover_wins(parts, nim_pile=0):
        key = (tuple(sorted(map(repr, parts))), nim_pile)
        if key not in known:
            results = [mover_wins(parts, smaller) for smaller in range(nim_pile)]
            for at, part in enumerate(parts):
                for move in names["moves"](part):
                    left = list(move.parts) if isinstance(move, Split) else [move]
                    results.append(mover_wins(parts[:at] + left + parts[at + 1:], nim_pile))
            if results:
                known[key] = not all(results)
            elif "stuck_wins" in names:
                known[key] = names["stuck_wins"](*parts)
            else:
                known[key] = misere
        return known[key]

    def grundy(position):
        pile = 0
        while mover_wins([position], pile):
            pile += 1
        return pile

    def lead(position):
        gains = [names["points"](position, move) - lead(move) for move in names["moves"](position)]
        return max(gains) if gains else names["stuck_score"](position)

    def outcome(start):
        """Looks ever further ahead; what no horizon decides is a draw."""
        positions = [start]
        for position in positions:
            positions += [move for move in dict.fromkeys(names["moves"](position)) if move not in positions]
        value = dict.fromkeys(positions, 0)
        for _ in positions:
            for position in positions:
                results = [-value[move] for move in names["moves"](position)]
                value[position] = max(results) if results else names["stuck_score"](position)
        return value[start]

    return {
        "lead": lead,
        "outcome": outcome,
        "split": Split,
        "wins": lambda position: mover_wins([position]),
        "wins_sum": lambda positions: mover_wins(list(positions)),
        "grundy": grundy,
    }


def run(program):
    names = {"CaseEnded": CaseEnded}
    code = compile(EndCaseAtReturn().visit(ast.parse(program["code"])), "code", "exec")
    names.update(game_functions(names, program["misere"]))
    exec(program["rules"], names)
    exec(program["setup"], names)
    for number, inputs in enumerate(program["cases"], 1):
        names.update(inputs, case=number, **game_functions(names, program["misere"]))
        with contextlib.suppress(CaseEnded):
            exec(code, names)


def give_up(*_):
    raise NeverEnds


def result(program):
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_CPU_SECONDS)
    printed, error = io.StringIO(), None
    try:
        with contextlib.redirect_stdout(printed):
            run(program)
    except (ArithmeticError, AssertionError, LookupError, NameError, RuntimeError, ValueError, NeverEnds) as raised:
        error = repr(raised)
    return {"printed": printed.getvalue(), "error": error}


signal.signal(signal.SIGVTALRM, give_up)
warnings.simplefilter("ignore")
sys.setrecursionlimit(100_000)
sys.set_int_max_str_digits(0)
json.dump([result(program) for program in json.load(sys.stdin)], sys.stdout)
