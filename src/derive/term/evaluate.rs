//! The value of a term, or `None` where its code would fail.

use super::{Binary, Combine, Fold, Term, TermNode};
use crate::lang::Value;

#[derive(Clone, Copy)]
struct TermScope<'a> {
    case: &'a [Value],
    item: i64,
    place: i64,
}

impl Term {
    pub fn on(&self, case: &[Value]) -> Option<i64> {
        self.within(TermScope {
            case,
            item: 0,
            place: 0,
        })
    }

    /// The value of a function of [`TermNode::Item`] alone.
    pub fn of(&self, item: i64) -> Option<i64> {
        self.within(TermScope {
            case: &[],
            item,
            place: 0,
        })
    }

    fn within(&self, scope: TermScope) -> Option<i64> {
        match self.node() {
            TermNode::Int(value) => Some(*value),
            TermNode::Input(input) => integer(scope.case.get(*input)?),
            TermNode::Length(input) => Some(items(scope.case.get(*input)?)?.len() as i64),
            TermNode::Element(input, place) => {
                let items = items(scope.case.get(*input)?)?;
                let place = if *place < 0 {
                    place + items.len() as i64
                } else {
                    *place
                };
                items.get(usize::try_from(place).ok()?).copied()
            }
            TermNode::Item => Some(scope.item),
            TermNode::Place => Some(scope.place),
            TermNode::Unary(operator, term) => operator.apply(term.within(scope)?),
            TermNode::Binary(operator, left, right) => match (operator, left.within(scope)?) {
                (Binary::And, 0) => Some(0),
                (Binary::Or, 1) => Some(1),
                (_, left) => operator.apply(left, right.within(scope)?),
            },
            TermNode::Among(term, values) => {
                Some(values.binary_search(&term.within(scope)?).is_ok().into())
            }
            TermNode::Chain(least, upper) => match upper.node() {
                TermNode::Binary(_, value, _) if value.within(scope)? < *least => Some(0),
                _ => upper.within(scope),
            },
            TermNode::If(condition, yes, no) => match condition.within(scope)? {
                0 => no.within(scope),
                _ => yes.within(scope),
            },
            TermNode::Named(_, term) => term.within(scope),
            TermNode::Fold(fold) => folded(fold, scope.case),
            TermNode::Routine(..) => None,
            TermNode::Interpreted(it) => it.term.within(scope).or_else(|| it.run(scope.case)),
            TermNode::Apply(_, body, argument) => body.within(TermScope {
                item: argument.within(scope)?,
                ..scope
            }),
            TermNode::Use(helper, arguments) => {
                let values: Option<Vec<i64>> =
                    arguments.iter().map(|term| term.within(scope)).collect();
                (helper.evaluate)(&values?)
            }
        }
    }
}

fn folded(fold: &Fold, case: &[Value]) -> Option<i64> {
    let only = match &fold.only {
        Some(only) => Some(with_folds_computed(only, case)?),
        None => None,
    };
    let mut result = (!matches!(fold.combine, Combine::Max | Combine::Min)).then_some(0);
    for (place, item) in (1..).zip(fold.arrange(items(case.get(fold.input)?)?)?) {
        let scope = TermScope { case, item, place };
        if only.as_ref().map_or(Some(1), |only| only.within(scope))? != 0 {
            let value = fold.of.within(scope)?;
            result = Some(result.map_or(Some(value), |so_far| {
                fold.combine.operator().apply(so_far, value)
            })?);
        }
    }
    result
}

/// A fold within a fold's condition is computed once, as its code does.
fn with_folds_computed(term: &Term, case: &[Value]) -> Option<Term> {
    let mut inner = term
        .parts()
        .into_iter()
        .filter(|part| matches!(part.node(), TermNode::Fold(_)));
    inner.try_fold(term.clone(), |term, fold| {
        Some(term.replace(fold, &fold.on(case)?.into()))
    })
}

fn integer(value: &Value) -> Option<i64> {
    match value {
        Value::Int(value) => Some(*value),
        _ => None,
    }
}

/// A list's integers, or a string's character codes.
fn items(value: &Value) -> Option<Vec<i64>> {
    match value {
        Value::List(items) => items.iter().map(integer).collect(),
        Value::Str(text) => Some(text.bytes().map(i64::from).collect()),
        _ => None,
    }
}
