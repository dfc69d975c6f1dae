//! Turns the groups of tests that other formats have into subtasks.

use std::collections::HashMap;

use super::package::{Package, PackageSubtask, PackageTest};
use super::tree::names::Namer;
use crate::judge::Points;
use crate::spec::Scoring;

/// Tests are known by their positions in the package.
pub struct Group {
    pub name: String,
    pub worth: Worth,
    /// The names of the groups that must pass in full.
    pub needs: Vec<String>,
}

pub enum Worth {
    /// The points, which the worst of the tests decides.
    Together(f64, Vec<usize>),
    /// Each test with points of its own.
    Each(Vec<(usize, f64)>),
}

impl Worth {
    pub fn evenly(points: f64, tests: Vec<usize>) -> Self {
        let each = points / tests.len() as f64;
        Self::Each(tests.into_iter().map(|test| (test, each)).collect())
    }
}

impl Group {
    pub fn new(name: impl ToString, worth: Worth) -> Self {
        Self {
            name: name.to_string(),
            worth,
            needs: Vec::new(),
        }
    }

    /// In a subtask every test is worth the same, so tests that differ in that make several.
    fn parts(&self) -> Vec<(Scoring, f64, Vec<usize>)> {
        let mut parts: Vec<(f64, Vec<usize>)> = Vec::new();
        match &self.worth {
            Worth::Together(points, tests) => return vec![(Scoring::Min, *points, tests.clone())],
            Worth::Each(tests) => tests.iter().for_each(|&(test, points)| {
                match parts.iter_mut().find(|it| it.0 == points) {
                    Some((_, alike)) => alike.push(test),
                    None => parts.push((points, vec![test])),
                }
            }),
        }
        let part = |(each, tests): (f64, Vec<usize>)| {
            let scoring = if tests.len() == 1 {
                Scoring::Min
            } else {
                Scoring::Sum
            };
            // Thirds of 100 should add up to 100 again.
            (
                scoring,
                (each * tests.len() as f64 * 1e9).round() / 1e9,
                tests,
            )
        };
        parts.into_iter().map(part).collect()
    }
}

/// Gives the package these groups as its subtasks, unless they only say that every test must pass.
pub fn set(package: &mut Package, groups: Vec<Group>) {
    let (mut namer, mut positions) = (Namer::default(), HashMap::<&str, Vec<usize>>::new());
    let mut owners = Vec::new();
    for group in &groups {
        let is_needed = groups.iter().any(|it| it.needs.contains(&group.name));
        for (scoring, points, tests) in group.parts() {
            if tests.is_empty() && points > 0.0 {
                package.omit(format!(
                    "the {} points of the group {}, which has no tests",
                    Points::of(points),
                    group.name
                ));
            }
            let only_shows =
                points == 0.0 && !is_needed && tests.iter().all(|&it| package.tests[it].is_sample);
            if tests.is_empty() || only_shows {
                continue;
            }
            let at = package.subtasks.len();
            tests
                .iter()
                .for_each(|&test| package.tests[test].subtasks.push(at));
            positions.entry(&group.name).or_default().push(at);
            owners.push(group);
            package.subtasks.push(PackageSubtask {
                name: namer.name(&group.name, "subtask"),
                points,
                scoring,
                needs: Vec::new(),
            });
        }
    }
    for (subtask, group) in package.subtasks.iter_mut().zip(owners) {
        subtask.needs = group
            .needs
            .iter()
            .filter_map(|name| positions.get(&**name))
            .flatten()
            .copied()
            .collect();
    }
    merge_shared_tests(package);
    let is_all_or_nothing = matches!(&package.subtasks[..], [only] if only.scoring == Scoring::Min && only.points == 100.0)
        && package
            .tests
            .iter()
            .all(|test| test.is_sample || !test.subtasks.is_empty());
    if is_all_or_nothing || package.subtasks.iter().all(|it| it.points == 0.0) {
        package.subtasks.clear();
        package
            .tests
            .iter_mut()
            .for_each(|test| test.subtasks.clear());
    }
}

/// Formats share a test between groups by a copy or a link. Here it is one test in each of them.
fn merge_shared_tests(package: &mut Package) {
    let mut kept: Vec<PackageTest> = Vec::new();
    let mut by_content = HashMap::<_, Vec<usize>>::new();
    for test in std::mem::take(&mut package.tests) {
        let hashes =
            [&test.input, &test.answer].map(|blob| blob.data().ok().map(|it| blake3::hash(&it)));
        let twins = by_content.entry(hashes).or_default();
        let is_apart = |&&at: &&usize| {
            kept[at]
                .subtasks
                .iter()
                .all(|it| !test.subtasks.contains(it))
        };
        let can_merge =
            !hashes.contains(&None) && test.maker.is_none() && !test.subtasks.is_empty();
        match twins.iter().find(is_apart).filter(|_| can_merge) {
            Some(&at) => {
                kept[at].is_sample |= test.is_sample;
                kept[at].subtasks.extend(test.subtasks);
            }
            None => {
                twins.push(kept.len());
                kept.push(test);
            }
        }
    }
    package.tests = kept;
}

/// Patterns that match just the `members` among `all` the names, with `*` for what follows a dash.
pub fn patterns(members: &[&str], all: &[String]) -> Vec<String> {
    let is_member: std::collections::HashSet<&str> = members.iter().copied().collect();
    // For each start of a name: how many names have it, and whether they all belong.
    let mut starts = HashMap::<&str, (usize, bool)>::new();
    for name in all {
        for start in starts_of(name) {
            let (count, belong) = starts.entry(start).or_insert((0, true));
            (*count, *belong) = (*count + 1, *belong && is_member.contains(&**name));
        }
    }
    let pattern =
        |name: &&str| match starts_of(name).find(|start| matches!(starts[start], (2.., true))) {
            Some(start) => format!("{start}*"),
            None => (*name).to_owned(),
        };
    indexmap::IndexSet::<String>::from_iter(members.iter().map(pattern))
        .into_iter()
        .collect()
}

fn starts_of(name: &str) -> impl Iterator<Item = &str> {
    std::iter::once("").chain(name.match_indices('-').map(|(at, _)| &name[..=at]))
}
