//! Says where a stored value moves and where it is copied, and keeps borrows apart from writes.

use std::collections::{BTreeMap, BTreeSet};

use super::sharing::is_mutable;
use super::{costs, references};
use crate::lang::draft::{Body, Draft};
use crate::lang::ir::analysis::Liveness;
use crate::lang::ir::analysis::effects::path;
use crate::lang::ir::analysis::shapes::Shapes;
use crate::lang::ir::{
    Builtin, Expr, ExprKind, FunctionId, Stmt, StmtKind, VarId, each_stmt, each_stmt_mut,
};
use crate::lang::ir::{HEAP, Location, NodeId};
use crate::lang::passes::liveness::{liveness, owns};
use rustc_hash::FxHashSet;

pub fn insert_moves_and_copies(draft: &mut Draft) {
    let (before, shapes) = (draft.program.clone(), Shapes::of(&draft.program));
    let mut notes = Notes::default();
    for body in draft.bodies() {
        let liveness = liveness(draft, body);
        let mut movable = Vec::new();
        each_stmt(draft.block(body), &mut |stmt| {
            movable.push(last_uses(draft, body, &liveness, stmt))
        });
        let mut block = std::mem::take(draft.block_mut(body));
        let mut movable = movable.into_iter();
        each_stmt_mut(&mut block, &mut |stmt| {
            MoveInserter {
                draft,
                movable: movable.next().unwrap_or_default(),
                notes: &mut notes,
            }
            .stmt(stmt);
        });
        *draft.block_mut(body) = block;
    }
    let outermost = |&(id, at): &(NodeId, Location)| {
        shapes
            .node(id)
            .into_iter()
            .flat_map(|it| references::outermost(&shapes, it))
            .map(move |it| (it, at))
    };
    let overlapping = notes.overlapping.iter().flat_map(outermost).collect();
    references::want(draft, &shapes, &overlapping, true);
    references::want(
        draft,
        &shapes,
        &costs::slow_copies(&before, &shapes, &notes.copied),
        false,
    );
}

#[derive(Default)]
struct Notes {
    /// The values that are copied where Python would not.
    copied: FxHashSet<NodeId>,
    /// The arguments that a function would reach in two ways while it changes them.
    overlapping: Vec<(NodeId, Location)>,
}

/// The variables whose value a statement uses once, and for the last time.
fn last_uses(draft: &Draft, body: Body, liveness: &Liveness, stmt: &Stmt) -> BTreeSet<VarId> {
    if !stmt.blocks().is_empty() {
        return BTreeSet::new();
    }
    let binding = stmt.as_binding();
    let mut uses = BTreeMap::<VarId, usize>::new();
    for expr in stmt.evaluated() {
        expr.each(&mut |inner| {
            let touched: Vec<_> = match inner.kind {
                ExprKind::Var(_) => draft.context.of_expr(inner).touched().collect(),
                ExprKind::Call(function, _) => draft.context.summaries[function.0]
                    .outer
                    .touched()
                    .collect(),
                _ => Vec::new(),
            };
            touched
                .into_iter()
                .for_each(|var| *uses.entry(var).or_default() += 1);
        });
    }
    let is_dead = |var| {
        !liveness.after(stmt).contains(&var) || binding.is_some_and(|(bound, _)| bound == var)
    };
    let is_last = |&(var, count): &(VarId, usize)| {
        count == 1 && owns(draft, body, var) && !draft[var].borrowed && is_dead(var)
    };
    uses.into_iter()
        .filter(is_last)
        .map(|(var, _)| var)
        .collect()
}

struct MoveInserter<'a> {
    draft: &'a Draft,
    movable: BTreeSet<VarId>,
    notes: &'a mut Notes,
}

fn copy(expr: &mut Expr) {
    let whole = Box::new(expr.clone());
    expr.kind = ExprKind::Copy(whole);
}

/// Copies a borrowed operand if it is part of a variable that is about to be written.
fn copy_if_within(operand: &mut Expr, written: Option<VarId>) {
    if !operand.ty.is_plain() && written.is_some() && operand.root() == written {
        copy(operand);
    }
}

/// The same for the keys within a place that is written.
fn copy_overlapping_keys(place: &mut Expr) {
    let root = place.root();
    if let ExprKind::Index(of, key) | ExprKind::Entry { dict: of, key, .. } = &mut place.kind {
        copy_if_within(key, root);
        copy_overlapping_keys(of);
    } else if let ExprKind::Field(of, _) = &mut place.kind {
        copy_overlapping_keys(of);
    }
}

