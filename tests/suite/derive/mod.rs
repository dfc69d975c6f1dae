//! `ojgen derive` and `ojgen table`.

mod branches;
mod command;
mod counting;
mod everyday;
mod files;
mod games;
mod honesty;
mod lengths;
mod proofs;
mod rewrites;
mod table;

use serde_json::Value;

use crate::support::Folder;

const SPEC: &str = "problems/p/problem.toml";

/// A game in which the first player's win is decided by `question`.
fn game(format: &str, play: &str, rules: &str, question: &str) -> Folder {
    let spec = format!(
        "[input]\nformat = 'cases until eof; {format}'\n\n[game]\nplay = '{play}'\nrules = '''\n{rules}\n'''\n\n\
         [reference]\ncode = 'print(\"first\" if {question} else \"second\")'\n"
    );
    Folder::with_spec("p", &spec)
}

fn plain(format: &str, reference: &str) -> Folder {
    let spec = format!(
        "[input]\nformat = 'cases until eof; {format}'\n\n[reference]\ncode = '''\n{reference}\n'''\n"
    );
    Folder::with_spec("p", &spec)
}

/// Derives and writes, with so much time that a loaded machine changes nothing.
fn derive(folder: &Folder, id: &str) -> Value {
    let ran = folder.ojgen(&["derive", id, "--write", "--json", "--time", "3000s"]);
    let result = ran.json();
    ran.exits(if result["found"] == true { 0 } else { 1 });
    result
}

#[track_caller]
fn found(folder: &Folder, id: &str) -> Value {
    let result = derive(folder, id);
    assert_eq!(result["found"], true, "{result:#}");
    result
}

/// Asserts that nothing is found or written, and gives the reason for the nearest miss.
#[track_caller]
fn refused(folder: &Folder) -> String {
    let before = folder.read(SPEC);
    let result = derive(folder, "p");
    assert_eq!(result["found"], false, "{result:#}");
    assert_eq!(result["out_of_time"], false);
    assert_eq!(folder.read(SPEC), before);
    result["nearest"]["reason"].as_str().unwrap().to_owned()
}

#[track_caller]
fn refused_for(folder: &Folder, cause: &str) {
    let reason = refused(folder);
    assert!(reason.contains(cause), "{reason}");
}

/// Asserts that the written solution gives each case its answer.
#[track_caller]
fn answers<A: ToString>(folder: &Folder, cases: impl IntoIterator<Item = (String, A)>) {
    let (cases, expected): (Vec<String>, Vec<A>) = cases.into_iter().unzip();
    let ran = folder
        .ojgen_with_input(&["run", "p"], cases.join("\n"))
        .exits(0);
    assert_eq!(ran.stdout.lines().count(), cases.len());
    for ((case, expected), actual) in cases.iter().zip(expected).zip(ran.stdout.lines()) {
        assert_eq!(
            actual,
            expected.to_string(),
            "on {case} with\n{}",
            folder.read(SPEC)
        );
    }
}

fn winner(is_won: bool) -> &'static str {
    if is_won { "first" } else { "second" }
}

/// For each heap up to `most`, whether it is won in normal play.
fn outcomes(most: usize, takes: impl Fn(usize) -> Vec<usize>) -> Vec<bool> {
    let mut won: Vec<bool> = Vec::new();
    for heap in 0..=most {
        won.push(
            takes(heap)
                .into_iter()
                .any(|take| take <= heap && !won[heap - take]),
        );
    }
    won
}
