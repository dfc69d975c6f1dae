//! Python's arithmetic on ints of any size, and on `Number`s.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{FromPrimitive, One, Signed, ToPrimitive, Zero};

use super::{Routine, RoutineArgs, integers};
use crate::interp::heap::Heap;
use crate::interp::heap::numbers::{is_small, words_in};
use crate::interp::{Outcome, Stop, WORD_BYTES, Word, faults, float, float_word};
use crate::lang::Type;
use crate::lang::ir::{BinaryOp, Builtin, CompareOp};

/// What making a large int costs, beside its digits.
const LARGE_STEPS: usize = 30;

pub fn operator(op: BinaryOp) -> Routine {
    macro_rules! routines {
        ($($name:ident)*) => { match op { $(BinaryOp::$name => |heap, args| binary(heap, args, BinaryOp::$name),)* BinaryOp::Div => ratio } };
    }
    routines!(Add Sub Mul FloorDiv Mod Pow BitAnd BitOr BitXor Shl Shr)
}

#[inline(always)]
fn binary(heap: &mut Heap, args: RoutineArgs, op: BinaryOp) -> Outcome {
    let result = apply(heap, op, args.word(0), args.word(1))?;
    args.give(result)
}

#[inline(always)]
fn apply(heap: &mut Heap, op: BinaryOp, a: Word, b: Word) -> Outcome<Word> {
    let quick = match op {
        _ if !is_small(a) || !is_small(b) => None,
        BinaryOp::Add => Some(a + b),
        BinaryOp::Sub => Some(a - b),
        BinaryOp::Mul => a.checked_mul(b),
        BinaryOp::FloorDiv => Some(integers::floor_divide(a, b)?),
        BinaryOp::Mod => Some(integers::modulo(a, b)?),
        BinaryOp::BitAnd => Some(a & b),
        BinaryOp::BitOr => Some(a | b),
        BinaryOp::BitXor => Some(a ^ b),
        BinaryOp::Shl => ((0..63).contains(&b) && (a << b) >> b == a).then(|| a << b),
        BinaryOp::Shr => Some(integers::shift_right(a, b)?),
        BinaryOp::Pow | BinaryOp::Div => None,
    };
    if let Some(value) = quick {
        return heap.exact_word(value);
    }
    match apply_large(heap, op, a, b)? {
        Large::Int(value) => heap.exact(value),
        Large::Float(value) => heap.boxed_float(value),
    }
}

enum Large {
    Int(BigInt),
    Float(f64),
}

#[inline(never)]
fn apply_large(heap: &Heap, op: BinaryOp, left: Word, right: Word) -> Outcome<Large> {
    if heap.float_in(left).or(heap.float_in(right)).is_some() {
        let (a, b) = (finite_float(heap, left)?, finite_float(heap, right)?);
        return Ok(Large::Float(match op {
            BinaryOp::Add => a + b,
            BinaryOp::Sub => a - b,
            _ => a * b,
        }));
    }
    let (a, b) = (&*heap.integer(left), &*heap.integer(right));
    let (long, short) = (words_in(a).max(words_in(b)), words_in(a).min(words_in(b)));
    heap.meter.afford(
        LARGE_STEPS
            + match op {
                BinaryOp::Mul | BinaryOp::FloorDiv | BinaryOp::Mod => product_steps(long, short),
                _ => long,
            },
    )?;
    let shown = || faults::shortened(a);
    Ok(Large::Int(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::FloorDiv if b.is_zero() => return Err(faults::division_by_zero(shown(), "//")),
        BinaryOp::Mod if b.is_zero() => return Err(faults::division_by_zero(shown(), "%")),
        BinaryOp::FloorDiv | BinaryOp::Div => a.div_floor(b),
        BinaryOp::Mod => a.mod_floor(b),
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitOr => a | b,
        BinaryOp::BitXor => a ^ b,
        BinaryOp::Shl | BinaryOp::Shr if right < 0 => {
            return Err(faults::error(format!("negative shift count {b}")));
        }
        BinaryOp::Shl if a.is_zero() => BigInt::zero(),
        BinaryOp::Shl => a << room_for_bits(heap, right.cast_unsigned())?,
        BinaryOp::Shr => a >> right.cast_unsigned().min(a.bits()),
        BinaryOp::Pow if right < 0 => {
            return Err(faults::error(format!(
                "{} ** {b} is not an int: the exponent is negative",
                shown()
            )));
        }
        BinaryOp::Pow if a.bits() <= 1 => a.pow(if b.is_zero() {
            0
        } else {
            2 - u32::from(b.is_odd())
        }),
        BinaryOp::Pow => {
            let words = room_for_bits(heap, a.bits().saturating_mul(right.cast_unsigned()))? / 64;
            heap.meter.afford(product_steps(words, words))?;
            a.pow(u32::try_from(right).or(Err(Stop::OutOfBudget))?)
        }
    }))
}

