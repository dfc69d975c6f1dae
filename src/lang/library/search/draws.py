# 1 if the player to move wins, -1 if they lose, and 0 for a draw, as when neither can force an end.
def outcome(start):
    number = {start: 0}
    positions = [start]
    sources = [[]]
    untried = []
    results = [0]
    settled = []
    while len(untried) < len(positions):
        at = len(untried)
        position = positions[at]
        options = moves(position)
        untried.append(len(options))
        if not options:
            results[at] = max(-1, min(1, FINAL))
            if results[at] != 0:
                settled.append(at)
        for option in options:
            if option not in number:
                number[option] = len(positions)
                positions.append(option)
                sources.append([])
                results.append(0)
            sources[number[option]].append(at)
    while settled:
        at = settled.pop()
        for source in sources[at]:
            untried[source] -= 1
            if results[source] == 0 and (results[at] < 0 or untried[source] == 0):
                results[source] = -results[at]
                settled.append(source)
    return results[0]
