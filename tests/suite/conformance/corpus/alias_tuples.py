# A tuple holds its lists by reference.
items = [n]
pair = (items, items)
pair[0].append(1)
first, second = pair
second.append(2)
print(pair, items, first is items)
table = {1: [5], 2: [6, 7]}
for key, row in sorted(table.items(), reverse=True):
    row.append(key)
max(table.values(), key=len).clear()
print(table)
