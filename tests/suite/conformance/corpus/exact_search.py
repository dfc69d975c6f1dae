# Binary search over a range wider than 64 bits, and large ints back as indexes.
target = 10**60 + n
lo, hi = 0, 2**128
while lo < hi:
    mid = (lo + hi) // 2
    if mid**3 >= target:
        hi = mid
    else:
        lo = mid + 1
a = [5, 6, 7]
print(lo, a[lo % 3], "ab" * (target // 10**60), a[:lo], a[-lo:], chr(97 + lo % 26))
