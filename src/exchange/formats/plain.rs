//! Folders and zips of inputs and outputs, with nothing that describes them.

use std::collections::{BTreeMap, BTreeSet};

use super::PackageReader;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::package::{Judging, Package, PackageTest};
use crate::exchange::tree::{Blob, Tree, names};

/// For what no other reader recognises.
pub const READER: PackageReader = PackageReader {
    name: "plain",
    recognises: |_| true,
    read: packages,
};

/// Folders of these names, with any number, hold some tests of a problem, and not another problem.
const TEST_FOLDERS: &str = "sample example secret test testcase case data testdata pretest system public private hidden \
    subtask sub group batch small medium large big easy hard tiny max edge corner random manual generated hack extra \
    in out input output";

pub fn packages(tree: &mut Tree) -> Result<Vec<Package>> {
    let paths = tree.paths("");
    let known: BTreeSet<String> = paths.iter().map(|path| path.to_lowercase()).collect();
    let has_output = |path: &&String| {
        outputs_for(&path.to_lowercase())
            .iter()
            .any(|it| known.contains(it))
    };
    let inputs = Vec::from_iter(paths.iter().filter(has_output).map(String::as_str));
    if inputs.is_empty() {
        return Err(Diagnostic::error(format!("{} is no package that ojgen knows", tree.shown("")))
            .note("it has no problem.yaml, problem.xml, info.toml, problem.conf, config.yml, .cdf or FPS file")
            .hint("a plain folder needs at least one NAME.in with its NAME.out or NAME.ans"));
    }
    let mut packages = Vec::new();
    for (id, inputs) in problems(&tree.name.clone(), inputs) {
        let mut package = Package {
            id,
            ..Package::default()
        };
        match take_tests(tree, &inputs, &package.judging) {
            Ok(tests) => package.tests = tests,
            Err(refusal) => package.refusal = Some(refusal),
        }
        packages.push(package);
    }
    Ok(packages)
}

/// Sorts inputs into problems: one for each folder, unless the folders' names are those of tests.
fn problems<'a>(name: &str, inputs: Vec<&'a str>) -> Vec<(String, Vec<&'a str>)> {
    let shared = names::join(shared_folder(&inputs), "");
    let mut by_folder = indexmap::IndexMap::<&str, Vec<&str>>::new();
    for &input in &inputs {
        let folder = input[shared.len()..]
            .split_once('/')
            .map_or("", |(folder, _)| folder);
        by_folder.entry(folder).or_default().push(input);
    }
    if by_folder
        .keys()
        .filter(|folder| !holds_tests(folder))
        .count()
        < 2
    {
        return vec![(name.to_owned(), inputs)];
    }
    let of_folder = |(folder, inputs): (&str, _)| {
        problems(if folder.is_empty() { name } else { folder }, inputs)
    };
    by_folder.into_iter().flat_map(of_folder).collect()
}

fn holds_tests(folder: &str) -> bool {
    let folder = folder.to_lowercase();
    let word = folder.trim_matches(|c: char| c.is_ascii_digit() || "-_ .".contains(c));
    // Judges number their problems from 1000, and nobody has that many subtasks.
    let is_small_number = word.is_empty() && folder.len() < 3;
    is_small_number
        || TEST_FOLDERS
            .split_whitespace()
            .any(|known| [word, word.trim_end_matches('s')].contains(&known))
}

fn shared_folder<'a>(paths: &[&'a str]) -> &'a str {
    let mut shared = paths.first().map_or("", |path| names::parent(path));
    while !paths
        .iter()
        .all(|path| path.starts_with(&names::join(shared, "")))
    {
        shared = names::parent(shared);
    }
    shared
}

/// Takes each input below `folder` that has its output, or needs none, with the input's path.
pub fn take_pairs(
    tree: &mut Tree,
    folder: &str,
    judging: &Judging,
) -> Result<Vec<(String, PackageTest)>> {
    let paths = tree.paths(folder);
    pair_up(
        tree,
        &Vec::from_iter(paths.iter().map(String::as_str)),
        judging,
    )
}

fn take_tests(tree: &mut Tree, inputs: &[&str], judging: &Judging) -> Result<Vec<PackageTest>> {
    Ok(pair_up(tree, inputs, judging)?
        .into_iter()
        .map(|(_, test)| test)
        .collect())
}

