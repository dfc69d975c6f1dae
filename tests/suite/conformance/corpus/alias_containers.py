from collections import defaultdict, deque, Counter
T = lambda: defaultdict(T)
t = T(); t[1][2][3]; print(len(t), len(t[1]), list(t[1][2]))
g = defaultdict(list); r = g[1]; g[2].append(1); r.append(n); print(dict(g))
q = deque([[1]]); w = q[0]; q.append(w); q.popleft().append(2); print(q, Counter("aab"))
a = [1,2,3]
for x in a:
    if x < 3: a.remove(x)
print(a)
a = [1,2,3,4]
for x in reversed(a): print(x); a.pop(0)
m = [[1,2],[3,4]]
for row in m: row.reverse(); m[0][0] += 10
print(m)
s = {1,2}; u = s; u |= {9}; u -= {1}; print(sorted(s))
