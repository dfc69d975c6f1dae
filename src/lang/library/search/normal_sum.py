grundy_memo = {}
# The Sprague-Grundy value, which is -2 while it is sought; a depth-first search on a stack of its own.
def grundy(start):
    stack = [start]
    while stack:
        position = stack[-1]
        if grundy_memo.get(position, -1) >= 0:
            stack.pop()
            continue
        options = moves(position)
        reached = [False] * (len(options) + 1)
        grundy_memo[position] = -2
        for option in options:
            value = 0
            for part in PARTS:
                known = grundy_memo.get(part, -1)
                assert known != -2, "a position can come back"
                if known < 0:
                    stack.append(part)
                else:
                    value ^= known
            if value < len(reached):
                reached[value] = True
        if stack[-1] == position:
            grundy_memo[position] = reached.index(False)
    return grundy_memo[start]
def wins_sum(positions):
    value = 0
    for position in positions:
        value ^= grundy(position)
    return value != 0
