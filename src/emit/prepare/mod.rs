//! Rewrites the IR so that a printer can turn each node into text as it stands.

mod hoist;
mod inputs;
mod outline;
mod places;
mod presize;
mod prune;
mod text;

pub use hoist::holds_guard;
pub use outline::returns_from_loop;

use super::language::Language;
use crate::input::Format;
use crate::lang::choose_widths;

use crate::lang::ir::analysis::{Ranges, Usage, uses};
use crate::lang::ir::verify::{Invariant, assert_valid};
use crate::lang::ir::{Program, Stmt};

/// A stub keeps the variables that nothing reads, since they are what it is for. `is_collected`
/// says which loop bodies the printer makes into one expression, so that they need no presizing.
pub fn prepare(
    program: &mut Program,
    script: Option<&crate::lang::Script>,
    format: Option<&Format>,
    language: Language,
    is_stub: bool,
    is_collected: &dyn Fn(&[Stmt]) -> bool,
) -> (Usage, Ranges) {
    // All that an emitted program assumes of its input's values and lengths comes from here.
    // A draft's bounds are guesses.
    let format = format.filter(|it| !it.is_draft());
    let promised = format
        .filter(|_| script.is_none())
        .map_or(&[][..], Format::details);
    let is_checked = script.is_some_and(|it| it.is_checked);
    if let Some(reading) = &mut program.reading {
        prune::merge_like_branches(&mut reading.body);
    }
    inputs::use_known_lengths(program, promised);
    if program.has_wide_text {
        text::use_code_points(program);
    }
    if language == Language::Cpp {
        prune::fold_tautologies(program);
    }
    if !is_stub {
        prune::drop_unread(program);
    }
    uses::annotate(program);
    hoist::hoist(program, language);
    if language == Language::Cpp {
        outline::outline_case(program);
    }
    let most_cases = format
        .map(Format::case_count)
        .filter(|it| it.stated)
        .map(|it| it.max as i128);
    let mut bounds = inputs::bounds(program, promised, most_cases);
    bounds.greatest_token = format
        .filter(|_| script.is_some())
        .and_then(inputs::greatest_token);
    let analyse = |program: &mut Program| {
        uses::annotate(program);
        program.distinguish_clones();
        Ranges::analyse(program, &Usage::of(program), &bounds)
    };
    let mut ranges = analyse(program);
    if choose_widths(program, &ranges, &analyse) {
        uses::annotate(program);
        hoist::hoist(program, language);
        ranges = analyse(program);
    }
    presize::presize(program, is_collected);
    uses::annotate(program);
    assert_valid(program, Invariant::ALL, "prepare");
    let usage = Usage::of(program);
    if is_checked {
        places::mark_places(program);
    }
    (usage, ranges)
}
