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

__attribute__((constructor(101))) static void ojgen_bridge@DEPTH@(int argc, char **argv) {
    if (getenv("OJGEN_BRIDGED@DEPTH@")) return;
    if (argc <= @OUTPUT_AT@) _exit(3);
    /* A judge that names no answer may keep it beside the input. */
    char beside[4096];
    snprintf(beside, sizeof beside, "%.*s.out", (int)strlen(argv[1]) - 3, argv[1]);
    const char *input = argv[1], *output = argv[@OUTPUT_AT@];
    const char *answer = argc > @ANSWER_AT@ ? argv[@ANSWER_AT@] : access(beside, R_OK) == 0 ? beside : "/dev/null";
    const char *arguments[] = {argv[0], @ARGUMENTS@, NULL};
    char message[1024] = "\n", rest[4096];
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
    while ((got = read(words[0], message + length, sizeof message - 1 - length)) > 0) length += got;
    while (read(words[0], rest, sizeof rest) > 0) continue;
    const int ended = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
    const int code = ended ? WEXITSTATUS(status) : -1;
    const int objects = ended && (@OBJECTS@);
    const int verdict = objects ? 1 : code == @ACCEPTS@ ? 0 : @REJECTS@ ? 1 : 3;
    /* Hydro obeys commands that begin a line of the message, which may quote the solution. */
    for (got = 0; got < length; got++) message[got] = message[got] == '\n' ? ' ' : message[got];
    fprintf(stderr, "%s -%s\n", verdict == 0 ? "ok" : verdict == 1 ? "wrong answer" : "FAIL", message);
    _exit(verdict);
}

