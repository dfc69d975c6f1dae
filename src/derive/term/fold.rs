//! A list or a string of the input, reduced to one number.

use super::{Binary, Term, TermNode};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fold {
    pub input: usize,
    pub order: Order,
    pub pick: Pick,
    /// The condition that an item must meet to count.
    pub only: Option<Term>,
    /// What each item contributes.
    pub of: Term,
    pub combine: Combine,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Order {
    Given,
    Sorted,
    /// The distances between neighbours in sorted order, the first of them from this origin.
    Gaps(i64),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pick {
    All,
    /// Every other item, after skipping 0 or 1.
    Alternate {
        from_end: bool,
        skip: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Combine {
    Xor,
    Sum,
    Max,
    Min,
    Gcd,
    /// Whether any item counts.
    Any,
}

impl Fold {
    /// Combines the items of an input as they are.
    pub fn new(input: usize, combine: Combine) -> Self {
        Self {
            input,
            order: Order::Given,
            pick: Pick::All,
            only: None,
            of: Term::item(),
            combine,
        }
    }

    pub fn count(input: usize, only: Term) -> Self {
        Self {
            only: Some(only),
            of: 1.into(),
            ..Self::new(input, Combine::Sum)
        }
    }

    /// The items in the order in which the fold meets them.
    pub(super) fn arrange(&self, mut items: Vec<i64>) -> Option<Vec<i64>> {
        if self.order != Order::Given {
            items.sort_unstable();
        }
        if let Order::Gaps(mut before) = self.order {
            for item in &mut items {
                (*item, before) = (item.checked_sub(before)?, *item);
            }
        }
        if let Pick::Alternate { from_end, skip } = self.pick {
            if from_end {
                items.reverse();
            }
            items = items.into_iter().skip(skip).step_by(2).collect();
        }
        Some(items)
    }
}

impl Combine {
    pub(super) fn operator(self) -> Binary {
        match self {
            Self::Xor => Binary::Xor,
            Self::Sum => Binary::Add,
            Self::Max => Binary::Max,
            Self::Min => Binary::Min,
            Self::Gcd => Binary::Gcd,
            Self::Any => Binary::Or,
        }
    }
}

impl From<Fold> for Term {
    fn from(fold: Fold) -> Self {
        TermNode::Fold(fold).into()
    }
}
