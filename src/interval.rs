//! Ranges of integers, and arithmetic on them that never leaves out a possible result.

use std::fmt;

const MIN: i128 = i64::MIN as i128;
const MAX: i128 = i64::MAX as i128;
/// Far beyond 64 bits, yet two of them can be added.
pub const FAR: i128 = 1 << 120;

/// Both ends are included; it is empty when `lo > hi`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub lo: i128,
    pub hi: i128,
}

impl Interval {
    pub const INT: Self = Self::new(MIN, MAX);
    pub const NATURAL: Self = Self::new(0, MAX);
    /// The empty interval that [`Self::hull`] ignores.
    pub const EMPTY: Self = Self::new(FAR, -FAR);
    pub const ANY: Self = Self::new(-FAR, FAR);

    pub const fn new(lo: i128, hi: i128) -> Self {
        Self { lo, hi }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    pub fn contains(self, value: i128) -> bool {
        (self.lo..=self.hi).contains(&value)
    }

    pub fn only(self) -> Option<i128> {
        (self.lo == self.hi).then_some(self.lo)
    }

    /// How many integers it holds.
    pub fn width(self) -> i128 {
        self.hi - self.lo + 1
    }

    /// The value in it that is nearest to `value`.
    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.hi).max(self.lo)
    }

    pub fn simplest(self) -> i128 {
        self.nearest(0)
    }

    /// The part within `reach` of `value`, or of the end nearest to it.
    pub fn around(self, value: i128, reach: i128) -> Self {
        let centre = self.nearest(value);
        self.meet(Self::new(centre - reach, centre + reach))
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.lo.max(other.lo), self.hi.min(other.hi))
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    pub fn ends(self) -> (i64, i64) {
        (
            Self::INT.nearest(self.lo) as i64,
            Self::INT.nearest(self.hi) as i64,
        )
    }

    /// The results of an operation that has its extremes at the ends of its operands.
    pub fn at_corners(self, other: Self, monotone: impl Fn(i128, i128) -> i128) -> Self {
        let along = |a| Self::point(monotone(a, other.lo)).hull(Self::point(monotone(a, other.hi)));
        along(self.lo).hull(along(self.hi))
    }
}

/// The language's arithmetic. An end at [`FAR`] is no bound at all, and a value that is never
/// computed is [`Self::EMPTY`].
impl Interval {
    pub fn clamped(lo: i128, hi: i128) -> Self {
        match lo <= hi {
            true => Self::new(lo.clamp(-FAR, FAR / 2), hi.clamp(-FAR / 2, FAR)),
            false => Self::EMPTY,
        }
    }

    pub fn fits_a_word(self) -> bool {
        self.within(Self::INT)
    }

    pub fn between((lo, hi): (i64, i64)) -> Self {
        Self::clamped(lo.into(), hi.into())
    }

    pub fn at_least(lo: i128) -> Self {
        Self::clamped(lo.min(FAR), FAR)
    }

    pub fn at_most(hi: i128) -> Self {
        Self::clamped(-FAR, hi.max(-FAR))
    }

    pub fn within(self, other: Self) -> bool {
        self.hull(other) == other
    }

    pub fn restricted_to(self, other: Self) -> Self {
        Self::clamped(self.lo.max(other.lo), self.hi.min(other.hi))
    }

    /// The largest absolute value in it.
    pub fn magnitude(self) -> i128 {
        self.hi.max(-self.lo).max(0)
    }

