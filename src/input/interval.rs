//! The format's operators on intervals. Stored recipes depend on these exact results.

use super::expr::Operator;
use crate::interval::{FAR, Interval};
use crate::lang::ir::CompareOp;

impl Interval {
    pub const FALSE: Self = Self::point(0);
    pub const TRUE: Self = Self::point(1);
    pub const MAYBE: Self = Self::new(0, 1);

    /// As a truth value.
    pub fn truth(self) -> Self {
        Self::new((!self.contains(0)).into(), (self != Self::FALSE).into())
    }

    pub fn not(self) -> Self {
        Self::new(1 - self.truth().hi, 1 - self.truth().lo)
    }

    pub fn compare(self, comparison: CompareOp, other: Self) -> Self {
        let between = |surely: bool, possibly: bool| Self::new(surely.into(), possibly.into());
        match comparison {
            CompareOp::Eq => between(
                self == other && self.lo == self.hi,
                !self.meet(other).is_empty(),
            ),
            CompareOp::Lt => between(self.hi < other.lo, self.lo < other.hi),
            CompareOp::Gt => other.compare(CompareOp::Lt, self),
            _ => self.compare(comparison.negated(), other).not(),
        }
    }

    /// An end that would lie beyond [`Self::ANY`] is moved to its edge.
    pub fn apply(self, operator: Operator, other: Self) -> Self {
        if let (Some(a), Some(b)) = (self.only(), other.only())
            && let Ok(value) = operator.apply(a, b)
        {
            return Self::point(Self::ANY.nearest(value));
        }
        let natural = self.lo >= 0 && other.lo >= 0;
        let result = match operator {
            Operator::Add => Self::new(self.lo + other.lo, self.hi + other.hi),
            Operator::Subtract => Self::new(self.lo - other.hi, self.hi - other.lo),
            Operator::Multiply => self.at_corners(other, i128::saturating_mul),
            Operator::Min => self.at_corners(other, i128::min),
            Operator::Max => self.at_corners(other, i128::max),
            Operator::Divide if other.lo > 0 => self.at_corners(other, i128::div_euclid),
            Operator::Remainder if other.lo > 0 => self.remainder(other),
            Operator::Power | Operator::ShiftLeft | Operator::ShiftRight if natural => {
                self.at_corners(other, |a, b| operator.apply(a, b).unwrap_or(FAR))
            }
            Operator::And if natural => Self::new(0, self.hi.min(other.hi)),
            Operator::Or | Operator::Xor if natural => Self::new(0, self.hi + other.hi),
            Operator::Gcd if natural => Self::new(0, self.hi.max(other.hi)),
            _ => Self::ANY,
        };
        Self::new(Self::ANY.nearest(result.lo), Self::ANY.nearest(result.hi))
    }

    fn remainder(self, divisor: Self) -> Self {
        match divisor.only() {
            Some(by) if self.lo.div_euclid(by) == self.hi.div_euclid(by) => {
                Self::new(self.lo.rem_euclid(by), self.hi.rem_euclid(by))
            }
            _ => Self::new(0, divisor.hi - 1),
        }
    }
}
