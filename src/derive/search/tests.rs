//! A formula is fitted on small pairs, and must then hold on large ones.

use super::{Breadth, Example, Fit, FormulaSearch, Ingredient};
use crate::derive::term::Term;
use crate::lang::Value;

fn fitted(is_numeric: bool, truth: impl Fn(i64, i64) -> i64) -> Option<Term> {
    let pairs = (1..=30).flat_map(|x| (1..=30).map(move |y| (x, y)));
    let cases: Vec<_> = pairs
        .map(|(x, y)| ([Value::Int(x), Value::Int(y)], truth(x, y)))
        .collect();
    let examples: Vec<_> = cases
        .iter()
        .map(|(case, answer)| Example {
            case,
            answer: *answer,
        })
        .collect();
    let ingredients = [0, 1].map(|input| Ingredient::new(Term::input(input), 1));
    let search = FormulaSearch {
        ingredients: &ingredients,
        constants: &[],
        is_numeric,
        breadth: Breadth::NARROW,
    };
    match search.fit(&examples, || true)? {
        Fit::Exact(term) => Some(term),
        Fit::Miss(_) => None,
    }
}

#[track_caller]
fn generalises(is_numeric: bool, truth: impl Fn(i64, i64) -> i64) {
    let term = fitted(is_numeric, &truth).expect("no formula");
    let numbers = || (1..5).chain(1000..1040);
    for (x, y) in numbers().flat_map(|x| numbers().map(move |y| (x, y))) {
        assert_eq!(
            term.on(&[Value::Int(x), Value::Int(y)]),
            Some(truth(x, y)),
            "at {x}, {y}"
        );
    }
}

#[test]
fn conditions_and_trees() {
    generalises(false, |x, y| (x % (y + 1) == 0).into());
    generalises(false, |x, y| (y >= x || (y == 1 && x % 2 == 1)).into());
    generalises(false, |x, y| [0, 1, 1, 0, 1, 0, 0][(x + y) as usize % 7]);
    generalises(false, |x, y| (x - y).signum());
}

#[test]
fn quantities() {
    generalises(true, |x, y| x * y / 2);
    generalises(true, |x, y| if x == 1 { y } else { x + y + 7 });
}

#[test]
fn noise_gets_no_formula() {
    assert!(
        fitted(
            false,
            |x, y| (super::scatter((x * 31 + y) as usize) >> 40 & 1) as i64
        )
        .is_none()
    );
}
