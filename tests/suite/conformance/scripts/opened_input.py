with open(0) as file:
    count = int(file.readline())
    numbers, *others = file
print(count, numbers.split(), len(others), others[0], repr(others[-1]))
