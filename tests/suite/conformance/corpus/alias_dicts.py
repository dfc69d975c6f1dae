# Dicts that share themselves and their values.
index = {"a": [1]}
same, shallow = index, index.copy()
same["b"] = index["a"]
index["b"].append(n)
shallow["c"] = []
popped = index.pop("a")
popped.append(0)
index.get("b", []).append(5)
index.get("z", []).append(6)
print(index, shallow)
