# None as a default, and a default list that lasts.
def collect(k, into=None):
    if into is None:
        into = []
    into.append(k)
    return into

def remember(k, seen=[]):
    seen.append(k)
    return len(seen)

print(collect(1), collect(2, collect(n)), remember(1), remember(2))
