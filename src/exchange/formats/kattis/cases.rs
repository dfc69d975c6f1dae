//! Reads `data/`: the test cases, and the arguments that their groups hand down.

use std::collections::BTreeMap;

use super::scores::{ScoreSettings, ScoredData};
use crate::archive::{INVALID_FOLDER, REJECTED_FOLDER};
use crate::diagnostic::Result;
use crate::exchange::formats::yaml::{self, Map};
use crate::exchange::package::{Package, PackageTest};
use crate::exchange::scores;
use crate::exchange::tree::{File, Tree, names};

/// For outputs that a validator must accept. They are no tests, so these settings judge nothing.
pub const VALID_OUTPUT_SETTINGS: &str = "data/valid_output/test_group.yaml";

/// What a group's or a case's YAML file says, on top of what it inherits.
#[derive(Clone, Default)]
pub struct GroupSettings {
    pub checker_args: Vec<String>,
    pub has_validator_args: bool,
    has_solution_args: bool,
    scores: ScoreSettings,
}

/// What `problem.yaml` says of a problem that has scores.
pub struct Scoring {
    pub is_current: bool,
    pub validator_scores: bool,
}

struct Groups<'a> {
    fill: &'a dyn Fn(String) -> String,
    known: BTreeMap<String, GroupSettings>,
    unread: Vec<String>,
}

/// Gives the settings of the secret cases, since a problem has one checker for all of its tests.
/// `fill` puts in the package's constants.
pub fn take(
    tree: &mut Tree,
    package: &mut Package,
    scoring: Option<Scoring>,
    fill: &dyn Fn(String) -> String,
) -> Result<GroupSettings> {
    let mut groups = Groups {
        fill,
        known: BTreeMap::new(),
        unread: Vec::new(),
    };
    tree.take(VALID_OUTPUT_SETTINGS);
    let mut cases = Vec::new();
    for top in ["data/sample", "data/secret"] {
        for path in tree
            .paths(top)
            .iter()
            .filter(|path| !path.contains(".files/"))
        {
            if let Some(case) = path.strip_suffix(".in") {
                let inherited = groups.settings(tree, names::parent(case))?;
                let settings = groups.overlay(tree, &format!("{case}.yaml"), inherited)?;
                cases.push((top, case.to_owned(), settings));
            } else if let Some(case) = path.strip_suffix(".ans")
                && tree.peek(&format!("{case}.in")).is_none()
            {
                tree.take(path);
                package.omit(format!("the test {case}: it has no .in file"));
            }
        }
    }
    package
        .omitted
        .extend(yaml::unread_in("the settings under data/", groups.unread));
    let mut common = cases
        .last()
        .map(|(.., settings)| settings.clone())
        .unwrap_or_default();
    let (mut paths, mut has_other_checkers) = (Vec::new(), false);
    for (top, case, settings) in cases {
        let input = tree.take(&format!("{case}.in")).unwrap_or_default();
        let answer = tree.take(&format!("{case}.ans"));
        let answer = answer.or(package
            .judging
            .interactor
            .as_ref()
            .map(|_| Default::default()));
        let needs_more = settings.has_solution_args || tree.has_folder(&format!("{case}.files"));
        match answer {
            None => package.omit(format!("{case}: it has no .ans file")),
            Some(_) if needs_more => {
                package.omit(format!("{case}: it gives solutions arguments or files"))
            }
            Some(_) if settings.checker_args != common.checker_args => {
                has_other_checkers |= top != "data/sample";
                package.omit(format!(
                    "{case}: its checker takes other arguments than the last case's"
                ));
            }
            Some(answer) => {
                common.has_validator_args |= settings.has_validator_args;
                let test = PackageTest::named(&case[top.len() + 1..], input, answer);
                package.tests.push(PackageTest {
                    is_sample: top == "data/sample",
                    ..test
                });
                paths.push(case);
            }
        }
    }
    if let Some(Scoring {
        is_current,
        validator_scores,
    }) = scoring
    {
        let folders = &groups
            .known
            .into_iter()
            .map(|(folder, it)| (folder, it.scores))
            .collect();
        match (ScoredData {
            folders,
            tests: &paths,
            validator_scores,
        })
        .groups(is_current)
        {
            Ok(groups) if !has_other_checkers => scores::set(package, groups),
            groups => {
                let why = groups.err().unwrap_or("some tests were left out");
                package.omit(format!(
                    "scores, since {why}: a solution must pass every test"
                ));
            }
        }
    }
    package.drop_repeated_samples();
    package.take_dialogues(tree, "data/sample")?;
    Ok(common)
}

/// Keeps the examples of what must be refused, unless they have settings of their own. Only all of
/// the validators together refuse every invalid input.
pub fn take_counterexamples(tree: &mut Tree, package: &mut Package, has_all_validators: bool) {
    let kinds = [
        ("invalid_input", INVALID_FOLDER, has_all_validators),
        (
            "invalid_output",
            REJECTED_FOLDER,
            package.judging.interactor.is_none(),
        ),
    ];
    for (kind, folder, is_checked) in kinds {
        let paths = [
            tree.paths(&format!("data/{kind}")),
            tree.paths(&format!("data/{kind}s")),
        ]
        .concat();
        let is_plain =
            |path: &String| names::extension(path) != "yaml" && path.matches('/').count() == 2;
        if !is_checked || !paths.iter().all(is_plain) {
            continue;
        }
        let is_part = |path: &&String| {
            names::extension(path) == "in"
                || folder == REJECTED_FOLDER && ["ans", "out"].contains(&names::extension(path))
        };
        for path in paths.iter().filter(is_part) {
            package.files.extend(
                tree.take(path)
                    .map(|blob| File::new(names::last(path), blob).inside(folder)),
            );
        }
    }
}

impl Groups<'_> {
    fn settings(&mut self, tree: &mut Tree, folder: &str) -> Result<GroupSettings> {
        if folder.is_empty() {
            return Ok(GroupSettings::default());
        }
        if let Some(known) = self.known.get(folder) {
            return Ok(known.clone());
        }
        let mut settings = self.settings(tree, names::parent(folder))?;
        settings.scores = settings.scores.inherited();
        for name in ["testdata.yaml", "test_group.yaml"] {
            settings = self.overlay(tree, &names::join(folder, name), settings)?;
        }
        self.known.insert(folder.to_owned(), settings.clone());
        Ok(settings)
    }

    fn overlay(
        &mut self,
        tree: &mut Tree,
        path: &str,
        mut settings: GroupSettings,
    ) -> Result<GroupSettings> {
        let Some(text) = tree.take_text(path)? else {
            return Ok(settings);
        };
        let mut map = Map::parse(&(self.fill)(text), tree.shown(path))?;
        for suffix in ["flags", "args"] {
            if let Some(args) = map.words(&format!("output_validator_{suffix}")) {
                settings.checker_args = args;
                // These tell an export's own script what the group's other keys say as well.
                settings.checker_args.retain(|it| !it.starts_with("ojgen_"));
            }
            let key = format!("input_validator_{suffix}");
            let words = map.words(&key).map(|words| !words.is_empty());
            let has_args = words.or(map.value(&key).map(|_| true));
            settings.has_validator_args = has_args.unwrap_or(settings.has_validator_args);
        }
        if let Some(args) = map.words("args") {
            settings.has_solution_args = !args.is_empty();
        }
        settings.scores.read(&mut map)?;
        self.unread.extend(map.unread());
        Ok(settings)
    }
}
