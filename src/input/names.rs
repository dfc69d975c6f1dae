//! What is known of each name of a format, for those who choose or change values themselves.

use super::model::{Grammar, Slot};
use super::plan::{FormatPlan, PartialBounds, fields_of};
use crate::interval::Interval;
use crate::lang::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameRole {
    /// Sets the length of a list or a string, or the number of vertices.
    Length,
    /// Bounded by a length, as an index or a vertex is.
    Position,
    Value,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub name: String,
    /// It has `Big` for integers that may pass 64 bits, and `range` then says nothing of their values.
    pub ty: Type,
    pub role: NameRole,
    /// The least and the greatest that its integers, or the lengths of its strings, can be.
    pub range: (i64, i64),
    /// For a list, the least and greatest length of its outermost level.
    pub length: Option<(i64, i64)>,
    /// The position in the case of the name that is this list's or string's length, if one is.
    pub length_name: Option<usize>,
    /// The characters of its strings, simplest first.
    pub alphabet: Vec<u8>,
}

pub fn describe(grammar: &Grammar, plan: &FormatPlan, slot: Slot) -> Name {
    let fields = || fields_of(grammar, slot).map(|id| &grammar.fields[id]);
    let first = fields_of(grammar, slot).next().unwrap_or(0);
    let field = &grammar.fields[first];
    let (least, most) = match field.lists.first() {
        Some(&list) => (&plan.counts[list].0, &plan.counts[list].1),
        None => (&field.bounds.lo.node, &field.bounds.hi.node),
    };
    let has_length = !field.lists.is_empty() || field.kind.alphabet().is_some();
    let length_name = least
        .name()
        .filter(|&name| has_length && most.name() == Some(name));
    let counts = fields()
        .filter_map(|field| Some(PartialBounds::new(grammar, plan).count(*field.lists.first()?)));
    Name {
        name: grammar.names[slot].0.clone(),
        ty: match fields().any(|it| matches!(it.kind, super::model::Kind::Large(_))) {
            true => field
                .lists
                .iter()
                .fold(Type::Big, |item, _| Type::list(item)),
            false => grammar.names[slot].1.clone(),
        },
        role: plan.fields[first].role,
        range: plan.slot_ranges[slot].ends(),
        length: counts.reduce(Interval::hull).map(Interval::ends),
        length_name: length_name.map(|name| name.slot),
        alphabet: field
            .kind
            .alphabet()
            .map_or(Vec::new(), |alphabet| alphabet.letters.clone()),
    }
}
