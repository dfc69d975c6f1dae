//! Reads how a package scores its groups: by graders' flags in `legacy`, and by aggregation later.

use std::collections::BTreeMap;

use crate::diagnostic::Result;
use crate::exchange::formats::yaml::Map;
use crate::exchange::scores::{Group, Worth};
use crate::exchange::tree::names;

const SECRET: &str = "data/secret";
const SAMPLE: &str = "data/sample";
const AGGREGATIONS: &str = "pass-fail sum min";

/// What a folder's YAML file says. Only the keys of `legacy` are handed down.
#[derive(Clone)]
pub struct ScoreSettings {
    flags: Vec<String>,
    stops_at_failure: bool,
    accept_score: f64,
    /// The upper end of `range`.
    most: f64,
    /// What no subtask can state.
    oddity: Option<&'static str>,
    max_score: Option<f64>,
    aggregation: Option<String>,
    require_pass: Vec<String>,
}

pub struct ScoredData<'a> {
    pub folders: &'a BTreeMap<String, ScoreSettings>,
    /// The path of each of the package's tests, less its extension.
    pub tests: &'a [String],
    /// Whether the output validator gives the scores, in place of `accept_score`.
    pub validator_scores: bool,
}

/// The error says what cannot be carried over.
type Scored<T> = Result<T, &'static str>;

impl Default for ScoreSettings {
    fn default() -> Self {
        Self {
            flags: Vec::new(),
            stops_at_failure: true,
            accept_score: 1.0,
            most: f64::INFINITY,
            oddity: None,
            max_score: None,
            aggregation: None,
            require_pass: Vec::new(),
        }
    }
}

impl ScoreSettings {
    pub fn inherited(&self) -> Self {
        Self {
            max_score: None,
            aggregation: None,
            require_pass: Vec::new(),
            ..self.clone()
        }
    }

    pub fn read(&mut self, map: &mut Map) -> Result<()> {
        self.flags = map.words("grader_flags").unwrap_or(self.flags.clone());
        self.stops_at_failure = map
            .choice("on_reject", "break continue")?
            .map_or(self.stops_at_failure, |it| it == "break");
        self.accept_score = map.number("accept_score")?.unwrap_or(self.accept_score);
        self.most = map
            .words("range")
            .and_then(|ends| ends.last()?.parse().ok())
            .unwrap_or(self.most);
        if map
            .number("reject_score")?
            .is_some_and(|score| score != 0.0)
        {
            self.oddity = Some("a rejected test has a score");
        }
        if map.text("grading").is_some_and(|it| it == "custom") {
            self.oddity = Some("a program of the package's own adds them up");
        }
        // Drafts of the later version keep its keys in a map.
        let mut draft = map.map("scoring");
        let most = map.text("max_score").or(draft.text("score"));
        self.max_score = most.map(|text| text.parse().unwrap_or(f64::INFINITY));
        self.aggregation = map
            .choice("score_aggregation", AGGREGATIONS)?
            .or(draft.choice("aggregation", AGGREGATIONS)?);
        self.require_pass = map
            .words("require_pass")
            .or(draft.words("require_pass"))
            .unwrap_or_default();
        Ok(())
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|it| it == flag)
    }
}

