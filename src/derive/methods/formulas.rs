//! Expressions and decision trees over all the terms that other methods have supplied.

use super::{Candidate, Method};
use crate::derive::lab::Lab;
use crate::derive::search::{Breadth, Fit, FormulaSearch, Ingredient};

pub struct Formulas(pub Breadth);

impl Method for Formulas {
    fn name(&self) -> &'static str {
        "expressions and decision trees"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        Vec::from_iter(formula_of(lab, &lab.ingredients, self.0))
    }
}

/// The cheapest formula of these terms that gives the small cases' answers, or else the nearest.
pub fn formula_of(lab: &Lab, ingredients: &[Ingredient], breadth: Breadth) -> Option<Candidate> {
    let examples = lab.examples();
    if examples.is_empty() {
        return None;
    }
    let search = FormulaSearch {
        ingredients,
        constants: &lab.subject.reading.constants,
        is_numeric: lab.is_numeric(),
        breadth,
    };
    // A miss is put forward too: it will be refuted, and may be the nearest that there is.
    let candidate = |(Fit::Exact(term) | Fit::Miss(term)): Fit| {
        let parts = term.parts();
        let used = ingredients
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
}
