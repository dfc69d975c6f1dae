# Looks each value's partner up among the earlier ones, so it finds other pairs than the spec does.
def solve():
    _, x = map(int, input().split())
    # The keys are strings, since ints can be chosen to collide.
    position_of = {}
    for position, value in enumerate(map(int, input().split()), 1):
        if str(x - value) in position_of:
            return f"{position} {position_of[str(x - value)]}"
        position_of[str(value)] = position
    return "IMPOSSIBLE"


print(solve())
