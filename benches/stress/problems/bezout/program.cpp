#include <cstdio>

enum Bug {
    NONE,
    BOTH_ZERO,    // it divides by the gcd of 0 and 0
    GCD_SIGN,     // the gcd is taken to be positive
    NOT_REDUCED,  // x is scaled in 64 bits, and not reduced
};
const Bug bug = BUG;

long long euclid(long long a, long long b, long long& x, long long& y) {
    if (b == 0) return x = 1, y = 0, a;
    long long g = euclid(b, a % b, y, x);
    y -= a / b * x;
    return g;
}

int main() {
    long long a, b, c, x, y;
    std::scanf("%lld %lld %lld", &a, &b, &c);
    volatile long long g = euclid(a, b, x, y);
    if (g == 0 && bug != BOTH_ZERO) return std::puts("0 0"), 0;
    if (bug == GCD_SIGN && g < 0) g = -g;
    long long times = c / g;
    if (b == 0 || bug == NOT_REDUCED) {
        x = (__int128) x * times, y = (__int128) y * times;
    } else {
        x = (__int128) x * times % (b / g);
        y = (c - a * x) / b;
    }
    std::printf("%lld %lld\n", x, y);
}
