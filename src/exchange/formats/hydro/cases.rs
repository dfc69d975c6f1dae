//! Reads a Hydro problem's tests, and scores them as Hydro does.

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::formats::yaml::{self, Map};
use crate::exchange::formats::{plain, quantity, set_largest_limits};
use crate::exchange::package::{Package, PackageTest};
use crate::exchange::scores::{self, Group, Worth};
use crate::exchange::tree::{Blob, Tree, names};
use crate::judge::{ByteSize, Time};

const USUAL_LIMITS: (Time, ByteSize) = (Time::seconds(1), ByteSize::mebibytes(256));
const FULL_SCORE: f64 = 100.0;

#[derive(Default)]
struct Subtask {
    id: String,
    /// Nothing, or 0, stands for an equal part of what is left.
    score: Option<f64>,
    kind: String,
    needs: Vec<String>,
    tests: Vec<(usize, Option<f64>)>,
}

struct Reader<'a> {
    tree: &'a mut Tree,
    package: &'a mut Package,
    /// Where the configuration is; the files that it names lie beside it.
    path: &'a str,
    limits: Vec<(Time, ByteSize)>,
    unread: Vec<String>,
}

pub fn take(tree: &mut Tree, config: &mut Map, path: &str, package: &mut Package) -> Result<()> {
    let overall = limits(config, USUAL_LIMITS)?;
    (package.limits.time, package.limits.memory) = overall;
    let mut reader = Reader {
        tree,
        package,
        path,
        limits: Vec::new(),
        unread: Vec::new(),
    };
    let (cases, mut subtasks) = (config.maps("cases"), Vec::new());
    if !cases.is_empty() {
        let tests = reader.listed(cases, overall)?;
        subtasks.push(Subtask {
            id: "all".to_owned(),
            kind: "sum".to_owned(),
            tests,
            ..Subtask::default()
        });
    } else {
        for (number, map) in (1..).zip(config.maps("subtasks")) {
            subtasks.push(reader.subtask(map, number, overall)?);
        }
    }
    if reader.package.tests.is_empty()
        && reader
            .tree
            .peek(&names::beside(path, "config.ini"))
            .is_some()
    {
        subtasks = reader.by_ini()?;
    } else if reader.package.tests.is_empty() {
        reader.by_names(&mut subtasks)?;
    }
    let Reader { limits, unread, .. } = reader;
    package.omitted.extend(yaml::unread_in(path, unread));
    set_largest_limits(package, &limits);
    match groups(subtasks) {
        Some(groups) => scores::set(package, groups),
        None => package
            .omit("scores, since a subtask's best test decides: a solution must pass every test"),
    }
    Ok(())
}

