//! Failures that are not the program's fault, and those that only look so.

use crate::support::{Folder, Ran};

const LARGEST_SUBSET_SUM: &str = r#"#include <stdio.h>
    int a[200000];
    int main() {
        int n;
        long long best = 0;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d", &a[i]);
        SEARCH
        printf("%lld\n", best);
    }"#;
const GREEDY: &str = "for (int i = 0; i < n; i++) best += a[i] > 0 ? a[i] : 0;";
const SUBSETS: &str = "for (int mask = 0; mask < 1 << n; mask++) {
        long long sum = 0;
        for (int i = 0; i < n; i++) sum += mask >> i & 1 ? a[i] : 0;
        best = sum > best ? sum : best;
    }";

fn stress(program: &str, reference: &str, format: &str, flags: &[&str]) -> Ran {
    stress_in("c", program, reference, format, flags)
}

fn stress_in(extension: &str, program: &str, reference: &str, format: &str, flags: &[&str]) -> Ran {
    let (folder, [a, brute]) = (
        Folder::new(),
        ["a", "brute"].map(|name| format!("{name}.{extension}")),
    );
    folder.write(&a, program).write(&brute, reference);
    let fixed = ["stress", &a, "--against", &brute, "--input", format];
    folder.ojgen(&[&fixed, flags].concat())
}

/// In C++, `1 << 31` is defined, and so no sanitizer reports it.
#[test]
fn a_brute_force_whose_shift_overflows_accuses_nobody() {
    let [greedy, brute] = [GREEDY, SUBSETS].map(|it| LARGEST_SUBSET_SUM.replace("SEARCH", it));
    for extension in ["c", "cpp"] {
        let format = "n: 3..40; require n < 9 or n > 30; a[n]: -1e9..1e9";
        let ran = stress_in(
            extension,
            &greedy,
            &brute,
            format,
            &["--runs", "300", "--seed", "1", "--json"],
        );
        let report = ran.exits(0).json();
        let warning = report["warnings"][0].as_str().unwrap();
        assert!(
            warning.contains("shift") && warning.contains(&format!("brute.{extension}:")),
            "{warning}"
        );
        assert!(report["compared"].as_u64().unwrap() > 100, "{report}");
    }
}

const PAIRS: &str = r#"#include <stdio.h>
int count[SIZE], a[SIZE];
int main() {
    int n; long long pairs = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    for (int i = 0; i < n; i++) pairs += count[a[i]]++;
    printf("%lld\n", pairs);
}"#;

#[test]
fn a_brute_force_with_small_arrays_is_blamed_and_the_search_goes_on() {
    let [right, brute] = ["200001", "105"].map(|size| PAIRS.replace("SIZE", size));
    let (format, flags) = ("n: 1..2e5; a[n]: 1..n", ["--runs", "500", "--seed", "1"]);
    stress(&right, &brute, format, &flags)
        .exits(0)
        .says("the reference brute.c is not believed")
        .says("brute.c:");
    let wrong = right.replace("pairs += count[a[i]]++", "pairs += count[a[i]]++ % 7");
    stress(&wrong, &brute, format, &flags).exits(1).says("WA");
    let broken = PAIRS.replace("SIZE", "2");
    stress(&right, &broken, format, &flags)
        .exits(2)
        .says("the reference brute.c failed")
        .says("brute.c:");
}

const RUST_SUM: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(\"{}\", text.split_whitespace().skip(1).fold(0, |sum, x| sum + x.parse::<WIDTH>().unwrap()));
}";

#[test]
fn an_overflow_in_the_reference_accuses_nobody_and_excuses_nobody() {
    let [wide, narrow] = ["i64", "i32"].map(|width| RUST_SUM.replace("WIDTH", width));
    let run = |program| {
        stress_in(
            "rs",
            program,
            &narrow,
            "n: 1..50; a[n]: 0..10**9",
            &["--runs", "200", "--seed", "1"],
        )
    };
    run(&wide)
        .exits(0)
        .says("attempt to add with overflow, at brute.rs:3");
    run(&narrow)
        .exits(2)
        .says("both fail their sanitized builds");
}

