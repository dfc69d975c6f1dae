//! Gathers the shapes that speak of the same lists, and works out what they demand of counts.

use std::cmp::Ordering;
use std::ops::Range;

use super::conditions::Spreader;
use crate::input::expr::{FormatNode, Operator};
use crate::input::model::{Field, FieldId, Kind, ListId};
use crate::input::shape::{Shape, ShapeKind, Vertices};
use crate::lang::ir::CompareOp;

/// Lists that are built together, before their first item is read.
#[derive(Debug)]
pub struct Group {
    pub fields: Vec<FieldId>,
    /// The list of the earliest of them.
    pub list: ListId,
    pub kinds: Vec<ShapeKind>,
    pub vertices: Option<Vertices>,
    /// The least item, if it is a permutation.
    pub first: Option<i64>,
    /// When the shapes apply.
    pub given: FormatNode,
    pub range: Range<usize>,
}

impl Group {
    pub fn has(&self, test: impl Fn(ShapeKind) -> bool) -> bool {
        self.kinds.iter().copied().any(test)
    }

    pub fn order(&self) -> Option<Ordering> {
        self.kinds.iter().find_map(|kind| kind.order())
    }
}

pub fn add(spreader: &mut Spreader, shape: &Shape) {
    let first = shape.columns[0];
    if let Some(mark) = &shape.mark {
        if first.sole && spreader.given_after(first.field).is_empty() {
            spreader.plan.fields[first.field]
                .marks
                .push((mark.clone(), first.depth));
        }
        return;
    } else if shape.kind == ShapeKind::Brackets {
        return add_brackets(spreader, shape);
    }
    if !shape
        .columns
        .iter()
        .all(|name| name.sole && name.rank == 1 && name.depth == first.depth)
    {
        return;
    }
    let grammar = spreader.grammar;
    let fields: Vec<FieldId> = shape.columns.iter().map(|name| name.field).collect();
    let lists: Vec<ListId> = fields
        .iter()
        .map(|&id| grammar.fields[id].lists[first.depth])
        .collect();
    for &other in lists.iter().filter(|&&other| other != lists[0]) {
        let [own, others] = [lists[0], other].map(|list| spreader.plan.counts[list].clone());
        let overlap = FormatNode::All(vec![own.0.at_most(others.1), others.0.at_most(own.1)]);
        spreader.demand(
            overlap,
            &shape.range,
            grammar.lists[other.max(lists[0])].fields.start,
        );
    }
    let list = lists.iter().copied().fold(lists[0], usize::min);
    let columns: Vec<&Field> = fields.iter().map(|&id| &grammar.fields[id]).collect();
    let demands = demands_on_count(shape, &columns, spreader.plan.counts[list].clone());
    spreader.demand(
        FormatNode::All(demands),
        &shape.range,
        grammar.lists[list].fields.start,
    );

    join_group(spreader, shape, fields, list);
}

fn add_brackets(spreader: &mut Spreader, shape: &Shape) {
    let id = shape.columns[0].field;
    if !shape.columns[0].sole || !spreader.given_after(id).is_empty() {
        return;
    }
    spreader.plan.fields[id].is_balanced = true;
    let field = &spreader.grammar.fields[id];
    let has_others = field
        .kind
        .alphabet()
        .is_some_and(|it| it.letters.len() > 2 * shape.pairs.len());
    if field.bounds.is_exact() && !has_others {
        let rest = field
            .bounds
            .lo
            .node
            .clone()
            .binary(Operator::Remainder, FormatNode::Int(2));
        spreader.demand(
            rest.compare(CompareOp::Eq, FormatNode::Int(0)),
            &shape.range,
            id,
        );
    }
}

