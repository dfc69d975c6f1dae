//! The [`ValueSource`] that takes values from another case, repaired to fit: this checks a case, and
//! makes a valid one of a case that was changed.

use super::expr::Env;
use super::model::{FieldId, Kind, ListId, items_of, text_of};
use super::pack::{Cost, Costed};
use super::walk::{ValueSource, Walk, WalkResult, check_length};
use super::{Case, Format};
use crate::interval::Interval;
use crate::lang::Value;

/// Is told of each value, and of each list with no count, with the range that it was allowed.
pub trait Observer {
    fn field(&mut self, _id: FieldId, _measure: i128, _range: Interval) {}
    fn open_list(&mut self, _id: ListId, _length: i128, _range: Interval) {}
}

impl Observer for () {}

struct Replay<'a, W> {
    format: &'a Format,
    template: &'a [Value],
    witness: &'a mut W,
}

impl Format {
    /// Whether these values are a valid case.
    pub fn accepts(&self, case: &Case) -> bool {
        self.cost_of(case).is_some()
    }

    /// What a valid case uses up of a file.
    pub(super) fn cost_of(&self, case: &Case) -> Option<Cost> {
        self.repaired(case, &mut ())
            .filter(|repaired| repaired.case == *case)
            .map(|repaired| repaired.cost)
    }

    /// The valid case that comes of moving values into their bounds, and cutting or padding lists.
    pub(super) fn repaired(
        &self,
        template: &[Value],
        witness: &mut impl Observer,
    ) -> Option<Costed> {
        let limits = self.grammar().total_limits();
        let mut walk = Walk::new(
            self.grammar(),
            Replay {
                format: self,
                template,
                witness,
            },
            limits,
        );
        let case = walk.case().ok()?;
        Some(Costed {
            case,
            cost: Cost {
                totals: walk.totals,
                weight: walk.weight,
            },
        })
    }
}

impl<'a, W> Replay<'a, W> {
    /// The template's value for the current rounds of that many lists; past a list's end, its last.
    fn find(&self, slot: usize, depth: usize, env: &Env) -> Option<&'a Value> {
        env.rounds[..depth]
            .iter()
            .try_fold(self.template.get(slot)?, |value, round| {
                items_of(value).get(round.at).or(items_of(value).last())
            })
    }
}

impl<W: Observer> ValueSource for Replay<'_, W> {
    fn field(&mut self, id: FieldId, declared: Interval, env: &Env) -> WalkResult<Value> {
        let field = &self.format.grammar().fields[id];
        let tightened = self.format.plan().tightened(id, declared, env);
        let range = if tightened.is_empty() {
            declared
        } else {
            tightened
        };
        let found = self.find(field.slot, field.lists.len(), env);
        let written = found.and_then(|value| field.kind.measure(value));
        let measure = range.nearest(written.unwrap_or(0));
        self.witness.field(id, measure, declared);
        Ok(match (&field.kind, found) {
            (Kind::Large(range), Some(value))
                if written == Some(measure)
                    && super::large::integer(value).is_some_and(|it| range.contains(&it)) =>
            {
                value.clone()
            }
            (Kind::Real { .. }, Some(&Value::Float(value))) => {
                let bound = |node| env.real(node).unwrap_or(f64::NAN);
                let is_within =
                    (bound(&field.bounds.lo.node)..=bound(&field.bounds.hi.node)).contains(&value);
                if is_within {
                    Value::Float(value)
                } else {
                    field.kind.value(measure)
                }
            }
            (Kind::Token(alphabet) | Kind::Text(alphabet, _), Some(Value::Str(text))) => {
                check_length(measure, field)?;
                let letters = text.bytes().filter(|&letter| alphabet.contains(letter));
                let padded = letters.chain(std::iter::repeat(alphabet.letters[0]));
                Value::Str(text_of(padded.take(measure as usize).collect()))
            }
            _ => field.kind.value(measure),
        })
    }

    fn open_length(&mut self, id: ListId, range: Interval, env: &Env) -> WalkResult<Option<usize>> {
        let list = &self.format.grammar().lists[id];
        let written = self
            .find(list.slots[0], list.depth, env)
            .map_or(0, |column| items_of(column).len());
        let length = range.nearest(written as i128);
        self.witness.open_list(id, length, range);
        Ok(Some(length as usize))
    }
}
