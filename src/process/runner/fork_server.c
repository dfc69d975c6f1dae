/* Linked into a program that is to be run thousands of times. If standard input is a socket, the
 * process stops here, before any of the program's code, and forks once for each request.
 *
 * It is valid as C and as C++. It calls nothing but `syscall`, since a contest program's globals
 * may well be named `read`, `link` or `close`. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3 };

struct request {
    long header[sizeof(struct cmsghdr) / sizeof(long)];
    int streams[STREAMS];
};

/* As `Report` in fork_server.rs. */
struct report {
    long status;
    long cpu_microseconds;
    long peak_kibibytes;
    long has_strays;
};

static int say(const void *data, long size) {
    return syscall(SYS_sendto, 0L, data, size, 0L, 0L, 0L) == size;
}

static int receive(struct request *request) {
    static char ignored[64];
    static struct iovec part;
    static struct msghdr message;
    part.iov_base = ignored;
    part.iov_len = sizeof ignored;
    message.msg_iov = &part;
    message.msg_iovlen = 1;
    message.msg_control = request;
    message.msg_controllen = sizeof *request;
    return syscall(SYS_recvmsg, 0L, &message, 0L) > 0;
}

static int report_on(long child) {
    static struct rusage usage;
    static struct report report;
    static int status;
    if (!say(&child, sizeof child) || syscall(SYS_wait4, child, &status, 0L, &usage) != child) return 0;
    report.status = status;
    report.cpu_microseconds = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000L;
    report.cpu_microseconds += usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    report.peak_kibibytes = usage.ru_maxrss;
    report.has_strays = syscall(SYS_wait4, -1L, 0L, (long)(WNOHANG | __WALL), 0L) >= 0;
    return say(&report, sizeof report);
}

/* Returns only in a process that is to run the program. */
static void serve(void) {
    static struct request request;
    long child = 0, stream;
    if (!say(&child, sizeof child)) return;
    syscall(SYS_prctl, (long)PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L);
    while (receive(&request)) {
        child = syscall(SYS_clone, (long)SIGCHLD, 0L, 0L, 0L, 0L);
        for (stream = 0; stream < STREAMS; ++stream) {
            if (child == 0) syscall(SYS_dup3, (long)request.streams[stream], stream, 0L);
            syscall(SYS_close, (long)request.streams[stream]);
        }
        if (child == 0) {
            syscall(SYS_setpgid, 0L, 0L);
            syscall(SYS_prctl, (long)PR_SET_PDEATHSIG, (long)SIGKILL, 0L, 0L, 0L);
            return;
        }
        if (child < 0 || !report_on(child)) break;
    }
    syscall(SYS_exit_group, 0L);
}

__attribute__((used, section(".preinit_array"))) static void (*entry)(void) = serve;
