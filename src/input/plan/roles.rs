//! Tells lengths and positions from plain values, by how the format uses each field.

use super::{FormatPlan, fields_of};
use crate::input::NameRole;
use crate::input::expr::{Aggregate, FormatNode};
use crate::input::model::{FieldId, Grammar, Item, Kind};

/// A bound on items that can be greater than this is not a number of things.
const MOST_THINGS: i128 = 10_000_000;

pub fn assign(grammar: &Grammar, plan: &mut FormatPlan) {
    let lengths = (plan.counts.iter().flat_map(|(least, most)| [least, most]))
        .chain(
            grammar
                .shapes
                .iter()
                .filter_map(|shape| Some(&shape.vertices.as_ref()?.count.node)),
        )
        .chain(
            grammar
                .fields
                .iter()
                .filter(|field| field.kind.alphabet().is_some())
                .map(|field| &field.bounds.hi.node),
        );
    let lengths: Vec<FieldId> = lengths
        .flat_map(|node| integers_in(node, grammar))
        .collect();
    for id in lengths {
        plan.fields[id].role = NameRole::Length;
    }
    for id in (0..grammar.fields.len()).rev() {
        mark_what_bounds(id, grammar, plan);
    }
    for id in 0..grammar.fields.len() {
        if is_position(id, grammar, plan) {
            plan.fields[id].role = NameRole::Position;
        }
    }
    let bodies = grammar
        .lists
        .iter()
        .map(|list| &list.body)
        .chain([&grammar.body]);
    bodies.for_each(|body| mark_selectors(body, grammar, plan));
}

/// The integer fields whose values, and not just whose lengths, the expression reads.
fn integers_in(node: &FormatNode, grammar: &Grammar) -> Vec<FieldId> {
    match node {
        FormatNode::Fold(Aggregate::Length, _) => Vec::new(),
        FormatNode::Name(name) => (fields_of(grammar, name.slot))
            .filter(|&id| matches!(grammar.fields[id].kind, Kind::Int { .. }))
            .collect(),
        _ => node
            .children()
            .iter()
            .flat_map(|child| integers_in(child, grammar))
            .collect(),
    }
}

fn upper_bounds<'a>(
    id: FieldId,
    grammar: &'a Grammar,
    plan: &'a FormatPlan,
) -> impl Iterator<Item = &'a FormatNode> {
    let ceilings = plan.fields[id]
        .ceilings
        .iter()
        .map(|ceiling| &ceiling.holds);
    ceilings.chain([&grammar.fields[id].bounds.hi.node])
}

fn mark_what_bounds(id: FieldId, grammar: &Grammar, plan: &mut FormatPlan) {
    let field = &grammar.fields[id];
    for lower in integers_in(&field.bounds.lo.node, grammar) {
        plan.fields[lower].uses.starts_range = true;
    }
    let is_length = plan.fields[id].is_length(field);
    let uppers: Vec<_> = upper_bounds(id, grammar, plan)
        .flat_map(|node| integers_in(node, grammar))
        .collect();
    for upper in uppers {
        let bounds_items = field.lists.len() > grammar.fields[upper].lists.len();
        let upper = &mut plan.fields[upper];
        upper.uses.lifts_length |= is_length;
        upper.uses.bounds_items |= bounds_items;
        if (is_length || bounds_items)
            && upper.role == NameRole::Value
            && upper.range.hi <= MOST_THINGS
        {
            upper.role = NameRole::Length;
            upper.uses.only_bounds_items = !is_length;
        }
    }
}

fn is_position(id: FieldId, grammar: &Grammar, plan: &FormatPlan) -> bool {
    let mut follows_length = |node: &FormatNode| match node {
        FormatNode::Index { .. } | FormatNode::Fold(Aggregate::Length, _) => true,
        FormatNode::Name(name) => plan.fields[name.field].role != NameRole::Value,
        _ => false,
    };
    matches!(grammar.fields[id].kind, Kind::Int { .. })
        && plan.fields[id].role == NameRole::Value
        && plan.fields[id].range.hi <= 10 * MOST_THINGS
        && grammar.fields[id].bounds.hi.node.has(&mut follows_length)
}

fn mark_selectors(items: &[Item], grammar: &Grammar, plan: &mut FormatPlan) {
    for item in items {
        let Item::Branch(branch) = item else { continue };
        for arm in &branch.arms {
            let names = arm
                .condition
                .iter()
                .flat_map(|condition| condition.node.names());
            for id in names.flat_map(|name| fields_of(grammar, name.slot)) {
                plan.fields[id].uses.selects = true;
            }
            mark_selectors(&arm.body, grammar, plan);
        }
    }
}
