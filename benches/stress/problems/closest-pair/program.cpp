#include <cstdio>
#include <iterator>
#include <set>

enum Bug {
    NONE,
    ERASES_ALL_GAPS,  // erasing a gap erases its equals too
    GAP_NOT_RESTORED, // the neighbours of a removed value are not joined
    GAP_AS_DOUBLE,    // a gap passes through a double
    SCANS_GAPS,       // a gap is found by a linear search
};
const Bug bug = BUG;

std::multiset<long long> held, gaps;

void add_gap(long long gap) { gaps.insert(bug == GAP_AS_DOUBLE ? (long long) (double) gap : gap); }

void drop_gap(long long gap) {
    if (bug == GAP_AS_DOUBLE) gap = (long long) (double) gap;
    if (bug == ERASES_ALL_GAPS) gaps.erase(gap);
    auto it = bug == SCANS_GAPS ? gaps.begin() : gaps.find(gap);
    while (it != gaps.end() && *it != gap) ++it;
    if (it != gaps.end()) gaps.erase(it);
}

int main() {
    int q, kind;
    for (std::scanf("%d", &q); q--;) {
        std::scanf("%d", &kind);
        if (kind == 3) {
            std::printf("%lld\n", gaps.empty() ? 0 : *gaps.begin());
            continue;
        }
        long long x;
        std::scanf("%lld", &x);
        auto it = kind == 1 ? held.insert(x) : held.find(x);
        bool left = it != held.begin(), right = std::next(it) != held.end();
        auto own = kind == 1 ? add_gap : drop_gap, joined = kind == 1 ? drop_gap : add_gap;
        if (left) own(x - *std::prev(it));
        if (right) own(*std::next(it) - x);
        if (left && right && !(bug == GAP_NOT_RESTORED && kind == 2)) joined(*std::next(it) - *std::prev(it));
        if (kind == 2) held.erase(it);
    }
}