fn product_steps(long: usize, short: usize) -> usize {
    long.saturating_mul(short.min(8 * short.isqrt()).max(1))
}

fn room_for_bits(heap: &Heap, bits: u64) -> Outcome<usize> {
    let bytes = usize::try_from(bits / 8).or(Err(Stop::OutOfBudget))?;
    heap.meter.afford(bytes / WORD_BYTES)?;
    heap.meter.has_room_for(bytes).map(|()| bits as usize)
}

fn finite_float(heap: &Heap, word: Word) -> Outcome<f64> {
    match heap.nearest_float(word) {
        value if value.is_finite() || heap.float_in(word).is_some() => Ok(value),
        _ => Err(faults::error("this int is too large for a float")),
    }
}

/// The exact quotient of two ints, rounded once.
fn ratio(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    if is_small(args.word(0)) && is_small(args.word(1)) {
        return super::floats::divide_integers(heap, args);
    }
    let (a, b) = (
        heap.integer(args.word(0)).into_owned(),
        heap.integer(args.word(1)).into_owned(),
    );
    heap.meter
        .afford(LARGE_STEPS + 4 * (words_in(&a) + words_in(&b)))?;
    if b.is_zero() {
        return Err(faults::division_by_zero(faults::shortened(a), "/"));
    }
    let sign = if a.is_negative() == b.is_negative() {
        1.0
    } else {
        -1.0
    };
    match num_rational::Ratio::new_raw(a.abs(), b.abs()).to_f64() {
        Some(size) if size.is_finite() => args.give(float_word(sign * size)),
        _ => Err(faults::error("this quotient is too large for a float")),
    }
}

/// Gives whether the comparison that `count` numbers holds.
pub fn compare(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let op = COMPARISONS[args.call.count];
    let order = heap.compare_numbers(args.word(0), args.word(1));
    args.give(order.map_or(op == CompareOp::Ne, |order| op.holds(order)))
}

pub const COMPARISONS: [CompareOp; 6] = {
    use CompareOp::{Eq, Ge, Gt, Le, Lt, Ne};
    [Eq, Ne, Lt, Le, Gt, Ge]
};

pub fn from_word(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let exact = heap.exact_word(args.word(0))?;
    args.give(exact)
}

pub fn negate(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let result = apply(heap, BinaryOp::Mul, args.word(0), -1)?;
    args.give(result)
}

/// A routine that computes an int from ints.
macro_rules! on_integers {
    (|$heap:ident, $($name:ident),*| $result:expr) => {
        |$heap, args| {
            let mut given = (0..).map(|at| $heap.integer(args.word(at)));
            $(let $name = &*given.next().unwrap_or_default();)*
            $heap.meter.afford(LARGE_STEPS + [$(words_in($name)),*].iter().map(|it| it * it).sum::<usize>())?;
            let result: BigInt = $result;
            let word = $heap.exact(result)?;
            args.give(word)
        }
    };
}

