#include <cstdio>
#include <queue>
#include <vector>

enum Bug {
    NONE,
    REVISITS,  // an outdated entry of the heap is expanded again
    SPFA,      // a plain queue stands in for the heap
};
const Bug bug = BUG;

int main() {
    int n, m, u, v, w;
    std::scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> roads(n + 1);
    while (m--) std::scanf("%d %d %d", &u, &v, &w), roads[u].push_back({v, w}), roads[v].push_back({u, w});
    std::vector<long long> far(n + 1, 1e18);
    std::vector<bool> waits(n + 1);
    std::priority_queue<std::pair<long long, int>> next;
    long long turn = far[1] = 0;
    for (next.push({0, 1}); !next.empty();) {
        auto [key, from] = next.top();
        next.pop();
        waits[from] = false;
        if (bug == NONE && -key > far[from]) continue;
        for (auto [to, length] : roads[from]) {
            if (far[from] + length >= far[to]) continue;
            far[to] = far[from] + length;
            if (bug != SPFA || !waits[to]) next.push({bug == SPFA ? --turn : -far[to], to});
            waits[to] = true;
        }
    }
    for (int i = 1; i <= n; ++i) std::printf("%lld ", far[i]);
}
