from __future__ import print_function
import os, sys
from io import BytesIO, IOBase
if sys.version_info[0] < 3:
    from __builtin__ import xrange as range

class Chunked(IOBase):
    pending = 0

    def __init__(self, file):
        self.fd = file.fileno()
        self.store = BytesIO()
        self.is_output = "r" not in file.mode
        self.write = self.store.write if self.is_output else None

    def readline(self):
        while self.pending == 0:
            chunk = os.read(self.fd, max(os.fstat(self.fd).st_size, 4))
            self.pending = chunk.count(b"\n") + (not chunk)
            at = self.store.tell()
            self.store.seek(0, 2), self.store.write(chunk), self.store.seek(at)
        self.pending -= 1
        return self.store.readline()

    def flush(self):
        if self.is_output:
            os.write(self.fd, self.store.getvalue())
            self.store.truncate(0), self.store.seek(0)

class Text(IOBase):
    def __init__(self, file):
        self.buffer = Chunked(file)
        self.flush = self.buffer.flush
        self.write = lambda s: self.buffer.write(s.encode("ascii"))
        self.readline = lambda: self.buffer.readline().decode("ascii")

sys.stdin, sys.stdout = Text(sys.stdin), Text(sys.stdout)
print(int(input()) * 2, flush=True)
input = lambda: sys.stdin.readline().rstrip("\r\n")

end = "not the keyword"

def print(*args, **options):
    sep, target = options.pop("sep", " "), options.pop("file", sys.stdout)
    for at, item in enumerate(args):
        target.write(sep * (at > 0) + str(item))
    target.write(options.get("end", "\n"))
    if options.pop("flush", False):
        target.flush()

def main():
    print()
    print(end, 2.5, [1], None, end="!", flush=True)
    print("hidden", file=sys.stderr)
    print(*map(int, input().split()), sep=", ")
    print(input())
    exit()

main()
print("never")
