//! An interactive problem's samples: `sample*.interaction`, as Kattis writes them. Its inputs are
//! the interactor's secret, and are never shown.

use super::is_sample;
use crate::archive::{Entry, visible_children};
use crate::diagnostic::Result;
use crate::files;

#[derive(Clone)]
pub struct Dialogue {
    pub name: String,
    /// `<` begins each line that the solution reads, and `>` each that it prints.
    pub text: String,
}

impl Dialogue {
    pub const EXTENSION: &str = "interaction";

    /// With the speakers named, for a reader of the statement.
    pub fn transcript(&self) -> String {
        let named = |line: &str| match line.split_at_checked(1) {
            Some(("<", said)) => format!("judge: {said}\n"),
            Some((">", said)) => format!("you:   {said}\n"),
            _ => format!("{line}\n"),
        };
        self.text.lines().map(named).collect()
    }
}

impl Entry {
    pub fn dialogues(&self) -> Result<Vec<Dialogue>> {
        let mut dialogues = Vec::new();
        for path in visible_children(&self.golden_folder())? {
            let name = path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            if is_sample(&name)
                && path
                    .extension()
                    .is_some_and(|it| it.eq_ignore_ascii_case(Dialogue::EXTENSION))
            {
                dialogues.push(Dialogue {
                    name,
                    text: files::read_text(&path)?,
                });
            }
        }
        Ok(dialogues)
    }
}
