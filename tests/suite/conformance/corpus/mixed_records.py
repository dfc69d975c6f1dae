# Small lists used as records are sorted and changed.
people = [["bob", 30, 1.5], ["al", n, 2.0], ["bob", 7, 0.25]]
people.sort()
for person in people:
    person[1] *= 2
name, age, height = max(people, key=lambda p: p[1])
print(people, name.upper(), age + 1, height)
print(*people[0])
