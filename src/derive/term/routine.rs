//! Parts of a formula that are code: loops, and calls of the [library](super::library).

use std::sync::Arc;

use super::{Term, TermNode};

/// In its text, `$0` is an argument, `$name` a variable of its own and `@name` the library's.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Routine {
    /// What runs once, before any case.
    pub setup: String,
    /// What runs for each case, before the value is used.
    pub lines: Vec<String>,
    /// A name, a call or an item of a list.
    pub value: String,
    pub is_condition: bool,
    /// Whether its value is a remainder by the library's `MOD`.
    pub is_reduced: bool,
    /// The least values that it needs the library's constants to have.
    pub constants: Vec<(&'static str, i64)>,
}

impl Routine {
    pub fn expression(value: impl Into<String>) -> Self {
        Self {
            value: value.into(),
            ..Self::default()
        }
    }

    pub fn reduced(value: impl Into<String>) -> Self {
        Self {
            is_reduced: true,
            ..Self::expression(value)
        }
    }

    pub fn with_constant(mut self, name: &'static str, value: i64) -> Self {
        self.constants.push((name, value));
        self
    }

    pub fn of(self, arguments: impl Into<Vec<Term>>) -> Term {
        TermNode::Routine(Arc::new(self), arguments.into()).into()
    }

    /// With the first `count` inputs as its arguments.
    pub fn of_inputs(self, count: usize) -> Term {
        self.of(Vec::from_iter((0..count).map(Term::input)))
    }

    /// Whether its lines leave something in this variable that its value reads.
    pub(super) fn keeps(&self, variable: &str) -> bool {
        let holds = |text: &str| words(text).any(|word| word.strip_prefix('$') == Some(variable));
        holds(&self.value) && (holds(&self.setup) || self.lines.iter().any(|line| holds(line)))
    }
}

/// All of a text, cut into words, each with its `$` or `@`, and single other characters. A string
/// literal is one piece, so that nothing in it is taken for a name.
pub(super) fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        let (rest, mut is_escaped) = (&text[first.len_utf8()..], false);
        let length = match first {
            '"' => {
                let closes = |c: char| {
                    let was_escaped = is_escaped;
                    is_escaped = c == '\\' && !was_escaped;
                    c == '"' && !was_escaped
                };
                rest.find(closes).map(|end| end + 1)
            }
            _ if is_letter(first) || matches!(first, '$' | '@') => rest.find(|c| !is_letter(c)),
            _ => Some(0),
        };
        let (word, rest) = text.split_at(first.len_utf8() + length.unwrap_or(rest.len()));
        text = rest;
        Some(word)
    })
}
