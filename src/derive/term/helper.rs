//! Tables and functions that a formula needs in its `setup`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Term, TermNode};

const LINE_WIDTH: usize = 96;

/// A table or a function that `setup` defines.
pub struct Helper {
    pub name: &'static str,
    /// Its code, with `$` for its name.
    pub definition: String,
    pub access: HelperAccess,
    /// Arguments near which its value changes.
    pub landmarks: Vec<i64>,
    /// What its values are remainders by.
    pub modulus: Option<i64>,
    pub evaluate: Box<Evaluate>,
}

type Evaluate = dyn Fn(&[i64]) -> Option<i64> + Send + Sync;

/// How code consults a [`Helper`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HelperAccess {
    Call,
    Index,
    Contains,
    /// The number of entries below the argument.
    Rank,
    /// A dictionary's entry, or else the second argument.
    Get,
}

impl PartialEq for Helper {
    fn eq(&self, other: &Self) -> bool {
        self.access == other.access && self.definition == other.definition
    }
}

impl Eq for Helper {}

impl Hash for Helper {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.definition.len().hash(state);
    }
}

impl Helper {
    /// A list that is written out.
    pub fn table(name: &'static str, values: Vec<i64>) -> Self {
        let definition = listing('[', values.iter().map(i64::to_string), ']');
        Self::computed_table(name, format!("$ = {definition}"), values)
    }

    /// A list that `definition` fills with these values.
    pub fn computed_table(name: &'static str, definition: String, values: Vec<i64>) -> Self {
        Self {
            name,
            definition,
            access: HelperAccess::Index,
            landmarks: Vec::new(),
            modulus: None,
            evaluate: Box::new(move |at| values.get(usize::try_from(at[0]).ok()?).copied()),
        }
    }

    /// A dictionary that is written out; the entries ascend.
    pub fn dictionary(name: &'static str, entries: Vec<(i64, i64)>) -> Self {
        let written = entries.iter().map(|(key, value)| format!("{key}: {value}"));
        Self {
            name,
            definition: format!("$ = {}", listing('{', written, '}')),
            access: HelperAccess::Get,
            landmarks: entries.iter().map(|entry| entry.0).collect(),
            modulus: None,
            evaluate: Box::new(move |arguments| {
                let found = entries.binary_search_by_key(&arguments[0], |entry| entry.0);
                Some(found.map_or(arguments[1], |at| entries[at].1))
            }),
        }
    }

    pub fn of(self, arguments: impl Into<Vec<Term>>) -> Term {
        TermNode::Use(Arc::new(self), arguments.into()).into()
    }
}

/// A list or dictionary display, on one line if it fits and filled into lines if not.
fn listing(open: char, entries: impl Iterator<Item = String>, close: char) -> String {
    let mut lines = vec![String::new()];
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.len() + entry.len() + 6 <= LINE_WIDTH => {
                *line += &format!(" {entry},")
            }
            _ => lines.push(format!(" {entry},")),
        }
    }
    match &lines[..] {
        [only] => format!("{open}{}{close}", only.trim_matches([' ', ','])),
        _ => format!("{open}\n   {}\n{close}", lines.join("\n   ")),
    }
}
