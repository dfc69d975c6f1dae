# Optional children.
class Node:
    def __init__(self, key):
        self.key = key
        self.left = self.right = None

def insert(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = insert(node.left, key)
    else:
        node.right = insert(node.right, key)
    return node

def keys(node):
    return keys(node.left) + [node.key] + keys(node.right) if node else []

root = None
for i in range(9):
    root = insert(root, (i * n + 5) % 11)
print(keys(root), root.left.key)