fn join_group(spreader: &mut Spreader, shape: &Shape, fields: Vec<FieldId>, list: ListId) {
    let first = (shape.kind == ShapeKind::Permutation).then_some(shape.first);
    let given = spreader.given_after(fields[0]);
    let groups = &mut spreader.plan.groups;
    let same_lists = |group: &&mut Group| {
        let reversed = !shape.kind.counts_vertices() && group.fields.iter().rev().eq(&fields);
        (group.fields == fields || reversed)
            && given.is_empty()
            && group.given.children().is_empty()
    };
    match groups.iter_mut().find(same_lists) {
        Some(group) => {
            group.kinds.push(shape.kind);
            group.first = group.first.or(first);
            group.vertices = group.vertices.take().or(shape.vertices.clone());
        }
        None => groups.push(Group {
            fields,
            list,
            kinds: vec![shape.kind],
            first,
            vertices: shape.vertices.clone(),
            given: FormatNode::All(given),
            range: shape.range.clone(),
        }),
    }
}

fn demands_on_count(
    shape: &Shape,
    columns: &[&Field],
    (least, most): (FormatNode, FormatNode),
) -> Vec<FormatNode> {
    let mut demands = Vec::new();
    let capacities: Option<Vec<FormatNode>> = columns.iter().map(|field| capacity(field)).collect();
    let rows = capacities.and_then(|each| each.into_iter().reduce(FormatNode::times));
    let is_empty = || least.clone().at_most(FormatNode::Int(0));
    if shape.kind.forbids_repeats() || shape.kind == ShapeKind::Simple {
        demands.extend(rows.map(|rows| least.clone().at_most(rows.max(FormatNode::Int(0)))));
    }
    if shape.kind == ShapeKind::Convex {
        demands.push(FormatNode::Int(3).at_most(most.clone()));
    }
    if shape.kind == ShapeKind::Permutation && shape.first == 1 {
        demands.push(
            least
                .clone()
                .at_most(columns[0].bounds.hi.node.clone().max(FormatNode::Int(0))),
        );
    }
    if let (ShapeKind::Simple, [from, to]) = (shape.kind, columns) {
        let [from, to] = [&from.bounds, &to.bounds];
        let first = from.lo.node.clone().min(to.lo.node.clone());
        let others = from.hi.node.clone().max(to.hi.node.clone()).minus(first);
        let ordered_pairs = others.clone().times(others.plus(FormatNode::Int(1)));
        demands.push(
            least
                .clone()
                .at_most(ordered_pairs.binary(Operator::Divide, FormatNode::Int(2))),
        );
    }
    if let Some(vertices) = &shape.vertices {
        let spanning = || vertices.count.node.clone().minus(FormatNode::Int(1));
        demands.extend(shape.kind.spans().then(|| spanning().at_most(most)));
        demands.extend(match shape.kind {
            ShapeKind::Tree => Some(least.clone().at_most(spanning())),
            ShapeKind::Dag => Some(FormatNode::Any(vec![
                is_empty(),
                spanning().compare(CompareOp::Gt, FormatNode::Int(0)),
            ])),
            _ => None,
        });
    }
    demands
}

/// How many different values a field has.
fn capacity(field: &Field) -> Option<FormatNode> {
    let letters = match &field.kind {
        Kind::Real { .. } => return None,
        kind => kind
            .alphabet()
            .map_or(1, |alphabet| alphabet.letters.len() as i128),
    };
    if letters == 1 {
        return Some(field.bounds.width());
    }
    let shorter_than = |length: FormatNode| {
        FormatNode::Int(letters).binary(Operator::Power, length.min(FormatNode::Int(16)))
    };
    let (lo, hi) = (field.bounds.lo.node.clone(), field.bounds.hi.node.clone());
    let exact = shorter_than(hi.clone().plus(FormatNode::Int(1))).minus(shorter_than(lo));
    let exact = exact.binary(Operator::Divide, FormatNode::Int(letters - 1));
    // Longer strings are not counted, which keeps the powers within 128 bits.
    Some(FormatNode::Choice(Box::new([
        hi.at_most(FormatNode::Int(15)),
        exact,
        FormatNode::Int(i64::MAX.into()),
    ])))
}
