import os, re, sys
from decimal import *
from typing import Generic, List, TypeVar
try:
    from my_debugging_tools import show
except ImportError:
    def show(*values): pass
try:
    sys.stdin = open("input.txt")
except FileNotFoundError:
    pass
T = TypeVar("T")
Grid = List[List[T]]
if os.path.exists("C:/contest/local"):
    LOCAL = True
else:
    LOCAL = False

class Box(Generic[T]):
    def __init__(self, item: T): self.item = item
    def unused(self):
        with open("log") as log:
            return eval(re.sub("a", "b", log.read()))

def unused(**options):
    match options:
        case {}: return Decimal(1)

def main():
    if LOCAL or len(sys.argv) > 1 or "HOME_PC" in os.environ or os.getenv("DEBUG_ME"):
        sys.stdin = open(sys.argv[1])
    show("starting", 1)
    print(Box(int(input())).item, "old" if sys.version_info < (3, 8) else "new", __name__)

if "PyPy" in sys.version:
    import pypyjit
if __name__ == "__main__" and __file__ != "prog.py":
    main()
