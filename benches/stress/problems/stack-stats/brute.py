stack = []
for _ in range(int(input())):
    words = input().split()
    if words[0] == "push":
        stack.append(int(words[1]))
    elif words[0] == "pop":
        stack.pop()
    else:
        print(min(stack), sum(stack))
