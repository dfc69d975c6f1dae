//! Reasons to think that the reference has a branch which the tests did not explore.

use super::doubts::is_modulus;
use super::trends::invariants;
use crate::derive::lab::{BranchTaken, Lab};
use crate::derive::reading::{ForkKind, is_written};
use crate::lang::ir::Location;

/// A branch that a case this small takes is no threshold.
const SMALL_SIZE: i64 = 8;

/// A turn that was taken only on cases that the reference gave up on.
pub fn taken_out_of_reach(lab: &Lab) -> Option<String> {
    let subject = lab.subject;
    let matters = |&(condition, way): &BranchTaken| match subject.forks.get(&condition.id) {
        Some(fork) => fork.needs(way),
        None => is_written(&subject.program, condition.at),
    };
    let turns = lab.reference.untested_turns.iter().copied();
    first(
        lab,
        turns.filter(|turn| is_untested(lab, turn) && matters(turn)),
    )
}

/// A fork that only ever went one way, though nothing shows that it must.
pub fn never_taken(lab: &Lab) -> Option<String> {
    let tested = lab.reference.tested_turns.keys();
    let opposites = tested.map(|&(condition, way)| (condition, !way));
    let mut untested =
        Vec::from_iter(opposites.filter(|turn| is_untested(lab, turn) && is_needed(lab, *turn)));
    let settled = invariants(lab, &Vec::from_iter(untested.iter().map(|turn| turn.0)));
    untested.retain(|turn| !settled.contains(&turn.0));
    first(lab, untested.into_iter())
}

/// A turn that only the largest tested cases took, so that little is known of what follows from it.
pub fn barely_taken(lab: &Lab) -> Option<String> {
    let tested = lab.reference.tested_turns.iter();
    let (&turn, &size) = tested
        .filter(|(turn, size)| **size > SMALL_SIZE && is_needed(lab, **turn))
        .max_by_key(|(turn, size)| (**size, position(lab, **turn)))?;
    let reach = lab.reference.reach();
    (reach < size.saturating_add(size / 2) && !lab.reference.is_at_bounds()).then(|| {
        format!(
            "{} before size {size}, and the reference reaches only {reach}",
            never(lab, turn)
        )
    })
}

fn is_needed(lab: &Lab, (condition, way): BranchTaken) -> bool {
    lab.subject
        .forks
        .get(&condition.id)
        .is_some_and(|fork| match *fork {
            ForkKind::Quotient {
                modulus: Some(modulus),
            } if is_modulus(lab, modulus) => false,
            _ => fork.needs(way),
        })
}

fn is_untested(lab: &Lab, turn: &BranchTaken) -> bool {
    !lab.reference.tested_turns.contains_key(turn)
}

fn first(lab: &Lab, untested: impl Iterator<Item = BranchTaken>) -> Option<String> {
    let turn = untested.min_by_key(|&turn| position(lab, turn))?;
    Some(format!("{} in a tested case", never(lab, turn)))
}

/// Orders turns by what [`never`] says of them, so that the choice among them repeats.
fn position(lab: &Lab, (condition, way): BranchTaken) -> impl Ord + use<> {
    let span = condition.at.span;
    (
        span.start,
        span.end,
        lab.subject.forks.get(&condition.id).copied(),
        way,
    )
}

/// Such as "`n > 9` on line 4 was never true".
fn never(lab: &Lab, (condition, way): BranchTaken) -> String {
    let fork = lab.subject.forks.get(&condition.id).copied();
    let what = match fork.unwrap_or(ForkKind::Condition) {
        ForkKind::Condition => &format!("was never {way}"),
        ForkKind::Side => "never took one of its sides",
        ForkKind::Quotient { .. } => "never reached its divisor",
        ForkKind::Loop => "never ran",
        ForkKind::Step => "never changed",
    };
    format!("{} {what}", quoted(lab, condition.at))
}

/// Such as "`n > 9` on line 4".
pub fn quoted(lab: &Lab, at: Location) -> String {
    let text = &lab.subject.program.place(at).file.text;
    let before = text.get(..at.span.start as usize).unwrap_or_default();
    let code = (text.get(at.span.range())).and_then(|code| code.lines().next());
    format!(
        "`{}` on line {}",
        code.unwrap_or("the condition"),
        before.matches('\n').count() + 1
    )
}
