//! The errors of a running program. They get their place as they leave the processor.

use std::fmt::Display;

use super::{Stop, Word};
use crate::diagnostic::Diagnostic;

/// Values in messages are cut to this many characters.
const LONGEST_SHOWN: usize = 120;

#[cold]
pub fn error(message: impl Into<String>) -> Stop {
    Diagnostic::error(message).into()
}

const OVERFLOW: &str = "integer overflow in ";

/// Unless the spec vouches for 64 bits, the case is then run again with exact integers.
#[cold]
pub fn overflow_in(expression: impl Display) -> Stop {
    Diagnostic::error(format!("{OVERFLOW}{expression}"))
        .hint("with `integers = \"64\"` an int has 64 bits; remove that line, or reduce by the modulus sooner")
        .into()
}

pub fn is_overflow<T>(outcome: &Result<T, Stop>) -> bool {
    matches!(outcome, Err(Stop::Error(error)) if error.message().starts_with(OVERFLOW))
}

#[cold]
#[inline(never)]
pub fn overflow(a: Word, operator: &str, b: Word) -> Stop {
    match (operator, b) {
        ("+", ..0) => overflow_in(format_args!("{a} - {}", b.unsigned_abs())),
        _ => overflow_in(format_args!("{a} {operator} {b}")),
    }
}

#[cold]
#[inline(never)]
pub fn unary_overflow(function: &str, a: Word) -> Stop {
    overflow_in(format_args!("{function}({a})"))
}

#[cold]
#[inline(never)]
pub fn division_by_zero(a: impl Display, operator: &str) -> Stop {
    error(format!("division by zero in {a} {operator} 0"))
}

#[cold]
#[inline(never)]
pub fn negative_shift(a: Word, operator: &str, count: Word) -> Stop {
    error(format!("negative shift count in {a} {operator} {count}"))
}

#[cold]
#[inline(never)]
pub fn bad_index(index: Word, length: usize) -> Stop {
    error(format!(
        "index {index} is out of range for a length of {length}"
    ))
}

#[cold]
pub fn empty(action: &str) -> Stop {
    error(format!("cannot {action} an empty collection"))
}

pub fn shortened(value: impl Display) -> String {
    let mut text = value.to_string();
    if text.len() > LONGEST_SHOWN {
        text.truncate(text.floor_char_boundary(LONGEST_SHOWN));
        text.push('…');
    }
    text
}
