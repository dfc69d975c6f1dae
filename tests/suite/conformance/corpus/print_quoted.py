# Strings inside collections are quoted and escaped.
words = ["it's", 'say "hi"', "both ' and \"", "tab\t", "line\n", "back\\slash", "\x01\x7f", "a" * n]
print(words)
for word in words:
    print(repr(word), (word,), f"{word!r}")
