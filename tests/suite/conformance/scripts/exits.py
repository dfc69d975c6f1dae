import sys, threading

def leave(code):
    try:
        sys.exit(code)
    finally:
        print("on the way out")

def depth(n):
    return 0 if n == 0 else depth(n - 1) + 1

def main():
    print(depth(100000))
    sys.exit()
    print("never")

try:
    sys.exit(3)
except Exception:
    print("not this one")
except:
    print("a bare except takes it")
sys.setrecursionlimit(10 ** 6)
threading.stack_size(1 << 27)
thread = threading.Thread(target=main)
thread.start()
thread.join()
int(input()) > 5 and quit(1)
for i in range(3):
    if i == 1:
        leave(print("leaving"))
print("never")
