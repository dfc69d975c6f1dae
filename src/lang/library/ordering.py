# What the back ends do by themselves for plain values, for items whose methods decide.

def same_items(first, second):
    return len(first) == len(second) and all(first[i] == second[i] for i in range(len(first)))


def same_entries(first, second):
    return len(first) == len(second) and all(key in second and first[key] == second[key] for key in first)


def items_before(first, second):
    for i in range(min(len(first), len(second))):
        if first[i] != second[i]:
            return first[i] < second[i]
    return len(first) < len(second)


def items_not_after(first, second):
    for i in range(min(len(first), len(second))):
        if first[i] != second[i]:
            return first[i] <= second[i]
    return len(first) <= len(second)


# Numbers in the order of the items, with one number for those that tie.
def ranks(items):
    order = list(range(len(items)))
    width = 1
    while width < len(items):
        merged = []
        for start in range(0, len(items), 2 * width):
            middle = min(start + width, len(items))
            stop = min(middle + width, len(items))
            left = start
            right = middle
            while left < middle or right < stop:
                if left == middle or right < stop and items[order[right]] < items[order[left]]:
                    merged.append(order[right])
                    right += 1
                else:
                    merged.append(order[left])
                    left += 1
        order = merged
        width = min(2 * width, len(items))
    rank = [0] * len(items)
    for i in range(1, len(items)):
        rank[order[i]] = i if items[order[i - 1]] < items[order[i]] else rank[order[i - 1]]
    return rank


def sift_toward_root(heap, start: int, at: int):
    while at > start and heap[at] < heap[(at - 1) // 2]:
        parent = (at - 1) // 2
        heap[at], heap[parent] = heap[parent], heap[at]
        at = parent


# Goes down to a leaf and back, as `heapq` does, so that ties end up in the same places.
def sift_from(heap, start: int):
    at = start
    while 2 * at + 1 < len(heap):
        child = 2 * at + 1
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[at], heap[child] = heap[child], heap[at]
        at = child
    sift_toward_root(heap, start, at)


def heapify(heap):
    for at in reversed(range(len(heap) // 2)):
        sift_from(heap, at)


def heappush(heap, item):
    heap.append(item)
    sift_toward_root(heap, 0, len(heap) - 1)


def heappop(heap):
    assert heap, "the heap is empty"
    heap[0], heap[-1] = heap[-1], heap[0]
    least = heap.pop()
    sift_from(heap, 0)
    return least
