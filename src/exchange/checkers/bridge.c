/* Written by `ojgen export`: the judge calls this file as a testlib program. Before `main`
   starts, this part runs the program below as it expects to be run, and passes its verdict on. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((constructor(101))) static void ojgen_bridge(int argc, char **argv) {
    if (getenv("OJGEN_BRIDGED")) return;
    if (argc < 3) _exit(3);
    const char *input = argv[1], *output = argv[2], *answer = argc > 3 ? argv[3] : "/dev/null";
    const char *arguments[] = {argv[0], @ARGUMENTS@, NULL};
    char message[1024], rest[4096];
    int words[2], status;
    ssize_t length = 0, got;
    if (pipe(words) != 0) _exit(3);
    const pid_t child = fork();
    if (child == 0) {
        if (@READS_OUTPUT@ && dup2(open(output, O_RDONLY), 0) < 0) _exit(3);
        dup2(words[1], 2);
        setenv("OJGEN_BRIDGED", "1", 1);
        execv("/proc/self/exe", (char **)arguments);
        execv(argv[0], (char **)arguments);
        abort();
    }
    close(words[1]);
    while ((got = read(words[0], message + length, sizeof message - 1 - length)) > 0) length += got;
    while (read(words[0], rest, sizeof rest) > 0) continue;
    message[length] = '\0';
    const int ended = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
    const int code = ended ? WEXITSTATUS(status) : -1;
    const int is_partial = ended && strncmp(message, "partially correct", 17) == 0;
    const int verdict = is_partial ? 1 : code == @ACCEPTS@ ? 0 : @REJECTS@ ? 1 : 3;
    fprintf(stderr, "%s %s\n", verdict == 0 ? "ok" : verdict == 1 ? "wrong answer" : "FAIL", message);
    _exit(verdict);
}

