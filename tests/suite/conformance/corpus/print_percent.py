# Formatting with the percent operator.
print("Case #%d: %s" % (case, "yes"), "%d%%" % n)
print("[%5d] [%-5d] [%05d] [%+d] %x %X %o" % (n, n, -n, n, 255, 255, 8))
print("%.3f %8.2f %f %.0f %e" % (n / 7, -2.5, n, 2.5, 12345.678))
print("%s %s %s %r [%4s] [%-4s] %c" % (n, 0.5, [1, 2], "a", "b", "c", 65), "%d" % 2**70)
