//! Validators, checkers and interactors must not hide a wrong program, nor accuse a right one.

use crate::support::Folder;

const ODD_ONLY: &str =
    "#include <stdio.h>\nint main() { int n; return scanf(\"%d\", &n) != 1 || n % 2 == 0; }";

fn with_validator(validator: &str) -> Folder {
    let spec = "input = { format = 'n: 1..50000; a[n]: 0..9', validator = 'valid.c' }\nreference.code = 'print(n)'";
    let folder = Folder::with_spec("p", spec);
    folder.write("problems/p/valid.c", validator);
    folder.write("problems/p/solutions/small.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n < 49990 ? n : 0); }");
    folder
}

#[test]
fn a_largest_input_that_the_validator_rejects_is_made_a_little_shorter() {
    let folder = with_validator(ODD_ONLY);
    folder.ojgen(&["check"]).exits(1).says("small.c gets WA");
    folder.ojgen(&["bless"]).exits(0);
    assert!(folder.read("golden/p/blessed.toml").contains("n=1..49999"));
    assert!(
        folder
            .ojgen(&["input", "p", "--max"])
            .exits(0)
            .stdout
            .starts_with("49999\n")
    );
    with_validator(&ODD_ONLY.replace("n % 2 == 0", "n > 40000"))
        .ojgen(&["check"])
        .exits(0)
        .says("the validator rejects the largest inputs");
}

#[test]
fn input_keeps_to_the_validator_and_uses_the_generator() {
    let folder = with_validator(ODD_ONLY);
    for seed in 0..8 {
        let input = folder
            .ojgen(&["input", "p", "--seed", &seed.to_string()])
            .exits(0)
            .stdout;
        folder
            .ojgen_with_input(&["validate", "p", "-"], input)
            .exits(0);
    }
    folder.edit(
        "problems/p/problem.toml",
        "validator",
        "generator = 'gen.py', validator",
    );
    folder.write(
        "problems/p/gen.py",
        "import sys\nprint(1)\nprint(sys.argv[1])",
    );
    assert_eq!(
        folder.ojgen(&["input", "p", "--seed", "7"]).exits(0).stdout,
        "1\n7\n"
    );
}

#[test]
fn a_validator_that_cannot_run_is_blamed() {
    let folder = Folder::with_spec(
        "p",
        "input = { format = 'n: 1..9', validator = 'valid.py' }",
    );
    folder.write("problems/p/valid.py", "import no_such_module");
    folder
        .ojgen_with_input(&["validate", "p", "-"], "1\n")
        .exits(2)
        .says("no_such_module");
}

#[test]
fn a_checker_that_ignores_the_answer_hides_no_wrong_output() {
    let spec = "input.format = 'n: 2..9'\noutput.checker = 'sum.c'\n\
        reference.code = 'print(1, n - 1)'\nsolution.code = 'print(n - 1, 1)'";
    let folder = Folder::with_spec("p", spec);
    folder.write(
        "problems/p/sum.c",
        r#"#include <stdio.h>
        int main(int count, char **paths) {
            int n, a, b;
            fscanf(fopen(paths[1], "r"), "%d", &n);
            return fscanf(fopen(paths[2], "r"), "%d %d", &a, &b) != 2 || a + b != n;
        }"#,
    );
    folder.ojgen(&["bless"]).exits(0);
    folder.ojgen(&["check"]).exits(0).never_says("warning");
    folder.write("golden/p/edge-1.out", "banana\n");
    folder
        .ojgen(&["check"])
        .exits(1)
        .says("changed after it was blessed");
    std::fs::remove_dir_all(folder.path("golden")).unwrap();
    folder.edit("problems/p/problem.toml", "print(1, n - 1)", "print(1, n)");
    folder
        .ojgen(&["check"])
        .exits(0)
        .says("the checker rejects the reference's own output");
}

#[test]
fn an_interactor_that_reads_its_answer_file_meets_only_the_golden_cases() {
    let folder = Folder::with_spec(
        "p",
        "input.format = 'n: 1..9'\noutput.interactor = 'ask.py'",
    );
    folder.write(
        "problems/p/ask.py",
        "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\nsys.exit(input() != open(sys.argv[3]).read().strip())",
    );
    folder.write("problems/p/solutions/double.py", "print(2 * int(input()))");
    folder
        .write("golden/p/sample-1.in", "4\n")
        .write("golden/p/sample-1.out", "8\n");
    let why = "the interactor needs an answer file";
    folder.ojgen(&["check"]).exits(0).says(why);
    folder.ojgen(&["bless"]).exits(2).says(why);
    folder
        .ojgen(&["stress", "problems/p/solutions/double.py", "--problem", "p"])
        .exits(2)
        .says(why);
}

#[test]
fn a_checker_that_accepts_what_cannot_be_right_is_broken() {
    let zipped = "all(a == b for a, b in zip(out, answer))";
    for (accepts, flaw) in [
        (zipped.to_owned(), "an empty output"),
        (format!("out and {zipped}"), "an output that is cut off"),
        (
            "out and (out == answer or not out[0].isdigit())".to_owned(),
            "junk",
        ),
    ] {
        let folder = Folder::with_spec(
            "p",
            "input.format = 'n: 1..4'\noutput.checker = 'c.py'\nreference.code = 'print(n, n * 2)'",
        );
        let checker = format!(
            "import sys\nout, answer = (open(path).read().split() for path in sys.argv[2:])\nsys.exit(not ({accepts}))"
        );
        folder.write("problems/p/c.py", checker).write(
            "problems/p/solutions/a.py",
            "n = int(input()); print(n, n * 2)",
        );
        folder
            .ojgen(&["check"])
            .exits(1)
            .says(&format!("the checker is broken: it accepts {flaw}"));
        folder.edit(
            "problems/p/c.py",
            &accepts,
            "out[0] == answer[0] and out == answer",
        );
        folder
            .ojgen(&["check"])
            .exits(0)
            .says("the checker fails on an empty output");
    }
}

#[test]
fn an_interactor_that_accepts_silence_is_broken() {
    let folder = Folder::with_spec("p", "input.format = 'n: 1..3'\noutput.interactor = 'ask.c'");
    let interactor = "#include <stdio.h>\nint main() { int said; return scanf(\"%d\", &said) == 1 && said != 7; }";
    folder
        .write("problems/p/ask.c", interactor)
        .write("problems/p/solutions/a.py", "print(7)");
    folder
        .ojgen(&["check"])
        .exits(1)
        .says("the interactor is broken");
    folder.edit("problems/p/ask.c", "== 1 &&", "!= 1 ||");
    folder.ojgen(&["check"]).exits(0);
}
