//! Python's arithmetic on floats, and their conversions.

use super::RoutineArgs;
use crate::interp::heap::Heap;
use crate::interp::{Outcome, Word, faults, float, float_word};

/// Every integer up to this is a float.
const EXACT_LIMIT: u64 = 1 << f64::MANTISSA_DIGITS;

const FUNCTION_STEPS: usize = 6;

#[inline(always)]
pub fn divide(a: f64, b: f64) -> Outcome<f64> {
    if b == 0.0 {
        return Err(faults::division_by_zero(a, "/"));
    }
    Ok(a / b)
}

/// The exact quotient of two ints, rounded once.
pub fn divide_integers(_: &mut Heap, args: RoutineArgs) -> Outcome {
    let (a, b) = (args.word(0), args.word(1));
    if b == 0 {
        return Err(faults::division_by_zero(a, "/"));
    }
    if a == 0 || a.unsigned_abs().max(b.unsigned_abs()) <= EXACT_LIMIT {
        return args.give(float_word(a as f64 / b as f64));
    }
    let (dividend, divisor) = (u128::from(a.unsigned_abs()), u128::from(b.unsigned_abs()));
    let scale = dividend.leading_zeros();
    let scaled = dividend << scale;
    // The quotient has at least 64 bits, so its lowest can stand for all that follow.
    let quotient = (scaled / divisor) | u128::from(scaled % divisor != 0);
    let magnitude = quotient as f64 / (1u128 << scale) as f64;
    let sign = if (a < 0) == (b < 0) { 1.0 } else { -1.0 };
    args.give(float_word(sign * magnitude))
}

pub fn to_integer(_: &mut Heap, args: RoutineArgs) -> Outcome {
    let value = float(args.word(0));
    if !value.is_finite() {
        return Err(faults::error(format!("int({value:?}) has no value")));
    } else if !(Word::MIN as f64..-(Word::MIN as f64)).contains(&value) {
        return Err(faults::overflow_in(format_args!("int({value:?})")));
    }
    args.give(value as Word)
}

pub fn power(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    apply(heap, args, "pow", 2, f64::powf)
}

pub fn apply(
    heap: &Heap,
    args: RoutineArgs,
    name: &str,
    arity: usize,
    function: fn(f64, f64) -> f64,
) -> Outcome {
    let (a, b) = (float(args.word(0)), float(args.word(1)));
    heap.meter.spend(FUNCTION_STEPS);
    args.give(checked(name, &[a, b][..arity], function(a, b))?)
}

/// CPython raises where a function turns numbers into NaN, or finite ones into an infinity.
fn checked(name: &str, arguments: &[f64], result: f64) -> Outcome<Word> {
    let undefined = result.is_nan() && !arguments.iter().any(|value| value.is_nan());
    let unbounded = result.is_infinite() && arguments.iter().all(|value| value.is_finite());
    if undefined || unbounded {
        let shown: Vec<_> = arguments.iter().map(|value| format!("{value:?}")).collect();
        let message = format!("{name}({}) has no finite value", shown.join(", "));
        return Err(faults::error(message));
    }
    Ok(float_word(result))
}
