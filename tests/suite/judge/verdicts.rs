//! Each verdict, on the evidence for it.

use super::{Desk, SUM, Verdict, as_each_user, c_program};

const QUICK: [&str; 2] = ["--time-limit", "200ms"];
const SMALL: [&str; 2] = ["--memory-limit", "32MiB"];
const RECURSION: &str = r#"
    int down(int n) { volatile char frame[64]; frame[0] = 0; return n ? down(n - 1) + frame[0] : 3; }
    printf("%d\n", down(1000000));"#;

#[test]
fn a_short_a_long_and_an_empty_output_are_wrong_at_a_named_place() {
    as_each_user(|desk| {
        for mode in ["tokens", "lines", "exact"] {
            let judge = |output| desk.compare("1 2\n3 4\n", output, &["--compare", mode]);
            judge("1 2\n3 4\n").is("AC");
            judge("1 2\n3 5\n")
                .is("WA")
                .says("line 2, token 2: expected `4`, found `5`");
            judge("1 2\n")
                .is("WA")
                .says("line 2, token 1: expected `3`, found the end of the output");
            judge("1 2\n3 4\n5\n")
                .is("WA")
                .says("line 3, token 1: expected the end of the output, found `5`");
            judge("")
                .is("WA")
                .says("line 1, token 1: expected `1`, but the output is empty");
        }
    });
}

#[test]
fn a_line_too_few_is_shown_as_a_diff() {
    let ran = Desk::new().compare("a\nb\nc\n", "a\nc\n", &[]).is("WA");
    ran.says("     1   a\n     2 - b\n     3   c\n");
}

#[test]
fn each_mode_forgives_what_it_says_and_no_more() {
    let desk = Desk::new();
    for (output, verdicts) in [
        ("a b \r\nc\n\n", ["AC", "AC", "WA"]),
        ("a b\nc", ["AC", "AC", "WA"]),
        ("a  b\nc\n", ["AC", "WA", "WA"]),
        ("a\nb c\n", ["AC", "WA", "WA"]),
        ("ab\nc\n", ["WA", "WA", "WA"]),
    ] {
        for (mode, verdict) in ["tokens", "lines", "exact"].into_iter().zip(verdicts) {
            desk.compare("a b\nc\n", output, &["--compare", mode])
                .is(verdict);
        }
    }
    desk.compare("Yes\n", "YES\n", &[])
        .is("WA")
        .says("upper and lower case");
    desk.compare("Yes\n", "YES\n", &["--ignore-case"]).is("AC");
}

#[test]
fn a_tolerance_admits_only_near_numbers() {
    as_each_user(|desk| {
        let judge = |expected, output| desk.compare(expected, output, &["--tolerance", "1e-6"]);
        judge("0 1000.0 0.5", "-0.0 1e3 0.5000001").is("AC");
        for output in ["nan", "inf", "half", "0.50001"] {
            judge("0.5", output).is("WA");
        }
        judge("123456789012345678", "123456789012345679")
            .is("WA")
            .says("must meet an expected integer exactly");
        judge("2", "1.999999939").is("AC");
        judge("0 -1000000", "1e-7 -1000000.5").is("AC");
        judge("2", "1.99999").is("WA");
        judge("1000000000", "1000000001").is("WA");
    });
}

#[test]
fn bad_tolerances_and_limits_are_told_the_accepted_forms() {
    as_each_user(|desk| {
        for (flag, value, form) in [
            ("--tolerance", "-1e-6", "such as 1e-6"),
            ("--tolerance", "nan", "such as 1e-6"),
            ("--tolerance", "tiny", "such as 1e-6"),
            ("--tolerance", "1e6", "write 1e-6"),
            ("--tolerance", "1", "`absolute_tolerance`"),
            ("--time-limit", "2", "\"500ms\""),
            ("--memory-limit", "256", "\"256MiB\""),
        ] {
            desk.test(SUM, &[flag, value]).exits(2).says(form);
        }
    });
}

#[test]
fn missing_cases_are_never_a_pass() {
    as_each_user(|desk| {
        desk.test(SUM, &["--tests", "nowhere"])
            .exits(2)
            .says("no cases in nowhere");
        desk.write("notes/readme.txt", "");
        desk.test(SUM, &["--tests", "notes"])
            .exits(2)
            .says("no cases in notes");
        desk.write("lone/7.out", "3\n");
        desk.test(SUM, &["--tests", "lone"])
            .exits(2)
            .says("lone/7.out has no input");
        desk.write("test/2.in", "1 2\n");
        desk.test(SUM, &[])
            .exits(2)
            .says("NJ: 1 of 2 cases passed and 1 had no expected output");
    });
}

