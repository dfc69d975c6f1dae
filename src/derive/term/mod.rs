//! Formulas over a case's input: what every method builds, and what is printed as code.

mod evaluate;
mod fold;
mod helper;
mod interpreted;
mod library;
mod operator;
mod print;
mod routine;
mod simplify;

use std::ops;
use std::sync::Arc;

pub use fold::{Combine, Fold, Order, Pick};
pub use helper::{Helper, HelperAccess};
pub use interpreted::{Interpreted, LARGE_PRIME, whole_number};
pub use operator::{Binary, Unary};
pub use print::{Printer, SolutionText, quoted};
pub use routine::Routine;

/// An integer or a condition, which counts as 0 or 1. Cheap to clone.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Term(Arc<TermNode>);

#[derive(PartialEq, Eq, Hash)]
pub enum TermNode {
    Int(i64),
    /// An integer of the input, by its place among the format's names.
    Input(usize),
    Length(usize),
    /// An item of a list of the input; a negative place counts from the end.
    Element(usize, i64),
    /// The item in a fold, or the argument in the body of [`TermNode::Apply`].
    Item,
    /// The item's place in a fold, from 1.
    Place,
    Unary(Unary, Term),
    Binary(Binary, Term, Term),
    Among(Term, Vec<i64>),
    /// `least <= left < right`, or with `<=`: the least, and the comparison that follows it.
    Chain(i64, Term),
    If(Term, Term, Term),
    /// A value that reads better under a name of its own.
    Named(&'static str, Term),
    Fold(Fold),
    /// A function's name and body, and its argument.
    Apply(&'static str, Term, Term),
    Use(Arc<Helper>, Vec<Term>),
    /// Code and its arguments. It has a value only within [`TermNode::Interpreted`].
    Routine(Arc<Routine>, Vec<Term>),
    Interpreted(Interpreted),
}

impl From<TermNode> for Term {
    fn from(node: TermNode) -> Self {
        Self(Arc::new(node))
    }
}

impl From<i64> for Term {
    fn from(value: i64) -> Self {
        TermNode::Int(value).into()
    }
}

impl From<&Term> for Term {
    fn from(term: &Term) -> Self {
        term.clone()
    }
}

impl Term {
    pub fn input(index: usize) -> Self {
        TermNode::Input(index).into()
    }

    pub fn item() -> Self {
        TermNode::Item.into()
    }

    pub fn node(&self) -> &TermNode {
        &self.0
    }

    pub fn constant(&self) -> Option<i64> {
        match self.node() {
            TermNode::Int(value) => Some(*value),
            _ => None,
        }
    }

    /// Whether its code gives a `bool`.
    pub fn is_condition(&self) -> bool {
        match self.node() {
            TermNode::Binary(operator, ..) => {
                operator.opposite().is_some() || matches!(operator, Binary::And | Binary::Or)
            }
            TermNode::Use(helper, _) => helper.access == HelperAccess::Contains,
            TermNode::Routine(routine, _) => routine.is_condition,
            TermNode::Fold(fold) => fold.combine == Combine::Any,
            TermNode::Named(_, inner) | TermNode::Interpreted(Interpreted { term: inner, .. }) => {
                inner.is_condition()
            }
            node => matches!(
                node,
                TermNode::Among(..) | TermNode::Chain(..) | TermNode::Unary(Unary::Not, _)
            ),
        }
    }

    pub fn named(self, name: &'static str) -> Self {
        TermNode::Named(name, self).into()
    }

    pub fn unary(self, operator: Unary) -> Self {
        TermNode::Unary(operator, self).into()
    }

    /// Applies an operator, leaving out what has no effect.
    pub fn with(self, operator: Binary, right: impl Into<Term>) -> Self {
        use Binary::{Add, Div, Eq, Mul, Ne, Sub};
        let right = right.into();
        match (operator, self.constant(), right.constant()) {
            (Add | Sub | Mul, Some(left), Some(right))
                if let Some(value) = operator.apply(left, right) =>
            {
                value.into()
            }
            (Add | Sub, _, Some(0)) | (Mul | Div, _, Some(1)) => self,
            (Add, Some(0), _) | (Mul, Some(1), _) => right,
            (Mul, Some(0), _) | (Mul, _, Some(0)) => 0.into(),
            (Mul, Some(_), _) if let TermNode::Binary(Mul, first, second) = right.node() => {
                self * first * second
            }
            (Add, _, Some(value)) if is_negatable(value) => self.with(Sub, -value),
            (Sub, _, Some(value)) if is_negatable(value) => self.with(Add, -value),
            (Eq, _, Some(value)) => self.equals(value),
            (Ne, _, Some(value)) => !self.equals(value),
            _ => TermNode::Binary(operator, self, right).into(),
        }
    }

    fn equals(self, value: i64) -> Self {
        if let TermNode::If(condition, yes, no) = self.node()
            && let (Some(yes), Some(no)) = (yes.constant(), no.constant())
            && (yes == value) != (no == value)
        {
            let condition = condition.clone();
            return if yes == value { condition } else { !condition };
        }
        TermNode::Binary(Binary::Eq, self, value.into()).into()
    }

    /// Whether the value is one of these, which ascend.
    pub fn among(self, values: Vec<i64>) -> Self {
        match values[..] {
            [only] => self.equals(only),
            _ => TermNode::Among(self, values).into(),
        }
    }

    /// Whether the remainder by `modulus` is one of `residues`, which ascend, in the fewest words.
    pub fn in_classes(self, modulus: i64, residues: Vec<i64>) -> Self {
        let remainder = self % modulus;
        let others: Vec<i64> = (0..modulus)
            .filter(|residue| residues.binary_search(residue).is_err())
            .collect();
        let is_prefix = |set: &[i64]| set.len() > 1 && set[set.len() - 1] == set.len() as i64 - 1;
        if residues.len() > 1 && others.len() == 1 {
            !remainder.among(others)
        } else if is_prefix(&residues) {
            remainder.with(Binary::Lt, residues.len() as i64)
        } else if residues.len() > 1 && is_prefix(&others) {
            remainder.with(Binary::Ge, others.len() as i64)
        } else if others.len() < residues.len() {
            !remainder.among(others)
        } else {
            remainder.among(residues)
        }
    }

    /// `yes if self else no`.
    pub fn choose(self, yes: impl Into<Term>, no: impl Into<Term>) -> Self {
        let (yes, no) = (yes.into(), no.into());
        match (self.chained(), (!self.clone()).chained()) {
            (Some(chain), _) => TermNode::If(chain, yes, no),
            (_, Some(chain)) => TermNode::If(chain, no, yes),
            _ => TermNode::If(self, yes, no),
        }
        .into()
    }

    /// `1 <= x % m <= k` for `x % m != 0 and x % m <= k`, and the like.
    fn chained(&self) -> Option<Self> {
        let TermNode::Binary(Binary::And, first, second) = self.node() else {
            return None;
        };
        [(first, second), (second, first)]
            .into_iter()
            .find_map(|(lower, upper)| {
                let (
                    TermNode::Binary(operator, value, bound),
                    TermNode::Binary(Binary::Lt | Binary::Le, same, _),
                ) = (lower.node(), upper.node())
                else {
                    return None;
                };
                let least = match (operator, bound.constant().filter(|_| value == same)?) {
                    (Binary::Ge, bound) => bound,
                    (Binary::Gt, bound) => bound.checked_add(1)?,
                    (Binary::Ne, 0) if value.is_remainder() => 1,
                    _ => return None,
                };
                Some(TermNode::Chain(least, upper.clone()).into())
            })
    }

    fn is_remainder(&self) -> bool {
        match self.node() {
            TermNode::Named(_, inner) => inner.is_remainder(),
            node => matches!(node, TermNode::Binary(Binary::Rem, ..)),
        }
    }

    /// This term, a function of [`TermNode::Item`], at `argument`.
    pub fn at(&self, name: &'static str, argument: Term) -> Self {
        match self.node() {
            TermNode::Item => argument,
            TermNode::Int(_) => self.clone(),
            _ if matches!(argument.node(), TermNode::Item) => self.clone(),
            _ if self.size() <= 12 => self.replace(&Term::item(), &argument),
            _ => TermNode::Apply(name, self.clone(), argument).into(),
        }
    }

    /// Puts `new` for `old` everywhere but inside folds and the bodies of functions.
    pub fn replace(&self, old: &Term, new: &Term) -> Self {
        match self.node() {
            _ if self == old => new.clone(),
            // What depends on an item cannot be computed ahead of its loop.
            TermNode::Named(_, term) if matches!(new.node(), TermNode::Item) => {
                term.replace(old, new)
            }
            _ => self.map(&|term| term.replace(old, new)),
        }
    }

    /// Puts a term for each input.
    pub fn with_inputs(&self, term_for: &dyn Fn(usize) -> Term) -> Self {
        match self.node() {
            TermNode::Input(input) => term_for(*input),
            _ => self.map(&|term| term.with_inputs(term_for)),
        }
    }

    /// The same operation on other operands.
    fn map(&self, inner: &dyn Fn(&Term) -> Term) -> Self {
        match self.node() {
            TermNode::Unary(operator, term) => inner(term).unary(*operator),
            TermNode::Binary(operator, left, right) => {
                TermNode::Binary(*operator, inner(left), inner(right)).into()
            }
            TermNode::Among(term, values) => inner(term).among(values.clone()),
            TermNode::Chain(least, term) => TermNode::Chain(*least, inner(term)).into(),
            TermNode::If(condition, yes, no) => inner(condition).choose(inner(yes), inner(no)),
            TermNode::Interpreted(interpreted) => inner(&interpreted.term),
            TermNode::Routine(routine, arguments) => {
                TermNode::Routine(routine.clone(), arguments.iter().map(inner).collect()).into()
            }
            TermNode::Named(name, term) => inner(term).named(name),
            TermNode::Apply(name, body, argument) => {
                TermNode::Apply(name, body.clone(), inner(argument)).into()
            }
            TermNode::Use(helper, arguments) => {
                TermNode::Use(helper.clone(), arguments.iter().map(inner).collect()).into()
            }
            _ => self.clone(),
        }
    }

    /// This term and all that it is made of.
    pub fn parts(&self) -> Vec<&Term> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match part.node() {
                TermNode::Unary(_, term)
                | TermNode::Among(term, _)
                | TermNode::Chain(_, term)
                | TermNode::Named(_, term) => parts.push(term),
                TermNode::Binary(_, left, right) | TermNode::Apply(_, left, right) => {
                    parts.extend([left, right])
                }
                TermNode::If(condition, yes, no) => parts.extend([condition, yes, no]),
                TermNode::Fold(fold) => parts.extend(fold.only.iter().chain([&fold.of])),
                TermNode::Use(_, arguments) | TermNode::Routine(_, arguments) => {
                    parts.extend(arguments)
                }
                TermNode::Interpreted(interpreted) => parts.push(&interpreted.term),
                _ => {}
            }
            next += 1;
        }
        parts
    }

