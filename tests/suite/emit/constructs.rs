//! Each construct as a few lines of Python in, and its C++ and Rust statements out.
//!
//! In a file of `constructs/`, `=== ` starts an entry and `--- ` the code expected in a language.
//! To add one, write its name and its Python, and run the tests with `UPDATE_SNAPSHOTS=1`.

use std::fs;

use rayon::prelude::*;

use super::{ID, assert_snapshot, problem};
use crate::support::repository;

/// The variables that an entry may use.
const FORMAT: &str = r#"n: 1..100, k: -9..9, big: int, x: real(0, 9, 2), s: str(1..9, "a-z")
a[n]: 0..n - 1"#;

const ONLY_STATEMENTS: &str = r#"{{ [declarations, code] | join(sep="\n") }}"#;

fn translated(entry: &str) -> String {
    let (name, rest) = entry.split_once('\n').unwrap();
    let python = rest.split("--- ").next().unwrap().trim_end();
    let archive = problem("", FORMAT, python);
    let mut text = format!("=== {name}\n{python}\n");
    for (language, file) in [("C++", "main.cpp"), ("Rust", "main.rs")] {
        archive.write(&format!("templates/{file}.tera"), ONLY_STATEMENTS);
        let ran = archive.ojgen(&["gen", ID, "--lang", &language.to_lowercase()]);
        text += &format!("--- {language}\n{}", ran.exits(0).stdout);
    }
    text
}

#[test]
fn every_construct_matches_its_snapshot() {
    for topic in fs::read_dir(repository("tests/suite/emit/constructs")).unwrap() {
        let path = topic.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let entries: Vec<&str> = text.split("=== ").skip(1).collect();
        assert!(!entries.is_empty(), "{} has no entry", path.display());
        let entries: Vec<String> = entries.into_par_iter().map(translated).collect();
        assert_snapshot(&path, &entries.join("\n"));
    }
}
