# A trie that marks the ends of words under a special key.
root = {}
for word in ["ab", "abc", "b" * n]:
    node = root
    for c in word:
        if c not in node:
            node[c] = {}
        node = node[c]
    node["$"] = True

def contains(word):
    node = root
    for c in word:
        if c not in node:
            return False
        node = node[c]
    return "$" in node

print([contains(word) for word in ["a", "ab", "abc", "bbb", "c"]])
