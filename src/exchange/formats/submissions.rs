//! Solutions in folders that name their verdict, as Kattis has them and Hydro reads them.

use globset::GlobBuilder;

use super::yaml::{self, Map};
use crate::archive::Expectation;
use crate::exchange::package::Package;
use crate::exchange::program::PackageProgram;
use crate::exchange::quote::quoted;
use crate::exchange::tree::{Tree, names};
use crate::judge::{Points, Verdict};

pub const SETTINGS: &str = "submissions/submissions.yaml";
/// In a comment, DOMjudge's list of the verdicts that a program may get.
const DOMJUDGE_MARK: &str = "@EXPECTED_RESULTS@:";

const FOLDERS: [(&str, Expectation); 5] = [
    ("accepted", Expectation::Accepted),
    ("wrong_answer", Expectation::FailsWith(Verdict::WrongAnswer)),
    (
        "time_limit_exceeded",
        Expectation::FailsWith(Verdict::TimeLimit),
    ),
    (
        "run_time_error",
        Expectation::FailsWith(Verdict::RuntimeError),
    ),
    (
        "memory_limit_exceeded",
        Expectation::FailsWith(Verdict::MemoryLimit),
    ),
];

/// Each verdict as Kattis and DOMjudge spell it.
const VERDICTS: [(&str, Verdict); 4] = [
    ("AC CORRECT ACCEPTED", Verdict::Accepted),
    (
        "WA WRONG-ANSWER NO-OUTPUT PRESENTATION-ERROR",
        Verdict::WrongAnswer,
    ),
    ("TLE TIMELIMIT TIME-LIMIT-EXCEEDED", Verdict::TimeLimit),
    ("RTE RUN-ERROR RUN-TIME-ERROR", Verdict::RuntimeError),
];

pub fn folder(expectation: Expectation) -> String {
    let found = FOLDERS.iter().find(|(_, known)| *known == expectation);
    let name = match expectation {
        Expectation::Score(_) => "partially_accepted",
        Expectation::NeverWrong => "time_limit_exceeded_or_accepted",
        _ => found.map_or("rejected", |(name, _)| name),
    };
    format!("submissions/{name}")
}

/// The lines of `submissions.yaml` for a program whose [`folder`] does not say it all.
pub fn rule(program: &str, expectation: Expectation) -> String {
    let key = quoted(names::join(names::last(&folder(expectation)), program));
    match expectation {
        Expectation::Score(score) => format!("{key}:\n  score: {:?}\n", score.value()),
        Expectation::NeverWrong => format!("{key}:\n  permitted: [AC, TLE, RTE]\n"),
        _ => String::new(),
    }
}

/// What `submissions.yaml` says of the programs that a pattern matches.
struct Rule {
    pattern: String,
    score: Option<Points>,
    permitted: Option<Vec<String>>,
    required: Option<Vec<String>>,
}

/// The package's subtasks must be known by now.
pub fn take_all(tree: &mut Tree, package: &mut Package) {
    let rules = rules(tree, package);
    let is_scored = !package.subtasks.is_empty();
    for folder in tree.children("submissions") {
        let name = names::last(&folder);
        let by_folder = Expectation::of_folder(name, is_scored)
            .filter(|_| is_scored || name != "partially_accepted");
        for path in tree.children(&folder) {
            let program = take_program(tree, &path);
            let rules = Vec::from_iter(rules.iter().filter(|rule| rule.matches(&path)));
            let score = rules
                .iter()
                .find_map(|rule| rule.score)
                .filter(|_| is_scored && by_folder != Some(Expectation::Accepted));
            // A rule for just the folder replaces what its name says; any other adds to that.
            let replaces = |rule: &&&Rule| by_folder.is_none() || rule.pattern == name;
            let by_rule = rules.iter().filter(replaces).find_map(|rule| {
                rule.required
                    .clone()
                    .or(rule.permitted.clone().filter(|_| by_folder.is_none()))
            });
            let listed = by_rule.or_else(|| expected_results(&program));
            match score
                .map(Expectation::Score)
                .or(listed.map_or(by_folder, |verdicts| ending_in(&verdicts)))
            {
                Some(expectation) => package.add_solution(&path, program, expectation),
                None => package.omit(format!("{path}: it promises no verdict of ours")),
            }
        }
    }
}

fn rules(tree: &mut Tree, package: &mut Package) -> Vec<Rule> {
    let mut settings = Map::take_from(tree, SETTINGS).unwrap_or_else(|error| {
        package.omit(error.message());
        Map::default()
    });
    let (patterns, mut unread) = (settings.keys(), Vec::new());
    let rule = |pattern: String| {
        let mut map = settings.map(&pattern);
        let score = map.text("score").and_then(|it| it.parse().ok());
        let (permitted, required) = (map.words("permitted"), map.words("required"));
        unread.extend(map.keys());
        Rule {
            pattern,
            score,
            permitted,
            required,
        }
    };
    let rules = patterns.into_iter().map(rule).collect();
    package.omitted.extend(yaml::unread_in(SETTINGS, unread));
    rules
}

impl Rule {
    fn matches(&self, path: &str) -> bool {
        let path = path.trim_start_matches("submissions/");
        let glob = GlobBuilder::new(&self.pattern)
            .literal_separator(true)
            .build()
            .map(|it| it.compile_matcher());
        glob.is_ok_and(|glob| glob.is_match(path) || glob.is_match(names::parent(path)))
    }
}

fn expected_results(program: &PackageProgram) -> Option<Vec<String>> {
    let text = program.sources().first()?.blob.lossy_text().ok()?;
    let list = text.split_once(DOMJUDGE_MARK)?.1.lines().next()?;
    let words = list.split(|c: char| !c.is_ascii_alphabetic() && !"-_".contains(c));
    Some(
        words
            .filter(|word| !word.is_empty())
            .map(|word| word.to_uppercase().replace('_', "-"))
            .collect(),
    )
}

/// For a program that must end with one of these verdicts.
fn ending_in(words: &[String]) -> Option<Expectation> {
    let is_listed = |(names, _): &&(&str, Verdict)| {
        names
            .split(' ')
            .any(|name| words.iter().any(|word| word == name))
    };
    match Vec::from_iter(VERDICTS.iter().filter(is_listed).map(|it| it.1))[..] {
        [] | [Verdict::Accepted, Verdict::WrongAnswer, ..] => None,
        [Verdict::Accepted] => Some(Expectation::Accepted),
        [Verdict::Accepted, ..] => Some(Expectation::NeverWrong),
        [failure] => Some(Expectation::FailsWith(failure)),
        _ => Some(Expectation::FailsAnyWay),
    }
}

pub fn take_folder(tree: &mut Tree, folder: &str, expectation: Expectation, package: &mut Package) {
    for path in tree.children(folder) {
        package.add_solution(&path, take_program(tree, &path), expectation);
    }
}

/// The folder at a path, or the file there with the headers beside it that it includes.
pub fn take_program(tree: &mut Tree, path: &str) -> PackageProgram {
    match tree.take(path) {
        Some(source) => PackageProgram::with_headers(path, source.clone(), |header| {
            tree.take(&names::beside(path, header))
        })
        .unwrap_or_else(|_| PackageProgram::single(path, source)),
        None => PackageProgram::folder(path, tree.take_folder(path)),
    }
}
