# A trie whose nodes are dicts.
def size(node):
    return 1 + sum(size(child) for child in node.values())

root = {}
for word in ["to", "tea", "ten", "a" * n]:
    node = root
    for c in word:
        node = node.setdefault(c, {})
print(size(root), root, "e" in root["t"], list(root["t"]["e"]))
