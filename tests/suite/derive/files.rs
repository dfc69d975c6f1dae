//! A reference that is a whole Python program.

use super::{answers, found, refused_for};
use crate::support::Folder;

fn with_file(format: &str, name: &str, program: &str) -> Folder {
    let spec = format!("[input]\nformat = '{format}'\n\n[reference]\nfile = '{name}'\n");
    let folder = Folder::with_spec("p", &spec);
    folder.write(&format!("problems/p/{name}"), program);
    folder
}

#[test]
fn its_cases_are_numbered_as_it_numbers_them() {
    let program = "import sys\nfor t, line in enumerate(sys.stdin, 1):\n    n, k = map(int, line.split())\n    \
        trips = 0\n    while n > 0:\n        n -= k\n        trips += 1\n    print(f'Case #{t}: {trips}')\n";
    let folder = with_file(
        "cases until eof; n: 1..10**18, k: 1..10**9",
        "brute.py",
        program,
    );
    let result = found(&folder, "p");
    assert!(
        result["code"]
            .as_str()
            .unwrap()
            .contains("(n + k - 1) // k")
    );
    answers(
        &folder,
        [
            ("7 2", "Case #1: 4"),
            ("1000000000000000000 3", "Case #2: 333333333333333334"),
        ]
        .map(|(case, answer)| (case.to_owned(), answer)),
    );
}

#[test]
fn its_branches_count_too() {
    let program =
        "n = int(input())\nprint(sum(1 if i.bit_length() < 45 else 2 for i in range(n)))\n";
    refused_for(
        &with_file("n: 1..10**18", "brute.py", program),
        "never false",
    );
}

#[test]
fn one_that_prints_nothing_is_refused() {
    for program in ["", "def main():\n    print(int(input()) % 2)\n"] {
        let folder = with_file("n: 1..10**9", "brute.py", program);
        for command in ["table", "derive"] {
            (folder.ojgen(&[command, "p"]).exits(2)).says("the reference prints nothing");
        }
    }
}

#[test]
fn another_language_is_refused_with_the_reason() {
    let folder = with_file("n: 1..9", "brute.cpp", "int main() {}\n");
    folder
        .ojgen(&["derive", "p"])
        .exits(2)
        .says("brute.cpp is not a Python file");
}
