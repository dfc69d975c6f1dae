//! Whether the brackets in a string are balanced.

use super::ShapeError;
use crate::input::model::items_of;
use crate::lang::Value;

pub const PAIRS: [[u8; 2]; 4] = [*b"()", *b"[]", *b"{}", *b"<>"];

/// The pairs that an alphabet has whole.
pub fn pairs_in(alphabet: &[u8]) -> Vec<[u8; 2]> {
    PAIRS
        .into_iter()
        .filter(|pair| pair.iter().all(|it| alphabet.contains(it)))
        .collect()
}

/// Of a string, or of each in a list. Other characters count for nothing.
pub fn flaw(value: &Value, pairs: &[[u8; 2]]) -> ShapeError {
    let Value::Str(text) = value else {
        return items_of(value).iter().find_map(|item| flaw(item, pairs));
    };
    let mut due = Vec::new();
    for (at, letter) in text.bytes().enumerate() {
        match pairs.iter().find(|pair| pair.contains(&letter)) {
            Some(&[open, close]) if letter == open => due.push(close),
            Some(_) if due.pop() != Some(letter) => {
                return Some(format!("character {} closes nothing of its kind", at + 1));
            }
            _ => {}
        }
    }
    (!due.is_empty()).then(|| format!("{} stay open", due.len()))
}