fn pair_up(
    tree: &mut Tree,
    candidates: &[&str],
    judging: &Judging,
) -> Result<Vec<(String, PackageTest)>> {
    let mut by_lower_case = BTreeMap::<_, Vec<String>>::new();
    for path in tree.paths("") {
        by_lower_case
            .entry(path.to_lowercase())
            .or_default()
            .push(path);
    }
    let mut pairs = Vec::new();
    for &path in candidates {
        let wanted = outputs_for(&path.to_lowercase());
        let mut outputs = Vec::from_iter(
            wanted
                .iter()
                .filter_map(|name| by_lower_case.get(name))
                .flatten(),
        );
        // Of `b.out` and `B.out`, `B.in` takes the one that is spelt like it.
        if by_lower_case[&path.to_lowercase()].len() > 1 {
            outputs.retain(|output| names::stem(output) == names::stem(path));
        }
        let answers = Vec::from_iter(outputs.iter().filter_map(|output| tree.take(output)));
        if let [first, others @ ..] = &answers[..] {
            for (other, name) in others.iter().zip(&outputs[1..]) {
                if other.data()? != first.data()? {
                    let (input, one) = (tree.shown(path), outputs[0]);
                    return Err(Diagnostic::error(format!(
                        "{input} is ambiguous: {one} and {name} hold different answers"
                    ))
                    .hint("remove or rename the one that is left over"));
                }
            }
        }
        // `1.txt` is an input only beside its output.
        let needs_none = judging.interactor.is_some() && is_surely_input(path);
        if let Some(answer) = answers
            .into_iter()
            .next()
            .or(needs_none.then(Blob::default))
        {
            pairs.push((path, tree.take(path).unwrap_or_default(), answer));
        }
    }
    let shared = shared_folder(&Vec::from_iter(pairs.iter().map(|pair| pair.0))).len();
    let test = |(path, input, answer): (&str, _, _)| {
        (
            path.to_owned(),
            PackageTest::named(
                &test_name(path[shared..].trim_start_matches('/')),
                input,
                answer,
            ),
        )
    };
    Ok(pairs.into_iter().map(test).collect())
}

pub fn is_surely_input(path: &str) -> bool {
    let path = path.to_lowercase();
    numbered_parts(&path).is_some() || names::last(&path).starts_with("input")
}

/// What stands before and after `.in` in `a.in`, `a.in.txt`, `game.in1` and `game.in.1a`.
fn numbered_parts(path: &str) -> Option<(&str, &str)> {
    let at = path.to_ascii_lowercase().rfind(".in")?;
    let after = &path[at + ".in".len()..];
    let number = after.strip_prefix('.').unwrap_or(after);
    let is_number = number.starts_with(|c: char| c.is_ascii_digit())
        && number.chars().all(|c| c.is_ascii_alphanumeric());
    (after.is_empty() || after.eq_ignore_ascii_case(".txt") || is_number)
        .then_some((&path[..at], after))
}

/// The number of USACO's `I.1`.
fn usaco_number(path: &str) -> Option<&str> {
    let (letter, number) = names::last(path).split_once('.')?;
    (letter.eq_ignore_ascii_case("i") && number.parse::<u32>().is_ok()).then_some(number)
}

pub fn test_name(input: &str) -> String {
    match (numbered_parts(input), usaco_number(input)) {
        (Some((stem, after)), _) if after.contains(|c: char| c.is_ascii_digit()) => {
            format!("{stem}-{after}")
        }
        (Some((stem, _)), _) => stem.to_owned(),
        (_, Some(number)) => names::join(names::parent(input), number),
        _ => names::stem(input).to_owned(),
    }
}

/// The names that the output may have, if `path`, in lower case, can be an input's.
fn outputs_for(path: &str) -> BTreeSet<String> {
    if let Some(number) = usaco_number(path) {
        return [names::beside(path, &format!("o.{number}"))].into();
    }
    let renamed = |path: &str| path.replace("input", "output");
    let (stem, after) = match (numbered_parts(path), path.strip_suffix(".txt")) {
        (Some(parts), _) => parts,
        (None, Some(stem)) => (stem, ""),
        (None, None) => return BTreeSet::new(),
    };
    let in_other_folder = Vec::from_iter(
        stem.split('/')
            .map(|part| if part == "in" { "out" } else { part }),
    )
    .join("/");
    let stems = [stem.to_owned(), renamed(stem), in_other_folder];
    let kinds = stems
        .iter()
        .flat_map(|stem| ["out", "ans", "ou"].map(|kind| format!("{stem}.{kind}{after}")));
    let as_text = path
        .ends_with(".txt")
        .then(|| [format!("{}.txt", stems[1]), format!("{}.txt", stems[2])]);
    let is_other = |name: &String| {
        name != path && (after != ".txt" || name.matches('.').count() == path.matches('.').count())
    };
    kinds
        .chain(as_text.into_iter().flatten())
        .filter(is_other)
        .collect()
}
