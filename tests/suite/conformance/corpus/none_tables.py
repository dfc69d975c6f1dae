# A table whose unknown cells hold None.
memo = [None] * 12

def ways(k):
    if memo[k] is None:
        memo[k] = 1 if k < 2 else ways(k - 1) + ways(k - 2)
    return memo[k]

print(ways(n + 4), memo, memo.count(None), memo.index(None), None in memo)