    /// The hull, with an end that moved sent on to the next of a few stops, so that loops converge.
    pub fn widen(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return self.hull(other);
        }
        let low = [self.lo, 1, 0, -1, -(1 << 31), -(1 << 61)]
            .into_iter()
            .find(|&stop| stop <= other.lo.min(self.lo));
        let high = [self.hi, 1, 63, 1 << 20, 1 << 31, 1 << 61]
            .into_iter()
            .find(|&stop| stop >= other.hi.max(self.hi));
        Self::clamped(low.unwrap_or(-FAR), high.unwrap_or(FAR))
    }

    pub fn plus(self, other: Self) -> Self {
        let sum = |a: i128, b: i128, open| if a == open || b == open { open } else { a + b };
        match self.is_empty() || other.is_empty() {
            true => Self::EMPTY,
            false => Self::clamped(sum(self.lo, other.lo, -FAR), sum(self.hi, other.hi, FAR)),
        }
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    pub fn times(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    pub fn negated(self) -> Self {
        Self::new(-self.hi, -self.lo)
    }

    pub fn abs(self) -> Self {
        self.hull(self.negated()).restricted_to(Self::at_least(0))
    }

    pub fn least(self, other: Self) -> Self {
        self.corners(other, i128::min)
    }

    pub fn greatest(self, other: Self) -> Self {
        self.corners(other, i128::max)
    }

    pub fn floor_div(self, divisor: Self) -> Self {
        let by_positive = |a: Self, b: Self| {
            let quotient = |a: i128, b| if a.abs() == FAR { a } else { a.div_euclid(b) };
            let range = a.corners(b.restricted_to(Self::at_least(1)), quotient);
            // A divisor without a bound leaves nothing of any dividend.
            match b.hi == FAR && !range.is_empty() {
                true => range.hull(Self::new(if a.lo < 0 { -1 } else { 0 }, 0)),
                false => range,
            }
        };
        by_positive(self, divisor).hull(by_positive(self.negated(), divisor.negated()))
    }

    pub fn floor_mod(self, divisor: Self) -> Self {
        if self.is_empty() {
            return self;
        }
        let below = divisor.minus(Self::point(1)).hi;
        // Following a small dividend would only slow loops down on their way to the divisor.
        let follows_dividend = self.lo >= 0 && !divisor.fits_a_word();
        let most = if follows_dividend {
            below.min(self.hi)
        } else {
            below
        };
        Self::clamped(0, most).hull(Self::clamped(divisor.plus(Self::point(1)).lo, 0))
    }

    pub fn shift_left(self, count: Self) -> Self {
        self.corners(count.restricted_to(Self::at_least(0)), |a, b| {
            a.saturating_mul(1 << b.min(121))
        })
    }

    pub fn shift_right(self, count: Self) -> Self {
        self.floor_div(Self::point(1).shift_left(count))
    }

    pub fn and(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::EMPTY;
        }
        let naturals = [self, other].into_iter().filter(|side| side.lo >= 0);
        let cap = naturals.map(|side| side.hi).min();
        cap.map_or_else(|| self.or(other), |cap| Self::clamped(0, cap))
    }

    /// Holds both `|` and `^`.
    pub fn or(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::EMPTY;
        }
        let both = self.hull(other);
        let power = (both.hi.max(!both.lo).unsigned_abs() + 1).next_power_of_two() as i128;
        let most = if power >= FAR { FAR } else { power - 1 };
        Self::clamped(if both.lo < 0 { -power } else { 0 }, most)
    }

    pub fn power(self, exponent: Self) -> Self {
        let exponent = exponent.restricted_to(Self::at_least(0));
        let raise = |base: i128, exponent: i128| base.saturating_pow(exponent.min(121) as u32);
        let most = || raise(self.magnitude().max(1), exponent.hi);
        match self.lo {
            _ if self.is_empty() || exponent.is_empty() => Self::EMPTY,
            1.. => self.corners(exponent, raise),
            lo if lo < 0 && exponent.only().is_none_or(|it| it % 2 == 1) => {
                Self::clamped(-most(), most())
            }
            _ => Self::clamped(0, most()),
        }
    }

    fn corners(self, other: Self, monotone: impl Fn(i128, i128) -> i128) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::EMPTY;
        }
        let Self { lo, hi } = self.at_corners(other, monotone);
        Self::clamped(lo, hi)
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.only() {
            Some(value) => write!(f, "{value}"),
            None => write!(f, "{}..{}", self.lo, self.hi),
        }
    }
}

#[cfg(test)]
mod tests {
    use num_integer::Integer;

    use super::*;

    type Estimate = fn(Interval, Interval) -> Interval;
    type Exact = fn(i128, i128) -> Option<i128>;

    #[test]
    fn every_result_lies_in_the_computed_interval() {
        let operations: [(Estimate, Exact); 10] = [
            (Interval::power, |a, b| Some(a.pow(b.try_into().ok()?))),
            (Interval::minus, |a, b| Some(a - b)),
            (Interval::times, |a, b| Some(a * b)),
            (Interval::floor_div, |a, b| {
                (b != 0).then(|| Integer::div_floor(&a, &b))
            }),
            (Interval::floor_mod, |a, b| {
                (b != 0).then(|| a.mod_floor(&b))
            }),
            (Interval::shift_left, |a, b| (b >= 0).then(|| a << b)),
            (Interval::shift_right, |a, b| (b >= 0).then(|| a >> b)),
            (Interval::and, |a, b| Some(a & b)),
            (Interval::or, |a, b| Some(a | b)),
            (Interval::or, |a, b| Some(a ^ b)),
        ];
        let ranges: Vec<_> = (-4..5)
            .flat_map(|low| (low..5).map(move |high| low..=high))
            .collect();
        for (index, (approximate, exact)) in operations.into_iter().enumerate() {
            for (left, right) in ranges
                .iter()
                .flat_map(|a| ranges.iter().map(move |b| (a, b)))
            {
                let [a, b] = [left, right].map(|range| Interval::new(*range.start(), *range.end()));
                let values = left
                    .clone()
                    .flat_map(|x| right.clone().filter_map(move |y| exact(x, y)));
                // An operand may be anything that an open end leaves room for.
                let opened = [Interval::at_least(a.lo), Interval::at_most(a.hi)];
                for open in opened {
                    assert!(
                        approximate(a, b).within(approximate(open, b)),
                        "operation {index} on {open:?} and {b:?}"
                    );
                }
                for value in values {
                    let holds = Interval::new(value, value).within(approximate(a, b));
                    assert!(holds, "operation {index} on {a:?} and {b:?} gives {value}");
                }
            }
        }
    }
}
