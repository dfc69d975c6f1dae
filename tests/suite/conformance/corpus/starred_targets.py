# A starred target takes what the others leave.
a = list(range(n))
first, *rest = a
*most, last = a
x, *middle, y, z = a
rest.append(9)
print(first, rest, most, last, x, middle, y, z, a)
head, *tail = "word"
print(head, tail)
for kind, *arguments in [[1, 5], [2, 6, n], [3]]:
    print(kind, arguments)
