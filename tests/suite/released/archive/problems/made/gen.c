#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    long seed = atol(argv[1]), n = seed % 4 ? seed : 20000;
    printf("%ld\n", n);
    for (long i = 0; i < n; i++) printf("%ld%c", (seed + i) * 7919 % 1000001, i + 1 < n ? ' ' : '\n');
}
