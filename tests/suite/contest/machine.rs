//! Machines that lack a compiler, or have a desktop.

use std::os::unix::fs::symlink;
use std::process::Command;

use super::{SPEC, SUM, archive};
use crate::support::{Desktop, Folder, Ran, run};

/// Runs ojgen where these are the only programs.
fn with_only(folder: &Folder, tools: &str, args: &[&str]) -> Ran {
    let bin = Folder::new();
    for tool in tools.split(' ') {
        let found = run(
            Command::new("sh").args(["-c", &format!("command -v {tool}")]),
            b"",
        )
        .exits(0);
        symlink(found.stdout.trim(), bin.path(tool)).unwrap();
    }
    run(folder.command(args).env("PATH", bin.root()), b"")
}

#[test]
fn check_says_what_a_missing_compiler_leaves_out() {
    let folder = archive();
    folder.write(
        "problems/judge-7a/problem.toml",
        format!("{SPEC}[solution]\ncode = 'print(b + a)'"),
    );
    with_only(&folder, "g++ as ld", &["check"])
        .exits(0)
        .says("cannot find `rustc`, so these were not checked: main.rs of judge-7a")
        .says("1 program left out");
    let report = with_only(&folder, "rustc cc as ld", &["check", "--json"])
        .exits(0)
        .json();
    assert_eq!(
        report["problems"][0]["left_out"],
        serde_json::json!([{"name": "main.cpp", "missing": "g++"}])
    );
    assert_eq!(report["problems"][0]["programs"][0]["name"], "main.rs");
    with_only(&folder, "as", &["check"])
        .exits(2)
        .says("no solution of judge-7a can be checked");
    folder.ojgen(&["check"]).exits(0).never_says("left out");
    folder.edit("problems/judge-7a/problem.toml", "b + a", "b | a");
    with_only(&folder, "g++ as ld", &["check"]).exits(1);
}

#[test]
fn without_rustc_an_overflow_past_the_interpreters_reach_still_fails() {
    let code =
        "s = 0\nfor i in range(n):\n    s = (s * 3 + i) % 1000003\nprint(s, (n << 35) >> 35)";
    let spec = format!(
        "[limits]\ntime = '20s'\n[input]\nformat = 'n: 1..400000000'\n[solution]\nintegers = '64'\ncode = '''{code}'''"
    );
    let folder = Folder::with_spec("p", &spec);
    folder
        .write("golden/p/sample-1.in", "2")
        .write("golden/p/sample-1.out", "1 2");
    with_only(&folder, "g++ as ld", &["check"])
        .exits(1)
        .says("main.cpp gets WA");
}

#[test]
fn without_a_desktop_copy_says_so() {
    let folder = Folder::new();
    folder.write("a.py", SUM);
    let mut command = folder.command(&["gen", "--lang", "cpp", "--copy"]);
    run(
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"),
        b"",
    )
    .exits(2)
    .says("cannot reach a clipboard");
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn the_clipboard_keeps_the_program_after_ojgen_has_ended() {
    let (folder, desktop) = (Folder::new(), Desktop::start());
    folder.write("a.py", format!("print('和')\n# {}\n", "x".repeat(300_000)));
    for language in ["python", "rust"] {
        let args = ["gen", "--lang", language, "--copy"];
        let copied = run(desktop.shows(&mut folder.command(&args)), b"")
            .exits(0)
            .says("copied");
        let pasted = run(
            desktop.shows(Command::new("xclip").args(["-o", "-selection", "clipboard"])),
            b"",
        );
        assert!(copied.stdout.is_empty() && pasted.stdout == folder.ojgen(&args[..3]).stdout);
    }
}
