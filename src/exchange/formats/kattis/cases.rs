//! Reads `data/`: the test cases, and the arguments that their groups hand down.

use std::collections::BTreeMap;

use crate::diagnostic::Result;
use crate::exchange::formats::yaml::{self, Map};
use crate::exchange::package::{Package, PackageTest};
use crate::exchange::tree::{Tree, names};

/// For outputs that a validator must accept. They are no tests, so these settings judge nothing.
pub const VALID_OUTPUT_SETTINGS: &str = "data/valid_output/test_group.yaml";

/// What a group's or a case's YAML file says, on top of what it inherits.
#[derive(Clone, Default)]
pub struct GroupSettings {
    pub checker_args: Vec<String>,
    pub has_validator_args: bool,
    has_solution_args: bool,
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
                package.omit(format!(
                    "{case}: its checker takes other arguments than the last case's"
                ));
            }
            Some(answer) => {
                common.has_validator_args |= settings.has_validator_args;
                let (name, is_sample) = (case[top.len() + 1..].to_owned(), top == "data/sample");
                package.tests.push(PackageTest {
                    name,
                    is_sample,
                    input,
                    answer,
                    subtasks: Vec::new(),
                });
            }
        }
    }
    package.drop_repeated_samples();
    package.take_dialogues(tree, "data/sample")?;
    Ok(common)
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
            }
            let key = format!("input_validator_{suffix}");
            let words = map.words(&key).map(|words| !words.is_empty());
            let has_args = words.or(map.value(&key).map(|_| true));
            settings.has_validator_args = has_args.unwrap_or(settings.has_validator_args);
        }
        if let Some(args) = map.words("args") {
            settings.has_solution_args = !args.is_empty();
        }
        self.unread.extend(map.unread());
        Ok(settings)
    }
}
