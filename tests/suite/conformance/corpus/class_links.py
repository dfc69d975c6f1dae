class Node:
    def __init__(self, v, nxt=None): self.v = v; self.nxt = nxt
h = None
for i in range(20000): h = Node(i, h)
p, c = None, h
while c: c.nxt, p, c = p, c, c.nxt
print(p.v, p.nxt.v)
a = Node(1, Node(2, Node(3)))
a.nxt = a = a.nxt
print(a.v, a.nxt.v)
x = Node(1); y = Node(2); x.v, y.v = y.v, x.v; z = x; z.v, x.v = 5, 6; print(x.v, y.v)
