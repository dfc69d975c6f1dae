//! UOJ's problems: `problem.conf`, and the files whose names it gives the pattern of.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::{
    PackageReader, quantity, set_largest_limits, submissions, take_jury, unjudgeable, yaml,
};
use crate::archive::Expectation;
use crate::diagnostic::{Diagnostic, Result, nearest};
use crate::exchange::package::{Package, PackageChecker, PackageTest};
use crate::exchange::scores::{self, Group, Worth};
use crate::exchange::tree::{Tree, names};
use crate::judge::{ByteSize, Compare, Protocol, Stock, Time};

const CONFIG: &str = "problem.conf";
const SOURCE_EXTENSIONS: [&str; 4] = ["cpp", "cc", "c", "py"];
const USUAL_TESTS: usize = 10;
const FULL_SCORE: f64 = 100.0;

pub const READER: PackageReader = PackageReader {
    name: "UOJ",
    recognises: |tree| tree.peek(CONFIG).is_some(),
    read: |tree| Ok(vec![read(tree)?]),
};

/// Keys with their values, and whether each was read.
struct Config {
    file: String,
    entries: BTreeMap<String, (String, bool)>,
}

fn read(tree: &mut Tree) -> Result<Package> {
    let mut config = Config::take_from(tree)?;
    let mut package = Package {
        id: tree.name.clone(),
        ..Package::default()
    };
    read_programs(&mut config, tree, &mut package)?;
    let count = config.number("n_tests")?.unwrap_or(USUAL_TESTS);
    let (extra, samples) = (
        config.number("n_ex_tests")?.unwrap_or(0),
        config.number("n_sample_tests")?.unwrap_or(0),
    );
    let numbers = (1..=count)
        .map(|number| ("", number))
        .chain((1..=extra).map(|number| ("ex_", number)));
    for (kind, number) in numbers {
        let mut take = |side: &str| {
            let start = config
                .text(&format!("{side}_pre"))
                .unwrap_or(side.to_owned());
            let end = config
                .text(&format!("{side}_suf"))
                .unwrap_or("txt".to_owned());
            tree.take_named(&format!("{kind}{start}{number}.{end}"), CONFIG)
        };
        let name = match kind {
            "" => number.to_string(),
            _ if number <= samples => format!("sample-{number}"),
            _ => format!("extra-{number}"),
        };
        package
            .tests
            .push(PackageTest::named(&name, take("input")?, take("output")?));
    }
    read_limits(&mut config, &mut package)?;
    let groups = groups(&mut config, count)?;
    scores::set(&mut package, groups);
    if extra > samples && !package.subtasks.is_empty() {
        package.omit("the 3 points that failing an extra test costs: it only changes the verdict");
    }
    let unread = config
        .entries
        .into_iter()
        .filter(|(_, (_, is_read))| !is_read);
    package.omitted.extend(yaml::unread_in(
        CONFIG,
        unread.map(|(key, _)| key).collect(),
    ));
    Ok(package)
}

fn read_programs(config: &mut Config, tree: &mut Tree, package: &mut Package) -> Result<()> {
    let mut is_on = |key| config.text(key).is_some_and(|value| value == "on");
    if !is_on("use_builtin_judger") {
        return Err(unjudgeable(
            tree,
            "has no `use_builtin_judger on`, and so a judging program of its own",
        ));
    } else if is_on("submit_answer") {
        return Err(unjudgeable(tree, "is an output-only problem"));
    } else if is_on("with_implementer") {
        return Err(unjudgeable(tree, "links each solution with a grader"));
    }
    let source = |tree: &Tree, stem: &str| {
        let found = tree.children("").into_iter().find(|path| {
            names::stem(path) == stem && SOURCE_EXTENSIONS.contains(&names::extension(path))
        });
        found.unwrap_or(format!("{stem}.cpp"))
    };
    package.judging.protocol = Protocol::Hydro;
    if is_on("interaction_mode") {
        package.judging.interactor = Some(take_jury(tree, &source(tree, "interactor"), CONFIG)?);
    }
    package.judging.checker = match config.text("use_builtin_checker").as_deref() {
        _ if package.judging.interactor.is_some() => PackageChecker::default(),
        None => PackageChecker::Program(take_jury(tree, &source(tree, "chk"), CONFIG)?),
        Some("bcmp") => PackageChecker::comparing(Compare::Exact),
        Some(name) => PackageChecker::Stock(Stock::named(name).ok_or_else(|| {
            let hint =
                nearest(name, Stock::names()).map(|known| format!("did you mean `{known}`?"));
            Diagnostic::error(format!(
                "{} names the unknown checker {name:?}",
                config.file
            ))
            .hint(hint.unwrap_or("remove that line, and add the checker as chk.cpp".to_owned()))
        })?),
    };
    let [validator, solution] = ["val", "std"].map(|stem| source(tree, stem));
    if tree.peek(&validator).is_some() {
        package.add_validator(&validator, take_jury(tree, &validator, CONFIG)?);
    }
    if tree.peek(&solution).is_some() {
        package.add_solution(
            &solution,
            submissions::take_program(tree, &solution),
            Expectation::Accepted,
        );
    }
    Ok(())
}

