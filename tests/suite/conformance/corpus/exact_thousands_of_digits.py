# Numbers too long for CPython's default limit on printing.
product = 1
for k in range(2, 600 * n):
    product *= k
text = str(product)
print(len(text), text[:30], len(text) - len(text.rstrip("0")), int(text) == product)
print(product * product // (product + 1) % 10**40)
