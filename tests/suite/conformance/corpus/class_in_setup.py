# [setup]
class Box:
    def __init__(self): self.a = []
box = Box(); other = [box]
big = 2**62
def nums():
    i = 0
    while True:
        i += 1
        yield i
g = nums()
# [code]
other[0].a.append(n); big *= 2
print(box.a, big, next(g))