    pub fn size(&self) -> usize {
        self.parts().len()
    }

    /// The values near which this term is most likely to be wrong.
    pub fn landmarks(&self) -> Vec<i64> {
        let of_part = |part: &Term| match part.node() {
            TermNode::Int(value) => vec![*value],
            TermNode::Use(helper, _) => helper.landmarks.clone(),
            _ => Vec::new(),
        };
        self.parts().into_iter().flat_map(of_part).collect()
    }
}

impl ops::Not for Term {
    type Output = Term;

    fn not(self) -> Term {
        match self.node() {
            TermNode::Unary(Unary::Not, inner) => inner.clone(),
            TermNode::Binary(Binary::And, left, right) => {
                (!left.clone()).with(Binary::Or, !right.clone())
            }
            TermNode::Binary(Binary::Or, left, right) => {
                (!left.clone()).with(Binary::And, !right.clone())
            }
            TermNode::Binary(operator, left, right) => {
                match (operator.opposite(), left.node(), right.constant()) {
                    // People write `n % 2 == 1`, not `n % 2 != 0`.
                    (
                        Some(Binary::Ne),
                        TermNode::Binary(Binary::Rem, _, by),
                        Some(parity @ (0 | 1)),
                    ) if by.constant() == Some(2) => left.clone().equals(1 - parity),
                    (Some(opposite), ..) => {
                        TermNode::Binary(opposite, left.clone(), right.clone()).into()
                    }
                    (None, ..) => self.unary(Unary::Not),
                }
            }
            _ => self.unary(Unary::Not),
        }
    }
}

macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Into<Term>> ops::$operator<T> for Term {
            type Output = Term;

            fn $method(self, right: T) -> Term {
                self.with(Binary::$operator, right)
            }
        }
    )*};
}

// `/` and `%` floor, as Python's `//` and `%`.
arithmetic!(Add add, Sub sub, Mul mul, Div div, Rem rem);

/// Whether it is negative, and its opposite fits in 64 bits.
fn is_negatable(value: i64) -> bool {
    (-i64::MAX..0).contains(&value)
}

/// The sum of multiples of terms, written with as few signs as may be.
pub fn linear(parts: impl IntoIterator<Item = (i64, Term)>) -> Term {
    let mut parts: Vec<_> = parts.into_iter().filter(|part| part.0 != 0).collect();
    if let Some(positive) = parts.iter().position(|part| part.0 > 0) {
        parts[..=positive].rotate_right(1);
    }
    let multiple = |factor: i64, term: Term| match term.constant() {
        Some(value) => Term::from(factor.saturating_mul(value)),
        None => Term::from(factor) * term,
    };
    let mut parts = parts.into_iter();
    let first = parts
        .next()
        .map_or(0.into(), |(factor, term)| multiple(factor, term));
    parts.fold(first, |sum, (factor, term)| match is_negatable(factor) {
        true => sum - multiple(-factor, term),
        false => sum + multiple(factor, term),
    })
}