/// Each stops at its first success, and so answers some large cases at once and hangs on their parts.
#[test]
fn a_brute_force_that_stops_early_is_believed() {
    let program = |search: &str| {
        format!(
            r#"#include <stdio.h>
int n, s, a[100], rest[101], can[10001] = {{1}};
int go(int i, int left) {{ return left == 0 || (i < n && (go(i + 1, left - a[i]) || go(i + 1, left))); }}
int cut(int i, int left) {{ return left == 0 || (left > 0 && left <= rest[i] && (cut(i + 1, left - a[i]) || cut(i + 1, left))); }}
int main() {{
    scanf("%d %d", &n, &s);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    {search}
    puts(can[s] ? "YES" : "NO");
}}"#
        )
    };
    let table = |rows| {
        program(&format!(
            "for (int i = 0; i < n && i < {rows}; i++) for (int v = s; v >= a[i]; v--) can[v] |= can[v - a[i]];"
        ))
    };
    let plain = program("can[s] = go(0, s);");
    let pruned = program("for (int i = n; i--;) rest[i] = rest[i + 1] + a[i]; can[s] = cut(0, s);");
    for (rows, brute, format) in [
        (50, &plain, "n: 1..100, s: 1..10000; a[n]: 1..100"),
        (40, &plain, "n: 1..64, s: 1..64; a[n]: 1..2"),
        (50, &pruned, "n: 1..100, s: 1..10000; a[n]: 1..100"),
        (40, &pruned, "n: 1..64, s: 1..200; a[n]: 1..3"),
    ] {
        stress(
            &table(rows),
            brute,
            format,
            &["--seed", "1", "--runs", "20000"],
        )
        .exits(1)
        .says("WA after")
        .never_says("not believed");
    }
}

#[test]
fn a_program_that_is_compared_only_with_itself_has_not_passed() {
    let folder = Folder::new();
    folder.write("a.c", LARGEST_SUBSET_SUM.replace("SEARCH", GREEDY));
    let args = [
        "stress",
        "a.c",
        "--against",
        "./a.c",
        "--input",
        "n: 1..5; a[n]: 1..5",
        "--runs",
        "5",
    ];
    folder
        .ojgen(&args)
        .exits(2)
        .says("compared only with itself");
}

#[test]
fn a_failure_on_a_long_input_stands_against_a_quick_reference() {
    let greedy = LARGEST_SUBSET_SUM.replace("SEARCH", GREEDY);
    let short = greedy.replace("i < n; i++) best", "i < n && i < 31; i++) best");
    let report = stress(
        &short,
        &greedy,
        "n: 1..2e5; a[n]: 0..9",
        &["--json", "--seed", "2"],
    )
    .exits(1)
    .json();
    assert_eq!(super::numbers(&report["counterexample"]["input"])[0], 32);
}

const ECHO: &str = r#"#include <stdio.h>
    #include <time.h>
    int main() {
        for (int n, before = 0; scanf("%d", &n) == 1; before = n) {
            DELAY
            printf("%d\n", n);
        }
    }"#;

#[test]
fn being_slow_on_many_uncounted_cases_is_a_warning_and_a_hang_among_them_is_not() {
    let run = |delay: &str, format| {
        let (program, reference) = (ECHO.replace("DELAY", delay), ECHO.replace("DELAY", ""));
        stress(
            &program,
            &reference,
            format,
            &["--time-limit", "200ms", "--runs", "30", "--seed", "2"],
        )
    };
    let slow = "for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 200;);";
    run(slow, "cases until eof; n: 1..1e9")
        .exits(0)
        .says("too slow for a file of many large cases");
    run(slow, "cases 1..500 until eof; n: 1..1e9")
        .exits(1)
        .says("TLE");
    let hang = "for (volatile int x = n == 77 && before; x;);";
    run(hang, "cases until eof; n: 1..1e9").exits(1).says("TLE");
}

/// The first fills a table that is never emptied; the second takes ever longer for each case.
#[test]
fn time_that_the_cases_do_not_cost_apart_is_not_excused() {
    let fills = "static char used[101]; volatile int at = n % 101; while (used[at]) at = (at + 1) % 101; used[at] = 1;";
    let grows = "static long seen; for (volatile long step = 1L << ++seen / 4; step--;);";
    for delay in [fills, grows] {
        let (program, format) = (ECHO.replace("DELAY", delay), "cases until eof; n: 1..1e9");
        let flags = ["--time-limit", "200ms", "--runs", "30", "--seed", "1"];
        stress(&program, &ECHO.replace("DELAY", ""), format, &flags)
            .exits(1)
            .says("TLE after");
        let folder = Folder::with_spec(
            "p",
            &format!(
                "limits.time = '200ms'\ninput.format = '{format}'\nreference.code = 'print(n)'"
            ),
        );
        folder.write("problems/p/solutions/a.c", program);
        folder.ojgen(&["check"]).exits(1).says("a.c gets TLE");
    }
}
