//! Guesses a field's type and bounds: round figures that cover all that was seen.

use super::column::{Column, TokenKind};
use crate::exchange::quote::quoted;

/// What statements mostly allow.
pub const USUAL_VALUE: i64 = 1_000_000_000;
pub const USUAL_LENGTH: i64 = 100_000;
pub const USUAL_SIDE: i64 = 1000;

const CLASSES: [(u8, u8); 3] = [(b'0', b'9'), (b'A', b'Z'), (b'a', b'z')];

/// The type of a column whose values usually go up to `usual`. `length` names its tokens' length.
pub fn of(column: &Column, usual: i64, length: Option<&str>) -> String {
    let (least, greatest) = column.range.unwrap_or((1, 1));
    let top = round_up(greatest.max(least.saturating_neg()), usual);
    let bottom = match least {
        ..=-1 => format!("-{top}"),
        1.. if column.kind == TokenKind::Integer => "1".to_owned(),
        _ => "0".to_owned(),
    };
    match column.kind {
        TokenKind::Integer if length.is_some() && is_digit_grid(column) => word(column, length),
        TokenKind::Integer if greatest.max(least.saturating_neg()) > 10i64.pow(18) => {
            "int".to_owned()
        }
        TokenKind::Integer => format!("{bottom}..{top}"),
        TokenKind::Real => format!("real({bottom}, {top}, {})", column.decimal_places),
        TokenKind::Word => word(column, length),
    }
}

pub fn of_text(column: &Column) -> String {
    format!(
        "text(0..{}, \" -~\")",
        round_up(column.longest as i64, USUAL_SIDE)
    )
}

/// The least power of ten that is at least `value` and `usual`, as a format writes it.
pub fn round_up(value: i64, usual: i64) -> String {
    let needed = value.max(usual);
    match (1..18)
        .find(|&zeros| 10i64.pow(zeros) >= needed)
        .unwrap_or(18)
    {
        zeros @ ..=4 => 10i64.pow(zeros).to_string(),
        zeros => format!("10**{zeros}"),
    }
}

/// Whether numbers that are all as wide as an earlier value says are the rows of a grid.
pub fn is_digit_grid(column: &Column) -> bool {
    let is_binary = column.is_spelled_from("01") && column.longest >= 3;
    is_binary || (column.tokens >= 3 && column.longest >= 4)
}

fn word(column: &Column, length: Option<&str>) -> String {
    let length = match length {
        Some(name) => name.to_owned(),
        None if column.longest == 1 && column.tokens > 2 => "1".to_owned(),
        None => format!("1..{}", round_up(column.longest as i64, USUAL_LENGTH)),
    };
    format!("str({length}, {})", quoted(alphabet(column)))
}

/// The characters seen, with whole classes where a few of their members were.
fn alphabet(column: &Column) -> String {
    if column.is_spelled_from("01") {
        return "01".to_owned();
    }
    let was_seen = |byte: &u8| column.alphabet >> byte & 1 == 1;
    let signs = (b'!'..=b'~').filter(|byte| byte.is_ascii_punctuation() && *byte != b'-');
    // A dash stands for itself only where it is not between two characters.
    let signs = [b'-'].into_iter().chain(signs).filter(was_seen);
    let mut alphabet: String = signs.map(char::from).collect();
    for (first, last) in CLASSES {
        if (first..=last).any(|byte| was_seen(&byte)) {
            alphabet.extend([first, b'-', last].map(char::from));
        }
    }
    alphabet
}