impl ScoredData<'_> {
    pub fn groups(&self, is_current: bool) -> Scored<Vec<Group>> {
        let mut groups = Vec::new();
        match is_current
            || self
                .folders
                .values()
                .any(|it| it.max_score.is_some() || it.aggregation.is_some())
        {
            true => self.by_aggregation(&mut groups)?,
            false => self.by_graders("data", &[], &mut groups)?,
        }
        let is_bounded = |group: &Group| match &group.worth {
            Worth::Together(points, _) => (0.0..f64::INFINITY).contains(points),
            Worth::Each(tests) => tests.iter().all(|it| (0.0..f64::INFINITY).contains(&it.1)),
        };
        groups
            .iter()
            .all(is_bounded)
            .then_some(groups)
            .ok_or("they have no bound")
    }

    fn by_aggregation(&self, groups: &mut Vec<Group>) -> Scored<()> {
        let secret = self.settings(SECRET);
        let mut folders = Vec::from_iter(
            self.children(SECRET)
                .into_iter()
                .filter(|it| self.settings(it).max_score.is_some()),
        );
        match secret.aggregation.as_deref() {
            _ if folders.is_empty() => folders.push(SECRET),
            None | Some("sum") => {}
            Some("pass-fail") => folders = vec![SECRET],
            Some(_) => return Err("the worst group decides"),
        }
        groups.push(Group::new(
            name_of(SAMPLE),
            Worth::Together(0.0, self.tests_in(SAMPLE)),
        ));
        for folder in folders {
            let (settings, tests) = (self.settings(folder), self.tests_in(folder));
            let points = settings.max_score.unwrap_or(100.0);
            let worth = match settings
                .aggregation
                .as_deref()
                .or((folder == SECRET).then_some("sum"))
            {
                Some("sum") => Worth::evenly(points, tests),
                _ => Worth::Together(points, tests),
            };
            let needs = settings.require_pass.iter().chain(&secret.require_pass);
            let needs = needs.map(|it| name_of(&names::join("data", it))).collect();
            groups.push(Group {
                needs,
                ..Group::new(name_of(folder), worth)
            });
        }
        Ok(())
    }

    /// `needs` are the groups whose failure stops the judging before this folder.
    fn by_graders(&self, folder: &str, needs: &[String], groups: &mut Vec<Group>) -> Scored<()> {
        let (settings, tests) = (self.settings(folder), self.tests_in(folder));
        settings.oddity.map_or(Ok(()), Err)?;
        let children = self.children(folder);
        let is_flat = children
            .iter()
            .all(|child| !self.folders.contains_key(*child));
        let each = match self.validator_scores {
            true if settings.has("min") || settings.has("avg") => settings.most,
            true => settings.most / tests.len() as f64,
            false => settings.accept_score,
        };
        let worth = if folder == SAMPLE && self.settings("data").has("ignore_sample") {
            Some(Worth::Together(0.0, tests))
        } else if tests.len() == 1 && is_flat {
            Some(Worth::Together(each, tests))
        } else if settings.has("min") {
            let is_alike = |(path, inner): (&String, &ScoreSettings)| {
                !path.starts_with(&names::join(folder, ""))
                    || inner.has("min") && inner.accept_score == settings.accept_score
            };
            self.folders
                .iter()
                .all(is_alike)
                .then_some(())
                .ok_or("the worst of several groups decides")?;
            Some(Worth::Together(each, tests))
        } else if settings.has("max")
            || settings.has("avg") && (!is_flat || settings.stops_at_failure)
        {
            return Err("they are the maximum or the average of several groups");
        } else if settings.has("avg") {
            Some(Worth::evenly(each, tests))
        } else if is_flat && (!settings.stops_at_failure || each == 0.0) {
            Some(Worth::Each(
                tests.into_iter().map(|test| (test, each)).collect(),
            ))
        } else {
            None
        };
        if let Some(worth) = worth {
            groups.push(Group {
                needs: needs.to_vec(),
                ..Group::new(name_of(folder), worth)
            });
            return Ok(());
        }
        let mut needs = needs.to_vec();
        for child in children {
            let first = groups.len();
            match self.tests.iter().position(|test| test == child) {
                Some(test) => groups.push(Group {
                    needs: needs.clone(),
                    ..Group::new(name_of(child), Worth::Together(each, vec![test]))
                }),
                None => self.by_graders(child, &needs, groups)?,
            }
            if settings.stops_at_failure {
                needs = groups[first..]
                    .iter()
                    .map(|group| group.name.clone())
                    .collect();
            }
        }
        Ok(())
    }

    fn settings(&self, folder: &str) -> ScoreSettings {
        self.folders.get(folder).cloned().unwrap_or_default()
    }

    /// The tests and the groups right in a folder, in the order in which Kattis runs them.
    fn children(&self, folder: &str) -> Vec<&str> {
        let groups = self
            .folders
            .keys()
            .filter(|it| !self.tests_in(it).is_empty());
        let mut children = Vec::from_iter(
            groups
                .chain(self.tests)
                .map(String::as_str)
                .filter(|it| names::parent(it) == folder),
        );
        children.sort_unstable();
        children
    }

    fn tests_in(&self, folder: &str) -> Vec<usize> {
        let start = names::join(folder, "");
        (0..self.tests.len())
            .filter(|&at| self.tests[at].starts_with(&start))
            .collect()
    }
}

fn name_of(path: &str) -> String {
    let below = path
        .strip_prefix("data/secret/")
        .or(path.strip_prefix("data/"));
    below.unwrap_or(path).to_owned()
}
