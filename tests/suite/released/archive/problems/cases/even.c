#include <stdio.h>
int main() { int t, n; scanf("%d %d", &t, &n); return n == 15001; }
