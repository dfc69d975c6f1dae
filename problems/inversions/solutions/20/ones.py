input()
ones = total = 0
for token in input().split():
    if token == "1":
        ones += 1
    else:
        total += ones
print(total)
