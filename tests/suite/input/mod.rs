//! `ojgen input` and `ojgen validate`.

mod notation;

use crate::support::Folder;

const ARRAY: &str =
    "[input]\nformat = '''\ncases 1..50\nn: 1..1000\na[n]: -9..9\nrequire total(n) <= 1000\n'''\n";

#[test]
fn a_seed_gives_one_short_input_that_is_strictly_valid() {
    let folder = Folder::with_spec("a", ARRAY);
    let input = |seed| {
        folder
            .ojgen(&["input", "a", "--seed", seed])
            .exits(0)
            .stdout
    };
    assert_eq!(input("1"), input("1"));
    assert_ne!(input("1"), input("2"));
    assert!(input("1").len() < 500);
    folder
        .ojgen_with_input(&["validate", "a", "-", "--strict"], input("1"))
        .exits(0)
        .says("valid: 1 input");
}

#[test]
fn max_reaches_the_bounds_that_set_leaves() {
    let folder = Folder::with_spec("a", ARRAY);
    assert!(
        folder
            .ojgen(&["input", "a", "--max"])
            .exits(0)
            .stdout
            .starts_with("1\n1000\n")
    );
    let narrowed = folder.ojgen(&[
        "input", "a", "--max", "--set", "n=1..3", "--set", "a=-2", "--set", "cases=2",
    ]);
    assert_eq!(narrowed.exits(0).stdout, "2\n3\n-2 -2 -2\n3\n-2 -2 -2\n");
}

#[test]
fn a_format_on_the_command_line_needs_no_archive() {
    let largest = Folder::new().ojgen(&["input", "--max", "--input", "cases 1..3; n: 1..1e9"]);
    assert!(largest.exits(0).stdout.starts_with("3\n1000000000\n"));
    let ran = Folder::new().ojgen(&["input", "--input", "n: 2..2; s: str(n, 'x')"]);
    assert_eq!(ran.exits(0).stdout, "2\nxx\n");
    Folder::new()
        .ojgen(&["input", "--input", "a[10**18]: 1..9"])
        .exits(2)
        .says("more than 20000000 values");
}

#[test]
fn a_setting_that_does_not_narrow_is_refused() {
    let folder = Folder::with_spec("a", ARRAY);
    for (setting, says) in [
        ("n=2000", "the format allows no such value"),
        ("cases=51", "no such number of cases"),
        ("m=1", "the names are `n`, `a`, `cases`"),
        ("n=1.5", "is not a constant `int`"),
        ("n", "NAME=LO..HI"),
    ] {
        folder
            .ojgen(&["input", "a", "--set", setting])
            .exits(2)
            .says(says);
    }
}

#[test]
fn a_slip_in_the_format_is_shown_in_the_spec() {
    let folder = Folder::with_spec("a", &ARRAY.replace("-9..9", "1..10^9"));
    folder
        .ojgen(&["input", "a"])
        .exits(2)
        .says("problem.toml:5:10")
        .says("10**9");
    let folder = Folder::with_spec(
        "a",
        &ARRAY.replace("total(n) <= 1000", "2e5 > len(a.nonsense())"),
    );
    folder
        .ojgen(&["input", "a"])
        .exits(2)
        .says("problem.toml:6:")
        .says("nonsense");
}

#[test]
fn each_invalid_golden_input_is_shown_with_the_bound() {
    let folder = Folder::with_spec("a", ARRAY);
    folder.ojgen(&["validate", "a"]).exits(2).says("no inputs");
    for (name, input) in [("1", "1\n1\n5\n"), ("2", "1\n2\n5 10\n"), ("3", "1\n0\n")] {
        folder
            .write(&format!("golden/a/{name}.in"), input)
            .write(&format!("golden/a/{name}.out"), "");
    }
    let ran = folder
        .ojgen(&["validate", "a"])
        .exits(1)
        .says("invalid: 2 of 3 inputs");
    ran.says("golden/a/2.in:3:3")
        .says("problem.toml:5:1")
        .says("golden/a/3.in:2:1");
    folder
        .ojgen(&["validate", "a", "missing.in"])
        .exits(2)
        .says("cannot read");
}

#[test]
fn files_as_editors_save_them_are_valid() {
    let folder = Folder::with_spec("a", ARRAY);
    let utf16: Vec<u8> = "\u{feff}1\r\n1\r\n5\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    folder
        .write("wide.in", utf16)
        .write("loose.in", "\u{feff}1\r\n1 \r\n\r\n5");
    folder
        .ojgen(&["validate", "a", "wide.in", "loose.in"])
        .exits(0)
        .says("valid: 2 inputs");
    folder
        .ojgen(&["validate", "a", "loose.in", "--strict"])
        .exits(1)
        .says("loose.in:2:2");
}

#[test]
fn a_validator_program_has_its_say_too() {
    let folder = Folder::with_spec("a", "[input]\nformat = 'n: 1..9'\nvalidator = 'even.py'\n");
    folder.write(
        "problems/a/even.py",
        "import sys\nsys.exit('it is odd' if int(input()) % 2 else 42)\n",
    );
    folder
        .ojgen_with_input(&["validate", "a", "-"], "2\n")
        .exits(0);
    folder
        .ojgen_with_input(&["validate", "a", "-"], "3\n")
        .exits(1)
        .says("it is odd");
    folder
        .ojgen_with_input(&["validate", "a", "-"], "10\n")
        .exits(1)
        .says("outside 1..9");
}

/// Formats that between them use every way of reading, with code that prints all that was read.
const ECHOES: [(&str, &str); 5] = [
    (
        "cases until n < 0; n: 0..9; a[n]: -2**63..2**63 - 1; s: str(n, '01'); t: text(0..9, 'a ')",
        "print(n, *a, s, '[' + t + ']')",
    ),
    (
        "cases until eof; a[0..9 until eol]: -9..9; id: 1..9, name: text(0..9, 'a ')",
        "print(*a, id, '[' + name + ']')",
    ),
    (
        "cases 1..9; h: -9..9, '-', key: str(1..3, 'ab'), ':', x: real(-9, 9, 2), ' -> ', z: 0..9",
        "print(h, key, f'{x:.2f}', z)",
    ),
    (
        "repeat 0..9 until '0 0' { u: 0..2, v: 0..2, b[u]: 1..9 }; range[1..9 until eof]: 1..9",
        "print(*u, *v, *[sum(row) for row in b], *range)",
    ),
    (
        "repeat i in 2..9 { op: word('a', 'b'), if op == 'a' { x: 1..i } else { y[i - 2]: 0..9 } }",
        "print(*op, *x, *[sum(row) for row in y])",
    ),
];

#[test]
fn emitted_programs_read_what_the_interpreter_is_given() {
    let folder = Folder::new();
    for (id, (format, code)) in ECHOES.iter().enumerate() {
        let spec = format!(
            "[input]\nformat = \"{format}\"\n[output]\ncompare = 'exact'\n\
             [reference]\ncode = \"{code}\"\n[solution]\ncode = \"{code}\"\n"
        );
        folder.write(&format!("problems/echo-{id}/problem.toml"), spec);
    }
    let report = folder.ojgen(&["check", "--json"]).exits(0).json();
    let problems = report["problems"].as_array().unwrap();
    assert_eq!(problems.len(), ECHOES.len());
    assert!(
        problems
            .iter()
            .all(|problem| problem["compared"].as_u64() > Some(20))
    );
}
