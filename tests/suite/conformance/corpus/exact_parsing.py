# From text to int and back.
for text in ("9223372036854775808", "-9223372036854775809", "+18446744073709551616", "000" + "9" * 40, "-0"):
    print(int(text) + n)
print(int("1" * 70, 2), int("f" * 33, 16), int("z" * 15, 36))
digits = str(n**200)
print(len(digits), sum(map(int, digits)), int(digits[::-1]))
