# One list passed twice, or both passed and seen from outside.
def add_into(target, source):
    for i in range(len(source)):
        target[i] += source[i - 1]

def grow(items):
    rows[0].append(len(items))
    return items

rows = [[1, 2, n], [4, 5, 6]]
for i in range(2):
    for j in range(2):
        add_into(rows[i], rows[j])
grow(rows[0]).append(-1)
print(rows)
