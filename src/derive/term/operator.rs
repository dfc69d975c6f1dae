//! The operators of terms, with Python's meaning and 64-bit overflow as an error.

use num_integer::Integer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Not,
    Abs,
    BitCount,
    BitLength,
    LowestBit,
    SquareRoot,
    PowerOfTwo,
    /// `x * (x - 1) // 2`.
    Pairs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    CeilDiv,
    Rem,
    Pow,
    Xor,
    BitAnd,
    BitOr,
    Min,
    Max,
    Gcd,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    And,
    Or,
}

impl Unary {
    #[inline]
    pub fn apply(self, value: i64) -> Option<i64> {
        match self {
            Self::Not => Some((value == 0).into()),
            Self::Abs => value.checked_abs(),
            Self::BitCount => Some(value.unsigned_abs().count_ones().into()),
            Self::BitLength => Some((64 - value.unsigned_abs().leading_zeros()).into()),
            Self::LowestBit => Some(value & value.checked_neg()?),
            Self::SquareRoot => value.checked_isqrt(),
            Self::PowerOfTwo => (0..63).contains(&value).then(|| 1 << value),
            Self::Pairs => Some(value.checked_mul(value.checked_sub(1)?)? / 2),
        }
    }
}

impl Binary {
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Sub => left.checked_sub(right),
            Self::Mul => left.checked_mul(right),
            // No formula that a person would write divides by a negative number.
            Self::Div => (right > 0).then(|| left.div_euclid(right)),
            Self::CeilDiv => (right > 0).then(|| Integer::div_ceil(&left, &right)),
            Self::Rem => (right > 0).then(|| left.rem_euclid(right)),
            Self::Pow => left.checked_pow(right.try_into().ok()?),
            Self::Xor => Some(left ^ right),
            Self::BitAnd | Self::And => Some(left & right),
            Self::BitOr | Self::Or => Some(left | right),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Gcd => left
                .unsigned_abs()
                .gcd(&right.unsigned_abs())
                .try_into()
                .ok(),
            Self::Eq => Some((left == right).into()),
            Self::Ne => Some((left != right).into()),
            Self::Lt => Some((left < right).into()),
            Self::Le => Some((left <= right).into()),
            Self::Gt => Some((left > right).into()),
            Self::Ge => Some((left >= right).into()),
        }
    }

    /// The comparison that holds just when this one does not.
    pub fn opposite(self) -> Option<Self> {
        match self {
            Self::Eq => Some(Self::Ne),
            Self::Ne => Some(Self::Eq),
            Self::Lt => Some(Self::Ge),
            Self::Ge => Some(Self::Lt),
            Self::Le => Some(Self::Gt),
            Self::Gt => Some(Self::Le),
            _ => None,
        }
    }
}
