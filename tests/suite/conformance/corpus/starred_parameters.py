# Any number of arguments.
def total(start, *values):
    return start + sum(values)

def show(*values, sep="-"):
    print(len(values), values, sep.join(map(str, values)))

print(total(1), total(1, 2, n), total(4, *[5, n], 6), total(*[n, 2, 3]))
show(n)
show(1, 2, n, sep="+")
