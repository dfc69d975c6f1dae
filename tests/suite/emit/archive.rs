//! The programs of the repository's own problems.

use std::fs;

use rayon::prelude::*;

use super::assert_snapshot;
use super::compilers::{Built, assert_no_warning};
use crate::support::{Folder, repository};

pub fn problems_with_solution_code() -> Vec<String> {
    let mut ids = Vec::new();
    for folder in fs::read_dir(repository("problems"))
        .unwrap()
        .map(Result::unwrap)
    {
        let spec = fs::read_to_string(folder.path().join("problem.toml")).unwrap();
        let spec: toml::Table = spec.parse().unwrap();
        if spec
            .get("solution")
            .is_some_and(|solution| solution.get("code").is_some())
        {
            ids.push(folder.file_name().into_string().unwrap());
        }
    }
    assert!(ids.len() >= 10, "the archive has lost its problems");
    ids
}

fn generated(id: &str, args: &[&str]) -> Folder {
    let (folder, problem) = (Folder::new(), repository(&format!("problems/{id}")));
    folder
        .ojgen(&[&["gen", problem.to_str().unwrap(), "--out", "."], args].concat())
        .exits(0);
    folder
}

#[test]
fn every_program_matches_its_snapshot() {
    let snapshots = repository("tests/suite/emit/snapshots");
    let ids = problems_with_solution_code();
    ids.par_iter().for_each(|id| {
        let folder = generated(id, &[]);
        for end in ["cpp", "rs"] {
            let text = folder.read(&format!("main.{end}"));
            assert_snapshot(&snapshots.join(format!("{id}.{end}.snap")), &text);
        }
    });
    let kept = fs::read_dir(&snapshots).unwrap().count();
    assert_eq!(
        kept,
        2 * ids.len(),
        "delete the snapshots that have no problem"
    );
}

#[test]
fn every_program_compiles_without_a_warning() {
    let ids = problems_with_solution_code();
    ids.par_iter()
        .for_each(|id| assert_no_warning(generated(id, &[]).root()));
}

#[test]
fn a_formula_makes_a_short_program() {
    let folder = generated("hdu-2147", &[]);
    assert!(folder.read("main.cpp").lines().count() <= 50);
    assert!(folder.read("main.rs").lines().count() <= 75);
}

#[test]
fn a_reference_carries_its_own_game_search() {
    // One game of sums under misère play, one that splits, and one that `stuck_wins` decides.
    for id in ["hdu-1907", "hdu-3951", "hitwh-23"] {
        let archive = Folder::with_problems(&[id]);
        let sample = |end: &str| archive.read(&format!("golden/{id}/sample-1.{end}"));
        Built::new(&archive, &[id, "--reference"]).answers(&sample("in"), &sample("out"));
    }
}

#[test]
fn a_stub_compiles_and_reads_all_of_a_sample() {
    for id in ["hdu-2147", "cses-1648", "cses-1192"] {
        let folder = generated(id, &["--stub"]);
        assert_no_warning(folder.root());
        assert!(
            folder.read("main.cpp").contains("TODO") && folder.read("main.rs").contains("TODO")
        );
    }
    let folder = generated("hdu-1907", &["--stub"]);
    folder.edit(
        "main.cpp",
        "// TODO",
        "cout << n << ' ' << a.back() << \"\\n\"; //",
    );
    folder.edit(
        "main.rs",
        "// TODO",
        "writeln!(out, \"{n} {}\", a[a.len() - 1]).unwrap(); //",
    );
    Built::as_they_are(&folder).answers("2\n3\n3 5 7\n1\n9\n", "3 7\n1 9\n");
}
