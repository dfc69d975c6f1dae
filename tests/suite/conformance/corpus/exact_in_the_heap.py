# Updates through a reference, ends at the edge of a word, and lazy values beside shared ones.
class Cell:
    def __init__(self, value):
        self.value, self.small, self.counts, self.next = value, 7, {}, None

def peek(cell):
    return cell.value + cell.small

cell = Cell(2**64)
cell.next = cell
cell.value ^= peek(cell)
cell.small %= -n
cell.small //= 2 - n
cell.value **= 2
cell.counts[n] = cell.counts.get(n, 5) // -2
print(cell.next.value, cell.small, cell.counts)
print([1, 2, 3][1:-2**128:2], [1, 2, 3][-2**63::-1], list(range(2**63 - 2, 2**63)), list(range(1 - 2**63, -1 - 2**63, -1)))
a = [1, 2, n]
rows = [a, a]
for x, y in zip(range(5), (2 * v for v in a)):
    rows[1][-1] += x
    rows[-1][0], rows[-1][-1] = rows[-1][-1], rows[-1][0]
    print(x, y)
print(a, {tuple(a), tuple(a[:1]), (n,)})
