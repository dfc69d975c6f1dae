# Strings count code points, whatever their bytes.
word = "héllo, мир" + "世界🙂"[:n - 1]
print(len(word), word[1], word[::-1], word.find("мир"), "и" in word, ord(word[-1]), word.count("l"))
counts = {}
for c in word * 2:
    counts[c] = counts.get(c, 0) + 1
print(sorted(counts.items()), max(word), word < "hz", word.split(", "), "·".join(word[7:]))
print("".join(chr(0x430 + k) for k in range(n)), f"{word:─^20}|{n:3}", "%5s|" % word[8], word.replace("é", "e"))
print("\u3000a\u00a0b ".split(), len("\u2003é ".strip()), int("12"[:n]), "abc".upper(), 0.5, ["é\u00ad", "\n"])
grid = ["□" * n for _ in range(2)]
grid[0] = "■" + grid[0][1:]
print(*grid, sep="\n")
