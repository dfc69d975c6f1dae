#include <stdio.h>
#include "modulus.h"
int main() {
    long n, x, sum = 0;
    for (scanf("%ld", &n); n--; sum += x) scanf("%ld", &x);
    printf("%ld\n", sum % MODULUS);
}
