# Powers, with and without a modulus.
print(n**40, (-n)**81, 2**64, (-2)**63, (-2)**127, pow(10, 30), (2**64)**0, (-1)**(2**64 + n))
for m in (2**61 - 1, 2**64 - 59, 2**127 - 1, -(2**89 - 1)):
    inverse = pow(n, -1, m)
    print(pow(n, 10**30, m), pow(-2**70, 5, m), inverse, inverse * n % m, pow(2**65 + n, -2, m))
