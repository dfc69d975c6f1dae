# Python's own errors are caught by their classes.
divisors, names = [n, 0, 1, 2], {1: "12", n: "x"}
for i in range(5):
    try:
        print(int(names[n // divisors[i]]))
    except ZeroDivisionError:
        print("zero")
    except (IndexError, KeyError):
        print("missing")
    except ValueError:
        print("not a number")
EVEN = 2
try:
    print(EVEN % (EVEN % 2))
except ZeroDivisionError:
    print("a constant remainder")
try:
    print(EVEN // (EVEN & 1), EVEN % (EVEN ^ 2))
except ZeroDivisionError:
    print("constant bits")
