//! The ways to come by a formula. A method proposes candidates, or terms for later methods to use.

mod arithmetic;
mod combine;
mod folds;
mod formulas;
mod holonomic;
mod lattice;
mod lines;
mod pairs;
mod passes;
mod places;
mod products;
mod quotients;
mod ranges;
mod rewrites;
mod scalars;
mod sums;
mod surfaces;
mod tabulate;
mod theorem;

pub use arithmetic::Factoriser;

use super::lab::Lab;
use super::search::{Breadth, Ingredient};
use super::term::{SolutionText, Term};

/// In the order in which they are tried: what can be proved, then the plainest.
pub const METHODS: &[&dyn Method] = &[
    &theorem::Theorem,
    &scalars::Scalars,
    &formulas::ShortFormulas,
    &lines::Lines { most: 1 },
    &products::Products,
    &holonomic::Holonomic,
    &ranges::Ranges,
    &folds::Folds,
    &places::Places,
    &sums::Sums,
    &pairs::Pairs,
    &formulas::Formulas(Breadth::NARROW),
    &surfaces::Surfaces,
    &quotients::Quotients,
    &rewrites::Rewrites,
    &arithmetic::Arithmetic,
    &passes::Passes { is_deep: false },
    &formulas::PlainFormulas,
    &lines::Lines { most: 12 },
    &lattice::Lattice,
    &passes::Passes { is_deep: true },
    &formulas::Formulas(Breadth::WIDE),
    &tabulate::Tabulate,
];

pub trait Method: Sync {
    /// What it looks for, to show while it does.
    fn name(&self) -> &'static str;

    /// If not, it is of use even where no formula can be had.
    fn gives_formulas(&self) -> bool {
        true
    }

    /// Terms that a formula might be made of.
    fn ingredients(&self, _lab: &mut Lab) -> Vec<Ingredient> {
        Vec::new()
    }

    /// Whole solutions, the plainest first. It is asked again after a counterexample.
    fn candidates(&self, _lab: &mut Lab) -> Vec<Candidate> {
        Vec::new()
    }
}

pub struct Candidate {
    pub body: CandidateBody,
    /// What kind of thing it is, in a few words.
    pub description: String,
    /// The size of case that was needed to state it. Only what lies well beyond is evidence.
    pub horizon: i64,
    /// Why it holds for every input.
    pub proof: Option<String>,
}

pub enum CandidateBody {
    Formula(Term),
    /// The reference with its slow loops replaced.
    Rewritten(SolutionText),
    /// The reference as it is.
    Reference,
}

impl Candidate {
    /// Whether it is a formula that gives every known answer.
    fn fits(&self, lab: &Lab) -> bool {
        matches!(&self.body, CandidateBody::Formula(term) if lab.fits(term))
    }

    fn formula(term: Term, description: impl Into<String>, horizon: i64) -> Self {
        Self {
            body: CandidateBody::Formula(term),
            description: description.into(),
            horizon,
            proof: None,
        }
    }
}
