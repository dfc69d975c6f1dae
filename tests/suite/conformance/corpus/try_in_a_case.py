# A return ends the case from inside a try.
try:
    if n == 4:
        return
    print("carrying on")
except Exception:
    print("never")
finally:
    print("case", case)
print("the end")
