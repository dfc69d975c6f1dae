//! Luogu's test data: numbered pairs of files, and a `config.yml` with an entry for each test.

use std::collections::BTreeMap;

use super::yaml::{self, Map};
use super::{PackageReader, plain, set_largest_limits, take_jury, unjudgeable};
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::package::{Package, PackageChecker};
use crate::exchange::scores::{self, Group, Worth};
use crate::exchange::tree::{Tree, names};
use crate::judge::{ByteSize, Compare, Points, Protocol, Time};

const CONFIG: &str = "config.yml";
const CHECKER: &str = "checker.cpp";
const KEYS: [&str; 4] = ["timeLimit", "memoryLimit", "subtaskId", "isPretest"];
const USUAL_LIMITS: (Time, ByteSize) = (Time::seconds(1), ByteSize::mebibytes(128));
const FULL_SCORE: f64 = 100.0;

pub const READER: PackageReader = PackageReader {
    name: "Luogu",
    recognises,
    read: |tree| Ok(vec![read(tree)?]),
};

/// Hydro's file of this name has settings for keys, and never the names of tests.
fn recognises(tree: &Tree) -> bool {
    let text = tree
        .peek(CONFIG)
        .and_then(|it| it.lossy_text().ok())
        .unwrap_or_default();
    let is_test = |key: &str| {
        ["in", "out", "ans"].contains(&names::extension(key.trim_end_matches(['"', '\''])))
    };
    text.lines()
        .filter_map(|line| line.split_once(':'))
        .any(|(key, _)| is_test(key) || KEYS.contains(&key.trim()))
}

fn read(tree: &mut Tree) -> Result<Package> {
    if tree.peek("interactive_lib.cpp").is_some() {
        return Err(unjudgeable(tree, "links each solution with a grader"));
    }
    let mut package = Package {
        id: tree.name.clone(),
        ..Package::default()
    };
    package.judging.checker = PackageChecker::comparing(Compare::Lines);
    if tree.peek(CHECKER).is_some() {
        package.judging.checker = PackageChecker::Program(take_jury(tree, CHECKER, CONFIG)?);
        package.judging.protocol = Protocol::Hydro;
    }
    let mut config = Map::take_from(tree, CONFIG)?;
    let (mut limits, mut entries, mut unread) = (Vec::new(), Vec::new(), Vec::new());
    for (path, test) in plain::take_pairs(tree, "", &package.judging)? {
        // Either file of a test may stand for it.
        let key = config
            .keys()
            .into_iter()
            .find(|key| names::stem(key) == names::stem(&path));
        let mut entry = config.map(&key.unwrap_or_default());
        let time = entry.quantity("timeLimit", "ms")?.unwrap_or(USUAL_LIMITS.0);
        limits.push((
            time,
            entry
                .quantity("memoryLimit", "KiB")?
                .unwrap_or(USUAL_LIMITS.1),
        ));
        entries.push((
            entry.number("subtaskId")?.unwrap_or(0.0) as u64,
            entry.number("score")?,
        ));
        unread.extend(entry.keys());
        package.tests.push(test);
    }
    let is_missing = |key: &String| {
        package
            .tests
            .iter()
            .all(|test| test.name != names::stem(key))
    };
    if let Some(missing) = config.keys().into_iter().find(is_missing) {
        let message = format!(
            "{} names {missing:?}, which is no test of the package",
            tree.shown(CONFIG)
        );
        return Err(Diagnostic::error(message)
            .hint("each key there is the name of an input or an output that has its pair"));
    }
    package
        .omitted
        .extend(yaml::unread_in(CONFIG, [unread, config.keys()].concat()));
    set_largest_limits(&mut package, &limits);
    let groups = groups(&entries, &mut package);
    scores::set(&mut package, groups);
    Ok(package)
}

/// How a subtask combines its tests is set on Luogu's site, and is in no file. It adds them up unless
/// told otherwise; where each test has its subtask's whole score, the minimum is meant.
fn groups(entries: &[(u64, Option<f64>)], package: &mut Package) -> Vec<Group> {
    let stated: f64 = entries.iter().filter_map(|it| it.1).sum();
    let usual = (FULL_SCORE - stated).max(0.0)
        / entries.iter().filter(|it| it.1.is_none()).count().max(1) as f64;
    let mut subtasks = BTreeMap::<u64, Vec<(usize, f64)>>::new();
    for (test, &(subtask, score)) in entries.iter().enumerate() {
        subtasks
            .entry(subtask)
            .or_default()
            .push((test, score.unwrap_or(usual)));
    }
    let is_even = subtasks
        .values()
        .all(|tests| tests.iter().all(|it| it.1 == tests[0].1));
    let by_minimum: f64 = subtasks.values().map(|tests| tests[0].1).sum();
    let takes_minimum =
        is_even && stated > FULL_SCORE && Points::of(by_minimum) == Points::of(FULL_SCORE);
    if subtasks.len() > 1 || takes_minimum {
        let how = if takes_minimum {
            "its worst test decides"
        } else {
            "its tests add up"
        };
        package.omit(format!(
            "how each subtask is scored, which only Luogu's site knows: here {how}"
        ));
    }
    let group = |(id, tests): (u64, Vec<(usize, f64)>)| match takes_minimum {
        true => Group::new(
            id,
            Worth::Together(tests[0].1, tests.iter().map(|it| it.0).collect()),
        ),
        false => Group::new(id, Worth::Each(tests)),
    };
    subtasks.into_iter().map(group).collect()
}