/// The routine for a primitive that takes or gives a wide number, if it has one of its own.
pub fn routine(builtin: Builtin, first: &Type, result: &Type) -> Option<Routine> {
    Some(match (builtin, first, result) {
        _ if !first.is_wide() && !result.is_wide() => return None,
        (Builtin::Convert, Type::Int, _) => from_word,
        (Builtin::Convert, Type::Float, _) => |heap, args| {
            heap.boxed_float(float(args.word(0)))
                .and_then(|it| args.give(it))
        },
        (Builtin::Convert | Builtin::IntToFloat, _, Type::Float) => {
            |heap, args| finite_float(heap, args.word(0)).and_then(|it| args.give(float_word(it)))
        }
        (Builtin::Convert, _, Type::Int) => |heap, args| {
            let word = heap.integer(args.word(0)).to_i64();
            args.give(word.ok_or_else(|| faults::overflow_in("a number that may be a float"))?)
        },
        (Builtin::Convert, ..) => |_, args| {
            let word = args.word(0);
            args.give(word)
        },
        (Builtin::IsFloat, ..) => |heap, args| {
            let real = heap.float_in(args.word(0));
            args.give(real.is_some())
        },
        (Builtin::Abs, ..) => |heap, args| {
            let word = args.word(0);
            let is_negative = heap.float_in(word).map_or(word < 0, f64::is_sign_negative);
            if is_negative {
                negate(heap, args)
            } else {
                args.give(word)
            }
        },
        (Builtin::FloatToInt, ..) => |heap, args| {
            let value = float(args.word(0));
            let whole = BigInt::from_f64(value)
                .ok_or_else(|| faults::error(format!("int({value:?}) has no value")))?;
            heap.exact(whole).and_then(|it| args.give(it))
        },
        (Builtin::ParseInt, ..) => super::text::parse_exact,
        (Builtin::Sum, ..) => |heap, args| {
            let (list, mut total) = (args.word(0), 0);
            heap.meter.afford(heap[list].words.len())?;
            for at in 0..heap[list].words.len() {
                total = apply(heap, BinaryOp::Add, total, heap[list].words[at])?;
            }
            args.give(total)
        },
        (Builtin::MulMod, ..) => |heap, args| {
            let [a, b, modulus] = [0, 1, 2].map(|at| args.word(at));
            if [a, b, modulus].into_iter().all(is_small) {
                return args.give(integers::multiply_modulo(a, b, modulus)?);
            }
            let product = apply(heap, BinaryOp::Mul, a, b)?;
            apply(heap, BinaryOp::Mod, product, modulus).and_then(|it| args.give(it))
        },
        (Builtin::PowMod, ..) => |heap, args| match (0..3).all(|at| is_small(args.word(at))) {
            true => integers::power_modulo(heap, args),
            false => power_modulo(heap, args),
        },
        (Builtin::Gcd, ..) => on_integers!(|heap, a, b| a.gcd(b)),
        (Builtin::Isqrt, ..) => on_integers!(|heap, n| match n.sign() {
            Sign::Minus =>
                return Err(faults::error(format!(
                    "isqrt({n}): the argument is negative"
                ))),
            _ => n.sqrt(),
        }),
        (Builtin::BitLength, ..) => |heap, args| {
            let bits = heap.integer(args.word(0)).bits();
            args.give(bits.cast_signed())
        },
        (Builtin::BitCount, ..) => |heap, args| {
            let number = heap.integer(args.word(0));
            heap.meter.spend(words_in(&number));
            args.give(number.magnitude().count_ones().cast_signed())
        },
        _ => return None,
    })
}

fn power_modulo(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let [mut base, exponent, modulus] =
        [0, 1, 2].map(|at| heap.integer(args.word(at)).into_owned());
    let size = words_in(&modulus);
    heap.meter
        .afford((exponent.bits() as usize + 1).saturating_mul(LARGE_STEPS + size * size))?;
    if modulus.is_zero() {
        return Err(faults::error("the modulus of `pow` is zero"));
    } else if exponent.is_negative() && !modulus.abs().is_one() {
        base = base
            .modinv(&modulus)
            .ok_or_else(|| faults::error("the base of `pow` has no inverse"))?;
    }
    heap.exact(base.modpow(&exponent.abs(), &modulus))
        .and_then(|it| args.give(it))
}
