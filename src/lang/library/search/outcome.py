NAME_memo = {}
# Whether the player to move wins; a depth-first search on a stack of its own.
def NAME(start):
    path = [start]
    untried = []
    while path:
        position = path[-1]
        if position in NAME_memo:
            path.pop()
        elif len(untried) < len(path):
            assert not untried or position != path[len(untried) // 2], "a position can come back"
            untried.append(MOVES(position))
            if not untried[-1]:
                NAME_memo[position] = STUCK
                untried.pop()
        elif untried[-1] and untried[-1][-1] not in NAME_memo:
            path.append(untried[-1][-1])
        elif untried[-1] and NAME_memo[untried[-1][-1]]:
            untried[-1].pop()
        else:
            NAME_memo[position] = bool(untried.pop())
    return NAME_memo[start]
