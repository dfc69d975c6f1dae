//! What a program cannot do in the sandbox. Each attempt is shown to succeed without it.

#![cfg(target_os = "linux")]

use std::net::TcpListener;

use super::{Desk, SUM, Verdict, as_each_user, c_program};
use crate::support::{OJGEN, run};

/// A program that prints the right answer only if the C condition `succeeds` holds.
fn attempt(desk: &Desk, succeeds: &str, flags: &[&str]) -> crate::support::Ran {
    let headers = "#include <arpa/inet.h>\n#include <sys/stat.h>\n";
    desk.write(
        "a.c",
        headers.to_owned() + &c_program(&format!("if ({succeeds}) puts(\"3\");")),
    );
    desk.ojgen(&[&["test", "a.c"], flags].concat())
}

#[test]
fn files_outside_the_scratch_folder_are_out_of_reach() {
    as_each_user(|desk| {
        let [expected, outside, source] =
            ["test/1.out", "outside", "a.c"].map(|name| desk.path(name));
        for succeeds in [
            format!("fopen({expected:?}, \"r\")"),
            format!("!symlink({expected:?}, \"link\") && fopen(\"link\", \"r\")"),
            format!("!link({expected:?}, \"link\")"),
            format!("!chmod({source:?}, 0600)"),
            format!("fopen({outside:?}, \"w\")"),
            format!("!truncate({outside:?}, 0)"),
            format!("!unlink({outside:?})"),
            "fopen(\"../beside\", \"w\")".to_owned(),
        ] {
            attempt(desk, &succeeds, &[]).is("WA");
            attempt(desk, &succeeds, &["--no-sandbox"]).is("AC");
        }
    });
}

#[test]
fn the_scratch_folder_is_writable_and_starts_empty() {
    as_each_user(|desk| {
        desk.case("2", "1 2\n", "3\n");
        let litter = r#"!mkdir("new", 0700) && fopen("new/file", "w") && !mkdir("new/shut", 0) && fopen("/dev/null", "w")"#;
        attempt(desk, litter, &["-j1"]).is("AC");
        assert_eq!(desk.temporary_files(), 0);
    });
}

#[test]
fn a_script_cannot_read_the_tests_beside_it() {
    let desk = Desk::new();
    desk.write(
        "test/a.py",
        format!("print(open({:?}).read())\n", desk.path("test/1.out")),
    );
    desk.ojgen(&["test", "test/a.py"])
        .is("RE")
        .says("PermissionError");
    desk.ojgen(&["test", "test/a.py", "--no-sandbox"]).is("AC");
}

#[test]
fn no_socket_can_be_opened() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let address =
        format!("(struct sockaddr_in){{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}}");
    let connects = format!("!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&{address}, 16)");
    as_each_user(|desk| {
        for succeeds in [&*connects, "socket(AF_UNIX, SOCK_DGRAM, 0) >= 0"] {
            attempt(desk, succeeds, &[]).is("WA");
            attempt(desk, succeeds, &["--no-sandbox"]).is("AC");
        }
    });
}

#[test]
fn doctor_says_which_isolation_is_in_use() {
    let desk = Desk::new();
    desk.ojgen(&["doctor"])
        .exits(0)
        .says("isolation: sandbox")
        .says("Landlock")
        .says("-DONLINE_JUDGE");
    desk.ojgen(&["doctor", "--no-sandbox"])
        .exits(0)
        .says("isolation: plain POSIX");
}

/// A desk with `old`, which starts a command with Landlock's first system call missing.
fn with_old_kernel() -> Desk {
    let old_kernel = r#"
        struct sock_filter filter[] = {
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, 444, 0, 1),
            BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, filter});
        execv(argv[1], argv + 1);"#;
    let headers = ["errno", "linux/filter", "linux/seccomp", "sys/prctl"]
        .map(|it| format!("#include <{it}.h>\n"));
    let desk = Desk::new();
    desk.write("old.c", headers.concat() + &c_program(old_kernel));
    run(desk.start("gcc").args(["old.c", "-o", "old"]), b"").exits(0);
    desk
}

#[test]
fn a_kernel_without_landlock_is_mentioned_once() {
    let desk = with_old_kernel();
    desk.case("2", "2 2\n", "4\n");
    desk.write("a.c", c_program(SUM));
    let ran = run(
        desk.start(desk.path("old")).args([OJGEN, "test", "a.c"]),
        b"",
    )
    .is("AC");
    assert_eq!(ran.stderr.matches("Landlock").count(), 1, "{}", ran.stderr);
    run(desk.start(desk.path("old")).args([OJGEN, "doctor"]), b"").says("not available");
}

/// With no Landlock at all, only the filter stands in the way, as it does under Landlock's first versions.
#[test]
fn opening_the_input_cannot_empty_it() {
    let desk = with_old_kernel();
    let input = format!("1 2{}", " ".repeat(300_000));
    desk.case("1", &input, "3\n");
    let by_openat2 =
        "syscall(437, AT_FDCWD, \"/dev/stdin\", (long long[]){O_RDONLY | O_TRUNC, 0, 0}, 24);";
    for call in [
        "open(\"/dev/stdin\", O_RDONLY | O_TRUNC);",
        "open(\"/dev/stdin\", O_ACCMODE | O_TRUNC);",
        by_openat2,
    ] {
        desk.write("a.c", c_program(&format!("{call} {SUM}")));
        run(
            desk.start(desk.path("old")).args([OJGEN, "test", "a.c"]),
            b"",
        )
        .is("AC");
        assert!(desk.read("test/1.in") == input, "{call}");
    }
}

#[test]
fn ordinary_calls_on_a_programs_own_files_work() {
    as_each_user(|desk| {
        for succeeds in [
            "({ FILE *file = tmpfile(); file && fputc('x', file) && !fseek(file, 0, 0) && fgetc(file) == 'x'; })",
            "fopen(\"own\", \"w\") && !chmod(\"own\", 0400) && !utimensat(AT_FDCWD, \"own\", 0, 0)",
        ] {
            attempt(desk, succeeds, &[]).is("AC");
        }
        assert_eq!(desk.temporary_files(), 0);
    });
}

#[test]
fn what_stays_forbidden_names_the_sandbox() {
    let desk = Desk::new();
    for program in [
        "import multiprocessing; multiprocessing.Lock()",
        "import socket; socket.socket()",
    ] {
        desk.write("a.py", format!("{program}; print(3)"));
        desk.ojgen(&["test", "a.py"])
            .is("RE")
            .says("help: the sandbox");
        desk.ojgen(&["test", "a.py", "--no-sandbox"]).is("AC");
    }
}
