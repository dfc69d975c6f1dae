//! Builds one case by following a format. Where the values come from is left to a [`ValueSource`]: an
//! input's text, a generator, or another case. Whatever the source, a case that comes out is valid.

use std::mem;
use std::ops::Range;

use super::Case;
use super::expr::{Env, Fault, FormatExpr, Round};
use super::limits::{CHARACTERS_PER_VALUE, MAX_VALUES};
use super::model::{
    Bounds, Field, FieldId, FormatBranch, Grammar, Item, Kind, Length, List, ListId, from_units,
    to_units,
};
use crate::diagnostic::Diagnostic;
use crate::interval::Interval;
use crate::lang::Value;

/// Past this many values, a generated list whose rounds will far exceed the limit is given up.
const PROJECTED_FROM: u64 = MAX_VALUES / 10;

pub type WalkResult<T = ()> = Result<T, Box<Violation>>;

/// A part of the format that could not be met.
#[derive(Debug)]
pub struct Violation {
    pub range: Range<usize>,
    pub cause: Cause,
}

#[derive(Debug)]
pub enum Cause {
    /// No value within the bounds will do.
    NoValue(Interval),
    NegativeCount(i128),
    False,
    Flaw(String),
    Fault(Fault),
    TooLarge,
    /// The source has its own account.
    Explained(Diagnostic),
}

pub fn fail<T>(range: &Range<usize>, cause: Cause) -> WalkResult<T> {
    Err(Box::new(Violation {
        range: range.clone(),
        cause,
    }))
}

pub trait ValueSource: Sized {
    /// Whether the values are made up, so that a case may be given up for being large.
    const GENERATES: bool = true;

    /// A value whose measure is in `range`, which is not empty if the source generates.
    fn field(&mut self, id: FieldId, range: Interval, env: &Env) -> WalkResult<Value>;

    /// The length of a list that has no count; none if [`Self::ends_list`] will say.
    fn open_length(&mut self, id: ListId, range: Interval, env: &Env) -> WalkResult<Option<usize>>;

    fn ends_list(
        _walk: &mut Walk<Self>,
        _id: ListId,
        _rounds: usize,
        _range: Interval,
    ) -> WalkResult<bool> {
        Ok(true)
    }

    fn begin_list(&mut self, _id: ListId, _count: usize, _env: &Env) -> WalkResult {
        Ok(())
    }

    /// Whether to try the current round again, after it has failed that many times.
    fn retry(&mut self, _id: ListId, _failures: u32, _env: &Env) -> bool {
        false
    }

    fn end_round(&mut self) {}

    /// Whether conditions, shapes and totals must hold.
    fn checks_conditions(&self) -> bool {
        true
    }

    /// Punctuation, and the beginnings and ends of lines.
    fn layout(&mut self, _item: &Item) -> WalkResult {
        Ok(())
    }
}

pub struct Walk<'a, S> {
    pub grammar: &'a Grammar,
    pub source: S,
    pub env: Env,
    /// What the last case adds to each `total`.
    pub totals: Vec<i128>,
    /// The values made so far, in all cases.
    pub weight: u64,
}

impl<'a, S: ValueSource> Walk<'a, S> {
    pub fn new(grammar: &'a Grammar, source: S, allowances: Vec<i128>) -> Self {
        let mut env = Env::new(Vec::new());
        env.allowances = allowances;
        Self {
            grammar,
            source,
            env,
            totals: vec![0; grammar.totals.len()],
            weight: 0,
        }
    }

    pub fn case(&mut self) -> WalkResult<Case> {
        self.clear();
        self.charge(1, &self.grammar.cases.range)?;
        self.items(&self.grammar.body)?;
        Ok(mem::take(&mut self.env.values))
    }

    pub fn clear(&mut self) {
        self.env
            .values
            .resize(self.grammar.names.len(), Value::Int(0));
        self.totals.fill(0);
    }

