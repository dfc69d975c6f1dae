#include <iostream>
#include <string>
#include <vector>

enum Bug {
    NONE,
    WRAPS,       // the hash is taken modulo 2^64
    SMALL_BASE,  // the base is less than the alphabet
    INT_PRODUCT, // a product of two residues wraps
};
const Bug bug = BUG;

typedef unsigned long long Hash;
const Hash prime = (1ULL << 61) - 1, base = bug == SMALL_BASE ? 13 : 911382323;

Hash step(Hash a, Hash b, Hash c) {
    if (bug == WRAPS) return a * b + c;
    return bug == INT_PRODUCT ? (a * b + c) % prime : ((unsigned __int128) a * b + c) % prime;
}

int main() {
    std::string s;
    std::cin >> s;
    std::vector<Hash> prefix(1, 0), power(1, 1);
    for (char c : s) prefix.push_back(step(prefix.back(), base, c)), power.push_back(step(power.back(), base, 0));
    int squares = 0;
    for (std::size_t i = 1; 2 * i <= s.size(); ++i) squares += step(prefix[i], power[i], prefix[i]) == prefix[2 * i];
    std::cout << squares << '\n';
}