impl MoveInserter<'_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        if let StmtKind::Assign { target, value } = &mut stmt.kind
            && target.as_var().is_some_and(|var| self.draft[var].borrowed)
        {
            return self.lend(value);
        }
        stmt.exprs_mut()
            .into_iter()
            .for_each(|expr| self.expr(expr));
        match &mut stmt.kind {
            StmtKind::Assign { target, value } => {
                copy_overlapping_keys(target);
                self.store(value);
            }
            StmtKind::Return(Some(value)) | StmtKind::Yield(value) => self.store(value),
            _ => {}
        }
    }

    /// The value of an alias, where not even a conditional stores its branches.
    fn lend(&mut self, value: &mut Expr) {
        let ExprKind::IfElse {
            condition,
            then,
            otherwise,
        } = &mut value.kind
        else {
            return self.expr(value);
        };
        self.expr(condition);
        self.lend(then);
        self.lend(otherwise)
    }

    fn store(&mut self, value: &mut Expr) {
        match &mut value.kind {
            _ if value.ty.is_plain() => {}
            ExprKind::Var(var) if self.movable.contains(var) => value.kind = ExprKind::Move(*var),
            ExprKind::Var(_) | ExprKind::Index(..) | ExprKind::Field(..) | ExprKind::Deref(_) => {
                self.notes.copied.insert(value.id);
                copy(value);
            }
            ExprKind::Copy(of) => {
                if let Some(var) = of.as_var().filter(|var| self.movable.contains(var)) {
                    value.kind = ExprKind::Move(var);
                }
            }
            _ => {}
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        expr.children_mut()
            .into_iter()
            .for_each(|child| self.expr(child));
        match &mut expr.kind {
            ExprKind::Copy(of) if !of.is_borrow() => *expr = (**of).clone(),
            ExprKind::Tuple(items) | ExprKind::Collection(items) => {
                items.iter_mut().for_each(|item| self.store(item))
            }
            ExprKind::IfElse {
                then, otherwise, ..
            } => [then, otherwise]
                .into_iter()
                .for_each(|branch| self.store(branch)),
            ExprKind::Entry { default, .. } => {
                self.store(default);
                copy_overlapping_keys(expr);
            }
            ExprKind::Builtin(op, arguments) => self.builtin(*op, arguments),
            ExprKind::Call(function, arguments) => self.separate(*function, arguments),
            _ => {}
        }
    }

    fn builtin(&mut self, op: Builtin, arguments: &mut [Expr]) {
        let written = arguments
            .first()
            .and_then(Expr::root)
            .filter(|_| op.mutates());
        for (position, argument) in arguments.iter_mut().enumerate() {
            match position {
                _ if op.stores(position) => self.store(argument),
                0 if op.mutates() => copy_overlapping_keys(argument),
                _ => copy_if_within(argument, written),
            }
        }
    }

    /// Makes sure that a function reaches nothing that it writes by two names.
    fn separate(&mut self, function: FunctionId, arguments: &mut [Expr]) {
        let summary = &self.draft.context.summaries[function.0];
        let changed_through = |(position, below, _): &(usize, usize, _)| {
            path(&arguments[*position]).map(|(var, depth)| (*position, var, depth + below))
        };
        let changes: Vec<_> = summary
            .arguments
            .iter()
            .filter_map(changed_through)
            .collect();
        for (position, argument) in arguments.iter_mut().enumerate() {
            let Some((var, depth)) = path(argument).filter(|_| !argument.ty.is_plain()) else {
                continue;
            };
            let by_others = changes
                .iter()
                .filter(|change| change.0 != position && change.1 == var)
                .map(|change| change.2);
            let deepest = by_others
                .chain(summary.outer.changes_of(var).map(|change| change.depth))
                .max();
            let overlaps = if summary.changes_argument(position) {
                copy_overlapping_keys(argument);
                deepest.is_some() || summary.outer.touches(var)
            } else {
                // What cannot itself change may as well be passed as a copy.
                if deepest.is_some() || summary.outer.rebinds.contains(&var) {
                    self.notes.copied.insert(argument.id);
                    copy(argument);
                }
                is_mutable(&argument.ty)
                    && deepest.is_some_and(|deepest| deepest >= depth || var == HEAP)
            };
            if overlaps {
                self.notes.overlapping.push((argument.id, argument.at));
            }
        }
    }
}
