//! `stress`.

mod aimed;
mod alarms;
mod mistakes;
mod python;
mod sources;

use crate::support::{Folder, Ran};

const FORMAT: &str = "n: 1..2e5; a[n]: -10**9..10**9";

/// A folder with `right.cpp`, which prints the sum of a list, and `a.cpp`, which has these edits.
fn sums(edits: &[(&str, &str)]) -> Folder {
    let program = r#"#include <cstdio>
        int a[200000];
        int main() {
            int n;
            long long sum = 0;
            scanf("%d", &n);
            for (int i = 0; i < n; i++) scanf("%d", &a[i]);
            for (int i = 0; i < n; i++) sum += a[i];
            printf("%lld\n", (long long)sum);
        }"#;
    let folder = Folder::new();
    folder.write("right.cpp", program).write("a.cpp", program);
    for (old, new) in edits {
        folder.edit("a.cpp", old, new);
    }
    folder
}

fn stress(folder: &Folder, flags: &[&str]) -> Ran {
    let fixed = [
        "stress",
        "a.cpp",
        "--against",
        "right.cpp",
        "--input",
        FORMAT,
        "--runs",
        "600",
    ];
    folder.ojgen(&[&fixed, flags].concat())
}

fn numbers(text: &serde_json::Value) -> Vec<i64> {
    text.as_str()
        .unwrap()
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

#[test]
fn a_right_program_is_not_accused_and_the_report_says_what_was_covered() {
    let report = stress(&sums(&[]), &["--json", "--seed", "3"])
        .exits(0)
        .json();
    assert_eq!(
        (&report["verdict"], &report["seed"], &report["runs"]),
        (&"AC".into(), &3.into(), &600.into())
    );
    assert!(report["counterexample"].is_null());
    stress(&sums(&[]), &[])
        .exits(0)
        .says("compared, up to n = 200000")
        .says("--seed");
}

#[test]
fn an_overflow_shrinks_to_the_least_input_that_shows_it() {
    let report = stress(
        &sums(&[("long long sum", "int sum")]),
        &["--json", "--seed", "1"],
    )
    .exits(1)
    .json();
    let input = numbers(&report["counterexample"]["input"]);
    let sum: i64 = input[1..].iter().sum();
    assert_eq!(input[0], 3);
    assert!([1 << 31, -(1 << 31) - 1].contains(&sum), "{input:?}");
    assert_eq!(numbers(&report["counterexample"]["expected"]), [sum]);
}

#[test]
fn a_seed_gives_the_same_failure_with_any_number_of_workers() {
    let folder = sums(&[(
        "sum += a[i];",
        "sum += a[i] + (n > 9 && a[i] % 16 == 11 && a[0] < 0);",
    )]);
    let found = ["-j1", "-j2", "-j5"].map(|jobs| {
        stress(&folder, &["--json", "--seed", "8", jobs])
            .exits(1)
            .json()["counterexample"]
            .clone()
    });
    assert!(found.iter().all(|other| *other == found[0]), "{found:?}");
}

#[test]
fn the_printed_command_repeats_the_failure_and_save_keeps_it() {
    let folder = sums(&[("sum += a[i];", "sum += a[i] > 0 ? a[i] : 0;")]);
    let first = stress(&folder, &["--save"])
        .exits(1)
        .says("test/stress-1.in");
    assert_eq!(
        (
            folder.read("test/stress-1.in"),
            folder.read("test/stress-1.out")
        ),
        ("1\n-1\n".into(), "-1\n".into())
    );
    folder.ojgen(&["test", "a.cpp"]).exits(1);

    let command = first.stdout.split("repeat: ojgen ").nth(1).unwrap();
    let words = shlex::split(command).unwrap();
    let again: Vec<&str> = words.iter().map(String::as_str).chain(["--save"]).collect();
    folder.ojgen(&again).exits(1).says(command.trim());
    assert!(!folder.path("test/stress-2.in").exists());
}

#[test]
fn a_hang_is_shrunk_in_bounded_time() {
    let folder = sums(&[(
        "sum += a[i];",
        "{ sum += a[i]; for (volatile int x = a[i]; x == 2 && n > 1;); }",
    )]);
    let report = stress(&folder, &["--json", "--time-limit", "200ms"])
        .exits(1)
        .json();
    assert_eq!(report["verdict"], "TLE");
    assert_eq!(numbers(&report["counterexample"]["input"])[0], 2);
}

#[test]
fn the_sanitizer_finds_an_array_that_is_one_too_short() {
    let ran = stress(
        &sums(&[("a[200000]", "a[20]")]),
        &["--sanitize", "--set", "n=1..21", "--json"],
    );
    let report = ran.exits(1).json();
    assert_eq!(report["verdict"], "RE");
    assert_eq!(numbers(&report["counterexample"]["input"])[0], 21);
}

#[test]
fn a_compile_error_is_a_verdict() {
    let ran = stress(&sums(&[("int n;", "__int64 n;")]), &["--json"])
        .exits(1)
        .says("__int64");
    assert_eq!(ran.json()["verdict"], "CE");
}

#[test]
fn state_left_over_between_cases_shrinks_to_two_cases() {
    let folder = Folder::new();
    let program = "for _ in range(int(input())):\n    input()\n    best = 0\n    best = max(best, *map(int, input().split()))\n    print(best)";
    folder.write("right.py", program);
    folder.write(
        "a.py",
        format!("best = 0\n{}", program.replace("    best = 0\n", "")),
    );
    let args = [
        "stress",
        "a.py",
        "--against",
        "right.py",
        "--input",
        "cases 1..1e4; n: 1..100; a[n]: 1..1000",
        "--runs",
        "50",
        "--json",
    ];
    assert_eq!(
        folder.ojgen(&args).exits(1).json()["counterexample"]["input"],
        "2\n1\n2\n1\n1\n"
    );
}

#[test]
fn what_is_missing_is_named() {
    let folder = sums(&[]);
    folder
        .ojgen(&["stress", "a.cpp", "--input", FORMAT])
        .exits(2)
        .says("--against");
    folder
        .ojgen(&["stress", "a.cpp", "--against", "right.cpp"])
        .exits(2)
        .says("--generator");
    let impossible = "n: 1..5; require n > 7";
    folder
        .ojgen(&[
            "stress",
            "a.cpp",
            "--against",
            "right.cpp",
            "--input",
            impossible,
        ])
        .exits(2)
        .says("n > 7");
}

#[test]
fn a_case_is_saved_beside_the_cases_that_test_reads() {
    let folder = sums(&[("sum += a[i];", "sum += a[i] > 0 ? a[i] : 0;")]);
    folder.write("sub/a.cpp", folder.read("a.cpp"));
    folder
        .write("sub/test/1.in", "1\n1\n")
        .write("sub/test/1.out", "1\n");
    let save = || {
        folder.ojgen(&[
            "stress",
            "sub/a.cpp",
            "--against",
            "right.cpp",
            "--input",
            FORMAT,
            "--save",
        ])
    };
    save().exits(1);
    assert_eq!(folder.read("sub/test/stress-1.out"), "-1\n");
    folder.write("sub/test/stress-1.out", "7\n");
    save().exits(2).says("holds another answer");
}

#[test]
fn twin_lists_points_on_a_line_and_the_usual_moduli_are_tried() {
    let program = |wrong: &str| {
        format!(
            r#"#include <stdio.h>
            int main() {{
                long long n, a[9], b[9], twins = 1, on_line = 1, has_modulus = 0;
                scanf("%lld", &n);
                for (int i = 0; i < 2 * n; i++) scanf("%lld", i < n ? a + i : b + i - n);
                for (int i = 0; i < n; i++) {{
                    twins &= a[i] == b[i];
                    for (int j = 0; j < i; j++) twins &= a[i] != a[j];
                    on_line &= a[i] == a[0] + i * (a[1] - a[0]);
                    has_modulus |= a[i] == 1000000007;
                }}
                printf("%d\n", {wrong} ? 1 : 0);
            }}"#
        )
    };
    for wrong in ["twins", "on_line && a[1] > a[0] + 9", "has_modulus"] {
        let folder = Folder::new();
        folder
            .write("a.c", program(wrong))
            .write("zero.c", "#include <stdio.h>\nint main() { puts(\"0\"); }");
        let format = "n: 7..9; a[n]: 1..2e9; b[n]: 1..2e9";
        let args = [
            "stress",
            "a.c",
            "--against",
            "zero.c",
            "--input",
            format,
            "--seed",
            "1",
            "--runs",
            "10000",
        ];
        folder.ojgen(&args).exits(1);
    }
}
