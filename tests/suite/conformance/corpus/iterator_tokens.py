# Reading tokens one at a time.
tokens = iter(f"2 {n} 5 1 7 end".split())
for _ in range(2):
    count = int(next(tokens))
    print([int(next(tokens)) for _ in range(count)])
print(next(tokens), next(tokens, "nothing"))
letters = iter("abracadabra")
print(all(c in letters for c in "acd"), "".join(letters))
