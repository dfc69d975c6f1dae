#include <algorithm>
#include <cstdio>
#include <vector>

enum Bug {
    NONE,
    BY_DISTANCE,  // the far point advances while it gets farther
    DOUBLE_AREA,  // the area is summed in doubles
    RESTARTS,     // the far point starts again for each edge
    HALF_TURN,    // only half of the edges are tried
};
const Bug bug = BUG;

int main() {
    int n;
    std::scanf("%d", &n);
    std::vector<long long> x(n), y(n);
    for (int i = 0; i < n; ++i) std::scanf("%lld %lld", &x[i], &y[i]);
    auto span = [&](int i, int j) { return (x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]); };
    auto height = [&](int i, int k, int j) { return (x[k] - x[i]) * (y[j] - y[i]) - (y[k] - y[i]) * (x[j] - x[i]); };
    long long best = 0, area = 0;
    double rough = 0;
    for (int i = 0, j = 1; i < n; ++i) {
        int k = (i + 1) % n;
        area += height(0, i, k);
        rough += height(0, i, k);
        if (bug == HALF_TURN && i > n / 2) continue;
        if (bug == RESTARTS) j = k;
        while (bug == BY_DISTANCE ? span(i, (j + 1) % n) > span(i, j) : height(i, k, (j + 1) % n) > height(i, k, j)) j = (j + 1) % n;
        best = std::max({best, span(i, j), span(k, j)});
    }
    std::printf("%lld\n%lld\n", best, bug == DOUBLE_AREA ? (long long) rough : area);
}
