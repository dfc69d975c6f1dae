//! Integer fields whose bounds pass 64 bits.
//!
//! Generating and shrinking work on a *measure* that fits a word. As a float does, it keeps the
//! leading bits of a value and their number, so it has the order of the values.

use num_bigint::{BigInt, BigUint};
use ruff_python_ast::{Expr, Number, Operator, UnaryOp};

use crate::lang::Value;

const KEPT_BITS: u64 = 20;
/// Of a bound: a little over 100,000 digits.
pub const MAX_BITS: u64 = 340_000;

#[derive(Clone, Debug)]
pub struct LargeRange {
    pub lo: BigInt,
    pub hi: BigInt,
}

pub fn measure(value: &BigInt) -> i128 {
    let dropped = value.bits().saturating_sub(KEPT_BITS);
    let kept = i128::try_from(value.magnitude() >> dropped).unwrap_or_default();
    let size = kept + (i128::from(dropped) << (KEPT_BITS - 1));
    if *value < BigInt::ZERO { -size } else { size }
}

pub fn integer(value: &Value) -> Option<BigInt> {
    match value {
        Value::Int(small) => Some((*small).into()),
        Value::Big(large) => Some(BigInt::clone(large)),
        _ => None,
    }
}

pub fn to_value(integer: BigInt) -> Value {
    i64::try_from(&integer).map_or_else(|_| Value::Big(integer.into()), Value::Int)
}

impl LargeRange {
    pub fn contains(&self, value: &BigInt) -> bool {
        (&self.lo..=&self.hi).contains(&value)
    }

    /// A bound if it has this measure; otherwise the bits that the measure drops look random.
    pub fn value(&self, wanted: i128) -> Value {
        if wanted <= measure(&self.lo) || wanted >= measure(&self.hi) {
            return to_value(
                if wanted >= measure(&self.hi) {
                    &self.hi
                } else {
                    &self.lo
                }
                .clone(),
            );
        }
        let size = wanted.unsigned_abs();
        let dropped = (size >> (KEPT_BITS - 1)).saturating_sub(1) as usize;
        let mut noise = vec![0; dropped.div_ceil(8)];
        blake3::Hasher::new()
            .update(&wanted.to_le_bytes())
            .finalize_xof()
            .fill(&mut noise);
        let kept = BigUint::from(size - ((dropped as u128) << (KEPT_BITS - 1)));
        let magnitude = BigInt::from(
            kept << dropped | BigUint::from_bytes_le(&noise) >> (8 * noise.len() - dropped),
        );
        to_value(if wanted < 0 { -magnitude } else { magnitude })
    }
}

/// The value of a bound that is made of literals, unless it passes [`MAX_BITS`].
pub fn constant(tree: &Expr) -> Option<BigInt> {
    let value = match tree {
        Expr::NumberLiteral(literal) => match &literal.value {
            Number::Int(whole) => whole.to_string().replace('_', "").parse().ok()?,
            // The shortest digits are those that were written, as in `1e30`.
            Number::Float(real) => real.to_string().parse().ok()?,
            Number::Complex { .. } => return None,
        },
        Expr::UnaryOp(it) if it.op == UnaryOp::USub => -constant(&it.operand)?,
        Expr::BinOp(it) => {
            let (left, right) = (constant(&it.left)?, constant(&it.right)?);
            let count = |bits: u64| {
                u32::try_from(&right)
                    .ok()
                    .filter(|&it| u64::from(it) * bits <= MAX_BITS)
            };
            match it.op {
                Operator::Add => left + right,
                Operator::Sub => left - right,
                Operator::Mult => left * right,
                Operator::Pow => left.pow(count(left.bits().saturating_sub(1))?),
                Operator::LShift => left << count(1)?,
                _ => return None,
            }
        }
        _ => return None,
    };
    (value.bits() <= MAX_BITS).then_some(value)
}
