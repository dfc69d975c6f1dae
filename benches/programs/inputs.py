"""Prints the input for the program that the argument names."""

import random
import sys
from typing import Callable, Dict, Iterable, List

Lines = List[object]


def row(count: int, most: int, least: int = 1) -> str:
    return " ".join(str(random.randint(least, most)) for _ in range(count))


def word(length: int, letters: Iterable[str]) -> str:
    return "".join(random.choices(list(letters), k=length))


def graph(n: int, m: int) -> Lines:
    return [f"{n} {m}", *(f"{row(2, n)} {row(1, 10**9)}" for _ in range(m))]


def query(n: int) -> str:
    low, high = sorted(random.randint(1, n) for _ in range(2))
    return random.choice([f"1 {low} {row(1, 10**9)}", f"2 {low} {high}"])


INPUTS: Dict[str, Callable[[], Lines]] = {
    "binomials": lambda: [f"{10**18} {10**6}"],
    "dijkstra": lambda: graph(200_000, 500_000),
    "edit_distance": lambda: [word(5000, "acgt"), word(5000, "acgt")],
    "floyd": lambda: graph(400, 50_000),
    "grid_bfs": lambda: ["2000 2000", "." * 2000, *(word(2000, "....#") for _ in range(1999))],
    "interval_game": lambda: [1500, row(1500, 10**9)],
    "inversions": lambda: [500_000, row(500_000, 10**9)],
    "knapsack": lambda: ["100 100000", *(f"{row(1, 5000)} {row(1, 10**9)}" for _ in range(100))],
    "kruskal": lambda: graph(200_000, 500_000),
    "matrix_power": lambda: [f"80 {10**18}", *(row(80, 1, 0) for _ in range(80))],
    "salesman": lambda: [18, *(row(18, 10**6) for _ in range(18))],
    "segment_tree": lambda: ["500000 500000", row(500_000, 10**9), *(query(500_000) for _ in range(500_000))],
    "sieve": lambda: [5_000_000],
    "tours": lambda: [10, *(row(2, 1000) for _ in range(10))],
    "tree_dp": lambda: [300_000, *(f"{row(1, v - 1)} {v}" for v in range(2, 300_001))],
    "word_count": lambda: [word(random.randint(3, 9), "abcdefghij") for _ in range(500_000)],
}

random.seed(1)
print(*INPUTS[sys.argv[1]](), sep="\n")
