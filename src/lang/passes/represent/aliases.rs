//! Resolves names for parts of other values, as in `row = grid[i]`.
//!
//! If nothing writes `grid` while `row` is in use, `row` borrows. If `grid[i]` at least stays the
//! same list, `grid[i]` is written wherever `row` was. Otherwise `row` gets a copy, and the
//! sharing analysis decides whether that could show.
//!
//! A name for a conditional, as in `z = a if c else b`, borrows if nothing writes any of the three.

use std::collections::{BTreeMap, BTreeSet};

use super::conditionals::only_reads;
use super::lookups::as_conditional;
use crate::lang::draft::{Draft, VariableRole};
use crate::lang::ir::analysis::Counts;
use crate::lang::ir::analysis::effects::{Effects, path};
use crate::lang::ir::{
    Block, Expr, ExprKind, HEAP, Scope, Stmt, VarId, Variable, each_expr_mut, each_stmt,
};
use crate::lang::passes::edit::{assignment, each_block_mut, var_expr};

pub fn resolve(draft: &mut Draft) {
    let mut borrows = BTreeMap::new();
    let mut counts = Counts::of_program(&draft.program);
    draft.edit_bodies(|draft, _, block| {
        each_block_mut(block, &mut |block| {
            let mut at = 0;
            while at < block.len() {
                at = resolve_at(draft, &mut counts, block, at, &mut borrows);
            }
        });
        let mut items = Vec::new();
        each_stmt(block, &mut |stmt| items.extend(stmt.declared()));
        items
            .into_iter()
            .for_each(|var| draft.variable_mut(var).borrowed = !draft[var].ty.is_plain());
    });
    // From here on, only a borrow is another name for anything.
    draft.context.aliases = borrows;
    draft.context.summarise(&draft.program);
}

type Borrows = BTreeMap<VarId, BTreeSet<(VarId, usize)>>;

/// Gives the index of the next statement to look at.
fn resolve_at(
    draft: &mut Draft,
    counts: &mut Counts,
    block: &mut Block,
    at: usize,
    borrows: &mut Borrows,
) -> usize {
    let Some((alias, place)) = block[at].as_binding() else {
        return at + 1;
    };
    if place.ty.is_plain() || counts.bindings(alias) != 1 {
        return at + 1;
    }
    let Some((root, depth)) = path(place) else {
        return at + 1 + borrow_conditional(draft, counts, block, at, borrows).unwrap_or(0);
    };
    let Some(last) = last_use(counts, alias, &block[at..]) else {
        return at + 1;
    };
    let (mut place, region) = (place.clone(), at + 1..at + 1 + last);
    let effects = draft.context.of_block(&block[region.clone()]);
    if effects.displaces(root, depth) {
        return at + 1;
    } else if depth > 0 && !effects.writes(root) && root != HEAP {
        draft.variable_mut(alias).borrowed = true;
        borrows.insert(alias, [(root, depth)].into());
        return at + 1;
    }
    let mut pins = Block::new();
    pin(draft, &mut place, (&effects, draft[alias].scope), &mut pins);
    counts.remove(&block[at..region.end]);
    each_expr_mut(&mut block[region.clone()], &mut |expr| {
        if expr.as_var() == Some(alias) {
            *expr = Expr {
                at: expr.at,
                ..place.clone()
            };
        }
    });
    counts.add(&pins);
    counts.add(&block[region]);
    let next = at + pins.len();
    block.splice(at..=at, pins);
    next
}

