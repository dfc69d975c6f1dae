//! Holds the translations of a folder of programs to what CPython prints. All of them run in the sandbox.
//!
//! A program is a `.py` file, at any depth, and its inputs are the `.in` files beside it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::{TRANSLATIONS, cases, judge, translate};

const TARGET_SHARE: f64 = 0.95;
const SECONDS: u32 = 3;
/// Before a difference counts, CPython must print the same this often.
const REPEATS: usize = 6;
/// A report holds no more of an output.
const LONGEST_OUTPUT: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Right,
    Refused,
    /// It does not compile, fails, or prints something else.
    Wrong,
    /// CPython gets through none of the inputs, or prints something else each time.
    LeftOut,
}

fn files(folder: &Path, depth: usize, extension: &str) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .max_depth(depth)
        .sort_by_file_name();
    let paths = walk.into_iter().map(|it| it.unwrap().into_path());
    paths
        .filter(|it| it.extension().is_some_and(|it| it == extension))
        .collect()
}

pub fn count(folder: &Path) -> bool {
    let try_one = |path: &PathBuf| {
        let (outcome, detail) = examine(path, tempfile::tempdir().unwrap().path());
        if outcome != Outcome::Right {
            println!("{outcome:?} {}: {detail}", path.display());
        }
        outcome
    };
    let outcomes: Vec<_> = files(folder, usize::MAX, "py")
        .par_iter()
        .with_max_len(1)
        .map(try_one)
        .collect();
    let mut counts = BTreeMap::new();
    outcomes
        .iter()
        .for_each(|&it| *counts.entry(it).or_insert(0) += 1);
    let count = |outcome| counts.get(&outcome).copied().unwrap_or(0);
    let share = count(Outcome::Right) as f64 / (outcomes.len() - count(Outcome::LeftOut)) as f64;
    println!(
        "{counts:?}: {:.1}% right in both languages (target {}%, and none wrong)",
        100.0 * share,
        100.0 * TARGET_SHARE
    );
    share >= TARGET_SHARE && count(Outcome::Wrong) == 0
}

fn examine(path: &Path, scratch: &Path) -> (Outcome, String) {
    if write_cases(path, scratch) == 0 {
        return (Outcome::LeftOut, "CPython gets through no input".to_owned());
    } else if let Err(refusal) = translate(path, scratch) {
        return (Outcome::Refused, refusal);
    }
    for file in TRANSLATIONS {
        let report = judge(Path::new(file), scratch, SECONDS);
        if report["verdict"] == "AC" {
            continue;
        } else if report["verdict"] == "WA"
            && (0..REPEATS).any(|_| judge(path, scratch, SECONDS)["verdict"] == "WA")
        {
            return (Outcome::LeftOut, "its output varies".to_owned());
        }
        let failed = cases(&report)
            .iter()
            .find(|it| it["verdict"] != "AC")
            .unwrap_or(&report);
        let message = failed["message"].as_str().unwrap_or_default();
        let gist = message
            .lines()
            .find(|it| it.contains("error"))
            .unwrap_or(message);
        return (
            Outcome::Wrong,
            format!("{file}: {} {gist}", failed["verdict"]),
        );
    }
    (Outcome::Right, String::new())
}

/// Fills `test/` with the inputs on which CPython exits 0, and its outputs. Gives their number.
fn write_cases(path: &Path, scratch: &Path) -> usize {
    let file = |name: &str, extension| scratch.join(format!("test/{name}.{extension}"));
    fs::create_dir(scratch.join("test")).unwrap();
    for (number, input) in files(path.parent().unwrap(), 1, "in").iter().enumerate() {
        fs::copy(input, file(&number.to_string(), "in")).unwrap();
        // No program prints this, so each report holds the output.
        fs::write(file(&number.to_string(), "out"), "\u{1}").unwrap();
    }
    let mut count = 0;
    for case in cases(&judge(path, scratch, SECONDS)) {
        let (name, output) = (
            case["name"].as_str().unwrap(),
            case["output"].as_str().unwrap_or_default(),
        );
        if case["verdict"] == "WA" && output.len() < LONGEST_OUTPUT {
            fs::write(file(name, "out"), output).unwrap();
            count += 1;
        } else {
            ["in", "out"]
                .into_iter()
                .for_each(|it| fs::remove_file(file(name, it)).unwrap());
        }
    }
    count
}
