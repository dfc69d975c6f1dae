import sys
from collections import Counter, defaultdict
words = sys.stdin.read().split()
groups = defaultdict(list)
for w in words:
    groups["".join(sorted(w))].append(w)
sizes = Counter(len(set(g)) for g in groups.values())
for size, count in sorted(sizes.items()):
    print(f"{size}: {count}")
