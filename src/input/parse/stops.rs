//! Tells each field which punctuation may follow it, since its token ends there.

use crate::diagnostic::Result;
use crate::input::model::{FieldId, Grammar, Item, Kind};

pub fn mark(grammar: &mut Grammar) -> Result<()> {
    let mut stops = vec![0; grammar.fields.len()];
    first_signs(grammar, &grammar.body, 0, &mut stops);
    for (id, signs) in stops
        .into_iter()
        .enumerate()
        .filter(|&(_, signs)| signs != 0)
    {
        let stop = signs.trailing_zeros() as u8;
        if signs.count_ones() > 1 || may_hold(grammar, id, stop) {
            return Err((grammar.error(
                &grammar.fields[id].range,
                "the end of this field cannot be told",
            ))
            .hint("follow it with one kind of punctuation, which it cannot hold itself"));
        }
        grammar.fields[id].stop = Some(stop);
    }
    Ok(())
}

/// The characters, as bits, of the punctuation with which `items` may begin, given those that may
/// follow them.
fn first_signs(grammar: &Grammar, items: &[Item], after: u128, stops: &mut [u128]) -> u128 {
    items.iter().rfold(after, |after, item| match item {
        Item::Punctuation(text, _) => match text.as_bytes()[0] {
            b' ' | b'\t' => 0,
            sign => 1 << sign,
        },
        &Item::Field(id) => {
            stops[id] |= after;
            0
        }
        Item::LineEnd { .. } => 0,
        &Item::List(id) => {
            let body = &grammar.lists[id].body;
            let first = first_signs(grammar, body, after, stops);
            first_signs(grammar, body, first, stops) | after
        }
        Item::Branch(branch) => (branch.arms.iter()).fold(after, |signs, arm| {
            signs | first_signs(grammar, &arm.body, after, stops)
        }),
        _ => after,
    })
}

fn may_hold(grammar: &Grammar, id: FieldId, sign: u8) -> bool {
    match &grammar.fields[id].kind {
        Kind::Int { .. } => sign.is_ascii_digit(),
        Kind::Large(range) => sign.is_ascii_digit() || sign == b'-' && range.lo < 0.into(),
        Kind::Real { .. } => sign.is_ascii_digit() || b".eE".contains(&sign),
        Kind::Token(alphabet) | Kind::Text(alphabet, _) => alphabet.contains(sign),
        Kind::Word(words) => words.iter().any(|word| word.as_bytes().contains(&sign)),
    }
}
