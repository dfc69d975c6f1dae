#include <cstdio>
#include <vector>

enum Bug {
    NONE,
    STRICT_MINIMA,  // a value equal to the least is not noted
    INT_SUM,        // the sum is an int
    SHORT_STACK,    // the stack holds 100,000 values
};
const Bug bug = BUG;

int main() {
    int q, x;
    char word[8];
    long long sum = 0;
    std::vector<int> stack(bug == SHORT_STACK ? 100000 : 200000), minima(1, 2000000000);
    std::size_t size = 0;
    for (std::scanf("%d", &q); q--;) {
        std::scanf("%s", word);
        if (word[1] == 'u') {
            std::scanf("%d", &x);
            sum += stack.at(size++) = x;
            if (x < minima.back() + (bug != STRICT_MINIMA)) minima.push_back(x);
        } else if (word[1] == 'o') {
            sum -= x = stack[--size];
            if (x == minima.back()) minima.pop_back();
        } else {
            std::printf("%d %lld\n", minima.back(), bug == INT_SUM ? (int) sum : sum);
        }
    }
}
