//! What an expression may come to, part-way through a case.

use super::FormatPlan;
use crate::input::expr::{Aggregate, Env, FormatNode, NameRef, Operator};
use crate::input::model::{FieldId, Grammar, Kind, Length, ListId};
use crate::input::walk::units_between;
use crate::interval::Interval;

/// Through how many fields' bounds a later field is followed, before its widest range is taken.
const FORESIGHT: u8 = 2;

#[derive(Clone, Copy)]
pub struct PartialBounds<'a> {
    grammar: &'a Grammar,
    plan: &'a FormatPlan,
    /// None when nothing has been read.
    env: Option<&'a Env>,
    /// The fields before this one have their values.
    at: FieldId,
    /// The lists whose current round is known.
    open: &'a [ListId],
    /// Measures that are supposed for fields with no value yet.
    pub pins: &'a [(FieldId, Interval)],
    /// An index that is supposed for a list that has not begun.
    pub index: Option<(ListId, i128)>,
    /// Later lengths are supposed to be at least this, as far as their own bounds go.
    pub least_length: i128,
    foresight: u8,
}

impl<'a> PartialBounds<'a> {
    /// Before any case.
    pub fn new(grammar: &'a Grammar, plan: &'a FormatPlan) -> Self {
        Self {
            grammar,
            plan,
            env: None,
            at: 0,
            open: &[],
            pins: &[],
            index: None,
            least_length: 0,
            foresight: FORESIGHT,
        }
    }

    pub fn at_field(self, at: FieldId, env: &'a Env) -> Self {
        Self {
            env: Some(env),
            at,
            open: &self.grammar.fields[at].lists,
            ..self
        }
    }

    pub fn before_list(self, id: ListId, env: &'a Env) -> Self {
        let list = &self.grammar.lists[id];
        let inside = self.at_field(list.fields.start, env);
        Self {
            open: &inside.open[..list.depth],
            ..inside
        }
    }

