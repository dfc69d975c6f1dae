# The shortest digits that give the float back.
print(0.1 + 0.2, 1 / n, 2.0, -0.0, 100.0, 1e15, 1e16, 123456789012345680.0, 0.0001, 0.00001, 1e22, 1e23)
print(5e-324, 1.7976931348623157e308, 2.2250738585072014e-308, 1e308 * n, -1e308 * n, 1e308 * n - 1e308 * n)
print(str(n / 8), repr(n * 1.1), f"{n / 7}", round(n / 7, 3), round(2.675, 2), float("1.50"))
for k in range(-6, 20, 5):
    print(n / 7 * float(f"1e{k}"))
