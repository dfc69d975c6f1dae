//! What a command takes from the folder that it runs in.

use std::fs::File;
use std::time::{Duration, SystemTime};

use super::{SPEC, SUM, archive, within};
use crate::support::Folder;

fn saved(folder: &Folder, name: &str, text: &str, minutes_ago: u64) {
    folder.write(name, text);
    let then = SystemTime::now() - Duration::from_secs(60 * minutes_ago);
    File::open(folder.path(name))
        .unwrap()
        .set_modified(then)
        .unwrap();
}

#[test]
fn a_bare_test_judges_the_program_that_was_saved_last() {
    let folder = archive();
    folder.write("7/a/.ojgen-problem", "\u{feff}judge-7a\r\n");
    within(&folder, "7/a", &["t"])
        .exits(2)
        .says("no source file");
    saved(&folder, "7/a/old.py", SUM, 9);
    saved(&folder, "7/a/new.py", "print(4)", 8);
    for (name, text) in [
        ("empty.cpp", ""),
        ("module.rs", "fn f() {}"),
        ("notes.txt", "x"),
        (".a.py", SUM),
    ] {
        saved(&folder, &format!("7/a/{name}"), text, 1);
    }
    within(&folder, "7/a", &["t"])
        .exits(1)
        .says("new.py for judge-7a");
    saved(&folder, "7/a/old.py", SUM, 7);
    within(&folder, "7/a", &["t"]).exits(0).says("sample-1");
    folder.ojgen(&["t", "7/a/new.py"]).exits(1).says("sample-1");
    folder.write("7/a/.ojgen-problem", "gone");
    within(&folder, "7/a", &["t"])
        .exits(2)
        .says("names \"gone\"");
}

#[test]
fn stress_and_gen_know_the_folders_problem_and_pass_over_its_helpers() {
    let folder = archive();
    let place = "problems/judge-7a";
    folder.edit(
        "problems/judge-7a/problem.toml",
        "code = 'print(a + b)'",
        "file = 'brute.py'",
    );
    saved(
        &folder,
        "problems/judge-7a/a.py",
        "a, b = map(int, input().split())\nprint(a | b)",
        9,
    );
    saved(&folder, "problems/judge-7a/brute.py", SUM, 1);
    within(&folder, place, &["t"])
        .exits(0)
        .says("a.py for judge-7a");
    let found = within(&folder, place, &["stress", "--json"])
        .exits(1)
        .json();
    assert_eq!(found["counterexample"]["input"], "1 1\n");
    within(&folder, place, &["gen", "--stub", "--lang", "python"])
        .exits(0)
        .says("a, b = map(int, input().split())");
    within(&folder, place, &["gen", "--lang", "cpp"])
        .exits(0)
        .says("Translated from a.py");
    let other = [
        "stress",
        "--against",
        "brute.py",
        "--input",
        "a: 2..2, b: 4..5",
        "--runs",
        "9",
    ];
    within(&folder, place, &other).exits(0);
}

#[test]
fn a_problem_is_named_by_any_unique_ending() {
    let folder = archive();
    folder
        .write("problems/judge-17a/problem.toml", SPEC)
        .write("a.py", SUM);
    folder
        .ojgen(&["t", "--problem", "e-7A"])
        .exits(0)
        .says("judge-7a");
    folder
        .ojgen(&["t", "--problem", "7a"])
        .exits(2)
        .says("judge-7a, judge-17a");
    folder
        .ojgen(&["t", "--problem", "judge"])
        .exits(2)
        .says("no problem");
    // A check of a problem that is gone must not pass on another.
    folder.ojgen(&["check", "e-7a"]).exits(2).says("no problem");
}

#[test]
fn a_problem_with_nothing_to_judge_waits_in_a_whole_archive() {
    let folder = archive();
    folder
        .write("problems/judge-7a/solutions/a.py", SUM)
        .write("problems/talk/problem.toml", "title = 'Talk'");
    folder
        .ojgen(&["check"])
        .exits(0)
        .says("1 of 2 problems passed, 1 with nothing to judge yet");
    let report = folder.ojgen(&["check", "--json"]).exits(0).json();
    assert_eq!(
        (
            &report["problems"][1]["state"],
            &report["problems"][1]["ok"]
        ),
        (&"waiting".into(), &false.into())
    );
    folder.ojgen(&["check", "talk"]).exits(2);
    // A program that nothing has judged is never let through.
    folder.write("problems/talk/solutions/a.py", SUM);
    folder
        .ojgen(&["check"])
        .exits(2)
        .says("nothing to check against");
}

#[test]
fn a_template_is_copied_once_and_then_used() {
    let folder = archive();
    folder
        .ojgen(&["template"])
        .exits(0)
        .says("\nstub.cpp\n")
        .says("cpp/floor_div\n");
    folder
        .ojgen(&["template", "stub.cp"])
        .exits(2)
        .says("did you mean `stub.cpp`");
    folder.ojgen(&["template", "stub.cpp"]).exits(0);
    folder.edit("templates/stub.cpp.tera", "typedef", "// mine\ntypedef");
    folder
        .ojgen(&["template", "stub.cpp.tera"])
        .exits(2)
        .says("--force");
    folder
        .ojgen(&["gen", "judge-7a", "--stub", "--lang", "cpp"])
        .says("// mine")
        .says("cin >> a >> b;");
    let in_rust = || folder.ojgen(&["gen", "judge-7a", "--stub", "--lang", "rust"]);
    in_rust().never_says("struct Input");
    folder.ojgen(&["template", "main.rs"]).exits(0);
    in_rust().says("struct Input");
    folder.edit(
        "templates/main.rs.tera",
        "// {{ title }}",
        "// {% if stub %}ours{% endif %}",
    );
    in_rust().says("// ours");
}
