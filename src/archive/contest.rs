//! `contests/NAME.toml`: some of the archive's problems, in the order of their letters.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::{Archive, Entry, visible_children};
use crate::diagnostic::{Diagnostic, Result, SourceFile, nearest};
use crate::files::{self, is_plain_name, shown};

pub const CONTESTS_FOLDER: &str = "contests";

#[derive(Clone, Debug)]
pub struct Contest {
    pub name: String,
    /// The name, where the file gives no title.
    pub title: String,
    /// At least one, each once.
    pub problems: Vec<ContestProblem>,
}

#[derive(Clone, Debug)]
pub struct ContestProblem {
    /// `A` to `Z`, then `AA`, `AB` and so on.
    pub letter: String,
    pub entry: Entry,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "format")]
    _format: Option<i64>,
    title: Option<String>,
    problems: Spanned<Vec<Spanned<String>>>,
}

impl Archive {
    /// `name` may also be spelled as a shell completes it: `contests/NAME.toml`.
    pub fn contest(&self, name: &str) -> Result<Contest> {
        let name = name.strip_prefix("contests/").unwrap_or(name);
        let name = name.strip_suffix(".toml").unwrap_or(name);
        let path = self.contests_folder().join(format!("{name}.toml"));
        if !is_plain_name(name) || !path.exists() {
            return Err(self.no_such_contest(name));
        }
        let file = SourceFile::new(shown(&path), files::read_text(&path)?);
        let document: Document = files::toml::parse(&file, 1)?;
        let ids = document.problems.get_ref();
        if ids.is_empty() {
            return Err(Diagnostic::error("the contest has no problems")
                .at(file.place(document.problems.span()))
                .hint("list their ids in the order of their letters: `problems = [\"sum\", \"maze\"]`"));
        }
        let mut errors = Vec::new();
        for (index, id) in ids.iter().enumerate() {
            let (place, id) = (file.place(id.span()), id.get_ref());
            let is_one_part = Path::new(id).file_name().is_some_and(|last| last == &**id);
            if let Some(first) = ids[..index].iter().find(|other| other.get_ref() == id) {
                errors.push(
                    Diagnostic::error(format!("the contest lists `{id}` twice"))
                        .at(place)
                        .related(file.place(first.span()), "first listed here")
                        .hint("a problem has one letter; remove one of the two"),
                );
            } else if !is_one_part || !self.entry(id).spec_path.exists() {
                errors.push(self.no_such_problem(id).at(place));
            }
        }
        Diagnostic::report_all(errors)?;
        let problems = ids.iter().enumerate().map(|(index, id)| ContestProblem {
            letter: letter(index),
            entry: self.entry(id.get_ref()),
        });
        let title = document.title.filter(|title| !title.trim().is_empty());
        Ok(Contest {
            name: name.to_owned(),
            title: title.unwrap_or_else(|| name.to_owned()),
            problems: problems.collect(),
        })
    }

    fn contests_folder(&self) -> PathBuf {
        self.root.join(CONTESTS_FOLDER)
    }

    fn no_such_contest(&self, name: &str) -> Diagnostic {
        let paths = visible_children(&self.contests_folder()).unwrap_or_default();
        let names = Vec::from_iter(
            (paths.iter()).filter_map(|path| path.file_name()?.to_str()?.strip_suffix(".toml")),
        );
        let hint = match nearest(name, names.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None if names.is_empty() => {
                "a contest is a file contests/NAME.toml with `title = \"…\"` and `problems = [\"ID\", …]`".to_owned()
            }
            None => format!("the contests are `{}`", names.join("`, `")),
        };
        let folder = shown(&self.contests_folder());
        Diagnostic::error(format!("no contest `{name}` in {folder}")).hint(hint)
    }
}

impl Contest {
    pub fn entries(&self) -> Vec<Entry> {
        Vec::from_iter(self.problems.iter().map(|problem| problem.entry.clone()))
    }
}

fn letter(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(letter).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}

#[cfg(test)]
mod tests {
    #[test]
    fn letters_run_as_a_spreadsheets_columns_do() {
        let letters = [0, 25, 26, 27, 51, 52, 701, 702].map(super::letter);
        assert_eq!(letters, ["A", "Z", "AA", "AB", "AZ", "BA", "ZZ", "AAA"]);
    }
}
