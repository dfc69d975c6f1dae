# A list that is built and replaced, but never read.
rows = [[n, n]] if (False if True else False) else [[n, case] for _ in range(1)]
for letter in "ab":
    rows = [[n, 1], [case]][:4]
    print(letter)
