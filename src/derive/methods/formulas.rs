//! Expressions and decision trees over all the terms that other methods have supplied.

use super::{Candidate, Method};
use crate::derive::lab::Lab;
use crate::derive::search::{Breadth, Fit, FormulaSearch, Ingredient};
use crate::derive::term::{Routine, Term, TermNode};

pub struct Formulas(pub Breadth);

/// A quantity that is one short expression, which reads better than any other form of it.
pub struct ShortFormulas;

/// Longer expressions in only the integers, and a list's ends and extremes.
pub struct PlainFormulas;

impl Method for PlainFormulas {
    fn name(&self) -> &'static str {
        "expressions in a list's ends and extremes"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        let is_plain =
            |it: &&Ingredient| it.cost <= 2 || matches!(it.term.node(), TermNode::Element(..));
        let plain = lab
            .ingredients
            .iter()
            .filter(is_plain)
            .map(|it| Ingredient {
                cost: 1,
                ..it.clone()
            });
        let lists = lab.subject.lists();
        let ranked = |input: usize| {
            let item = move |place: i64| {
                Routine::expression(format!("sorted($0)[{place}]")).of([Term::input(input)])
            };
            [1, -2, -3].map(|place| Ingredient::new(lab.interpreted(&item(place)), 1))
        };
        let plain = plain.chain(lists.iter().copied().take(1).flat_map(ranked));
        let is_apt = !lists.is_empty() && lab.effort == 1;
        Vec::from_iter(
            is_apt
                .then(|| formula_of(lab, &Vec::from_iter(plain), Breadth::MIDDLING))
                .flatten(),
        )
    }
}

impl Method for ShortFormulas {
    fn name(&self) -> &'static str {
        "a short expression"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        let is_apt = lab.is_numeric() && lab.subject.is_flat() && lab.effort == 1;
        let candidate = is_apt
            .then(|| formula_of(lab, &lab.ingredients, Breadth::SHORT))
            .flatten();
        Vec::from_iter(candidate.filter(|it| it.fits(lab)))
    }
}

impl Method for Formulas {
    fn name(&self) -> &'static str {
        "expressions and decision trees"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        // Arithmetic in a few integers has no other method to fall back on.
        let is_wider = lab.effort > 1 && lab.is_numeric() && lab.subject.is_flat();
        let terms = self.0.terms * if is_wider { 3 } else { 1 };
        Vec::from_iter(formula_of(
            lab,
            &lab.ingredients,
            Breadth { terms, ..self.0 },
        ))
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
