//! The input format: one text gives the reader, the validator, the generators and the shrinker.
//!
//! `parse` makes a `Grammar`, and `plan` works out what it implies. `walk` follows it to build a
//! case, with values from `read`, `sampler`, `enumerate` or `replay`.

mod code;
mod coverage;
mod describe;
mod enumerate;
mod expr;
mod generate;
mod interval;
mod large;
mod limits;
mod model;
mod names;
mod narrow;
mod notation;
pub mod outline;
mod pack;
mod parse;
mod plan;
mod read;
mod reader;
mod replay;
mod sampler;
mod shape;
mod shrink;
mod steered;
#[cfg(test)]
mod tests;
mod tree;
mod validator;
mod walk;
mod write;

use std::sync::{Arc, OnceLock};

pub use coverage::Coverage;
pub use generate::{Generator, Largest, SHORTENINGS, Style};
pub use names::{Name, NameRole};
pub use narrow::Setting;
pub use reader::PYTHON_SCANNER;
pub use sampler::{Recipe, Size};
pub use steered::{SteeredGenerator, Theme, Trace};

use crate::diagnostic::{Result, Snippet};
use crate::lang::{Type, Value};
use limits::DEFAULT_MOST_CASES;
use model::Grammar;
use pack::Costed;
use plan::FormatPlan;

/// The values of one case, in the order of [`Format::names`].
pub type Case = Vec<Value>;

/// The cases of one file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    pub cases: Vec<Case>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Blanks and line ends may fall anywhere between tokens.
    Lenient,
    /// Exactly as the format lays it out.
    Strict,
}

/// How many cases a generated file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CaseCount {
    pub min: usize,
    pub max: usize,
    /// Whether the format gives these numbers.
    pub stated: bool,
}

/// Cheap to clone, and shared between threads.
#[derive(Clone, Debug)]
pub struct Format(Arc<FormatParts>);

#[derive(Debug)]
struct FormatParts {
    grammar: Grammar,
    plan: FormatPlan,
    names: Vec<Name>,
    smallest: OnceLock<Result<Costed>>,
    shortfall: OnceLock<Option<generate::Shortfall>>,
}

impl Format {
    pub fn parse(text: &Snippet) -> Result<Self> {
        parse::parse(text)
            .map(Self::new)
            .map_err(|error| notation::with_hint(error, text))
    }

    /// A draft is only a guess, so its bounds and conditions prove nothing.
    pub fn with_draft(self, is_draft: bool) -> Self {
        if is_draft == self.is_draft() {
            return self;
        }
        Self::new(Grammar {
            is_draft,
            ..self.grammar().clone()
        })
    }

    /// The same cases, any number of them to a file. No bound on a whole file holds any more.
    pub fn until_eof(&self) -> Self {
        let mut grammar = self.grammar().clone();
        (grammar.cases.ending, grammar.cases.count) = (model::CasesEnding::Eof, None);
        Self::new(grammar)
    }

    pub fn is_draft(&self) -> bool {
        self.grammar().is_draft
    }

    fn new(grammar: Grammar) -> Self {
        let plan = FormatPlan::new(&grammar);
        let names = (0..grammar.names.len())
            .map(|slot| names::describe(&grammar, &plan, slot))
            .collect();
        Self(Arc::new(FormatParts {
            grammar,
            plan,
            names,
            smallest: OnceLock::new(),
            shortfall: OnceLock::new(),
        }))
    }

    pub fn text(&self) -> &str {
        self.grammar().source.text()
    }

    /// The names that code sees, with their types.
    pub fn names(&self) -> Vec<(String, Type)> {
        self.grammar().names.clone()
    }

    /// The same names, with their roles and ranges.
    pub fn details(&self) -> &[Name] {
        &self.0.names
    }

    pub fn case_count(&self) -> CaseCount {
        match self.grammar().cases.count {
            Some((min, max)) => CaseCount {
                min,
                max,
                stated: true,
            },
            None => CaseCount {
                min: 1,
                max: DEFAULT_MOST_CASES,
                stated: false,
            },
        }
    }

    fn grammar(&self) -> &Grammar {
        &self.0.grammar
    }

    fn plan(&self) -> &FormatPlan {
        &self.0.plan
    }
}