/// Beside `time_limit` there may be `time_limit_3`, `test_time_limit_3` and `subtask_time_limit_1`.
fn read_limits(config: &mut Config, package: &mut Package) -> Result<()> {
    let time = config
        .quantity("time_limit", "s")?
        .unwrap_or(Time::seconds(1));
    let memory = config
        .quantity("memory_limit", "MiB")?
        .unwrap_or(ByteSize::mebibytes(256));
    package.limits.output = config
        .quantity("output_limit", "MiB")?
        .unwrap_or(package.limits.output);
    let mut all = vec![(time, memory)];
    for key in Vec::from_iter(config.entries.keys().cloned()) {
        let kind = key
            .trim_start_matches("subtask_")
            .trim_start_matches("test_");
        if kind.starts_with("time_limit_") {
            all.extend(config.quantity(&key, "s")?.map(|time| (time, memory)));
        } else if kind.starts_with("memory_limit_") {
            all.extend(config.quantity(&key, "MiB")?.map(|memory| (time, memory)));
        }
    }
    set_largest_limits(package, &all);
    Ok(())
}

fn groups(config: &mut Config, tests: usize) -> Result<Vec<Group>> {
    let count: usize = config.number("n_subtasks")?.unwrap_or(0);
    if count == 0 {
        let mut each = |test| {
            Ok((
                test,
                config
                    .of_one("point_score", test + 1)?
                    .unwrap_or(FULL_SCORE / tests as f64),
            ))
        };
        return Ok(vec![Group::new(
            "all",
            Worth::Each((0..tests).map(&mut each).collect::<Result<_>>()?),
        )]);
    }
    let (mut groups, mut start) = (Vec::new(), 0);
    for id in 1..=count {
        let key = format!("subtask_end_{id}");
        let end = config.number(&key)?.or((count == 1).then_some(tests));
        let Some(end) = end.filter(|end| (start + 1..=tests).contains(end)) else {
            return Err(Diagnostic::error(format!(
                "`{key}` in {} must be from {} to {tests}",
                config.file,
                start + 1
            ))
            .hint("it is the number of that subtask's last test"));
        };
        let points = config
            .of_one("subtask_score", id)?
            .unwrap_or(FULL_SCORE / count as f64);
        let mut members = Vec::from_iter(std::mem::replace(&mut start, end)..end);
        let key = format!("subtask_dependence_{id}");
        let mut needs: Vec<String> = match config.text(&key) {
            Some(many) if many == "many" => (1..)
                .map_while(|at| config.text(&format!("{key}_{at}")))
                .collect(),
            one => one.into_iter().collect(),
        };
        // Under `min`, what a subtask depends on caps its score, as tests of its own would.
        if config
            .text(&format!("subtask_type_{id}"))
            .is_some_and(|kind| kind == "min")
        {
            for earlier in groups.iter().filter(|it: &&Group| needs.contains(&it.name)) {
                if let Worth::Together(_, tests) = &earlier.worth {
                    members.extend(tests);
                }
            }
            members.sort_unstable();
            members.dedup();
            needs.clear();
        }
        groups.push(Group {
            needs,
            ..Group::new(id, Worth::Together(points, members))
        });
    }
    Ok(groups)
}

impl Config {
    fn take_from(tree: &mut Tree) -> Result<Self> {
        let (file, text) = (
            tree.shown(CONFIG),
            tree.take_text(CONFIG)?.unwrap_or_default(),
        );
        let mut entries = BTreeMap::new();
        for (number, line) in (1..).zip(text.lines()) {
            match Vec::from_iter(line.split_whitespace())[..] {
                [] => {}
                [key, value] if key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') => {
                    entries.insert(key.to_owned(), (value.to_owned(), false));
                }
                _ => {
                    let hint = crate::files::pasting_hint(line).unwrap_or(
                        "each line is a key and its value, as in `n_tests 10`".to_owned(),
                    );
                    return Err(Diagnostic::error(format!(
                        "cannot read line {number} of {file}: {line:?}"
                    ))
                    .hint(hint));
                }
            }
        }
        Ok(Self { file, entries })
    }

    fn text(&mut self, key: &str) -> Option<String> {
        let (value, is_read) = self.entries.get_mut(key)?;
        *is_read = true;
        Some(value.clone())
    }

    fn number<T: FromStr>(&mut self, key: &str) -> Result<Option<T>> {
        let text = self.text(key);
        let wrong = |text: &str| {
            Diagnostic::error(format!("`{key}` in {} is {text:?}", self.file))
                .hint("it must be a number")
        };
        text.map(|text| text.parse().map_err(|_| wrong(&text)))
            .transpose()
    }

    /// `KEY_NUMBER`, or else `KEY`, which holds for all.
    fn of_one(&mut self, key: &str, number: usize) -> Result<Option<f64>> {
        Ok(self
            .number(&format!("{key}_{number}"))?
            .or(self.number(key)?))
    }

    fn quantity<T: FromStr<Err = String>>(&mut self, key: &str, unit: &str) -> Result<Option<T>> {
        let place = format!("`{key}` in {}", self.file);
        self.text(key)
            .map(|text| quantity(&text, unit, &place))
            .transpose()
    }
}
