# Positions that can come back, and ends that are won, lost or drawn.
# [rules]
def moves(cell: int):
    if cell % 7 != 0:
        yield cell * 2 % 61
        yield (cell * cell + n % 5) % 61


def stuck_score(cell: int) -> int:
    return cell % 3 - 1


# [code]
print(*[outcome(cell) for cell in range(61)])
