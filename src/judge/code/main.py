import ast
import contextlib
import math
import os
import signal
import sys
from typing import Any, Iterator, NoReturn

ACCEPTED, WRONG, JUDGE_FAILED, PARTIAL = 0, 1, 3, 7


class Return(BaseException):
    """What a `return` outside any function becomes."""


class Returns(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        return ast.copy_location(ast.Raise(ast.Name("_Return", ast.Load()), None), node)


def compiled(text: str, file: str, line: int) -> Any:
    tree = Returns().visit(ast.parse("\n" * (line - 1) + text, file))
    return compile(ast.fix_missing_locations(tree), file, "exec")


def gets_through(code: Any, names: "dict[str, Any]") -> bool:
    names["_Return"] = Return
    try:
        exec(code, names)
    except Return:
        return False
    return True


def read_file(path: str) -> str:
    with open(path, encoding="utf-8-sig", errors="replace", newline="") as file:
        return file.read()


def read_cases(scanner: Any, reader: str, repeat: str, fields: "list[str]") -> "Iterator[dict[str, Any]]":
    source, code = scanner(read_file(sys.argv[1])), compiled(reader, "the input's reader", 1)
    given = {**vars(math), "math": math, "pow": pow, **{name: getattr(source, name) for name in vars(scanner) if name[0] != "_"}}
    for _ in range(1 if repeat == "Once" else source.read_int() if repeat == "Counted" else sys.maxsize):
        names = dict(given)
        if not gets_through(code, names):
            return
        yield {name: names[name] for name in fields}


def conclude(status: int, message: str) -> NoReturn:
    os.write(2, message.encode(errors="replace") + b"\n")
    os._exit(status)


def describe(error: BaseException, file: str) -> str:
    line, frame = getattr(error, "lineno", None), error.__traceback__
    while frame:
        line = frame.tb_lineno if frame.tb_frame.f_code.co_filename == file else line
        frame = frame.tb_next
    return f"{type(error).__name__}{': ' if str(error) else ''}{error}" + (f", at {file}:{line}" if line else "")


def listen(output: Any) -> None:
    def has_line() -> bool:
        if not output.lines:
            sys.stdout.flush()
            output.start(sys.stdin.buffer.readline().decode(errors="replace"))
        return len(output.lines) > 0

    output.has_line = has_line


def may_recurse(text: str) -> bool:
    nodes = list(ast.walk(ast.parse(text)))
    functions = [node for node in nodes if isinstance(node, (ast.FunctionDef, ast.Lambda))]
    names = {getattr(function, "name", "") for function in functions}
    names |= {getattr(node.targets[0], "id", "") for node in nodes if isinstance(node, ast.Assign) and node.value in functions}
    inside = (node for function in functions for node in ast.walk(function))
    return any(getattr(node, "id", getattr(node, "attr", None)) in names for node in inside)


def allow_deep_recursion(text: str) -> None:
    # PyPy, which other judges run this with, recurses on the process's stack and may take a gigabyte for such a limit.
    if sys.implementation.name == "pypy":
        if not may_recurse(text):
            return
        with contextlib.suppress(ImportError, OSError, ValueError):
            import resource

            resource.setrlimit(resource.RLIMIT_STACK, (resource.getrlimit(resource.RLIMIT_STACK)[1],) * 2)
    sys.setrecursionlimit(1000000)


def judge(given: "dict[str, Any]", is_interactor: bool, reading: Any, file: str, setup: Any, code: Any) -> NoReturn:
    getattr(sys, "set_int_max_str_digits", id)(0)
    allow_deep_recursion(setup[0] + "\n" + code[0])
    output, where = given["output"], ""
    try:
        cases = list(read_cases(given["Input"], *reading))
        if is_interactor:
            listen(output)
        else:
            output.start(read_file(sys.argv[2]))
        given["answer"].start(read_file(sys.argv[3]) if len(sys.argv) > 3 else "")
        names = {"cases": len(cases), **{name: given[name] for name in ("output", "answer", "score")}}
        gets_through(compiled(setup[0], file, setup[1]), names)
        each_case = compiled(code[0], file, code[1])
        for number, case in enumerate(cases, 1):
            where = f"in case {number}, " if len(cases) > 1 else ""
            names.update({"case": number, **case})
            gets_through(each_case, names)
        where = ""
        sys.stdout.flush()
        least = min(given["_scores"], default=1)
        passed = (ACCEPTED, "ok") if least == 1 else (PARTIAL, f"points {least}")
        if is_interactor:
            # A silent solution may be waiting for the end of its input, which only our exit gives it.
            signal.signal(signal.SIGALRM, lambda *_: conclude(*passed))
            signal.alarm(1)
        output.finish()
    except AssertionError as error:
        conclude(WRONG, where + (str(error) or describe(error, file)))
    except BrokenPipeError:
        conclude(WRONG, where + "the solution has stopped reading")
    except BaseException as error:
        conclude(JUDGE_FAILED, where + describe(error, file))
    conclude(*passed)
