//! Lays subtasks out as the groups of `data/secret`.

use super::Version;
use super::write::Target;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::checkers::worth_of_test;
use crate::exchange::package::{Package, PackageSubtask, PackageTest};
use crate::exchange::quote::{list, quoted};
use crate::exchange::tree::names::Namer;
use crate::spec::Scoring;

/// For tests that are in no subtask.
const REST: &str = "other";

/// A folder under `data/`.
#[derive(Default)]
pub struct Group<'a> {
    pub name: String,
    /// The lines of its YAML file.
    pub settings: Vec<String>,
    pub tests: Vec<&'a PackageTest>,
    pub groups: Vec<Group<'a>>,
}

pub struct Grouping<'a> {
    pub package: &'a Package,
    pub target: Target,
    /// Whether the validator is a script of ours that may give partial credit.
    pub is_partial: bool,
    /// What the validator is given in every group.
    pub args: &'a [String],
}

impl<'a> Grouping<'a> {
    /// `data/` itself, with `sample` and `secret`.
    pub fn data(
        &self,
        samples: Vec<&'a PackageTest>,
        secret: Vec<&'a PackageTest>,
    ) -> Result<Group<'a>> {
        let group = |name: &str, tests: Vec<_>| Group {
            name: name.to_owned(),
            settings: match self.target.version == Version::Current && !tests.is_empty() {
                true => self.arguments(&[]),
                false => Vec::new(),
            },
            tests,
            ..Group::default()
        };
        let (mut sample, mut secret) = (group("sample", samples), group("secret", secret));
        let mut settings = Vec::new();
        if !self.package.subtasks.is_empty() {
            let total: f64 = self.package.subtasks.iter().map(|it| it.points).sum();
            let mut rest = std::mem::take(&mut secret.tests);
            rest.retain(|test| test.subtasks.is_empty());
            match self.target.version {
                Version::Current => {
                    secret.groups = self.current_groups(rest)?;
                    secret.settings.push(format!("max_score: {total}"));
                }
                Version::Legacy => {
                    secret.groups = self.legacy_groups(rest);
                    secret.settings = legacy_settings(
                        total,
                        "continue",
                        "first_error accept_if_any_accepted sum",
                    );
                    settings = legacy_settings(total, "continue", "ignore_sample sum");
                    sample.settings = legacy_settings(0.0, "continue", "first_error sum");
                    sample.settings.extend(self.payment(0.0, 0.0, false));
                }
            }
        }
        Ok(Group {
            name: "data".to_owned(),
            settings,
            tests: Vec::new(),
            groups: vec![sample, secret],
        })
    }

    fn tests_of(&self, subtasks: &[usize]) -> Vec<&'a PackageTest> {
        let is_in = |test: &&PackageTest| test.subtasks.iter().any(|it| subtasks.contains(it));
        self.package.tests.iter().filter(is_in).collect()
    }

    fn arguments(&self, own: &[String]) -> Vec<String> {
        let all = [self.args, own].concat();
        Vec::from_iter((!all.is_empty()).then(|| format!("output_validator_args: {}", list(&all))))
    }

    /// A group can require only an earlier one that is pass-fail. For any other, a copy worth
    /// nothing stands in.
    fn current_groups(&self, rest: Vec<&'a PackageTest>) -> Result<Vec<Group<'a>>> {
        let subtasks = &self.package.subtasks;
        // For each group, the positions of those that it requires; for each subtask, that of its pass-fail one.
        let (mut groups, mut required) = (Vec::new(), Vec::new());
        let mut passed = vec![0; subtasks.len()];
        for at in needed_first(subtasks) {
            let PackageSubtask {
                name,
                points,
                scoring,
                needs,
            } = &subtasks[at];
            if points.fract() != 0.0 {
                return Err(Diagnostic::error(format!(
                    "this version takes only whole points, and the subtask {name} has {points}"
                ))
                .hint("export to `kattis-legacy`, or change its `points`"));
            }
            let aggregation = match (scoring, self.is_partial) {
                (Scoring::Sum, _) => "sum",
                (Scoring::Min, true) => "min",
                (Scoring::Min, false) => "pass-fail",
            };
            let tests = self.tests_of(&[at]);
            groups.push(self.current_group(name, *points, aggregation, &[], tests.clone()));
            required.push(Vec::from_iter(needs.iter().map(|&it| passed[it])));
            if aggregation != "pass-fail" && subtasks.iter().any(|it| it.needs.contains(&at)) {
                let (name, whole) = (
                    format!("{name}-passed"),
                    self.whole(worth_of_test(self.package, at)),
                );
                groups.push(self.current_group(&name, 0.0, "pass-fail", &whole, tests));
                required.push(Vec::new());
            }
            passed[at] = groups.len() - 1;
        }
        if !rest.is_empty() {
            groups.push(self.current_group(REST, 0.0, "pass-fail", &self.whole(0.0), rest));
        }
        let mut groups = renamed_in_order(groups);
        for (at, required) in required.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let names = Vec::from_iter(
                required
                    .iter()
                    .map(|&it| format!("secret/{}", groups[it].name)),
            );
            groups[at]
                .settings
                .push(format!("require_pass: {}", list(&names)));
        }
        Ok(groups)
    }

    fn current_group(
        &self,
        name: &str,
        points: f64,
        aggregation: &str,
        args: &[String],
        tests: Vec<&'a PackageTest>,
    ) -> Group<'a> {
        let mut settings = vec![
            format!("max_score: {points}"),
            format!("score_aggregation: {aggregation}"),
        ];
        settings.extend(self.arguments(args));
        Group {
            name: name.to_owned(),
            settings,
            tests,
            groups: Vec::new(),
        }
    }

    fn whole(&self, worth: f64) -> Vec<String> {
        match self.is_partial {
            true => vec![format!("ojgen_worth={worth}"), "ojgen_whole".to_owned()],
            false => Vec::new(),
        }
    }

    fn legacy_groups(&self, rest: Vec<&'a PackageTest>) -> Vec<Group<'a>> {
        let subtasks = &self.package.subtasks;
        let mut groups = Vec::from_iter((0..subtasks.len()).map(|at| self.legacy_subtask(at)));
        if !rest.is_empty() {
            groups.push(self.legacy_tests(
                REST,
                rest,
                Scoring::Min,
                0.0,
                self.payment(0.0, 0.0, true),
            ));
        }
        renamed_in_order(groups)
    }

    /// This version knows no dependencies, so a group also holds the tests that it needs. Where those
    /// would change its score, they are groups within it that must pass first.
    fn legacy_subtask(&self, at: usize) -> Group<'a> {
        let PackageSubtask {
            name,
            points,
            scoring,
            needs,
        } = &self.package.subtasks[at];
        let worth = worth_of_test(self.package, at);
        let own = |name, tests| {
            self.legacy_tests(
                name,
                tests,
                *scoring,
                *points,
                self.payment(worth, worth, false),
            )
        };
        if needs.is_empty() || *scoring == Scoring::Min && !self.is_partial {
            return own(name, self.tests_of(&[needs, &[at][..]].concat()));
        }
        // DOMjudge adds up what follows a failed group, in spite of `break`, but it can take a minimum.
        let (pays, flags) = match self.target.is_domjudge {
            true => (*points, "first_error min"),
            false => (0.0, "first_error sum"),
        };
        let gate = |&needed: &usize| {
            let payment = self.payment(worth_of_test(self.package, needed), pays, true);
            let name = format!("needs-{}", self.package.subtasks[needed].name);
            self.legacy_tests(&name, self.tests_of(&[needed]), Scoring::Min, pays, payment)
        };
        Group {
            name: name.clone(),
            settings: legacy_settings(*points, "break", flags),
            tests: Vec::new(),
            groups: renamed_in_order(
                needs
                    .iter()
                    .map(gate)
                    .chain([own("own", self.tests_of(&[at]))])
                    .collect(),
            ),
        }
    }

    /// The settings by which an accepted test, which is `worth` some points to the checker, `pays`.
    fn payment(&self, worth: f64, pays: f64, is_whole: bool) -> Vec<String> {
        let whole = if is_whole { " ojgen_whole" } else { "" };
        let flags = quoted(format!("ojgen_worth={worth} ojgen_pays={pays}{whole}"));
        let flags = self
            .is_partial
            .then(|| format!("output_validator_flags: {flags}"));
        [format!("accept_score: {pays}")]
            .into_iter()
            .chain(flags)
            .collect()
    }

    fn legacy_tests(
        &self,
        name: &str,
        tests: Vec<&'a PackageTest>,
        scoring: Scoring,
        points: f64,
        payment: Vec<String>,
    ) -> Group<'a> {
        let aggregation = match scoring {
            Scoring::Min => legacy_settings(points, "break", "first_error min"),
            Scoring::Sum => {
                legacy_settings(points, "continue", "first_error accept_if_any_accepted sum")
            }
        };
        let mut group = Group {
            name: name.to_owned(),
            settings: [&aggregation[..], &payment].concat(),
            tests,
            groups: Vec::new(),
        };
        // DOMjudge pays `accept_score` once for a whole group, and leaves a test that wrote no score
        // out of a minimum. With a group for each test, it gives the scores that the format means.
        if self.target.is_domjudge && (scoring == Scoring::Sum || self.is_partial) {
            let alone = |test: &'a PackageTest| Group {
                name: test.name.clone(),
                settings: [
                    legacy_settings(points, "break", "first_error min"),
                    payment.clone(),
                ]
                .concat(),
                tests: vec![test],
                groups: Vec::new(),
            };
            group.groups = renamed_in_order(group.tests.drain(..).map(alone).collect());
        }
        group
    }
}

fn legacy_settings(points: f64, on_reject: &str, flags: &str) -> Vec<String> {
    vec![
        format!("on_reject: {on_reject}"),
        format!("range: 0 {points}"),
        format!("grader_flags: {flags}"),
    ]
}

/// The subtasks in their order, except that each follows those that it needs.
fn needed_first(subtasks: &[PackageSubtask]) -> Vec<usize> {
    let mut order = Vec::new();
    while let Some(next) = (0..subtasks.len())
        .find(|at| !order.contains(at) && subtasks[*at].needs.iter().all(|it| order.contains(it)))
    {
        order.push(next);
    }
    order
}

/// Judges take groups in the order of their names, so these get numbers unless they have that order.
fn renamed_in_order(mut groups: Vec<Group>) -> Vec<Group> {
    let mut namer = Namer::default();
    let names = Vec::from_iter(groups.iter().map(|group| namer.name(&group.name, "group")));
    let is_in_order = names.is_sorted() && names.is_sorted_by(|a, b| natord::compare(a, b).is_le());
    let width = names.len().to_string().len();
    for ((number, name), group) in (1..).zip(names).zip(&mut groups) {
        group.name = if is_in_order {
            name
        } else {
            format!("{number:0width$}-{name}")
        };
    }
    groups
}
