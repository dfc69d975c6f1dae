//! One's own inputs: `add`, `run`, `--case` and `--show`.

use std::process::Command;

use super::{SUM, archive, within};
use crate::support::{Folder, OJGEN, run};

#[test]
fn an_input_with_no_answer_is_shown_and_is_never_a_pass() {
    let folder = Folder::new();
    folder.write(
        "a.py",
        "import sys\nn = int(input())\nprint('seen', n, file=sys.stderr)\nprint(60 // n)",
    );
    folder
        .ojgen_with_input(&["add", "--expect", "30"], "2")
        .exits(0)
        .says("test/my-1.in");
    folder
        .ojgen_with_input(&["add"], "\u{feff}5\r\n")
        .exits(0)
        .says("no expected output");
    assert_eq!(folder.read("test/my-2.in"), "5\n");
    folder
        .ojgen(&["t"])
        .exits(2)
        .says("output:\n  12\n")
        .says("seen 5")
        .never_says("seen 2")
        .says("NJ: 1 of 2 cases passed");
    let report = folder.ojgen(&["t", "--json"]).exits(2).json();
    assert_eq!(
        [
            &report["verdict"],
            &report["cases"][0]["verdict"],
            &report["cases"][1]["output"]
        ],
        ["NJ", "AC", "12\n"]
    );

    folder
        .ojgen(&["t", "--case", "1"])
        .exits(0)
        .never_says("my-2");
    folder
        .ojgen(&["t", "--case", "my-1", "--show"])
        .exits(0)
        .says("output:\n  30\n")
        .says("seen 2");
    folder
        .ojgen(&["t", "--case", "1", "--case", "9"])
        .exits(2)
        .says("no case `9`");
    folder.write("test/my-1.out", "31");
    folder
        .ojgen(&["t"])
        .exits(1)
        .says("output:\n  12\n")
        .says("WA: 0 of 2");
    folder.write("test/zero.in", "0");
    folder
        .ojgen(&["t", "--case", "zero"])
        .exits(1)
        .says("ZeroDivisionError");
    folder
        .ojgen(&["t", "--case", "zero", "--as", "cpp"])
        .exits(1)
        .says("a.py:4");
}

#[test]
fn add_never_replaces_a_case() {
    let folder = Folder::new();
    folder.ojgen(&["add"]).exits(2).says("empty");
    folder.ojgen_with_input(&["add"], "1 2\n").exits(0);
    folder
        .ojgen_with_input(&["add", "--expect", "-3"], "1 2\n")
        .exits(0)
        .says("my-1.in");
    folder
        .ojgen_with_input(&["add", "--expect", "3"], "1 2\n")
        .exits(2)
        .says("another answer");
    assert_eq!(folder.read("test/my-1.out"), "-3\n");
}

#[test]
fn in_a_problems_folder_own_cases_join_the_samples() {
    let folder = archive();
    folder
        .write("7/a/.ojgen-problem", "judge-7a")
        .write("7/a/a.py", SUM);
    folder
        .write("7/a/test/sample-1.in", "2 2")
        .write("7/a/test/sample-1.out", "5");
    within(&folder, "7/a", &["t"])
        .exits(1)
        .says("1 of 2 cases")
        .says("case test/sample-1 WA");
    within(&folder, "7/a", &["t", "--problem", "7a"]).exits(0);
    folder
        .ojgen_with_input(&["add", "--problem", "7a"], "4 4")
        .exits(0)
        .says("golden/judge-7a/my-1.in");
    within(&folder, "7/a", &["t", "--problem", "7a"])
        .exits(2)
        .says("output:\n  8\n");
}

#[test]
fn run_builds_a_file_and_passes_on_what_it_prints() {
    let folder = archive();
    folder.write("a.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); fputs(\"note\", stderr); printf(\"%d\", n); return n; }");
    let ran = folder
        .ojgen_with_input(&["run", "a.c"], "\u{feff}0\r\n")
        .exits(0)
        .says("note");
    assert_eq!(ran.stdout, "0");
    folder.ojgen_with_input(&["run"], "7").exits(1).says("RE");
    folder.write("a.c", "int main() { for (;;); }");
    folder
        .ojgen(&["run", "a.c", "--time-limit", "100ms"])
        .exits(1)
        .says("TLE");
    folder.write("a.c", "oops");
    assert_eq!(folder.ojgen(&["run", "a.c"]).exits(1).says("CE").stdout, "");
    folder
        .ojgen(&["run", "b.c"])
        .exits(2)
        .says("cannot read b.c");
    folder
        .ojgen_with_input(&["run", "judge-7a", "--reference"], "4 5")
        .exits(0)
        .says("9");
}

/// Runs ojgen on a terminal; for each pair, waits for the first text and types the second.
fn at_a_terminal(folder: &Folder, args: &[&str], steps: &[(&str, &str)]) {
    const PERSON: &str = "import json, os, pty, signal, sys\nsignal.alarm(600)\npid, terminal = pty.fork()\n\
        if pid == 0: os.execv(sys.argv[2], sys.argv[2:])\n\
        for awaited, typed in json.loads(sys.argv[1]):\n    seen = b''\n    \
        while awaited.encode() not in seen: seen += os.read(terminal, 999)\n    os.write(terminal, typed.encode())\n\
        sys.exit(os.waitpid(pid, 0)[1] != 0)";
    let mut person = Command::new("python3");
    person
        .args(["-c", PERSON, &serde_json::json!(steps).to_string(), OJGEN])
        .args(args);
    let model = folder.command(&[]);
    person.envs(
        model
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    run(person.current_dir(folder.root()), b"").exits(0);
}

#[test]
fn a_person_types_a_case_and_plays_the_judge() {
    let folder = Folder::new();
    at_a_terminal(
        &folder,
        &["add"],
        &[
            ("the input", "1 2\n\x04"),
            ("the expected", "3\n\x04"),
            ("added", ""),
        ],
    );
    assert_eq!(
        [folder.read("test/my-1.in"), folder.read("test/my-1.out")],
        ["1 2\n", "3\n"]
    );
    folder.write(
        "a.py",
        "print('? 5', flush=True)\nprint('!', int(input()) * 2, flush=True)\ninput()",
    );
    at_a_terminal(
        &folder,
        &["run"],
        &[("? 5", "21\n"), ("! 42", "\n"), ("MiB", "")],
    );
}
