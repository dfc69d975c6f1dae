#include <iostream>
#include <string>

enum Bug {
    NONE,
    INT_MIDDLE,  // low + high is an int
    ONE_PAST,    // the search has one candidate too many
    ASKS_ANYWAY, // it asks once where n is 1
};
const Bug bug = BUG;

int main() {
    long long low = 1, high;
    std::cin >> high;
    high += bug == ONE_PAST && high > 1;
    for (bool first = bug == ASKS_ANYWAY; low < high || first; first = false) {
        long long middle = (bug == INT_MIDDLE ? (int) (low + high) : low + high) / 2;
        std::string reply;
        std::cout << "? " << middle << std::endl;
        if (!(std::cin >> reply)) return 0;
        if (reply == "YES") high = middle; else low = middle + 1;
    }
    std::cout << "! " << low << std::endl;
}
