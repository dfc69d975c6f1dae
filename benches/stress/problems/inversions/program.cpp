#include <cstdio>

enum Bug {
    NONE,
    INT_COUNT,   // k is an int
    LAST_PAIR,   // the last two values are never exchanged
};
const Bug bug = BUG;

int main() {
    long long n, k;
    std::scanf("%lld %lld", &n, &k);
    if (bug == INT_COUNT) k = (int) k;
    for (long long low = 1, high = n; low <= high;) {
        long long gain = high - low;
        bool takes_high = k >= gain && !(bug == LAST_PAIR && gain == 1 && n > 3);
        k -= takes_high ? gain : 0;
        std::printf("%lld ", takes_high ? high-- : low++);
    }
}
