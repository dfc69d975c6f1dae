# A function that returns an int or a float.
def median(items):
    items = sorted(items)
    half = len(items) // 2
    if len(items) % 2:
        return items[half]
    return (items[half - 1] + items[half]) / 2

m = median(list(range(n)))
print(m, median([7]), median([1, 3]), m + 1, abs(-m), round(m), f"{m} {m:.2f}")
