import atexit, io, os
input = io.BytesIO(os.read(0, max(os.fstat(0).st_size, 8192))).readline
pieces = []
atexit.register(lambda: os.write(1, "\n".join(pieces).encode()))
for _ in range(3):
    pieces.append(str(len(input().split())))
