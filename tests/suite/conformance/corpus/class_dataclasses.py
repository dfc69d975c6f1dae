# Generated constructors, equality and printing.
from dataclasses import dataclass, field

@dataclass
class Team:
    name: str
    score: int = 0
    solved: list[int] = field(default_factory=list)

a, b = Team("a"), Team(name="a", score=0)
print(a == b, a is b)
a.solved.append(n)
a.score += 5
print(a, [b], a == b)
