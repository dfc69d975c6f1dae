# A closure sees a variable, and a default keeps a value.
late = [lambda x: x + i for i in range(n)]
early = [lambda x, i=i: x + i for i in range(n)]
print([f(10) for f in late], [f(10) for f in early])
scale = 2
times = lambda x: x * scale
scale = n
print(times(5))
