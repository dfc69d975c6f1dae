# The largest exclusive or, by a binary trie.
class Node:
    def __init__(self):
        self.child = [None, None]

root = Node()
values = [5, 25, 10, 2, 8, n]
for v in values:
    node = root
    for k in range(4, -1, -1):
        bit = v >> k & 1
        if node.child[bit] is None:
            node.child[bit] = Node()
        node = node.child[bit]
for v in values:
    node, best = root, 0
    for k in range(4, -1, -1):
        bit = v >> k & 1
        if node.child[1 - bit]:
            best |= 1 << k
            bit = 1 - bit
        node = node.child[bit]
    print(best)
