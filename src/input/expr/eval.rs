//! Evaluates an expression over the values read so far.

use std::borrow::{Borrow, Cow};
use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;

use super::{Aggregate, FormatNode};
use crate::input::limits::MAX_NESTING;
use crate::input::model::{Slot, items_of};
use crate::lang::Value;

/// A list is gone through each time, unless it is longer than this.
const SHORT_LIST: usize = 32;

/// What the names mean at one point of a case.
pub struct Env<V = Value> {
    /// By slot. A name inside an unfinished list has its current round's value.
    pub values: Vec<V>,
    /// By depth, for the unfinished lists.
    pub rounds: [Round; MAX_NESTING],
    /// How much of each `total` this case may use.
    pub allowances: Vec<i128>,
    /// Sums and extremes of long lists, so that `k: 1..sum(a)` in each round stays cheap.
    folds: RefCell<Vec<(Slot, Aggregate, i128)>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Round {
    /// From 0.
    pub at: usize,
    pub count: usize,
    pub index: i64,
}

/// Why an expression has no value.
#[derive(Clone, Debug)]
pub enum Fault {
    TooLarge,
    DivisionByZero,
    NegativePower,
    NoSuchItem,
    OutOfBudget,
    Interpreter(Box<str>),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLarge => "the result is too large",
            Self::DivisionByZero => "it divides by zero",
            Self::NegativePower => "it has a negative power or shift",
            Self::NoSuchItem => "it takes an item that is not there",
            Self::OutOfBudget => "it takes too long or too much memory",
            Self::Interpreter(message) => message,
        })
    }
}

impl<V: Borrow<Value>> Env<V> {
    pub fn new(values: Vec<V>) -> Self {
        Self {
            values,
            rounds: Default::default(),
            allowances: Vec::new(),
            folds: RefCell::default(),
        }
    }

    /// Gives a name a value that may be a long list.
    pub fn bind(&mut self, slot: Slot, value: V) {
        self.values[slot] = value;
        self.folds.get_mut().retain(|known| known.0 != slot);
    }

    fn fold_of(&self, slot: Slot, fold: Aggregate) -> Result<i128, Fault> {
        let whole = self.values[slot].borrow();
        if fold == Aggregate::Length || items_of(whole).len() <= SHORT_LIST {
            return folded(fold, whole);
        }
        let mut folds = self.folds.borrow_mut();
        match folds
            .iter()
            .find(|known| (known.0, known.1) == (slot, fold))
        {
            Some(known) => Ok(known.2),
            None => folded(fold, whole).inspect(|&result| folds.push((slot, fold, result))),
        }
    }

    #[inline]
    pub fn int(&self, node: &FormatNode) -> Result<i128, Fault> {
        match node {
            &FormatNode::Int(value) => Ok(value),
            FormatNode::Name(name) => Ok(as_int(self.values[name.slot].borrow())),
            _ => FormatScope {
                env: self,
                element: None,
            }
            .int(node),
        }
    }

    pub fn holds(&self, node: &FormatNode) -> Result<bool, Fault> {
        Ok(self.int(node)? != 0)
    }

    pub fn real(&self, node: &FormatNode) -> Result<f64, Fault> {
        Ok(as_real(
            &*FormatScope {
                env: self,
                element: None,
            }
            .value(node)?,
        ))
    }
}

struct FormatScope<'a, V> {
    env: &'a Env<V>,
    element: Option<&'a Value>,
}

impl<'a, V: Borrow<Value>> FormatScope<'a, V> {
    fn int(&self, node: &'a FormatNode) -> Result<i128, Fault> {
        Ok(match node {
            &FormatNode::Int(value) => value,
            FormatNode::Name(name) => as_int(self.env.values[name.slot].borrow()),
            &FormatNode::Index { depth, .. } => self.env.rounds[depth].index.into(),
            &FormatNode::Allowance(total) => self.env.allowances[total],
            FormatNode::Binary(operator, sides) => {
                operator.apply(self.int(&sides[0])?, self.int(&sides[1])?)?
            }
            FormatNode::Compare(comparison, sides) => {
                (comparison.holds(self.int(&sides[0])?.cmp(&self.int(&sides[1])?))).into()
            }
            FormatNode::CompareValues(comparison, sides) => {
                (comparison.holds(order(&*self.value(&sides[0])?, &*self.value(&sides[1])?))).into()
            }
            FormatNode::Not(inner) => (self.int(inner)? == 0).into(),
            FormatNode::All(parts) => (!self.any_is(false, parts)?).into(),
            FormatNode::Any(parts) => self.any_is(true, parts)?.into(),
            FormatNode::Choice(parts) => {
                self.int(&parts[if self.int(&parts[0])? != 0 { 1 } else { 2 }])?
            }
            FormatNode::Fold(fold, inner) if let FormatNode::Name(name) = **inner => {
                self.env.fold_of(name.slot, *fold)?
            }
            FormatNode::Fold(fold, inner) => folded(*fold, &*self.value(inner)?)?,
            FormatNode::Every(parts) => self.every(&parts[0], &parts[1])?.into(),
            FormatNode::Literal(_)
            | FormatNode::Element
            | FormatNode::Item(_)
            | FormatNode::Interpreted(_) => as_int(&*self.value(node)?),
        })
    }

