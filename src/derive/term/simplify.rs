//! Rewrites a formula into what a person would write, with the same value.

use super::{Binary, Combine, Fold, Term, TermNode, Unary};

impl Term {
    pub fn simplified(&self) -> Term {
        let term = self.map(&Term::simplified);
        let rewritten = match term.node() {
            TermNode::If(condition, yes, no) => choice(condition, yes, no),
            TermNode::Binary(operator, left, right) => binary(*operator, left, right),
            TermNode::Unary(Unary::Pairs, of) => of.plus(-1).map(|less| of.clone() * less / 2),
            TermNode::Unary(Unary::PowerOfTwo, of) => Some(Term::from(2).with(Binary::Pow, of)),
            TermNode::Unary(Unary::Not, of) if of.is_condition() => Some(!of.clone()),
            _ => None,
        };
        rewritten.unwrap_or(term)
    }

    /// The term without its last constant, and that constant.
    fn offset(&self) -> (Term, i64) {
        match self.node() {
            TermNode::Binary(Binary::Add, rest, last) if let Some(last) = last.constant() => {
                (rest.clone(), last)
            }
            TermNode::Binary(Binary::Sub, rest, last)
                if let Some(last) = last.constant().and_then(i64::checked_neg) =>
            {
                (rest.clone(), last)
            }
            _ => (self.clone(), 0),
        }
    }

    fn plus(&self, constant: i64) -> Option<Term> {
        let (rest, own) = self.offset();
        Some(rest + own.checked_add(constant)?)
    }

    /// What is tested, and the values that pass, for `x == 1` or `x in (1, 2)`.
    fn membership(&self) -> Option<(&Term, Vec<i64>)> {
        match self.node() {
            TermNode::Binary(Binary::Eq, of, value) => Some((of, vec![value.constant()?])),
            TermNode::Among(of, values) => Some((of, values.clone())),
            _ => None,
        }
    }
}

/// Equal branches become one.
fn choice(condition: &Term, yes: &Term, no: &Term) -> Option<Term> {
    let either = |other: Term| condition.clone().with(Binary::Or, other).simplified();
    let both = |other: Term| condition.clone().with(Binary::And, other);
    let merged = match (yes.node(), no.node()) {
        _ if yes == no => return Some(yes.clone()),
        (_, TermNode::If(inner, same, rest)) if same == yes => {
            either(inner.clone()).choose(yes, rest)
        }
        (_, TermNode::If(inner, rest, same)) if same == yes => {
            either(!inner.clone()).choose(yes, rest)
        }
        (TermNode::If(inner, rest, same), _) if same == no => both(inner.clone()).choose(rest, no),
        (TermNode::If(inner, same, rest), _) if same == no => both(!inner.clone()).choose(rest, no),
        _ => return extreme(condition, yes, no),
    };
    Some(merged.simplified())
}

/// `a if a < b else b` is `min(a, b)`.
fn extreme(condition: &Term, yes: &Term, no: &Term) -> Option<Term> {
    let (low, high) = match condition.node() {
        TermNode::Binary(Binary::Lt | Binary::Le, low, high)
        | TermNode::Binary(Binary::Gt | Binary::Ge, high, low) => (low, high),
        _ => return None,
    };
    let operator = [(Binary::Min, (low, high)), (Binary::Max, (high, low))]
        .into_iter()
        .find(|(_, sides)| *sides == (yes, no))?;
    Some(yes.clone().with(operator.0, no))
}

fn binary(operator: Binary, left: &Term, right: &Term) -> Option<Term> {
    match (operator, right.constant()) {
        (Binary::CeilDiv, Some(by)) => Some(left.plus(by - 1)? / by),
        (Binary::CeilDiv, None) => {
            Some((left.offset().0 + right).plus(left.offset().1 - 1)? / right)
        }
        (Binary::Add, Some(constant)) => left.plus(constant),
        (Binary::Sub, Some(constant)) => left.plus(constant.checked_neg()?),
        (Binary::Add, None) if left == right => Some(Term::from(2) * left),
        (Binary::Add, None)
            if let TermNode::Binary(inner @ (Binary::Add | Binary::Sub), a, b) = right.node() =>
        {
            Some((left.clone() + a).with(*inner, b).simplified())
        }
        (Binary::Mul, _) if left.is_condition() => Some(left.clone().choose(right, 0)),
        (Binary::Mul, _) if right.is_condition() => Some(right.clone().choose(left, 0)),
        (Binary::Or, _) => {
            let ((of, mut values), (same, more)) = left.membership().zip(right.membership())?;
            values.extend(more);
            values.sort_unstable();
            values.dedup();
            (of == same).then(|| of.clone().among(values))
        }
        (_, Some(constant)) if operator.opposite().is_some() => truth(operator, left, constant),
        _ => None,
    }
}

/// A comparison that only asks whether a condition holds, or whether any item counts.
fn truth(operator: Binary, left: &Term, constant: i64) -> Option<Term> {
    let holds = |value: i64| operator.apply(value, constant) == Some(1);
    let condition = match left.node() {
        _ if holds(0) == holds(1) => return None,
        _ if left.is_condition() => left.clone(),
        TermNode::Fold(fold) if holds(1) == holds(2) && is_count(fold) => Fold {
            combine: Combine::Any,
            ..fold.clone()
        }
        .into(),
        _ => return None,
    };
    Some(if holds(1) { condition } else { !condition })
}

fn is_count(fold: &Fold) -> bool {
    fold.combine == Combine::Sum && fold.of.constant() == Some(1) && fold.only.is_some()
}
