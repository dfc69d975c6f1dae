//! Generators, slow and broken references, checkers and interactors.

use super::{numbers, stress, sums};
use crate::support::{Folder, Ran};

const GENERATOR: &str = r#"#include <cstdio>
    #include <cstdlib>
    int main(int, char **argv) {
        srand(atoi(argv[1]));
        int n = rand() % 30 + 1;
        printf("%d\n", n);
        while (n--) printf("%d ", rand() % 21 - 10);
    }"#;

fn with_generator(folder: &Folder, generator: &str, flags: &[&str]) -> Ran {
    folder.write("gen.cpp", generator);
    let fixed = [
        "stress",
        "a.cpp",
        "--against",
        "right.cpp",
        "--generator",
        "gen.cpp",
        "--seed",
        "1",
        "--runs",
        "200",
    ];
    folder.ojgen(&[&fixed, flags].concat())
}

#[test]
fn a_generators_failure_is_shrunk_by_a_format_and_else_the_smallest_is_kept() {
    let folder = sums(&[("sum += a[i];", "sum += a[i] > 0 ? a[i] : 0;")]);
    let shrunk = with_generator(&folder, GENERATOR, &["--json", "--input", super::FORMAT])
        .exits(1)
        .json();
    assert_eq!(shrunk["counterexample"]["input"], "1\n-1\n");
    let smallest = with_generator(&folder, GENERATOR, &["--json"])
        .exits(1)
        .json();
    assert!(
        numbers(&smallest["counterexample"]["input"])[0] <= 4,
        "{smallest}"
    );
}

#[test]
fn a_faulty_generator_is_blamed() {
    let folder = sums(&[]);
    with_generator(&folder, &GENERATOR.replace("atoi(argv[1])", "7"), &[])
        .exits(2)
        .says("the same input every time");
    with_generator(
        &folder,
        &GENERATOR.replace("atoi(argv[1])", "atoi(argv[1]) / 50"),
        &[],
    )
    .exits(0)
    .says("the same input nearly every time");
    with_generator(&folder, "int main() { return 3; }", &[])
        .exits(2)
        .says("the generator gen.cpp failed");
    with_generator(&folder, GENERATOR, &["--input", "n: 1..30; a[n]: 0..10"])
        .exits(2)
        .says("made an invalid input");
}

#[test]
fn a_reference_that_crashes_is_blamed() {
    let folder = sums(&[]);
    folder.edit("right.cpp", "printf", "if (n == 2) return 1; printf");
    stress(&folder, &[])
        .exits(2)
        .says("the reference right.cpp failed");
}

#[test]
fn inputs_beyond_a_slow_reference_still_catch_a_crash() {
    let hang = "for (volatile int x = n; x > 50;); printf";
    let folder = sums(&[]);
    folder.edit("right.cpp", "printf", hang);
    stress(&folder, &[])
        .exits(0)
        .says("run for RE, TLE and MLE alone, up to n = 200000");
    folder.edit("a.cpp", "printf", "if (n > 1000) return 1; printf");
    let report = stress(&folder, &["--json"]).exits(1).json();
    assert_eq!(report["verdict"], "RE");
    assert!(report["counterexample"]["expected"].is_null());
}

#[test]
fn a_reference_that_answers_nothing_is_no_pass() {
    let folder = sums(&[]);
    folder.write("right.cpp", "int main() { for (volatile int x = 1; x;); }");
    stress(&folder, &["--set", "n=1..1", "--set", "a=1..1"])
        .exits(2)
        .says("nothing was compared");
}

#[test]
fn a_checker_and_an_interactor_judge_here_too() {
    let folder = sums(&[("(long long)sum", "-sum")]);
    let checker = "#include <fstream>\n#include <cstdlib>\nint main(int, char **v) { long long a, b; std::ifstream(v[2]) >> a; std::ifstream(v[3]) >> b; return llabs(a) != llabs(b); }";
    folder.write("checker.cpp", checker);
    stress(&folder, &["--checker", "checker.cpp", "--set", "n=1..5"]).exits(0);

    folder.write(
        "doubler.py",
        "n = int(input())\nprint(2 * n if n < 6 else 0)",
    );
    folder.write("asker.py", "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nsys.exit(int(input()) != 2 * n)");
    let args = [
        "stress",
        "doubler.py",
        "--interactor",
        "asker.py",
        "--input",
        "n: 1..1000",
        "--runs",
        "99",
        "--json",
    ];
    assert_eq!(
        folder.ojgen(&args).exits(1).json()["counterexample"]["input"],
        "6\n"
    );
}

#[test]
fn a_checker_that_accepts_anything_earns_no_pass() {
    let folder = sums(&[("(long long)sum", "-sum")]);
    folder.write("checker.cpp", "int main() {}");
    stress(&folder, &["--checker", "checker.cpp", "--set", "n=1..5"])
        .exits(2)
        .says("the checker is broken");
}

#[test]
fn every_warning_reaches_the_json() {
    let folder = sums(&[]);
    folder.write(
        "problems/p/problem.toml",
        "input.format = 'n: 1..3; a[n]: 1..3'\noutput.checker = 'wcmp'",
    );
    folder
        .write("golden/p/1.in", "1\n2\n")
        .write("golden/p/1.out", "2\n");
    let flags = ["a.cpp", "--problem", "p", "--compare", "lines", "--json"];
    for command in [
        &["test"][..],
        &["stress", "--against", "right.cpp", "--runs", "3"],
    ] {
        let report = folder.ojgen(&[command, &flags].concat()).exits(0).json();
        assert!(
            report["warnings"][0]
                .as_str()
                .unwrap()
                .contains("checker is not used"),
            "{report}"
        );
    }
}
