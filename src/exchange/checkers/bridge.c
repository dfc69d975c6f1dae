/* Written by `ojgen export`. Before `main` starts, this part runs the program below as it expects
   to be run, and passes its verdict on in testlib's words and exit codes. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE 1
#endif
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The number in a file that the program has left, or else -1. */
static double ojgen_left@DEPTH@(const char *name) {
    double number = -1;
    FILE *file = fopen(name, "r");
    if (file && fscanf(file, "%lf", &number) != 1) number = -1;
    unlink(name);
    return number;
}

/* The share of the test's points that the output earns; -1 if the program has failed. `said` begins
   with a line end. A share of 2 stands for all the points, with an output that is still not right. */
static double ojgen_share@DEPTH@(const char *protocol, int code, const char *said) {
    const char *percent = strstr(said, "\npartially correct"), *stated = strstr(said, "\npoints ");
    const double worth = @WORTH@;
    double share = 0;
    char word[8] = "";
    if (strcmp(protocol, "kattis") == 0) {
        const double part = ojgen_left@DEPTH@("score_multiplier.txt"), points = ojgen_left@DEPTH@("score.txt");
        if (code != 42) return code == 43 ? 0 : -1;
        return part >= 0 ? part : points < 0 || points + 0.005 >= worth ? 1 : points / worth;
    }
    if (percent) return sscanf(percent, " partially correct (%lf", &share) != 1 ? 0 : share < 100 ? share / 100 : 2;
    if (strcmp(protocol, "hustoj") == 0) return code == 0;
    if (stated && sscanf(stated, " points %lf", &share) != 1) stated = NULL;
    share = share >= 100 ? 1 : share > 1 ? share / 100 : share > 0 ? share : 0;
    if (strcmp(protocol, "hydro") == 0) {
        if (sscanf(said, "%7s", word) != 1) return code == 0 ? 0 : -1;
        return strcmp(word, "ok") == 0 ? 1 : strcmp(word, "points") == 0 ? share : strcmp(word, "FAIL") == 0 ? -1 : 0;
    }
    if (code == 0 && (strstr(said, "\nwrong answer") || strstr(said, "\nwrong output format"))) return 0;
    if (code == 0) return stated ? share : 1;
    if (code == 7) return share < 1 ? share : 2;
    return code == 1 || code == 2 || code == 4 || code == 8 ? 0 : -1;
}

__attribute__((constructor(101))) static void ojgen_bridge@DEPTH@(int argc, char **argv) {
    if (getenv("OJGEN_BRIDGED@DEPTH@")) return;
    if (argc <= @OUTPUT_AT@) _exit(3);
    /* A judge that names no answer may keep it beside the input. */
    char beside[4096];
    snprintf(beside, sizeof beside, "%.*s.out", (int)strlen(argv[1]) - 3, argv[1]);
    const char *input = argv[1], *output = argv[@OUTPUT_AT@];
    const char *answer = argc > @ANSWER_AT@ ? argv[@ANSWER_AT@] : access(beside, R_OK) == 0 ? beside : "/dev/null";
    const char *arguments[] = {argv[0], @ARGUMENTS@, NULL};
    char said[8192] = "\n", rest[4096];
    int words[2], status;
    ssize_t length = 1, got;
    if (pipe(words) != 0) _exit(3);
    const pid_t child = fork();
    if (child == 0) {
        if (@READS_OUTPUT@ && dup2(open(output, O_RDONLY), 0) < 0) _exit(3);
        dup2(words[1], 2);
        setenv("OJGEN_BRIDGED@DEPTH@", "1", 1);
        execv("/proc/self/exe", (char **)arguments);
        execv(argv[0], (char **)arguments);
        abort();
    }
    close(words[1]);
    while ((got = read(words[0], said + length, sizeof said - 1 - length)) > 0) length += got;
    while (read(words[0], rest, sizeof rest) > 0) continue;
    const int ended = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
    const double share = ended ? ojgen_share@DEPTH@("@PROTOCOL@", WEXITSTATUS(status), said) : -1;
    if (share > 0 && share < 1) fprintf(stderr, "points %.15g", share);
    else fputs(share < 0 ? "FAIL" : share == 0 ? "wrong answer" : share == 1 ? "ok" : "partially correct (100)", stderr);
    /* Hydro obeys commands that begin a line of the message, which may quote the solution. */
    for (got = 0; got < length; got++) said[got] = said[got] == '\n' || said[got] == '\r' ? ' ' : said[got];
    fprintf(stderr, " -%.1000s\n", said);
    _exit(share < 0 ? 3 : share == 0 ? 1 : share == 1 ? 0 : 7);
}

