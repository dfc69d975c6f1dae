//! Reads the TeX of Kattis and Polygon statements. What it does not know stays, and is noted.

mod macros;
mod read;
mod words;

use super::document::{Block, Piece};
use super::to_markdown;
use super::tokens::{self, argument, word};

/// The most files that one statement includes, which also ends a loop of them.
const MAX_INCLUDES: usize = 32;

pub fn to_markdown(tex: &str) -> String {
    to_markdown::print(&read::document(&macros::expand(&tokens::read(tex))))
}

/// With the files that `\input` names pasted in, as far as `load` has them.
pub fn with_includes(tex: &str, load: &mut impl FnMut(&str) -> Option<String>) -> String {
    paste(tex, load, &mut { MAX_INCLUDES })
}

fn paste(tex: &str, load: &mut impl FnMut(&str) -> Option<String>, room: &mut usize) -> String {
    let tokens = tokens::read(tex);
    let (mut rest, mut pasted) = (&tokens[..], String::new());
    while let Some(at) = rest
        .iter()
        .position(|it| matches!(*it, "\\input" | "\\include"))
    {
        let (before, mut after) = rest.split_at(at + 1);
        rest = after;
        let name = word(&mut after);
        let text = (*room > 0).then(|| load(&name).or_else(|| load(&format!("{name}.tex"))));
        *room = room.saturating_sub(1);
        match text.flatten() {
            Some(text) => {
                pasted.extend([tokens::joined(&before[..at]), paste(&text, load, room)]);
                rest = after;
            }
            None => pasted += &tokens::joined(before),
        }
    }
    pasted + &tokens::joined(rest)
}

/// The title that a legacy Kattis statement gives.
pub fn title(tex: &str) -> Option<String> {
    let plain = tex.lines().find_map(|line| {
        let comment = line.strip_prefix("%%")?.trim_start();
        Some(comment.strip_prefix("plainproblemname:")?.trim().to_owned())
    });
    let typeset = || {
        let tokens = macros::expand(&tokens::read(tex));
        let at = tokens.iter().position(|it| *it == "\\problemname")?;
        let Block::Paragraph(spans) = read::document(argument(&mut &tokens[at + 1..]))
            .into_iter()
            .next()?
        else {
            return None;
        };
        let text = spans.into_iter().map(|span| match span.piece {
            Piece::Text(text) | Piece::Code(text) | Piece::Formula(text) => text,
            Piece::Picture { .. } | Piece::Break => " ".to_owned(),
        });
        Some(text.collect())
    };
    plain.or_else(typeset).filter(|title| !title.is_empty())
}
