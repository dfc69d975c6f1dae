# One case of up to ten values. `oj` passes no seed.
import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
n = random.randint(1, 10)
print(1)
print(n)
print(*[random.randint(-100, 100) for _ in range(n)])
