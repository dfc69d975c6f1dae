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
