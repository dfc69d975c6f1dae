//! Expressions and decision trees over all the terms that other methods have supplied.

use super::{Candidate, Method};
use crate::derive::lab::Lab;
use crate::derive::search::{Breadth, Fit, FormulaSearch};

pub struct Formulas(pub Breadth);

impl Method for Formulas {
    fn name(&self) -> &'static str {
        "expressions and decision trees"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        let examples = lab.examples();
        if examples.is_empty() {
            return Vec::new();
        }
        let search = FormulaSearch {
            ingredients: &lab.ingredients,
            constants: &lab.subject.reading.constants,
            is_numeric: lab.is_numeric(),
            breadth: self.0,
        };
        // A miss is put forward too: it will be refuted, and may be the nearest that there is.
        let candidate = |(Fit::Exact(term) | Fit::Miss(term)): Fit| {
            let parts = term.parts();
            let used = lab
                .ingredients
                .iter()
                .filter(|ingredient| parts.contains(&&ingredient.term));
            let horizon = used
                .map(|ingredient| ingredient.horizon)
                .fold(lab.needed_size, i64::max);
            Candidate::formula(term.clone(), "a formula", horizon)
        };
        search
            .fit(&examples, || lab.reference.may_go_on())
            .map(candidate)
            .into_iter()
            .collect()
    }
}
