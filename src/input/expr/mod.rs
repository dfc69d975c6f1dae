//! Bounds, lengths and conditions. The usual ones have a small exact evaluator here, which can also
//! reason about ranges; any other goes to the interpreter.

mod eval;
mod interpreted;
mod lower;
mod operator;
mod spelling;

use std::ops::Range;
use std::sync::Arc;

use crate::lang::ir::CompareOp;
pub use eval::{Env, Fault, Round};
pub use lower::{FormatName, Lowering};
pub use operator::Operator;
pub use spelling::SpellingPiece;

use super::model::{FieldId, ListId, Slot};
use crate::lang::Value;
use interpreted::Interpreted;

#[derive(Clone, Debug)]
pub struct FormatExpr {
    pub node: FormatNode,
    /// Where it stands in the format.
    pub range: Range<usize>,
    /// The same in plain Python.
    pub pieces: Vec<SpellingPiece>,
}

#[derive(Clone, Debug)]
pub enum FormatNode {
    /// Also a truth value, as 0 or 1.
    Int(i128),
    /// A real or a string.
    Literal(Value),
    Name(NameRef),
    /// The index of a list that stands in `depth` others.
    Index {
        list: ListId,
        depth: usize,
    },
    /// The item that the enclosing [`FormatNode::Every`] is looking at.
    Element,
    /// How much of a `total` this case may use.
    Allowance(usize),
    Binary(Operator, Box<[FormatNode; 2]>),
    /// Of two integers.
    Compare(CompareOp, Box<[FormatNode; 2]>),
    /// Of two strings, or of numbers of which one is a real.
    CompareValues(CompareOp, Box<[FormatNode; 2]>),
    Not(Box<FormatNode>),
    All(Vec<FormatNode>),
    Any(Vec<FormatNode>),
    /// A condition, then the integers for true and for false.
    Choice(Box<[FormatNode; 3]>),
    Fold(Aggregate, Box<FormatNode>),
    /// A list or a string, and a position in it.
    Item(Box<[FormatNode; 2]>),
    /// A list, and what holds for each of its items.
    Every(Box<[FormatNode; 2]>),
    Interpreted(Arc<Interpreted>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregate {
    Length,
    Sum,
    SumOfLengths,
    Least,
    Greatest,
}

/// A name, with the meaning that it has at one place in the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NameRef {
    pub slot: Slot,
    /// The last field of this name so far.
    pub field: FieldId,
    /// Whether that field gave all of its value, as opposed to one branch of several.
    pub sole: bool,
    /// It has its value once this many fields are behind.
    pub ready: usize,
    /// How many lists it stands in; it means their current rounds' value.
    pub depth: usize,
    /// How many levels of list its value has.
    pub rank: usize,
}

impl FormatExpr {
    /// A constant that stands for text which does not spell it, such as `int`.
    pub fn constant(value: i128, range: Range<usize>) -> Self {
        Self {
            node: FormatNode::Int(value),
            range,
            pieces: vec![SpellingPiece::Text(value.to_string())],
        }
    }
}

impl FormatNode {
    /// Folds constants where that is exact.
    pub fn binary(self, operator: Operator, right: Self) -> Self {
        match (&self, operator, &right) {
            (_, Operator::Add | Operator::Subtract, Self::Int(0)) => self,
            (&Self::Int(a), _, &Self::Int(b)) if let Ok(value) = operator.apply(a, b) => {
                Self::Int(value)
            }
            _ => Self::Binary(operator, Box::new([self, right])),
        }
    }

    pub fn plus(self, right: Self) -> Self {
        self.binary(Operator::Add, right)
    }

    pub fn minus(self, right: Self) -> Self {
        self.binary(Operator::Subtract, right)
    }

    pub fn times(self, right: Self) -> Self {
        self.binary(Operator::Multiply, right)
    }

    pub fn min(self, right: Self) -> Self {
        self.binary(Operator::Min, right)
    }

    pub fn max(self, right: Self) -> Self {
        self.binary(Operator::Max, right)
    }

    pub fn compare(self, comparison: CompareOp, right: Self) -> Self {
        Self::Compare(comparison, Box::new([self, right]))
    }

    pub fn at_most(self, right: Self) -> Self {
        self.compare(CompareOp::Le, right)
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Compare(comparison, sides) => Self::Compare(comparison.negated(), sides),
            Self::All(parts) => Self::Any(parts.into_iter().map(Self::negated).collect()),
            Self::Any(parts) => Self::All(parts.into_iter().map(Self::negated).collect()),
            _ => Self::Not(Box::new(self)),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        match self {
            &Self::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn name(&self) -> Option<NameRef> {
        match self {
            &Self::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Binary(_, pair) | Self::Compare(_, pair) | Self::CompareValues(_, pair) => {
                &**pair
            }
            Self::Item(pair) | Self::Every(pair) => &**pair,
            Self::Not(inner) | Self::Fold(_, inner) => std::slice::from_ref(inner),
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Choice(parts) => &**parts,
            Self::Interpreted(interpreted) => &interpreted.arguments,
            _ => &[],
        }
    }

    /// Whether this node, or any below it, passes the test.
    pub fn has(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.has(test))
    }

    /// How many nodes it has.
    pub fn size(&self) -> usize {
        1 + self.children().iter().map(Self::size).sum::<usize>()
    }

    pub fn names(&self) -> Vec<NameRef> {
        let mut names = Vec::new();
        self.has(&mut |node| {
            names.extend(node.name());
            false
        });
        names
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.has(&mut |node| node.name().is_some_and(|name| name.slot == slot))
    }

    /// Puts `element` in the place of [`FormatNode::Element`].
    pub fn bind_element(&mut self, element: &Self) {
        let children: &mut [Self] = match self {
            Self::Element => return *self = element.clone(),
            Self::Binary(_, pair) | Self::Compare(_, pair) => &mut **pair,
            Self::CompareValues(_, pair) | Self::Item(pair) => &mut **pair,
            Self::Not(inner) | Self::Fold(_, inner) => std::slice::from_mut(inner),
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Choice(parts) => &mut **parts,
            _ => &mut [],
        };
        for child in children {
            child.bind_element(element);
        }
    }
}
