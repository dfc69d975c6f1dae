# Points for each move, and for the player who is stuck.
# [rules]
def moves(row: list[int]):
    if len(row) > 1:
        yield row[1:]
        yield row[:-1]


def points(row: list[int], rest: list[int]) -> int:
    return sum(row) - sum(rest)


def stuck_score(row: list[int]) -> int:
    return -row[0]


# [code]
print(*[lead([(i * i * n + size) % 11 for i in range(size)]) for size in range(1, 10)])