/// Gives the number of statements that it puts before the binding, if the name can borrow.
fn borrow_conditional(
    draft: &mut Draft,
    counts: &mut Counts,
    block: &mut Block,
    at: usize,
    borrows: &mut Borrows,
) -> Option<usize> {
    let (alias, value) = block[at].as_binding()?;
    let mut conditional = value.clone();
    let mut leaves = Vec::new();
    spread(draft, &mut conditional, &mut leaves);
    let can_borrow = |leaf: &&mut Expr| {
        (leaf.root().is_some_and(|it| it != HEAP) && draft.context.of_expr(leaf).is_pure())
            || is_small_literal(leaf)
    };
    if !leaves.iter().all(can_borrow) || !leaves.iter().any(|leaf| leaf.is_place()) {
        return None;
    }
    let region = &block[at + 1..=at + last_use(counts, alias, &block[at..])?];
    let mut owners: Vec<_> = leaves.iter().filter_map(|leaf| leaf.root()).collect();
    let mut next = 0;
    while let Some(&owner) = owners.get(next) {
        let places = [&*borrows, &draft.context.aliases].map(|known| known.get(&owner));
        for &(further, _) in places.into_iter().flatten().flatten() {
            if !owners.contains(&further) {
                owners.push(further);
            }
        }
        next += 1;
    }
    let effects = draft.context.of_block(region);
    if !only_reads(draft, region, alias) || owners.iter().any(|&var| effects.writes(var)) {
        return None;
    }
    let mut bindings = Block::new();
    for leaf in leaves.iter_mut().filter(|leaf| !leaf.is_place()) {
        let variable = Variable::new("fallback", leaf.ty.clone(), draft[alias].scope);
        let var = draft.add_variable(variable, VariableRole::Temporary);
        let target = var_expr(var, &draft[var], leaf.at);
        let value = std::mem::replace(&mut **leaf, target.clone());
        bindings.push(assignment(target, value));
    }
    borrows.insert(alias, leaves.iter().filter_map(|leaf| path(leaf)).collect());
    draft.variable_mut(alias).borrowed = true;
    let added = bindings.len();
    bindings.push(assignment(
        var_expr(alias, &draft[alias], block[at].at),
        conditional,
    ));
    counts.remove(&block[at..=at]);
    counts.add(&bindings);
    block.splice(at..=at, bindings);
    Some(added)
}

/// Writes a conditional as `IfElse`s throughout, and gathers what it chooses among.
fn spread<'e>(draft: &Draft, expr: &'e mut Expr, leaves: &mut Vec<&'e mut Expr>) {
    if let Some(parts) = as_conditional(draft, expr) {
        let [condition, then, otherwise] = parts.map(Box::new);
        expr.kind = ExprKind::IfElse {
            condition,
            then,
            otherwise,
        };
    }
    if !matches!(expr.kind, ExprKind::IfElse { .. }) {
        return leaves.push(expr);
    }
    for branch in expr.children_mut().into_iter().skip(1) {
        spread(draft, branch, leaves);
    }
}

/// Whether it can be built whichever branch is taken.
fn is_small_literal(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Collection(items) => {
            items.len() <= 4 && items.iter().all(|item| item.as_int().is_some())
        }
        ExprKind::Str(text) => text.len() <= 16,
        _ => false,
    }
}

/// The last of the statements that use the alias, or a further name for it or for a part of it.
fn last_use(counts: &Counts, alias: VarId, from_binding: &[Stmt]) -> Option<usize> {
    let mut last = counts.covering(alias, from_binding.iter())?;
    let (mut names, mut at) = (vec![alias], 1);
    while at <= last {
        if let Some((name, place)) = from_binding[at].as_binding()
            && !place.ty.is_plain()
            && place.root().is_some_and(|root| names.contains(&root))
            && counts.bindings(name) == 1
            && let Some(further) = counts.covering(name, from_binding[at..].iter())
        {
            names.push(name);
            last = last.max(at + further);
        }
        at += 1;
    }
    Some(last)
}

/// Names those indexes of a place that might not give the same value later.
fn pin(draft: &mut Draft, place: &mut Expr, later: (&Effects, Scope), pins: &mut Block) {
    match &mut place.kind {
        ExprKind::Field(of, _) => pin(draft, of, later, pins),
        ExprKind::Index(..) | ExprKind::Deref(_) => {
            let mut operands = place.children_mut();
            let Some(index) = operands.pop() else { return };
            operands
                .into_iter()
                .for_each(|of| pin(draft, of, later, pins));
            if index.children().is_empty() && !draft.context.of_expr(index).conflicts(later.0) {
                return;
            }
            let (at, scope) = (index.at, later.1);
            let var = draft.add_variable(
                Variable::new("at", index.ty.clone(), scope),
                VariableRole::Temporary,
            );
            let value = std::mem::replace(index, var_expr(var, &draft[var], at));
            pins.push(assignment(index.clone(), value));
        }
        _ => {}
    }
}
