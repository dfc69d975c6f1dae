//! Interactors, and who is to blame when a conversation fails.

use super::{Desk, Verdict, as_each_user, c_program};
use crate::support::Ran;

/// Tells the input's two numbers and wants their sum; it answers a wrong one with -1.
const INTERACTOR: &str = r#"
    int a, b, got;
    fscanf(fopen(argv[1], "r"), "%d %d", &a, &b);
    printf("%d %d\n", a, b); fflush(stdout);
    if (scanf("%d", &got) != 1) { fputs("no answer", stderr); return REJECT; }
    printf("%d\n", got == a + b ? 1 : -1); fflush(stdout);
    if (got != a + b) { usleep(2000); fputs("bad sum", stderr); return REJECT; }
    return ACCEPT;"#;
const HEAR: &str = r#"int a, b; scanf("%d %d", &a, &b);"#;
/// Each verdict must come out the same on this many cases.
const REPEATS: usize = 12;

fn talk(desk: &Desk, interactor: &str, protocol: &str, solution: &str) -> Ran {
    let (accept, reject) = if protocol == "kattis" {
        ("42", "43")
    } else {
        ("0", "1")
    };
    desk.write(
        "talk.c",
        c_program(
            &interactor
                .replace("ACCEPT", accept)
                .replace("REJECT", reject),
        ),
    );
    let flags = [
        "--interactor",
        "talk.c",
        "--protocol",
        protocol,
        "--time-limit",
        "300ms",
    ];
    desk.test(solution, &flags)
}

#[test]
fn the_first_cause_decides_every_time() {
    as_each_user(|desk| {
        // An interactive case needs no answer file.
        for name in 2..=REPEATS {
            desk.write(&format!("test/{name}.in"), "1 2\n");
        }
        for protocol in ["testlib", "kattis"] {
            for (rest, verdict) in [
                (
                    r#"printf("%d\n", a + b); fflush(stdout); scanf("%d", &a);"#,
                    "AC",
                ),
                ("abort();", "RE"),
                (r#"printf("%d\n", a + b); fflush(stdout); abort();"#, "RE"),
                ("return 0;", "WA"),
                (
                    r#"for (;;) { puts("9"); fflush(stdout); usleep(50); }"#,
                    "WA",
                ),
                (
                    r#"puts("9"); fflush(stdout); scanf("%d", &a); if (a < 0) abort();"#,
                    "WA",
                ),
                (r#"puts("9"); fflush(stdout); abort();"#, "WA"),
            ] {
                let ran = talk(desk, INTERACTOR, protocol, &format!("{HEAR} {rest}")).is(verdict);
                let rows = ran
                    .stdout
                    .lines()
                    .filter(|row| row.split_whitespace().nth(1) == Some(verdict));
                assert_eq!(rows.count(), REPEATS, "{rest}\n{}", ran.stdout);
            }
        }
    });
}

#[test]
fn a_failure_shows_the_dialogue() {
    let solution = format!(r#"{HEAR} puts("9"); fflush(stdout); pause();"#);
    talk(&Desk::new(), INTERACTOR, "testlib", &solution)
        .is("WA")
        .says("the interactor rejects it: bad sum")
        .says("  interactor > 1 2\n  solution   > 9\n  interactor > -1\n");
}

#[test]
fn two_sides_that_wait_get_a_hint_to_flush() {
    as_each_user(|desk| {
        let forgetful = format!(r#"{HEAR} printf("%d\n", a + b); scanf("%d", &a);"#);
        talk(desk, INTERACTOR, "testlib", &forgetful)
            .is("TLE")
            .says("flush");
        talk(desk, INTERACTOR, "testlib", "for (;;);")
            .is("TLE")
            .never_says("flush");
    });
}

#[test]
fn a_broken_interactor_is_the_judges_error() {
    as_each_user(|desk| {
        talk(desk, "abort();", "testlib", HEAR)
            .is("JE")
            .says("the interactor failed");
        talk(desk, "return 0;", "kattis", HEAR).is("JE");
    });
}

#[test]
fn an_interactors_time_is_not_the_solutions() {
    let slow = format!("while (clock() < 3 * CLOCKS_PER_SEC / 2); {INTERACTOR}");
    talk(
        &Desk::new(),
        &slow,
        "testlib",
        &format!(r#"{HEAR} printf("%d\n", a + b);"#),
    )
    .is("AC");
}

#[test]
fn much_may_be_said_each_way_before_either_listens() {
    let speak = r#"for (int i = 0; i < 50000; i++) printf("%d\n", i); fflush(stdout);"#;
    let listen =
        r#"for (int i = 0, got; i < 50000; i++) if (scanf("%d", &got) != 1 || got != i) return 1;"#;
    let both = format!("{speak} {listen}");
    as_each_user(|desk| drop(talk(desk, &both, "testlib", &both).is("AC")));
}

#[test]
fn a_checker_judges_what_a_testlib_interactor_writes() {
    let desk = Desk::new();
    let scribe = r#"int got; scanf("%d", &got); fprintf(fopen(argv[2], "w"), "%d\n", got);"#;
    talk(&desk, scribe, "testlib", "puts(\"4\");")
        .is("JE")
        .says("which no checker judges");
    let flags = ["--interactor", "talk.c", "--checker", "ncmp"];
    desk.test("puts(\"4\");", &flags)
        .is("WA")
        .says("expected `3`, found `4`");
    desk.test("puts(\"3\");", &flags).is("AC");
}