    fn value(&self, node: &'a FormatNode) -> Result<Cow<'a, Value>, Fault> {
        Ok(match node {
            FormatNode::Literal(value) => Cow::Borrowed(value),
            FormatNode::Name(name) => Cow::Borrowed(self.env.values[name.slot].borrow()),
            FormatNode::Element => Cow::Borrowed(self.element.ok_or(Fault::NoSuchItem)?),
            FormatNode::Item(parts) => match (self.value(&parts[0])?, self.int(&parts[1])?) {
                (Cow::Borrowed(whole), at) => item(whole, at)?,
                (Cow::Owned(whole), at) => Cow::Owned(item(&whole, at)?.into_owned()),
            },
            FormatNode::Interpreted(interpreted) => {
                let arguments = (interpreted.arguments.iter())
                    .map(|argument| Ok(self.value(argument)?.into_owned()))
                    .collect::<Result<Vec<_>, Fault>>()?;
                Cow::Owned(interpreted.evaluate(&arguments)?)
            }
            _ => {
                let exact = self.int(node)?;
                Cow::Owned(i64::try_from(exact).map_or(Value::Float(exact as f64), Value::Int))
            }
        })
    }

    fn any_is(&self, truth: bool, parts: &'a [FormatNode]) -> Result<bool, Fault> {
        for part in parts {
            if (self.int(part)? != 0) == truth {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn every(&self, list: &'a FormatNode, condition: &'a FormatNode) -> Result<bool, Fault> {
        for element in items_of(&*self.value(list)?) {
            let scope = FormatScope {
                env: self.env,
                element: Some(element),
            };
            if scope.int(condition)? == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// An integer's value, or anything else's truth.
fn as_int(value: &Value) -> i128 {
    match *value {
        Value::Int(value) => value.into(),
        Value::Bool(value) => value.into(),
        Value::Float(value) => (value != 0.0).into(),
        _ => (length(value) != 0).into(),
    }
}

fn as_real(value: &Value) -> f64 {
    match value {
        &Value::Float(value) => value,
        _ => as_int(value) as f64,
    }
}

fn length(value: &Value) -> i128 {
    match value {
        Value::Str(text) => text.len() as i128,
        _ => items_of(value).len() as i128,
    }
}

fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Str(a), Value::Str(b)) => a.cmp(b),
        _ => (as_real(a).partial_cmp(&as_real(b))).unwrap_or(Ordering::Equal),
    }
}

fn folded(fold: Aggregate, whole: &Value) -> Result<i128, Fault> {
    let items = items_of(whole).iter();
    match fold {
        Aggregate::Length => Ok(length(whole)),
        Aggregate::Sum => Ok(items.map(as_int).sum()),
        Aggregate::SumOfLengths => Ok(items.map(length).sum()),
        Aggregate::Least => items.map(as_int).min().ok_or(Fault::NoSuchItem),
        Aggregate::Greatest => items.map(as_int).max().ok_or(Fault::NoSuchItem),
    }
}

fn item(whole: &Value, at: i128) -> Result<Cow<'_, Value>, Fault> {
    let from_start = if at < 0 { at + length(whole) } else { at };
    let at = usize::try_from(from_start).map_err(|_| Fault::NoSuchItem)?;
    match whole {
        Value::Str(text) => (text.as_bytes().get(at))
            .map(|&letter| Cow::Owned(Value::Str(char::from(letter).into()))),
        _ => items_of(whole).get(at).map(Cow::Borrowed),
    }
    .ok_or(Fault::NoSuchItem)
}
