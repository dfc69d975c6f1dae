//! What is worked out about a format beforehand, so that valid cases can be built without search:
//! which fields are lengths, and what later conditions demand of each field.

mod conditions;
mod groups;
mod partial;
mod roles;

use std::ops::Range;

pub use groups::Group;
pub use partial::{PartialBounds, is_known};

use super::NameRole;
use super::expr::{Env, FormatNode, NameRef};
use super::limits::{UNBOUNDED_LENGTH, UNBOUNDED_VALUE};
use super::model::{Field, FieldId, Grammar, Kind, Slot};
use super::shape::Mark;
use crate::interval::Interval;

#[derive(Debug)]
pub struct FormatPlan {
    pub fields: Vec<FieldPlan>,
    /// The least and the most rounds of each list.
    pub counts: Vec<(FormatNode, FormatNode)>,
    pub groups: Vec<Group>,
    /// The widest measures of each name, over all its fields.
    pub slot_ranges: Vec<Interval>,
}

#[derive(Debug)]
pub struct FieldPlan {
    /// The widest that its own bounds allow.
    pub range: Interval,
    pub role: NameRole,
    /// Bounds from later conditions, which can be evaluated when the field comes.
    pub floors: Vec<Demand>,
    pub ceilings: Vec<Demand>,
    /// The other conditions that depend on it.
    pub guards: Vec<Demand>,
    /// Bounds on the sum of its measures over its innermost list.
    pub sum_floors: Vec<Demand>,
    pub sum_ceilings: Vec<Demand>,
    /// What `once` allows in one place only, and the depth of the name that it speaks of.
    pub marks: Vec<(Mark, usize)>,
    /// Its brackets must match.
    pub is_balanced: bool,
    pub uses: Uses,
}

#[derive(Debug, Default)]
pub struct Uses {
    /// A condition of an `if` reads it.
    pub selects: bool,
    /// It is in another field's lower bound.
    pub starts_range: bool,
    /// It is in a length's upper bound.
    pub lifts_length: bool,
    /// It is in the upper bound of a list's items.
    pub bounds_items: bool,
    /// It is a [`Role::Length`] only in that it bounds the items of a list.
    pub only_bounds_items: bool,
}

/// An expression that a field must respect, and the part of the format from which it follows.
#[derive(Clone, Debug)]
pub struct Demand {
    pub holds: FormatNode,
    pub range: Range<usize>,
}

impl FormatPlan {
    pub fn new(grammar: &Grammar) -> Self {
        let mut plan = Self {
            fields: grammar.fields.iter().map(|_| FieldPlan::new()).collect(),
            counts: grammar
                .lists
                .iter()
                .map(|list| list.length.counts())
                .collect(),
            groups: Vec::new(),
            slot_ranges: vec![Interval::INT; grammar.names.len()],
        };
        for (id, field) in grammar.fields.iter().enumerate() {
            let range = PartialBounds::new(grammar, &plan).declared(id);
            plan.fields[id].range = Interval::new(range.lo, range.hi.max(range.lo));
            let ranges = fields_of(grammar, field.slot).map(|other| plan.fields[other].range);
            plan.slot_ranges[field.slot] = ranges.reduce(Interval::hull).unwrap_or(range);
        }
        conditions::spread(grammar, &mut plan);
        roles::assign(grammar, &mut plan);
        plan
    }

    /// Whether the field is an item of a list of numbers, and not a length, a choice, or a place
    /// that a row of several fields refers to.
    pub fn is_item_of_data(&self, grammar: &Grammar, id: FieldId) -> bool {
        let (field, plan) = (&grammar.fields[id], &self.fields[id]);
        let is_data =
            |&list: &usize| plan.role == NameRole::Value || grammar.lists[list].is_array();
        field.lists.last().is_some_and(is_data) && !plan.is_length(field) && !plan.uses.selects
    }

    /// Whether the field and the next two are the ends and the weight of each edge in a list.
    pub fn begins_weighted_edge(&self, grammar: &Grammar, id: FieldId) -> bool {
        let roles = [NameRole::Position, NameRole::Position, NameRole::Value];
        (id..).zip(roles).all(|(at, role)| {
            grammar.fields.get(at).is_some_and(|field| {
                let is_beside = !field.lists.is_empty() && field.lists == grammar.fields[id].lists;
                is_beside
                    && matches!(field.kind, super::model::Kind::Int { .. })
                    && self.fields[at].role == role
            })
        })
    }

    /// The widest measures in a name's value.
    pub fn range_of(&self, name: NameRef) -> Interval {
        match name.sole {
            true => self.fields[name.field].range,
            false => self.slot_ranges[name.slot].hull(Interval::point(0)),
        }
    }

    /// `range` less what later conditions plainly rule out.
    #[inline]
    pub fn tightened(&self, id: FieldId, mut range: Interval, env: &Env) -> Interval {
        // A bound with no value may be shielded by an earlier part of its condition.
        for floor in &self.fields[id].floors {
            range.lo = range.lo.max(env.int(&floor.holds).unwrap_or(range.lo));
        }
        for ceiling in &self.fields[id].ceilings {
            range.hi = range.hi.min(env.int(&ceiling.holds).unwrap_or(range.hi));
        }
        range
    }
}

impl FieldPlan {
    fn new() -> Self {
        Self {
            range: Interval::INT,
            role: NameRole::Value,
            floors: Vec::new(),
            ceilings: Vec::new(),
            guards: Vec::new(),
            sum_floors: Vec::new(),
            sum_ceilings: Vec::new(),
            marks: Vec::new(),
            is_balanced: false,
            uses: Uses::default(),
        }
    }

    /// Whether the field's measure is a length: its own, or another's.
    pub fn is_length(&self, field: &Field) -> bool {
        self.role == NameRole::Length || field.kind.alphabet().is_some()
    }

    /// The part of `range` to draw from: all of it, unless the field is an `int` with no bounds.
    pub fn practical(&self, field: &Field, range: Interval) -> Interval {
        match (&field.kind, self.role) {
            (Kind::Int { bounded: false }, NameRole::Length) => {
                Interval::new(range.nearest(1), range.hi).around(0, (UNBOUNDED_LENGTH - 1).into())
            }
            (Kind::Int { bounded: false }, _) => range.around(0, UNBOUNDED_VALUE.into()),
            _ => range,
        }
    }
}

pub fn fields_of(grammar: &Grammar, slot: Slot) -> impl Iterator<Item = FieldId> {
    (0..grammar.fields.len()).filter(move |&id| grammar.fields[id].slot == slot)
}
