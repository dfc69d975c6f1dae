//! Python's arithmetic on 64-bit integers, where overflow is an error.

use super::RoutineArgs;
use crate::interp::heap::Heap;
use crate::interp::{Outcome, Word, faults};
use crate::lang::ir::bit_length;
use crate::lang::ir::primitive::{IntegerFunction, NoResult};

#[inline(always)]
pub fn add(a: Word, b: Word) -> Outcome<Word> {
    a.checked_add(b).ok_or_else(|| faults::overflow(a, "+", b))
}

#[inline(always)]
pub fn subtract(a: Word, b: Word) -> Outcome<Word> {
    a.checked_sub(b).ok_or_else(|| faults::overflow(a, "-", b))
}

#[inline(always)]
pub fn multiply(a: Word, b: Word) -> Outcome<Word> {
    a.checked_mul(b).ok_or_else(|| faults::overflow(a, "*", b))
}

#[inline(always)]
pub fn negate(a: Word) -> Outcome<Word> {
    (a.checked_neg()).ok_or_else(|| faults::unary_overflow("-", a))
}

#[inline(always)]
pub fn absolute(a: Word) -> Outcome<Word> {
    (a.checked_abs()).ok_or_else(|| faults::unary_overflow("abs", a))
}

#[inline(always)]
pub fn floor_divide(a: Word, b: Word) -> Outcome<Word> {
    match a.checked_div(b) {
        Some(quotient) => Ok(quotient - Word::from(a % b != 0 && (a < 0) != (b < 0))),
        None if b == 0 => Err(faults::division_by_zero(a, "//")),
        None => Err(faults::overflow(a, "//", b)),
    }
}

#[inline(always)]
pub fn modulo(a: Word, b: Word) -> Outcome<Word> {
    if b == 0 {
        return Err(faults::division_by_zero(a, "%"));
    }
    Ok(with_sign_of(b, a.wrapping_rem(b)))
}

#[inline(always)]
fn with_sign_of(divisor: Word, remainder: Word) -> Word {
    if remainder != 0 && (remainder < 0) != (divisor < 0) {
        remainder + divisor
    } else {
        remainder
    }
}

#[inline(always)]
pub fn multiply_modulo(a: Word, b: Word, modulus: Word) -> Outcome<Word> {
    match a.checked_mul(b) {
        Some(product) => modulo(product, modulus),
        None => multiply_large_modulo(a, b, modulus),
    }
}

#[inline(never)]
fn multiply_large_modulo(a: Word, b: Word, modulus: Word) -> Outcome<Word> {
    let product = i128::from(a) * i128::from(b);
    match product.checked_rem(modulus.into()) {
        Some(remainder) => Ok(with_sign_of(modulus, remainder as Word)),
        None => Err(faults::division_by_zero(product, "%")),
    }
}

#[inline(always)]
pub fn shift_left(a: Word, count: Word) -> Outcome<Word> {
    match count {
        0..64 if (a << count) >> count == a => Ok(a << count),
        ..0 => Err(faults::negative_shift(a, "<<", count)),
        _ if a == 0 => Ok(0),
        _ => Err(faults::overflow(a, "<<", count)),
    }
}

#[inline(always)]
pub fn shift_right(a: Word, count: Word) -> Outcome<Word> {
    match count {
        0.. => Ok(a >> count.min(63)),
        _ => Err(faults::negative_shift(a, ">>", count)),
    }
}

pub fn power(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let (base, exponent) = (args.word(0), args.word(1));
    if exponent < 0 {
        let message = format!("{base} ** {exponent} is not an int: the exponent is negative");
        return Err(faults::error(message));
    }
    // Past 64 only the parity matters: any base but -1, 0 and 1 has overflowed.
    let exponent_that_counts = exponent.min(64 + exponent % 2);
    heap.meter.spend(bit_length(exponent_that_counts) as usize);
    let result = base.checked_pow(exponent_that_counts as u32);
    args.give(result.ok_or_else(|| faults::overflow(base, "**", exponent))?)
}

pub fn power_modulo(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let (base, exponent, modulus) = (args.word(0), args.word(1), args.word(2));
    let fault = |cause| faults::error(format!("pow({base}, {exponent}, {modulus}): {cause}"));
    let mut square = modulo(base, modulus).map_err(|_| fault("the modulus is zero"))?;
    if exponent < 0 {
        heap.meter.spend(8 * bit_length(modulus) as usize);
        square = inverse(square, modulus).ok_or_else(|| fault("the base has no inverse"))?;
    }
    heap.meter.spend(6 * bit_length(exponent) as usize);
    let mut result = modulo(1, modulus)?;
    for bit in 0..bit_length(exponent) {
        if exponent.unsigned_abs() >> bit & 1 == 1 {
            result = multiply_modulo(result, square, modulus)?;
        }
        square = multiply_modulo(square, square, modulus)?;
    }
    args.give(result)
}

fn inverse(value: Word, modulus: Word) -> Option<Word> {
    let modulus = i128::from(modulus).abs();
    let (mut a, mut b) = (i128::from(value).rem_euclid(modulus), modulus);
    let (mut x, mut next_x) = (1, 0);
    while b != 0 {
        (x, next_x) = (next_x, x - a / b * next_x);
        (a, b) = (b, a % b);
    }
    (a == 1).then_some(x as Word)
}

pub fn apply(heap: &Heap, args: RoutineArgs, function: &IntegerFunction) -> Outcome {
    let given = &[0, 1, 2, 3].map(|argument| args.word(argument))[..args.call.count];
    heap.meter.spend((function.steps)(given) as usize);
    let fault = |cause| {
        let shown: Vec<_> = given.iter().map(Word::to_string).collect();
        let call = format!("{}({})", function.helper, shown.join(", "));
        match cause {
            NoResult::Overflow => faults::overflow_in(call),
            NoResult::Undefined(reason) => faults::error(format!("{call}: {reason}")),
        }
    };
    args.give((function.compute)(given).map_err(fault)?)
}

pub fn sum(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let items = heap[args.word(0)].items();
    heap.meter.afford(items.len() / 2)?;
    args.give(items.iter().try_fold(0, |total, &item| add(total, item))?)
}
