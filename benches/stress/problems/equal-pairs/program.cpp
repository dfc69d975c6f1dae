#include <cstdio>
#include <map>
#include <unordered_map>

enum Bug {
    NONE,
    UNORDERED,  // the counts are in an unordered_map
    BY_RESIDUE, // values are told apart by their remainder alone
};
const Bug bug = BUG;

int main() {
    int n, x;
    long long pairs = 0;
    std::map<int, int> sorted;
    std::unordered_map<int, int> hashed;
    for (std::scanf("%d", &n); n--;) {
        std::scanf("%d", &x);
        pairs += bug == UNORDERED ? hashed[x]++ : sorted[bug == BY_RESIDUE ? x % 99999989 : x]++;
    }
    std::printf("%lld\n", pairs);
}
