//! Hand-written programs in `check`: `solutions/`, and files as reference, solution and helpers.

use super::{SPEC, archive};
use crate::support::Folder;

const RIGHT: &str = "for _ in range(int(input())):\n    n = int(input())\n    print(n * (n + 1) * (2 * n + 1) // 6)\n";
const BRUTE: &str =
    "for _ in range(int(input())):\n    print(sum(i * i for i in range(int(input()) + 1)))\n";

#[test]
fn each_solution_gets_the_verdict_of_its_folder() {
    let folder = archive();
    folder.write(
        SPEC,
        format!(
            "limits = {{ time = '1s', memory = '64MiB' }}{}",
            folder.read(SPEC)
        ),
    );
    folder.write("problems/sum/solutions/right.py", RIGHT);
    folder.write("problems/sum/solutions/wa/zero.py", "print(0)");
    folder.write("problems/sum/solutions/tle/spin.py", "while True: pass");
    folder.write("problems/sum/solutions/mle/hog.py", "x = b'1' * 2**29");
    folder.write("problems/sum/solutions/re/raise.py", "1 // 0");
    folder.write("problems/sum/solutions/fail/silent.py", "pass");
    let report = folder.ojgen(&["check", "--json"]).exits(0).json();
    let programs = report["problems"][0]["programs"].as_array().unwrap();
    let verdicts: Vec<_> = programs
        .iter()
        .map(|program| program["verdict"].as_str().unwrap())
        .collect();
    assert_eq!(verdicts, ["AC", "AC", "AC", "WA", "TLE", "MLE", "RE", "WA"]);
}

#[test]
fn a_solution_in_the_wrong_folder_fails_the_problem() {
    for (path, program, message) in [
        ("wa/right.py", RIGHT, "is accepted, but its folder says WA"),
        (
            "tle/zero.py",
            "print(0)",
            "its folder says that it gets TLE",
        ),
        (
            "wrong_answer/right.py",
            RIGHT,
            "is accepted, but its folder says WA",
        ),
        (
            "Time-Limit-Exceeded/right.py",
            RIGHT,
            "is accepted, but its folder says TLE",
        ),
        ("zero.py", "print(0)", "solutions/zero.py gets WA"),
        (
            "accepted/zero.py",
            "print(0)",
            "solutions/accepted/zero.py gets WA",
        ),
        ("fail/typo.cpp", "int main( {", "does not compile"),
    ] {
        let folder = archive();
        folder.write(&format!("problems/sum/solutions/{path}"), program);
        folder.ojgen(&["check"]).exits(1).says(message);
    }
}

#[test]
fn files_can_be_the_reference_and_the_solution() {
    let spec = "input.format = 'cases 1..3; n: 0..1000'\nreference.file = 'brute.py'\nsolution.file = 'fast.py'";
    let folder = Folder::with_spec("sum", spec);
    folder
        .write("problems/sum/brute.py", BRUTE)
        .write("problems/sum/fast.py", RIGHT);
    let report = folder.ojgen(&["check", "--json"]).exits(0).json();
    assert!(report["problems"][0]["compared"].as_u64().unwrap() > 20);
    folder.edit("problems/sum/fast.py", "// 6", "// 6 % 1000");
    folder
        .ojgen(&["check"])
        .exits(1)
        .says("[solution] gets WA")
        .says("1015");
}

#[test]
fn a_generator_and_a_validator_stand_in_for_the_format() {
    let spec = "input = { generator = 'gen.py', validator = 'valid.py' }\nreference.file = 'brute.py'\nsolution.file = 'fast.py'";
    let folder = Folder::with_spec("sum", spec);
    folder
        .write("problems/sum/brute.py", BRUTE)
        .write("problems/sum/fast.py", RIGHT);
    folder.write(
        "problems/sum/gen.py",
        "import sys\nprint(1)\nprint(2 * int(sys.argv[1]))",
    );
    folder.write(
        "problems/sum/valid.py",
        "input()\nraise SystemExit(43 if int(input()) % 2 else 42)",
    );
    folder.ojgen(&["bless"]).exits(0);
    assert_eq!(folder.read("golden/sum/random-2.out"), "30\n");
    folder
        .write("golden/sum/odd.in", "1\n3\n")
        .write("golden/sum/odd.out", "14\n");
    folder
        .ojgen(&["check"])
        .exits(1)
        .says("valid.py rejects golden/sum/odd.in");
}

#[test]
fn a_broken_checker_is_not_the_solutions_fault() {
    let folder = archive();
    folder.write(
        SPEC,
        format!("output.checker = 'checker.py'{}", folder.read(SPEC)),
    );
    folder.write("problems/sum/checker.py", "raise SystemExit(3)");
    folder.ojgen(&["check"]).exits(2).says("JE");
}

#[test]
fn an_accepted_program_meets_every_tiny_input() {
    let folder = Folder::with_spec(
        "p",
        "input.format = 'n: 1..10**9'\nreference.code = 'print(n)'",
    );
    for wrong in [2, 3, 47, 101] {
        let program = format!(
            "#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", n + (n == {wrong})); }}"
        );
        folder.write("problems/p/solutions/a.c", program);
        folder.ojgen(&["check"]).exits(1).says("a.c gets WA");
    }
}

#[test]
fn a_header_in_a_hidden_folder_is_part_of_what_was_checked() {
    let folder = Folder::with_spec("p", "input.format = 'n: 1..3'\nreference.code = 'print(0)'");
    folder.write("problems/p/.lib/k.h", "#define K \"0\"\n");
    folder.write(
        "problems/p/solutions/a.c",
        "#include <stdio.h>\n#include \"../.lib/k.h\"\nint main() { puts(K); }",
    );
    folder.ojgen(&["check"]).exits(0);
    folder.write("problems/p/.lib/k.h", "#define K \"1\"\n");
    folder.ojgen(&["check"]).exits(1);
}
