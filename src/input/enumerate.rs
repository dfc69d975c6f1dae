//! Lists every case of a format, the smallest first.
//!
//! A case is a series of choices, each ranked from its simplest option, and its size is the sum of
//! those ranks. Raising the last rank above zero, or any after it, by one leads to each case exactly
//! once, so a breadth-first search meets them in order.

use std::collections::VecDeque;

use super::expr::Env;
use super::model::{FieldId, Kind, ListId, text_of};
use super::walk::{Cause, ValueSource, Walk, WalkResult, check_length, fail};
use super::{Case, Format};
use crate::interval::Interval;
use crate::lang::Value;

/// The listing ends early when this many cases wait to be extended,
const MOST_PENDING: usize = 2_000_000;
/// or when this many values have been made since the last valid case.
const MOST_FRUITLESS_VALUES: u64 = 3_000_000;

/// The positions of the choices whose rank is not zero, with their ranks.
type Ranks = Vec<(u32, u32)>;

/// A case that has been tried, and the positions at which it can still be raised.
struct Parent {
    ranks: Ranks,
    raisable: std::ops::Range<u32>,
}

pub struct TinyCases {
    format: Format,
    pending: VecDeque<Parent>,
    is_started: bool,
    /// Whether nothing has been left out so far.
    is_complete: bool,
}

impl Format {
    pub fn tiny_cases(&self) -> TinyCases {
        let is_finite = |kind: &Kind| {
            !matches!(
                kind,
                Kind::Real { .. } | Kind::Large(_) | Kind::Int { bounded: false }
            )
        };
        TinyCases {
            format: self.clone(),
            pending: VecDeque::new(),
            is_started: false,
            is_complete: self
                .grammar()
                .fields
                .iter()
                .all(|field| is_finite(&field.kind)),
        }
    }
}

impl TinyCases {
    /// Whether every valid case has been given. The iterator may also end without that.
    pub fn exhausted(&self) -> bool {
        self.is_started && self.is_complete && self.pending.is_empty()
    }

    fn next_ranks(&mut self) -> Option<Ranks> {
        if !std::mem::replace(&mut self.is_started, true) {
            return Some(Ranks::new());
        }
        let parent = self.pending.front_mut()?;
        let position = parent.raisable.next()?;
        let mut ranks = match parent.raisable.is_empty() {
            true => self.pending.pop_front()?.ranks,
            false => parent.ranks.clone(),
        };
        match ranks.last_mut() {
            Some((last, rank)) if *last == position => *rank += 1,
            _ => ranks.push((position, 1)),
        }
        Some(ranks)
    }

    fn give_up(&mut self) -> Option<Case> {
        self.is_complete = false;
        self.pending = VecDeque::new();
        None
    }
}

impl Iterator for TinyCases {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        let mut fruitless = 0;
        while let Some(ranks) = self.next_ranks() {
            let limits = self.format.grammar().total_limits();
            let choices = Choices {
                format: &self.format,
                ranks: &ranks,
                position: 0,
                raisable: None,
            };
            let mut walk = Walk::new(self.format.grammar(), choices, limits);
            let (outcome, raisable) = (walk.case(), walk.source.raisable);
            fruitless += walk.weight;
            self.pending.extend(raisable.map(|(first, last)| Parent {
                ranks,
                raisable: first..last + 1,
            }));
            match outcome {
                _ if self.pending.len() > MOST_PENDING => return self.give_up(),
                Ok(case) => return Some(case),
                Err(failure) if failure.is_final() || fruitless > MOST_FRUITLESS_VALUES => {
                    return self.give_up();
                }
                Err(_) => {}
            }
        }
        None
    }
}

struct Choices<'a> {
    format: &'a Format,
    /// Those not yet used.
    ranks: &'a [(u32, u32)],
    /// Choices with one option are not counted.
    position: u32,
    /// The first and the last position that can be raised.
    raisable: Option<(u32, u32)>,
}

impl Choices<'_> {
    /// Zero, or the end nearest to it, then outward on both sides in turn.
    fn choose(&mut self, range: Interval) -> i128 {
        if let Some(only) = range.only() {
            return only;
        }
        let rank = match self.ranks {
            [(position, rank), rest @ ..] if *position == self.position => {
                self.ranks = rest;
                i128::from(*rank)
            }
            _ => 0,
        };
        if self.ranks.is_empty() && rank + 1 < range.width() {
            self.raisable.get_or_insert((self.position, 0)).1 = self.position;
        }
        self.position += 1;
        let centre = range.simplest();
        let (below, above) = (centre - range.lo, range.hi - centre);
        match rank {
            _ if rank > 2 * below => centre + rank - below,
            _ if rank > 2 * above => centre - rank + above,
            _ if rank % 2 == 1 => centre + (rank + 1) / 2,
            _ => centre - rank / 2,
        }
    }
}

impl ValueSource for Choices<'_> {
    fn field(&mut self, id: FieldId, declared: Interval, env: &Env) -> WalkResult<Value> {
        let (field, plan) = (&self.format.grammar().fields[id], self.format.plan());
        let tightened = plan.tightened(id, declared, env);
        if tightened.is_empty() {
            return fail(&field.range, Cause::NoValue(declared));
        }
        let measure = self.choose(plan.fields[id].practical(field, tightened));
        let Some(alphabet) = field.kind.alphabet() else {
            return Ok(field.kind.value(measure));
        };
        check_length(measure, field)?;
        let ranks = Interval::new(0, alphabet.letters.len() as i128 - 1);
        Ok(Value::Str(text_of(
            (0..measure)
                .map(|_| alphabet.letters[self.choose(ranks) as usize])
                .collect(),
        )))
    }

    fn open_length(&mut self, _: ListId, range: Interval, _: &Env) -> WalkResult<Option<usize>> {
        Ok(Some(self.choose(range) as usize))
    }
}