#[test]
fn standard_error_is_ignored_but_its_tail_is_shown() {
    let chatter = r#"
        static char line[1 << 20]; memset(line, 'x', sizeof line);
        for (int i = 0; i < 100; i++) fwrite(line, 1, sizeof line, stderr);
        fputs("\nlast words\n", stderr);"#;
    as_each_user(|desk| {
        let roomy = ["--time-limit", "20s"];
        desk.test(&format!("{chatter} {SUM}"), &roomy)
            .is("AC")
            .never_says("last words");
        let failed = desk.test(chatter, &roomy).is("WA").says("last words");
        assert!(failed.stdout.len() < 2000, "{}", failed.stdout);
    });
}

#[test]
fn a_bad_end_after_the_right_output_is_a_runtime_error() {
    as_each_user(|desk| {
        let after = |end| {
            desk.test(&format!("{SUM} fflush(stdout); {end}"), &[])
                .is("RE")
        };
        after("return 7;").says("exit code 7");
        after("*(volatile int *)8 = 1;").says("SIGSEGV (an index out of range");
        after("abort();").says("SIGABRT (a failed assertion");
        after("raise(SIGKILL);").says("SIGKILL");
    });
}

#[test]
fn endless_output_stops_at_the_limit() {
    as_each_user(|desk| {
        let flood = "static char blanks[1 << 16]; memset(blanks, ' ', sizeof blanks); puts(\"3\"); fflush(stdout); for (;;) write(1, blanks, sizeof blanks);";
        desk.test(flood, &[])
            .is("OLE")
            .says("output limit of 64MiB");
        desk.write("ojgen.toml", "[limits]\noutput = \"1KiB\"\n");
        desk.test(&format!("signal(SIGPIPE, SIG_IGN); {flood}"), &QUICK)
            .is("OLE");
        desk.test(r#"printf("3%1023s", "");"#, &[]).is("AC");
        desk.test(r#"printf("3%1024s", "");"#, &[]).is("OLE");
        desk.test(r#"freopen("log", "w", stdout); for (;;) puts("3");"#, &[])
            .is("OLE");
    });
}

#[test]
fn a_loop_a_sleep_and_an_endless_read_run_out_of_time() {
    as_each_user(|desk| {
        desk.test(&format!("{SUM} fflush(stdout); for (;;);"), &QUICK)
            .is("TLE")
            .says("time limit of 200ms");
        desk.test("if (fork()) pause(); for (;;);", &QUICK)
            .is("TLE")
            .says("time limit of 200ms");
        desk.test("sleep(1000);", &QUICK)
            .is("TLE")
            .says("wall-clock");
        desk.test("int ends[2]; pipe(ends); read(ends[0], ends, 1);", &QUICK)
            .is("TLE")
            .says("wall-clock");
        desk.test(&format!("usleep(300000); {SUM}"), &QUICK)
            .is("AC");
    });
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_core_is_not_a_timeout() {
    use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};
    let mut one_core = CpuSet::new();
    one_core.set(sched_getcpu());
    sched_setaffinity(None, &one_core).unwrap();
    as_each_user(|desk| {
        // Together they need twice the 1.2 s for which each may sleep.
        (1..=24).for_each(|name| desk.case(&name.to_string(), "1 2\n", "3\n"));
        let work = format!("while (clock() < CLOCKS_PER_SEC / 10); {SUM}");
        desk.test(&work, &[&QUICK[..], &["-j", "24"]].concat())
            .is("AC");
    });
}

#[test]
fn memory_counts_when_it_is_touched() {
    as_each_user(|desk| {
        let touch = |size| {
            format!(
                "volatile char *p = malloc({size}); for (long i = 0; i < {size}; i += 4096) p[i] = 1; {SUM}"
            )
        };
        desk.test(&touch(40 << 20), &SMALL)
            .is("MLE")
            .says("memory limit of 32MiB");
        desk.test("for (;;) *(volatile char *)malloc(4096) = 1;", &SMALL)
            .is("MLE");
        let used = desk
            .test(&touch(24 << 20), &[&SMALL[..], &["--json"]].concat())
            .exits(0)
            .json();
        assert!(
            (24 << 10..28 << 10).contains(&used["cases"][0]["memory_kib"].as_u64().unwrap()),
            "{used}"
        );
        let untouched = format!("static volatile char huge[1 << 30]; huge[argc] = 1; {SUM}");
        desk.test(&untouched, &SMALL)
            .is("AC")
            .says("warning: the global arrays of a.c take 1024MiB");
        // Past 2 GiB, it cannot be linked statically.
        desk.test(&untouched.replace("1 << 30", "3L << 30"), &SMALL)
            .is("AC");
    });
}

#[test]
fn utf16_without_its_mark_is_named_as_the_cause() {
    let desk = Desk::new();
    for (input, answer) in [("1\0 \x002\0\n\0", "3\n"), ("1 2\n", "3\0\n\0")] {
        desk.case("1", input, answer);
        desk.test(SUM, &[]).is("WA").says("no byte order mark");
    }
}

#[test]
fn the_judges_own_memory_is_not_counted() {
    as_each_user(|desk| {
        // ojgen holds the whole of an input in UTF-16.
        let input = [b"\xff\xfe".to_vec(), b"1\0 \x002\0\n\0".repeat(3 << 20)];
        desk.case("1", input.concat(), "3\n");
        desk.test(SUM, &["--memory-limit", "2MiB"]).is("AC");
        let used = desk.test(SUM, &["--json"]).json();
        assert!(
            used["cases"][0]["memory_kib"].as_u64().unwrap() < 16 << 10,
            "{used}"
        );
    });
}

#[test]
fn the_stack_may_grow_to_the_memory_limit_unless_limited() {
    as_each_user(|desk| {
        desk.test(RECURSION, &[]).is("AC");
        desk.test(RECURSION, &["--no-sandbox"]).is("AC");
        desk.write("ojgen.toml", "[limits]\nstack = \"8MiB\"\n");
        desk.test(RECURSION, &[])
            .is("RE")
            .says("too deep a recursion");
    });
}

#[test]
fn the_plain_path_gives_the_same_verdicts() {
    as_each_user(|desk| {
        for (body, verdict) in [
            (SUM, "AC"),
            ("puts(\"4\");", "WA"),
            ("return 1;", "RE"),
            ("for (;;);", "TLE"),
            ("pause();", "TLE"),
            ("for (;;) *(volatile char *)malloc(4096) = 1;", "MLE"),
        ] {
            desk.test(body, &[&QUICK[..], &SMALL, &["--no-sandbox"]].concat())
                .is(verdict);
        }
    });
}

#[test]
fn json_has_the_first_failure_in_natural_order() {
    let desk = Desk::new();
    desk.case("2", "2 2\n", "5\n");
    desk.case("10", "", "0\n");
    let result = desk
        .test(
            &format!("if (getchar() < 0) return 1; rewind(stdin); {SUM}"),
            &["--json"],
        )
        .exits(1)
        .json();
    assert_eq!(result["verdict"], "WA");
    let cases = result["cases"].as_array().unwrap();
    let seen: Vec<_> = cases
        .iter()
        .map(|case| format!("{} {}", case["name"], case["verdict"]))
        .collect();
    assert_eq!(seen, [r#""1" "AC""#, r#""2" "WA""#, r#""10" "RE""#]);
    assert!(cases[0]["cpu_ms"].is_f64() && cases[0]["memory_kib"].as_u64() > Some(0));
    assert_eq!(
        desk.test("oops", &["--json"]).exits(1).json()["verdict"],
        "CE"
    );
}

#[test]
fn a_problem_brings_its_cases_limits_and_rules_and_flags_override_them() {
    let desk = Desk::new();
    desk.write(
        "problems/p/problem.toml",
        "[limits]\nmemory = \"16MiB\"\n[output]\ncompare = \"exact\"\n",
    );
    desk.test(SUM, &["--problem", "p"])
        .exits(2)
        .says("no cases in golden/p");
    desk.write("golden/p/sample-1.in", "2 5\n")
        .write("golden/p/sample-1.out", "7\n");
    desk.test(SUM, &["--problem", "p"])
        .is("AC")
        .says("sample-1");
    desk.test("printf(\"7\");", &["--problem", "p"]).is("WA");
    desk.test("printf(\"7\");", &["--problem", "p", "--compare", "tokens"])
        .is("AC");
    let hungry = format!(
        "static volatile char big[20 << 20]; for (int i = 0; i < 20 << 20; i += 4096) big[i] = 1; {SUM}"
    );
    desk.test(&hungry, &["--problem", "p"]).is("MLE");
    desk.test(&hungry, &["--problem", "p", "--memory-limit", "64MB"])
        .is("AC");
}

#[test]
fn named_files_take_the_place_of_the_streams() {
    let desk = Desk::new();
    desk.write(
        "problems/p/problem.toml",
        "[input]\nfile = \"sum.in\"\n[output]\nfile = \"sum.out\"\n",
    );
    let judge = |body: &str| {
        desk.write("a.c", c_program(body));
        desk.ojgen(&["test", "a.c", "--problem", "p", "--tests", "test", "-j1"])
    };
    let open = r#"freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);"#;
    judge(&format!("{open} {SUM}")).is("AC");
    judge(&format!("{open} puts(\"4\");"))
        .is("WA")
        .says("found `4`");
    judge("puts(\"3\");")
        .is("WA")
        .says("did not write the file sum.out");
    let expected = desk.path("test/1.out");
    judge(&format!("symlink({expected:?}, \"sum.out\");")).is("WA");
    // What the first case wrote must not pass for the answer to the second.
    desk.case("2", "", "3\n");
    judge(&format!(
        "if (fgetc(fopen(\"sum.in\", \"r\")) < 0) return 0; {open} {SUM}"
    ))
    .is("WA")
    .says("1 of 2");
}

#[test]
fn large_files_saved_on_windows_give_the_same_verdicts() {
    let desk = Desk::new();
    let lines: String = (0..100_000).map(|number| format!("{number}\r\n")).collect();
    desk.case("1", format!("\u{feff}{lines}"), format!("\u{feff}{lines}"));
    let echo = "for (int c; (c = getchar()) != EOF;) putchar(c);";
    desk.test(echo, &["--compare", "exact"]).is("AC");
    desk.case("1", lines.replace("99998", "7"), lines);
    desk.test(echo, &["--compare", "exact"])
        .is("WA")
        .says("line 99999, token 1");
}

#[test]
fn only_an_absolute_tolerance_may_be_large() {
    let desk = Desk::new();
    let judge = |keys: &str| {
        desk.write("problems/p/problem.toml", format!("[output]\n{keys}"));
        desk.compare("0.1", "999", &["--problem", "p", "--tests", "test"])
    };
    for keys in [
        "tolerance = 1e9",
        "relative_tolerance = '1e9'",
        "checker = 'kattis'\nargs = ['float_tolerance', '1e9']",
    ] {
        judge(keys).exits(2).says("write 1e-9");
    }
    judge("absolute_tolerance = 1000").is("AC");
}

#[test]
fn a_case_that_an_editor_saved_as_text_is_not_passed_over() {
    let desk = Desk::new();
    desk.write("test/2.in.txt", "2 2\n")
        .write("test/2.out.txt", "5\n");
    desk.test(SUM, &[]).exits(2).says("rename it to test/2.in");
}

/// So many cases run as copies of one loaded program.
#[test]
fn among_hundreds_of_cases_each_starts_afresh_and_gets_its_own_verdict() {
    let program = r#"
        static int runs; int a, b; scanf("%d %d", &a, &b);
        if (runs++ || fopen("left", "r") || !fopen("left", "w")) return 9;
        if (a == 20) b++;
        if (a == 40) abort();
        if (a == 60) return 3;
        if (a == 80) for (volatile int i = 0;; i = 1) {}
        if (a == 100) for (int i = 0; i < 99; i++) { volatile char *p = malloc(1 << 20); for (int j = 0; j < 1 << 20; j += 4096) p[j] = 1; }
        printf("%d\n", a + b);"#;
    as_each_user(|desk| {
        for a in 1..=210 {
            desk.case(&a.to_string(), format!("{a} 2\n"), format!("{}\n", a + 2));
        }
        let flags = [&SMALL[..], &["--time-limit", "1s", "--json"]].concat();
        let report = desk.test(program, &flags).exits(1).json();
        let cases = report["cases"].as_array().unwrap();
        let failed = cases.iter().filter(|case| case["verdict"] != "AC");
        let failed =
            Vec::from_iter(failed.map(|case| format!("{} {}", case["name"], case["verdict"])));
        assert_eq!(cases.len(), 210);
        assert_eq!(
            failed.join(", ").replace('"', ""),
            "20 WA, 40 RE, 60 RE, 80 TLE, 100 MLE"
        );
    });
}
