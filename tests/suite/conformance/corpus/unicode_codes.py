# Code points have a range like any other ints.
word = "xé语"
print(ord(word[n % 3]) * 10**18)
value = 0
for letter in word * 4:
    value = value * 1000003 + ord(letter)
print(value)
