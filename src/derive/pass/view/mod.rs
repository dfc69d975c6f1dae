//! The ways to lay a case out as rows: in order, sorted, counted, as prefixes, bits or vertices.

mod integers;
mod lists;
mod trees;

use std::ops::Range;

pub use trees::{TreeColumns, of_trees};

use crate::derive::lab::{Lab, Modulus};
use crate::derive::term::{Routine, Term};
use crate::lang::Value;

/// How many of the reference's constants are columns.
const MAX_CONSTANTS: usize = 3;

/// `for pattern in source`, in the text of a routine whose arguments are the inputs.
#[derive(Clone, Default)]
pub struct View {
    /// What runs first.
    pub lines: Vec<String>,
    pub pattern: String,
    pub source: String,
    pub columns: Vec<Column>,
    /// What it adds to the cost of a feature.
    pub cost: u32,
    /// Whether it is searched in depth, and whether for pairs of rows.
    pub is_main: bool,
    pub has_pairs: bool,
    pub may_be_empty: bool,
    pub tree: Option<TreeColumns>,
    pub is_of_edges: bool,
    pub constants: Vec<(&'static str, i64)>,
}

#[derive(Clone)]
pub struct Column {
    pub term: Term,
    pub cost: u32,
    /// What has to run before the loop for it.
    pub line: Option<String>,
}

/// A view's rows for all examples, one after another.
pub struct Frame {
    pub view: View,
    pub examples: Vec<Range<usize>>,
    pub columns: Vec<Vec<i64>>,
    pub modulus: Option<Modulus>,
    inputs: usize,
}

/// A name, a call or an item, in the text of a view.
pub fn variable(text: &str) -> Term {
    // It may mention any input, and no format has more of them than are ever viewed.
    Routine::expression(text).of_inputs(if text.contains(|c: char| c.is_ascii_digit()) {
        MAX_INPUTS
    } else {
        0
    })
}

const MAX_INPUTS: usize = 12;

pub fn of_sequences(lab: &Lab) -> Vec<View> {
    match lab.subject.is_flat() {
        true => integers::views(lab),
        false => lists::views(lab),
    }
}

impl View {
    /// Each name of the pattern is a column.
    fn new(pattern: &str, source: impl Into<String>, cost: u32) -> Self {
        let view = Self {
            pattern: pattern.to_owned(),
            source: source.into(),
            cost,
            ..Self::default()
        };
        pattern
            .split(", ")
            .fold(view, |view, name| view.with(variable(name), 1))
    }

    fn with(mut self, term: Term, cost: u32) -> Self {
        self.columns.push(Column {
            term,
            cost,
            line: None,
        });
        self
    }

    /// A column that is the same in every row, and computed once.
    fn with_whole(mut self, name: &str, value: &str, cost: u32) -> Self {
        self.columns.push(Column {
            term: variable(name),
            cost,
            line: Some(format!("{name} = {value}")),
        });
        self
    }

    fn after(mut self, line: impl Into<String>) -> Self {
        self.lines.push(line.into());
        self
    }

    /// A column that counts arrangements of up to `limit` things, by one of two texts: for remainders by
    /// a prime, and for whole numbers.
    fn with_ways(mut self, lab: &Lab, [modular, exact]: [&str; 2], limit: i64) -> Self {
        let is_modular = lab
            .modulus
            .is_some_and(|modulus| modulus.is_prime && limit < modulus.value);
        self.constants.push(("FACTORIAL_LIMIT", limit));
        match limit {
            ..=5_000_000 if is_modular => self.with(Routine::reduced(modular).of([]), 2),
            ..=1000 => self.with(variable(exact), 2),
            _ => self,
        }
    }

    fn main(self) -> Self {
        Self {
            is_main: true,
            ..self
        }
    }

    fn paired(self) -> Self {
        Self {
            has_pairs: true,
            ..self
        }
    }

    fn perhaps_empty(self) -> Self {
        Self {
            may_be_empty: true,
            ..self
        }
    }
}

impl Frame {
    /// Nothing if the view makes no sense of these cases.
    pub fn new(lab: &Lab, mut view: View, cases: &[&[Value]]) -> Option<Self> {
        let (subject, inputs) = (lab.subject, lab.simplest.len());
        let is_plain = |it: &&i64| {
            (3..=100_000).contains(*it) && lab.modulus.is_none_or(|modulus| modulus.value != **it)
        };
        let constants = subject
            .reading
            .constants
            .iter()
            .filter(is_plain)
            .take(MAX_CONSTANTS);
        view = view.with(variable("$i"), 1);
        view = subject
            .integers()
            .into_iter()
            .fold(view, |view, input| view.with(Term::input(input), 1));
        view = [(1, 1), (0, 1), (2, 2)]
            .into_iter()
            .chain(constants.map(|&it| (it, 1)))
            .fold(view, |view, (it, cost)| view.with(it.into(), cost));
        let may_be_empty = |&input: &usize| {
            subject.names()[input]
                .length
                .unwrap_or(subject.range(input))
                .0
                < 1
        };
        view.may_be_empty |= [subject.lists(), subject.strings()]
            .concat()
            .iter()
            .any(may_be_empty)
            && view.tree.is_none();
        let mut frame = Self {
            columns: vec![Vec::new(); view.columns.len()],
            examples: Vec::new(),
            modulus: lab.modulus,
            inputs,
            view,
        };
        let view = &frame.view;
        let values = Vec::from_iter(
            view.columns
                .iter()
                .map(|it| format!("int({})", frame.text(&it.term))),
        );
        let rows = format!(
            "for $i, ({}) in enumerate({}):\n    print({})",
            view.pattern,
            view.source,
            values.join(", ")
        );
        let lines = view
            .lines
            .iter()
            .chain(view.columns.iter().flat_map(|it| &it.line))
            .cloned()
            .chain([rows]);
        let routine = Routine {
            lines: lines.collect(),
            constants: view.constants.clone(),
            ..Routine::default()
        };
        for text in lab
            .printed_by(routine, cases)
            .filter(|_| inputs <= MAX_INPUTS)?
        {
            let start = frame.columns[0].len();
            for (at, word) in text.split_ascii_whitespace().enumerate() {
                frame.columns[at % values.len()].push(word.parse().ok()?);
            }
            frame.examples.push(start..frame.columns[0].len());
        }
        (!frame.columns[0].is_empty()).then_some(frame)
    }

    /// A term in the text of a routine.
    pub fn text(&self, term: &Term) -> String {
        term.template(&Vec::from_iter(
            (0..MAX_INPUTS).map(|input| format!("${input}")),
        ))
    }

    /// A routine as a term, given whether its value [is a remainder](Modulus::holds_remainder). One
    /// that misuses a remainder has no value.
    pub fn term(&self, routine: Routine, is_remainder: Option<bool>) -> Term {
        let routine = if is_remainder.is_some() {
            routine
        } else {
            Routine::expression("None")
        };
        let term = self.with_inputs(routine);
        self.modulus
            .filter(|_| is_remainder == Some(true))
            .map_or(term.clone(), |it| it.reduce(&term))
    }

    pub fn holds_remainder(&self, term: &Term) -> Option<bool> {
        self.modulus
            .map_or(Some(false), |it| it.holds_remainder(term))
    }

    fn with_inputs(&self, routine: Routine) -> Term {
        Routine {
            constants: self.view.constants.clone(),
            ..routine
        }
        .of_inputs(self.inputs)
    }
}
