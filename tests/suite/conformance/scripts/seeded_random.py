import random
from random import randint
print(1 <= randint(1, 6) <= 6)
for seed in (0, 12345, 2 ** 70 + 1):
    random.seed(seed)
    deck = list(range(10))
    random.shuffle(deck)
    print(deck, random.random(), randint(-5, 10 ** 30), random.randrange(7), random.randrange(2, 50, 3), random.choice("abc"))
    print(random.sample(deck, 3), random.sample(range(1000), 7), random.uniform(1, 2), random.getrandbits(40))
    print(random.choices(deck, k=3), random.choices("ab", [1, 9], k=3))