    pub fn pinned<'b>(self, pins: &'b [(FieldId, Interval)]) -> PartialBounds<'b>
    where
        'a: 'b,
    {
        PartialBounds { pins, ..self }
    }

    pub fn may_hold(&self, condition: &FormatNode) -> bool {
        self.of(condition) != Interval::FALSE
    }

    pub fn must_hold(&self, condition: &FormatNode) -> bool {
        !self.of(condition).contains(0)
    }

    /// Whether the pinned field's conditions can still be met.
    pub fn allows(&self, id: FieldId) -> bool {
        self.plan.fields[id]
            .guards
            .iter()
            .all(|guard| self.may_hold(&guard.holds))
    }

    pub fn of(&self, node: &FormatNode) -> Interval {
        match node {
            &FormatNode::Int(value) => Interval::point(Interval::ANY.nearest(value)),
            &FormatNode::Name(name) if name.ready > self.at && self.is_int(name) => {
                self.later(name)
            }
            &FormatNode::Index { list, depth } if self.open.get(depth) != Some(&list) => {
                self.index(list)
            }
            &FormatNode::Allowance(total) if self.env.is_none() => {
                Interval::new(Interval::ANY.lo, self.grammar.totals[total].limit)
            }
            FormatNode::Binary(operator, sides) => {
                self.of(&sides[0]).apply(*operator, self.of(&sides[1]))
            }
            FormatNode::Compare(comparison, sides) => {
                self.of(&sides[0]).compare(*comparison, self.of(&sides[1]))
            }
            FormatNode::Not(inner) => self.of(inner).not(),
            FormatNode::All(parts) => self.joined(parts, Interval::TRUE, Operator::Min),
            FormatNode::Any(parts) => self.joined(parts, Interval::FALSE, Operator::Max),
            FormatNode::Choice(parts) => match self.of(&parts[0]).truth() {
                Interval::TRUE => self.of(&parts[1]),
                Interval::FALSE => self.of(&parts[2]),
                _ => self.of(&parts[1]).hull(self.of(&parts[2])),
            },
            _ => self.exactly(node).unwrap_or_else(|| self.roughly(node)),
        }
    }

    fn is_int(&self, name: NameRef) -> bool {
        matches!(self.grammar.fields[name.field].kind, Kind::Int { .. })
    }

    fn joined(&self, parts: &[FormatNode], empty: Interval, operator: Operator) -> Interval {
        let mut whole = empty;
        for part in parts {
            whole = whole.apply(operator, self.of(part).truth());
            if whole == empty.not() {
                break;
            }
        }
        whole
    }

    fn exactly(&self, node: &FormatNode) -> Option<Interval> {
        let env = self.env.filter(|_| is_known(node, self.at, self.open))?;
        Some(Interval::point(Interval::ANY.nearest(env.int(node).ok()?)))
    }

    fn roughly(&self, node: &FormatNode) -> Interval {
        let widest = |name: NameRef| self.plan.range_of(name);
        match node {
            FormatNode::Fold(fold, whole) if let Some(name) = whole.name() => {
                match (fold, name.rank) {
                    (Aggregate::Length, 0)
                        if self.grammar.fields[name.field].kind.alphabet().is_some() =>
                    {
                        self.later(name)
                    }
                    (Aggregate::Length, 1..) => self.length(name),
                    (Aggregate::Least | Aggregate::Greatest, _) => widest(name),
                    (Aggregate::Sum, _) => {
                        self.length(name).apply(Operator::Multiply, widest(name))
                    }
                    (Aggregate::SumOfLengths, 1)
                        if self.grammar.fields[name.field].kind.alphabet().is_some() =>
                    {
                        self.length(name).apply(Operator::Multiply, widest(name))
                    }
                    _ => Interval::NATURAL,
                }
            }
            FormatNode::Item(parts) => parts[0].name().map_or(Interval::INT, widest),
            FormatNode::CompareValues(..) | FormatNode::Every(_) => Interval::MAYBE,
            _ => Interval::ANY,
        }
    }

    fn index(&self, list: ListId) -> Interval {
        match (self.index, &self.grammar.lists[list].length) {
            (Some((pinned, index)), _) if pinned == list => Interval::point(index),
            (_, Length::Indexed { bounds, .. }) => self.between(&bounds.lo.node, &bounds.hi.node),
            _ => Interval::INT,
        }
    }

    /// Never empty, since nothing can be said of what does not happen.
    fn between(&self, lo: &FormatNode, hi: &FormatNode) -> Interval {
        let lo = self.of(lo).lo;
        Interval::new(lo, self.of(hi).hi.max(lo))
    }

    pub fn length(&self, name: NameRef) -> Interval {
        match name.sole {
            true => self.count(self.grammar.fields[name.field].lists[name.depth]),
            false => Interval::NATURAL,
        }
    }

    pub fn count(&self, list: ListId) -> Interval {
        let (least, most) = &self.plan.counts[list];
        self.between(least, most)
            .apply(Operator::Max, Interval::point(0))
    }

    /// The measure of a single value that is yet to come.
    fn later(&self, name: NameRef) -> Interval {
        if let Some(&(_, pinned)) = self
            .pins
            .iter()
            .find(|pin| name.sole && pin.0 == name.field)
        {
            return pinned;
        }
        if !name.sole || self.foresight == 0 {
            return self.plan.range_of(name);
        }
        let further = Self {
            foresight: self.foresight - 1,
            ..*self
        };
        let mut range = further.room(name.field);
        if self.least_length > 0
            && self.plan.fields[name.field].is_length(&self.grammar.fields[name.field])
        {
            range.lo = range
                .lo
                .max(further.declared(name.field).hi.min(self.least_length));
        }
        Interval::new(range.lo, range.hi.max(range.lo))
    }

    /// The measures that a field's own bounds may allow.
    pub fn declared(&self, id: FieldId) -> Interval {
        let field = &self.grammar.fields[id];
        let (lo, hi) = (&field.bounds.lo.node, &field.bounds.hi.node);
        let Kind::Real { places } = field.kind else {
            return Interval::new(self.of(lo).lo, self.of(hi).hi).meet(Interval::INT);
        };
        let nothing = Env::new(Vec::new());
        let real = |bound| {
            let env =
                Some(self.env.unwrap_or(&nothing)).filter(|_| is_known(bound, self.at, self.open));
            env?.real(bound).ok()
        };
        units_between(
            real(lo).unwrap_or(f64::MIN),
            real(hi).unwrap_or(f64::MAX),
            places,
        )
    }

    /// The same, less what later conditions rule out.
    pub fn room(&self, id: FieldId) -> Interval {
        let (plan, declared) = (&self.plan.fields[id], self.declared(id));
        let floors = plan.floors.iter().map(|floor| self.of(&floor.holds).lo);
        let ceilings = plan
            .ceilings
            .iter()
            .map(|ceiling| self.of(&ceiling.holds).hi);
        Interval::new(
            floors.fold(declared.lo, i128::max),
            ceilings.fold(declared.hi, i128::min),
        )
    }
}

/// Whether everything in `node` has its value when field `at` comes, within the `open` lists.
pub fn is_known(node: &FormatNode, at: FieldId, open: &[ListId]) -> bool {
    !node.has(&mut |part| match *part {
        FormatNode::Name(name) => name.ready > at,
        FormatNode::Index { list, depth } => open.get(depth) != Some(&list),
        _ => false,
    })
}
