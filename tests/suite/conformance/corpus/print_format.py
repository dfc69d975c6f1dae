# Formatting with the format method.
print("Case #{}: {}".format(case, n / 2), "{1} {0} {1}".format("a", n))
print("{name}={value:04d} {{}}".format(name="x", value=n))
print("{:>6}|{:<6}|{:*^7}|{:,}|{:b}|{:.2f}|{:8.3f}".format(n, "ab", "c", 10**20, n, 1 / n, -0.5))
print("{} {} {!r}".format([n], None, "q"), format(n, "03b"))
