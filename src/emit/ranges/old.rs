//! The spellings that the printers still use for [`crate::interval::Interval`].

use super::Ranges;
use crate::lang::ir::{Expr, VarId};

#[derive(Clone, Copy)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub fn exactly(value: i64) -> Self {
        Self::new(value.into(), value.into())
    }

    pub fn within(self, other: Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }
}

impl Ranges {
    pub fn of(&self, expr: &Expr) -> Interval {
        let range = self.interval(expr);
        Interval::new(range.lo, range.hi)
    }

    pub fn of_variable(&self, var: VarId) -> Interval {
        let range = self.variable_interval(var);
        Interval::new(range.lo, range.hi)
    }
}
