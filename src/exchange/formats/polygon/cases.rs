//! Reads a test set: its tests, the commands that make those which are missing, and its groups.

use indexmap::IndexMap;

use super::{DESCRIPTION, source_path};
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::formats::xml::Element;
use crate::exchange::package::{Package, PackageTest, TestMaker};
use crate::exchange::scores::{self, Group, Worth};
use crate::exchange::tree::{Blob, Tree, names};

pub const GET_THE_FULL_ONE: &str =
    "download the full Linux package: a standard one lacks the generated files";

pub fn take(
    problem: &Element,
    set: &Element,
    tree: &mut Tree,
    package: &mut Package,
) -> Result<()> {
    let listed = set.all("tests/test");
    let count = set
        .text_of("test-count")
        .and_then(|count| count.parse().ok());
    for number in 1..=count.unwrap_or(0).max(listed.len()) {
        let attribute = |name| listed.get(number - 1).and_then(|test| test.attribute(name));
        let path = |key, usual| numbered(set.text_of(key).unwrap_or(usual), number);
        let input_path = path("input-path-pattern", "tests/%02d");
        let input = tree.take_named(&input_path, DESCRIPTION);
        let answer = tree.take(&path("answer-path-pattern", "tests/%02d.a"));
        let answer = answer.or_else(|| shown_answer(tree, input.as_ref().ok()?));
        let answer = answer.or(package.judging.interactor.as_ref().map(|_| Blob::default()));
        let mut test =
            PackageTest::named(&format!("{number:02}"), Blob::default(), Blob::default());
        test.is_sample = attribute("sample") == Some("true");
        match (input, answer) {
            (Ok(input), Some(answer)) => (test.input, test.answer) = (input, answer),
            (Ok(_), None) => test.maker = Some(TestMaker::File(input_path)),
            (Err(missing), _) => {
                // A generator that writes several files cannot be asked for one of them.
                let command = attribute("cmd").filter(|_| attribute("from-file").is_none());
                let maker = command.and_then(|command| generator(problem, command, tree));
                test.maker = Some(maker.ok_or_else(|| missing.hint(GET_THE_FULL_ONE))?);
            }
        }
        if let Some(maker) = &test.maker {
            package.take_maker(tree, maker, DESCRIPTION, "files")?;
        }
        package.tests.push(test);
    }
    read_scores(problem, set, tree, package)
}

/// The statement's example, where it has this input.
fn shown_answer(tree: &mut Tree, input: &Blob) -> Option<Blob> {
    let is_it = |path: &String| {
        let example = tree
            .peek(path)
            .filter(|_| names::last(path).starts_with("example.") && names::extension(path) != "a");
        example.is_some_and(|it| {
            it.size().abs_diff(input.size()) <= it.size() && it.data().ok() == input.data().ok()
        })
    };
    let path = tree.paths("statements").into_iter().find(is_it)?;
    tree.take(&format!("{path}.a"))
}

/// A line of the test script names an executable by its source's name.
fn generator(problem: &Element, command: &str, tree: &Tree) -> Option<TestMaker> {
    let mut words = shlex::split(command)?.into_iter();
    let name = words.next()?;
    let listed = problem
        .all("files/executables/executable")
        .into_iter()
        .filter_map(source_path);
    let mut sources = listed.map(str::to_owned).chain(
        tree.children("files")
            .into_iter()
            .filter(|it| names::extension(it) == "cpp"),
    );
    let path =
        sources.find(|path| names::stem(names::last(path)) == name || names::last(path) == name)?;
    Some(TestMaker::Generator(path, words.collect()))
}

fn read_scores(problem: &Element, set: &Element, tree: &Tree, package: &mut Package) -> Result<()> {
    let points = |element: &Element| {
        let wrong = |text| {
            Diagnostic::error(format!(
                "{} has {text:?} for points",
                tree.shown(DESCRIPTION)
            ))
            .hint("they must be a number")
        };
        element
            .attribute("points")
            .map(|text| text.parse::<f64>().map_err(|_| wrong(text)))
            .transpose()
    };
    let mut members = IndexMap::<&str, Vec<(usize, f64)>>::new();
    for (at, test) in set.all("tests/test").into_iter().enumerate() {
        members
            .entry(test.attribute("group").unwrap_or("tests"))
            .or_default()
            .push((at, points(test)?.unwrap_or(0.0)));
    }
    let stated = set.all("groups/group");
    let mut groups = Vec::new();
    for (name, tests) in members {
        let group = stated.iter().find(|it| it.attribute("name") == Some(name));
        let needs = group
            .iter()
            .flat_map(|it| it.all("dependencies/dependency"))
            .filter_map(|it| it.attribute("group"));
        let worth = match group.filter(|it| it.attribute("points-policy") == Some("complete-group"))
        {
            Some(group) => {
                let of_tests = tests.iter().map(|it| it.1).sum();
                Worth::Together(
                    points(group)?.filter(|it| *it > 0.0).unwrap_or(of_tests),
                    tests.iter().map(|it| it.0).collect(),
                )
            }
            None => Worth::Each(tests),
        };
        groups.push(Group {
            name: name.to_owned(),
            worth,
            needs: needs.map(str::to_owned).collect(),
        });
    }
    scores::set(package, groups);
    let gives_points = package.judging.programs().any(|(_, program)| {
        let text = program
            .sources()
            .first()
            .and_then(|it| it.blob.lossy_text().ok())
            .unwrap_or_default();
        text.contains("quitp") || text.contains("_points")
    });
    if gives_points && !package.subtasks.is_empty() {
        let setting = problem
            .first("judging")
            .and_then(|it| it.attribute("treat-points-from-checker-as-percent"));
        let mut worths = Vec::from_iter(
            set.all("tests/test")
                .into_iter()
                .filter_map(|it| points(it).ok()?)
                .filter(|it| *it > 0.0),
        );
        worths.dedup();
        package.judging.full_points = Some(match worths[..] {
            _ if setting == Some("true") => 100.0,
            [each] => each,
            _ => {
                return Err(super::unjudgeable(
                    tree,
                    "has a checker that gives points, on tests that differ in their worth",
                ));
            }
        });
    }
    Ok(())
}

/// Fills a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> String {
    let (before, rest) = pattern.split_once('%').unwrap_or((pattern, "d"));
    let (width, after) = rest.split_once('d').unwrap_or(("", rest));
    let width = usize::from(width.parse::<u8>().unwrap_or(0));
    format!("{before}{number:0width$}{after}")
}
