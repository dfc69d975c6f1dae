# A recursive function at several types.
def merge_sort(items):
    if len(items) < 2:
        return items
    left, right = merge_sort(items[::2]), merge_sort(items[1::2])
    merged = []
    while left and right:
        merged.append(left.pop(0) if left[0] <= right[0] else right.pop(0))
    return merged + left + right

print(merge_sort([5, n, 1, 4]), merge_sort(list("sort")), merge_sort([(2, "a"), (1, "b")]))
