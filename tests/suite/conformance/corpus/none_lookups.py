# A missing key gives None, which is not zero.
score = {"a": 0, "b": n}
for name in "abc":
    found = score.get(name)
    print(found, found is None, not found, found == 0, f"<{found}>")
    if (again := score.get(name)) is not None:
        print(again + 1)
print(score.pop("z", None), max([v for v in score.values() if v > 3], default=None))
