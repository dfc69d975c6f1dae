def attempt(action):
    try:
        print(action())
    except TypeError:
        print("TypeError")
    except ValueError:
        print("ValueError")
    except OverflowError:
        print("OverflowError")

zero = int(input()) * 0
at = [None, 1][zero]
half = [0.5, 1][zero]
attempt(lambda: [5, 6][at])
attempt(lambda: [5, 6][half])
attempt(lambda: 1 << zero - 1)
attempt(lambda: "abc"[::zero])
attempt(lambda: len(list(range(0, 5, zero))))
attempt(lambda: int(float("inf") + zero))
attempt(lambda: chr(zero - 1))
attempt(lambda: [pair for pair in zip(map(int, ["1", "x"]), "ab")])
attempt(lambda: [pair for pair in zip("a", map(int, ["1", "x"]))])
for number in [0, 0.5, 2]:
    try:
        print(1 // number, [7, 8, 9][number])
    except ZeroDivisionError:
        print("zero")
    except TypeError:
        print("not an index")
