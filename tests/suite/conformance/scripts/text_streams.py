import sys
from sys import stdin, stdout
read = stdin.readline
ints = lambda: list(map(int, read().split()))
n = int(input("how many? "))
first, *rest = ints()
print(n, first, rest, repr(input()), repr(next(sys.stdin)))
for line in sys.stdin:
    stdout.write(line.upper())
    break
print(sys.stdin.read(3), sys.stdin.readline().split(), flush=True)
print(sys.stdin.readlines(), repr(sys.stdin.read()), file=sys.stdout, flush=n > 5)
print("not judged", 1.5, file=sys.stderr)
sys.stderr.write("nor this\n")
sys.stdout.writelines(["a", "b\n"])
try:
    while True:
        input()
except EOFError:
    print("the end")
