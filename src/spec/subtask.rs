//! `[[subtasks]]`: parts of a problem that are worth points.

use std::sync::Arc;

use globset::{Glob, GlobMatcher};
use schemars::JsonSchema;
use serde::Deserialize;

use super::document::{LocatedText, SubtaskTable};
use super::load::settings;
use crate::diagnostic::{Diagnostic, Place, Result, SourceFile, nearest};
use crate::files;
use crate::input::{Format, Layout};

const MAX_POINTS: f64 = 1e9;

#[derive(Clone)]
pub struct Subtask {
    pub name: String,
    pub place: Place,
    pub points: f64,
    pub scoring: Scoring,
    /// The positions of the subtasks that must pass in full, also through others.
    pub needs: Vec<usize>,
    pub members: Members,
}

/// Which tests belong to a subtask.
#[derive(Clone)]
pub enum Members {
    All,
    /// Those that the narrowed format reads. `constraints` says how it is narrowed, as
    /// [`Format::constraints`] would.
    Within {
        format: Format,
        constraints: Vec<String>,
    },
    Named(Vec<GlobMatcher>),
}

/// How a subtask's tests make its score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// The worst test decides.
    #[default]
    Min,
    /// Each test is worth the same part.
    Sum,
}

impl Subtask {
    /// Its own format, if it narrows the problem's.
    pub fn format(&self) -> Option<&Format> {
        match &self.members {
            Members::Within { format, .. } => Some(format),
            Members::All | Members::Named(_) => None,
        }
    }

    pub fn holds(&self, test: &str, input: &[u8]) -> bool {
        match &self.members {
            Members::All => true,
            Members::Within { format, .. } => format.read(input, test, Layout::Lenient).is_ok(),
            Members::Named(patterns) => patterns.iter().any(|pattern| pattern.is_match(test)),
        }
    }
}

pub(super) fn load(
    tables: &[SubtaskTable],
    format: Option<&Format>,
    file: &Arc<SourceFile>,
) -> Result<Vec<Subtask>> {
    let mut subtasks: Vec<Subtask> = Vec::new();
    for table in tables {
        let (name, place) = (table.name.to_string(), file.place(table.name.span()));
        let refuse = |message: &str| Diagnostic::error(message).at(place.clone());
        if !files::is_plain_name(&name) {
            return Err(refuse("this cannot begin the names of a subtask's tests")
                .hint(files::PLAIN_NAME_RULE));
        }
        if let Some(first) = subtasks
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(&name))
        {
            let twice =
                refuse("two subtasks have this name").related(first.place.clone(), "the first");
            return Err(twice.hint("choose another name"));
        }
        if !(0.0..=MAX_POINTS).contains(&*table.points) {
            let error =
                Diagnostic::error(format!("a subtask is worth from 0 to {MAX_POINTS} points"));
            return Err(error
                .at(file.place(table.points.span()))
                .hint("write a number such as 30"));
        }
        subtasks.push(Subtask {
            name,
            points: *table.points,
            scoring: table.scoring,
            needs: direct_needs(table, tables, file)?,
            members: members(table, format, file)?,
            place,
        });
    }
    for at in 0..subtasks.len() {
        subtasks[at].needs = all_needs(&subtasks, at);
        if subtasks[at].needs.contains(&at) {
            let error = Diagnostic::error("this subtask needs itself, directly or through others");
            return Err(error
                .at(subtasks[at].place.clone())
                .hint("remove a name from `needs`"));
        }
    }
    Ok(subtasks)
}

fn direct_needs(
    table: &SubtaskTable,
    tables: &[SubtaskTable],
    file: &Arc<SourceFile>,
) -> Result<Vec<usize>> {
    let names = Vec::from_iter(tables.iter().map(|it| it.name.to_string()));
    let position = |needed: &super::located::Located<super::document::Scalar>| {
        let name = needed.to_string();
        names
            .iter()
            .position(|known| *known == name)
            .ok_or_else(|| {
                let hint = match nearest(&name, names.iter().map(String::as_str)) {
                    Some(known) => format!("did you mean `{known}`?"),
                    None => "`needs` lists the names of other subtasks".to_owned(),
                };
                let error = Diagnostic::error(format!("there is no subtask {name:?}"));
                error.at(file.place(needed.span())).hint(hint)
            })
    };
    table.needs.iter().map(position).collect()
}

fn all_needs(subtasks: &[Subtask], of: usize) -> Vec<usize> {
    let mut is_needed = vec![false; subtasks.len()];
    let mut open = subtasks[of].needs.clone();
    while let Some(next) = open.pop() {
        if !std::mem::replace(&mut is_needed[next], true) {
            open.extend(&subtasks[next].needs);
        }
    }
    (0..subtasks.len()).filter(|&at| is_needed[at]).collect()
}

fn members(
    table: &SubtaskTable,
    format: Option<&Format>,
    file: &Arc<SourceFile>,
) -> Result<Members> {
    let place = file.place(table.name.span());
    let refuse =
        |message: &str, hint: &str| Err(Diagnostic::error(message).at(place.clone()).hint(hint));
    let narrows = !table.set.is_empty() || table.require.is_some();
    match (&table.tests, format.filter(|format| !format.is_draft())) {
        (Some(_), _) if narrows => refuse(
            "this subtask both lists its tests and narrows the format",
            "keep either `tests`, or `set` and `require`",
        ),
        (Some(patterns), _) => {
            let patterns = patterns.iter().map(|pattern| matcher(pattern, file));
            patterns.collect::<Result<_>>().map(Members::Named)
        }
        (None, _) if !narrows => Ok(Members::All),
        (None, None) => refuse(
            "`set` and `require` narrow the `[input] format`, but there is none, or only a draft",
            "state the format, or list the subtask's `tests` by name",
        ),
        (None, Some(_)) if crate::spec::is_sample(&table.name.to_string()) => refuse(
            "the tests that are made for this subtask would pass for samples",
            "choose another name",
        ),
        (None, Some(format)) => {
            let condition = table.require.as_ref().map(|text| text.snippet(file));
            let narrowed = format.part(&settings(&table.set, file)?, condition.as_ref());
            let (format, constraints) =
                narrowed.map_err(|error| error.related(place.clone(), "in this subtask"))?;
            Ok(Members::Within {
                format,
                constraints,
            })
        }
    }
}

fn matcher(pattern: &LocatedText, file: &Arc<SourceFile>) -> Result<GlobMatcher> {
    let glob = Glob::new(pattern).map_err(|error| {
        Diagnostic::error(format!("this is no pattern: {}", error.kind()))
            .at(file.place(pattern.span()))
            .hint("write a test's name, with `*` for any text, as in \"small-*\"")
    })?;
    Ok(glob.compile_matcher())
}
