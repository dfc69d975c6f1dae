# How many more points the player to move gets than the other; a depth-first search on a stack of its own.
def lead(start):
    known = {}
    begun = {}
    stack = [start]
    while stack:
        position = stack[-1]
        if position in known:
            stack.pop()
            continue
        options = moves(position)
        if position not in begun:
            begun[position] = True
            for option in options:
                if option not in known:
                    assert option not in begun, "a position can come back"
                    stack.append(option)
        elif options:
            known[position] = max(POINTS - known[option] for option in options)
        else:
            known[position] = FINAL
    return known[start]