impl Reader<'_> {
    fn subtask(
        &mut self,
        mut map: Map,
        number: usize,
        inherited: (Time, ByteSize),
    ) -> Result<Subtask> {
        let (own, cases) = (limits(&mut map, inherited)?, map.maps("cases"));
        self.limits.extend(cases.is_empty().then_some(own));
        let subtask = Subtask {
            id: map.text("id").unwrap_or(number.to_string()),
            score: map.number("score")?,
            kind: map
                .choice("type", "min sum max")?
                .unwrap_or("min".to_owned()),
            needs: map.words("if").unwrap_or_default(),
            tests: self.listed(cases, own)?,
        };
        self.unread.extend(map.unread());
        Ok(subtask)
    }

    fn listed(
        &mut self,
        cases: Vec<Map>,
        inherited: (Time, ByteSize),
    ) -> Result<Vec<(usize, Option<f64>)>> {
        let mut tests = Vec::new();
        for mut case in cases {
            self.limits.push(limits(&mut case, inherited)?);
            let [input, output] =
                ["input", "output"].map(|key| case.text(key).filter(|name| name != "/dev/null"));
            tests.push((
                self.add(input.as_deref(), output.as_deref())?,
                case.number("score")?,
            ));
            case.value("id");
            self.unread.extend(case.unread());
        }
        Ok(tests)
    }

    fn add(&mut self, input: Option<&str>, output: Option<&str>) -> Result<usize> {
        let mut take = |name: Option<&str>| {
            name.map_or(Ok(Blob::default()), |name| {
                self.tree.take_named(&beside(self.path, name), self.path)
            })
        };
        let test = PackageTest::named(
            &plain::test_name(input.unwrap_or_default()),
            take(input)?,
            take(output)?,
        );
        self.package.tests.push(test);
        Ok(self.package.tests.len() - 1)
    }

    /// Vijos's list: a count, and then `INPUT|OUTPUT|SECONDS|SCORE|KIB` for each test.
    fn by_ini(&mut self) -> Result<Vec<Subtask>> {
        let path = names::beside(self.path, "config.ini");
        let (place, text) = (
            self.tree.shown(&path),
            self.tree.take_text(&path)?.unwrap_or_default(),
        );
        let wrong = |line: usize| {
            Diagnostic::error(format!("cannot read line {line} of {place}"))
                .hint("it holds the number of tests, and then a line `1.in|1.out|1|10` for each")
        };
        let mut lines = text.lines().map(str::trim);
        let count: usize = lines
            .next()
            .and_then(|it| it.parse().ok())
            .ok_or_else(|| wrong(1))?;
        let mut tests = Vec::new();
        for number in 2..count.saturating_add(2) {
            let [input, output, time, score, ref rest @ ..] =
                Vec::from_iter(lines.next().unwrap_or_default().split('|'))[..]
            else {
                return Err(wrong(number));
            };
            let memory = rest
                .first()
                .filter(|it| !it.is_empty())
                .map(|it| quantity(it, "KiB", &place));
            self.limits.push((
                quantity(time, "s", &place)?,
                memory.transpose()?.unwrap_or(USUAL_LIMITS.1),
            ));
            tests.push((
                self.add(Some(input), Some(output))?,
                Some(score.parse().map_err(|_| wrong(number))?),
            ));
        }
        let score = Some(tests.iter().filter_map(|it| it.1).sum());
        Ok(vec![Subtask {
            id: "all".to_owned(),
            score,
            kind: "sum".to_owned(),
            tests,
            ..Subtask::default()
        }])
    }

    /// `a2-1.in` belongs to subtask 2, whose worst test decides; other tests add up.
    fn by_names(&mut self, subtasks: &mut Vec<Subtask>) -> Result<()> {
        let mut by_id = BTreeMap::<u64, Subtask>::new();
        for subtask in subtasks.drain(..) {
            by_id.insert(subtask.id.parse().unwrap_or(0), subtask);
        }
        for (path, test) in
            plain::take_pairs(self.tree, names::parent(self.path), &self.package.judging)?
        {
            let id = subtask_in(names::stem(names::last(&path)));
            let subtask = by_id.entry(id.unwrap_or(1)).or_insert_with(|| Subtask {
                id: id.unwrap_or(1).to_string(),
                kind: if id.is_some() { "min" } else { "sum" }.to_owned(),
                ..Subtask::default()
            });
            subtask.tests.push((self.package.tests.len(), None));
            self.package.tests.push(test);
        }
        subtasks.extend(by_id.into_values());
        Ok(())
    }
}

fn subtask_in(name: &str) -> Option<u64> {
    let (before, last) = name.rsplit_once(['-', '_'])?;
    last.parse::<u64>().ok()?;
    before
        .rsplit(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// A name in the configuration at `path`, from the top; one that leaves its folder stays as it is, to be refused.
pub fn beside(path: &str, name: &str) -> String {
    names::inside(name).map_or(name.to_owned(), |name| names::beside(path, &name))
}

fn limits(map: &mut Map, inherited: (Time, ByteSize)) -> Result<(Time, ByteSize)> {
    let time = map.quantity("time", "ms")?.unwrap_or(inherited.0);
    Ok((time, map.quantity("memory", "MiB")?.unwrap_or(inherited.1)))
}

fn groups(subtasks: Vec<Subtask>) -> Option<Vec<Group>> {
    let points = dealt(
        FULL_SCORE,
        &Vec::from_iter(subtasks.iter().map(|it| it.score)),
    );
    let group = |(subtask, points): (Subtask, f64)| {
        let (tests, scores): (Vec<usize>, Vec<_>) = subtask.tests.into_iter().unzip();
        let worth = match &*subtask.kind {
            "sum" => Worth::Each(tests.into_iter().zip(dealt(points, &scores)).collect()),
            "max" if tests.len() > 1 => return None,
            _ => Worth::Together(
                scores
                    .into_iter()
                    .flatten()
                    .filter(|it| *it > 0.0)
                    .fold(points, f64::min),
                tests,
            ),
        };
        Some(Group {
            name: subtask.id,
            worth,
            needs: subtask.needs,
        })
    };
    subtasks.into_iter().zip(points).map(group).collect()
}

/// Deals what is left of `total` to those that state no score, in whole points, the last ones getting more.
fn dealt(total: f64, stated: &[Option<f64>]) -> Vec<f64> {
    let stated = stated.iter().map(|score| score.filter(|it| *it > 0.0));
    let mut left = (total - stated.clone().flatten().sum::<f64>()).max(0.0);
    let mut open = stated.clone().filter(Option::is_none).count() as f64;
    let mut next = || {
        let part = (left / open).floor();
        (left, open) = (left - part, open - 1.0);
        part
    };
    stated
        .map(|score| score.unwrap_or_else(&mut next))
        .collect()
}
