# The order of else and finally, with return, break and continue.
def attempt(k):
    try:
        if k == 0:
            return "early"
        share = 12 // (k - n)
    except ArithmeticError:
        return "failed"
    else:
        return str(share)
    finally:
        print("finally", k)

print([attempt(k) for k in (0, 3, 4)])
for i in range(5):
    try:
        if i == 1:
            continue
        if i == n:
            break
        print("body", i)
    finally:
        print("after", i)