    pub fn items(&mut self, items: &[Item]) -> WalkResult {
        for item in items {
            match item {
                &Item::Field(id) => {
                    self.env.values[self.grammar.fields[id].slot] = self.field(id)?
                }
                Item::Punctuation(..) | Item::LineStart | Item::LineEnd { .. } => {
                    self.source.layout(item)?;
                }
                &Item::List(id) => self.list(id)?,
                Item::Branch(branch) => self.branch(branch)?,
                _ if !self.source.checks_conditions() => {}
                Item::Require(condition) | Item::NotSentinel(condition) => {
                    if !self.holds(condition)? {
                        return fail(&condition.range, Cause::False);
                    }
                }
                &Item::Shape(id) => self.shape(id)?,
                &Item::Total(id) => self.total(id)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn int(&self, expr: &FormatExpr) -> WalkResult<i128> {
        self.env
            .int(&expr.node)
            .or_else(|fault| fail(&expr.range, Cause::Fault(fault)))
    }

    pub fn holds(&self, condition: &FormatExpr) -> WalkResult<bool> {
        Ok(self.int(condition)? != 0)
    }

    #[inline]
    fn interval(&self, bounds: &Bounds) -> WalkResult<Interval> {
        let end = |bound| self.int(bound).map(|end| Interval::ANY.nearest(end));
        Ok(Interval::new(end(&bounds.lo)?, end(&bounds.hi)?))
    }

    fn range_of(&self, field: &Field) -> WalkResult<Interval> {
        Ok(match field.kind {
            Kind::Int { .. } | Kind::Large(_) | Kind::Word(_) => {
                self.interval(&field.bounds)?.meet(Interval::INT)
            }
            Kind::Token(_) | Kind::Text(..) => {
                self.interval(&field.bounds)?.meet(Interval::NATURAL)
            }
            Kind::Real { places } => {
                let real = |bound: &FormatExpr| {
                    self.env
                        .real(&bound.node)
                        .or_else(|fault| fail(&bound.range, Cause::Fault(fault)))
                };
                units_between(real(&field.bounds.lo)?, real(&field.bounds.hi)?, places)
            }
        })
    }

    fn field(&mut self, id: FieldId) -> WalkResult<Value> {
        let field = &self.grammar.fields[id];
        let range = self.range_of(field)?;
        if S::GENERATES && range.is_empty() {
            let cause = match field.kind {
                Kind::Real { .. } => Cause::Flaw("no such decimal is within the bounds".to_owned()),
                _ => Cause::NoValue(range),
            };
            return fail(&field.range, cause);
        }
        if S::GENERATES && field.kind.alphabet().is_some() {
            check_length(range.lo, field)?;
        }
        let value = self.source.field(id, range, &self.env)?;
        let characters = if let Value::Str(text) = &value {
            text.len() as u64
        } else {
            0
        };
        self.charge(1 + characters / CHARACTERS_PER_VALUE, &field.range)?;
        Ok(value)
    }

    fn charge(&mut self, values: u64, range: &Range<usize>) -> WalkResult {
        self.weight += values;
        if self.weight > MAX_VALUES {
            fail(range, Cause::TooLarge)
        } else {
            Ok(())
        }
    }

    fn list(&mut self, id: ListId) -> WalkResult {
        let list = &self.grammar.lists[id];
        let (range, first) = self.counts(list)?;
        let count = match list.length {
            Length::Open { .. } => self.source.open_length(id, range, &self.env)?,
            _ => Some(range.lo as usize),
        };
        if let Some(count) = count {
            if S::GENERATES && count as u64 > MAX_VALUES - self.weight {
                return fail(&list.range, Cause::TooLarge);
            }
            self.source.begin_list(id, count, &self.env)?;
        }
        self.charge(list.slots.len() as u64, &list.range)?;
        // A count in an input is not trusted until its items have been seen.
        let capacity = count
            .unwrap_or(0)
            .min(if S::GENERATES { 1 << 20 } else { 1 << 12 });
        // Most lists have one column, which then needs no list of columns.
        let mut head = Vec::with_capacity(capacity);
        let mut others: Vec<_> = list.slots[1..]
            .iter()
            .map(|_| Vec::with_capacity(capacity))
            .collect();
        let weight_before = self.weight;
        for at in 0.. {
            let index = first.wrapping_add(at as i64);
            self.env.rounds[list.depth] = Round {
                at,
                count: count.unwrap_or(0),
                index,
            };
            if count.map_or_else(
                || S::ends_list(self, id, at, range),
                |count| Ok(at == count),
            )? {
                break;
            }
            self.round(id, list)?;
            for (column, &slot) in std::iter::once(&mut head)
                .chain(&mut others)
                .zip(&list.slots)
            {
                column.push(mem::replace(&mut self.env.values[slot], Value::Int(0)));
            }
            if S::GENERATES && self.weight > PROJECTED_FROM {
                self.project(list, self.weight - weight_before)?;
            }
        }
        for (column, &slot) in std::iter::once(head).chain(others).zip(&list.slots) {
            self.env.bind(slot, Value::List(column));
        }
        Ok(())
    }

    /// How many rounds a list may have, and its first index.
    fn counts(&self, list: &List) -> WalkResult<(Interval, i64)> {
        let (range, first) = match &list.length {
            Length::Counted(count) => (Interval::point(self.int(count)?), 0),
            Length::Open { bounds, .. } => (self.interval(bounds)?, 0),
            Length::Indexed { bounds, .. } => {
                let indices = self.interval(bounds)?.meet(Interval::INT);
                (Interval::point(indices.width().max(0)), indices.lo as i64)
            }
        };
        match range.meet(Interval::NATURAL) {
            _ if range.hi < 0 => fail(&list.range, Cause::NegativeCount(range.hi)),
            _ if range.is_empty() => fail(&list.range, Cause::NoValue(range)),
            counts if counts.is_empty() => fail(&list.range, Cause::TooLarge),
            counts => Ok((counts, first)),
        }
    }

    fn project(&self, list: &List, weight_so_far: u64) -> WalkResult {
        let Round { at, count, .. } = self.env.rounds[list.depth];
        let projected = weight_so_far / (at as u64 + 1) * count as u64;
        match at >= 2 && weight_so_far > PROJECTED_FROM && projected > 2 * MAX_VALUES {
            true => fail(&list.range, Cause::TooLarge),
            false => Ok(()),
        }
    }

    fn round(&mut self, id: ListId, list: &List) -> WalkResult {
        let (weight, mut failures) = (self.weight, 0);
        while let Err(failure) = self.items(&list.body) {
            failures += 1;
            if failure.is_final() || !self.source.retry(id, failures, &self.env) {
                return Err(failure);
            }
            self.weight = weight;
        }
        self.source.end_round();
        Ok(())
    }

    fn branch(&mut self, branch: &FormatBranch) -> WalkResult {
        for (slot, unread) in &branch.defaults {
            self.env.values[*slot] = unread.clone();
        }
        self.weight += branch.defaults.len() as u64 / 2;
        for arm in &branch.arms {
            if arm
                .condition
                .as_ref()
                .map_or(Ok(true), |condition| self.holds(condition))?
            {
                return self.items(&arm.body);
            }
        }
        self.charge(1, &self.grammar.cases.range)
    }

    fn shape(&self, id: usize) -> WalkResult {
        let shape = &self.grammar.shapes[id];
        match shape.flaw(&self.env) {
            Ok(None) => Ok(()),
            Ok(Some(flaw)) => fail(&shape.range, Cause::Flaw(flaw)),
            Err(fault) => fail(&shape.range, Cause::Fault(fault)),
        }
    }

    fn total(&mut self, id: usize) -> WalkResult {
        let total = &self.grammar.totals[id];
        self.totals[id] = Interval::ANY.nearest(self.int(&total.term)?);
        match self.totals[id] <= self.env.allowances[id] {
            true => Ok(()),
            false => fail(&total.range, Cause::False),
        }
    }
}

impl Violation {
    /// Whether another try at the same size would only waste as much again.
    pub fn is_final(&self) -> bool {
        matches!(
            self.cause,
            Cause::TooLarge | Cause::Fault(Fault::OutOfBudget)
        )
    }

    /// What went wrong, in words.
    pub fn account(&self, grammar: &Grammar) -> String {
        let quoted = grammar.quote(&self.range);
        match &self.cause {
            Cause::NoValue(range) => format!(
                "no value in {}..{} will do for `{quoted}`",
                range.lo, range.hi
            ),
            Cause::NegativeCount(count) => format!("`{quoted}` would have {count} items"),
            Cause::False => format!("`{quoted}` does not hold"),
            Cause::Flaw(flaw) => format!("`{quoted}` does not hold: {flaw}"),
            Cause::Fault(fault) => format!("`{quoted}` has no value: {fault}"),
            Cause::TooLarge => format!("the input would hold more than {MAX_VALUES} values"),
            Cause::Explained(diagnostic) => diagnostic.message().to_owned(),
        }
    }
}

/// Refuses a string that is too long to make.
pub fn check_length(length: i128, field: &Field) -> WalkResult {
    match length > (MAX_VALUES * CHARACTERS_PER_VALUE).into() {
        true => fail(&field.range, Cause::TooLarge),
        false => Ok(()),
    }
}

/// The decimals between two reals, in units of their last place.
pub fn units_between(lo: f64, hi: f64, places: u32) -> Interval {
    let units = |real| Interval::INT.nearest(to_units(real, places));
    let (least, most) = (units(lo), units(hi));
    Interval::new(
        least + i128::from(from_units(least, places) < lo),
        most - i128::from(from_units(most, places) > hi),
    )
}
