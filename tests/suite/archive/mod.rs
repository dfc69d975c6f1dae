//! This repository's own archive, and the commands that work on one: `new`, `list`, `gen`, `run`.

mod rename;

use crate::support::{Folder, repository};

#[test]
fn our_archive_passes_without_a_warning() {
    let root = repository("");
    let ran = Folder::new().ojgen(&["-C", root.to_str().unwrap(), "check", "--json"]);
    let report = ran.exits(0).json();
    assert_eq!(report["warnings"], serde_json::json!([]));
    for problem in report["problems"].as_array().unwrap() {
        let warnings = problem["warnings"].as_array().unwrap().iter();
        // How near a program comes to the time limit depends on the machine.
        let mut lasting = warnings.filter(|warning| {
            !warning
                .as_str()
                .unwrap()
                .contains("over half the time limit")
        });
        assert_eq!(lasting.next(), None, "{}", problem["id"]);
        assert!(
            problem["golden"].as_u64().unwrap() >= 3,
            "{}",
            problem["id"]
        );
    }
}

#[test]
fn new_refuses_a_taken_id_and_one_that_leaves_the_archive() {
    let folder = Folder::with_spec("mine", "title = 'Mine'");
    folder.ojgen(&["new", "mine"]).exits(2).says("--force");
    assert_eq!(folder.read("problems/mine/problem.toml"), "title = 'Mine'");
    for id in ["../out", "/tmp/x", "a/b", ".hidden", ""] {
        folder
            .ojgen(&["new", id])
            .exits(2)
            .says("cannot be a problem's id");
    }
    folder.ojgen(&["new", "取石子"]).exits(0);
    folder
        .ojgen_with_input(&["run", "取石子"], "3\n2 -1 4\n")
        .exits(0)
        .says("5");
}

#[test]
fn list_filters_by_tag_judge_and_text() {
    let folder = Folder::with_spec(
        "p10",
        "title = 'Nim \"2\"'\ntags = ['games', 'nim']\nsource = { judge = 'HDU', id = 7 }",
    );
    folder.write("problems/p2/problem.toml", "tags = ['games']");
    folder.write("problems/p2/statement.md", "A heap of 石子.");
    let ids = |flags: &[&str]| {
        let listed = folder
            .ojgen(&[&["list", "--json"], flags].concat())
            .exits(0)
            .json();
        let ids = listed["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(|problem| problem["id"].as_str().unwrap());
        ids.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(ids(&[]), "p2 p10");
    assert_eq!(ids(&["--tag", "games", "--tag", "NIM"]), "p10");
    assert_eq!(ids(&["--judge", "hdu"]), "p10");
    assert_eq!(ids(&["石子", "HEAP"]), "p2");
    assert_eq!(ids(&["--tag", "graphs"]), "");
    folder.write("problems/p3/problem.toml", "titel = 'x'");
    folder
        .ojgen(&["list"])
        .exits(2)
        .says("p3/problem.toml:1:1")
        .says("HDU 7");
}

#[test]
fn gen_replaces_its_own_files_but_not_an_edited_one() {
    let folder = Folder::with_problems(&["hdu-2147"]);
    let program = "out/hdu-2147/main.cpp";
    folder.ojgen(&["gen", "hdu-2147", "--stub"]).exits(0);
    folder.ojgen(&["gen", "hdu-2147"]).exits(0).says("main.rs");
    assert_eq!(
        folder
            .ojgen(&["gen", "hdu-2147", "--lang", "cpp"])
            .exits(0)
            .stdout,
        folder.read(program)
    );
    folder.write(program, "// mine");
    folder
        .ojgen(&["gen", "hdu-2147"])
        .exits(2)
        .says("has been edited");
    assert_eq!(folder.read(program), "// mine");
    folder.ojgen(&["gen", "hdu-2147", "--force"]).exits(0);
    assert!(folder.read(program).contains("What a pity!"));
}

#[test]
fn run_answers_with_no_compiler_and_refuses_a_bad_input() {
    let folder = Folder::with_problems(&["hdu-3951"]);
    let run = |flags: &[&str], input: &str| {
        let mut command = folder.command(&[&["run", "hdu-3951"], flags].concat());
        crate::support::run(command.env("PATH", ""), input.as_bytes())
    };
    for flags in [&[][..], &["--reference"]] {
        assert_eq!(
            run(flags, "2\r\n3 1\r\n3 2").exits(0).stdout,
            "Case 1: first\nCase 2: second\n"
        );
    }
    run(&[], "1\n2 1\n").exits(1).says("standard input:2:1");
}

#[test]
fn bash_completes_a_command() {
    let script = Folder::new()
        .ojgen(&["completions", "bash"])
        .exits(0)
        .stdout;
    let probe =
        "COMP_WORDS=(ojgen str); COMP_CWORD=1; _ojgen ojgen str ojgen; echo ${COMPREPLY[@]}";
    let ran = crate::support::run(
        &mut std::process::Command::new("bash"),
        format!("{script}\n{probe}").as_bytes(),
    );
    assert_eq!(ran.exits(0).stdout, "stress\n");
}
