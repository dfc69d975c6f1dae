import sys

class SegTree:
    def __init__(self, values, op, e):
        self.n = 1 << (len(values) - 1).bit_length()
        self.op, self.e = op, e
        self.t = [e] * self.n + values + [e] * (self.n - len(values))
        for i in range(self.n - 1, 0, -1):
            self.t[i] = op(self.t[2 * i], self.t[2 * i + 1])

    def set(self, i, x):
        i += self.n
        self.t[i] = x
        while i > 1:
            i >>= 1
            self.t[i] = self.op(self.t[2 * i], self.t[2 * i + 1])

    def query(self, l, r):
        res = self.e
        l += self.n
        r += self.n
        while l < r:
            if l & 1:
                res = self.op(res, self.t[l])
                l += 1
            if r & 1:
                r -= 1
                res = self.op(res, self.t[r])
            l >>= 1
            r >>= 1
        return res

def main():
    input = sys.stdin.readline
    n, q = map(int, input().split())
    seg = SegTree(list(map(int, input().split())), min, 1 << 60)
    out = []
    for _ in range(q):
        t, a, b = map(int, input().split())
        if t == 1:
            seg.set(a - 1, b)
        else:
            out.append(seg.query(a - 1, b))
    print("\n".join(map(str, out)))

if __name__ == "__main__":
    main()
