//! Who holds the collections in the value of an expression.

use super::super::references::owned;
use super::SharingCheck;
use super::graph::{AliasGraph, Holder, Holders};
use crate::lang::Type;
use crate::lang::draft::{VariableRole, is_built_anew};
use crate::lang::ir::HEAP;
use crate::lang::ir::analysis::effects::path;
use crate::lang::ir::primitive::{Aliasing, Effect};
use crate::lang::ir::{Builtin, Expr, ExprKind, FunctionId};

pub fn is_mutable(ty: &Type) -> bool {
    match ty {
        Type::List(_) | Type::Dict(..) | Type::Set(_) | Type::Deque(_) | Type::Record(_) => true,
        Type::Tuple(fields) | Type::Union(fields) => fields.iter().any(is_mutable),
        _ => false,
    }
}

/// Of a new collection with the same items.
fn shallow(of: &Holders, ty: &Type) -> Holders {
    let has_shared_items = !matches!(ty, Type::Set(_)) && ty.item().is_some_and(is_mutable);
    if has_shared_items {
        of.within(1).wrapped(1)
    } else {
        Holders::default()
    }
}

impl SharingCheck<'_> {
    /// Also checks and records what evaluating the expression does.
    pub(super) fn holders(&mut self, expr: &Expr) -> Holders {
        let parts = expr.children().into_iter().map(|child| self.holders(child));
        let parts = parts.collect::<Vec<_>>();
        let holders = match &expr.kind {
            ExprKind::Var(var)
                if self.draft.roles[var.0] == VariableRole::Unpacked
                    && !self.draft[*var].borrowed =>
            {
                self.graph.others(*var)
            }
            ExprKind::Var(var) => self.graph.holders(*var),
            ExprKind::Index(..) | ExprKind::Field(..) => parts[0].within(1),
            ExprKind::Deref(_) => AliasGraph::default().holders(HEAP),
            ExprKind::Entry { dict, .. } => {
                self.put(dict, (&parts[2], self.shapes.expr(expr)), expr.at);
                parts[0].within(1)
            }
            ExprKind::Tuple(_) | ExprKind::Collection(_) => parts
                .into_iter()
                .fold(Holders::default(), Holders::and)
                .wrapped(1),
            ExprKind::Copy(of) if is_built_anew(of) => parts[0].clone(),
            ExprKind::Copy(_) | ExprKind::Slice { .. } => shallow(&parts[0], &expr.ty),
            ExprKind::IfElse { .. } => parts[1].clone().or(parts[2].clone()),
            ExprKind::Call(function, arguments) => self.call(*function, arguments, &parts, expr),
            ExprKind::Builtin(op, arguments) => self.builtin(*op, arguments, &parts, expr),
            _ => Holders::default(),
        };
        if is_mutable(&expr.ty) {
            holders
        } else {
            Holders::default()
        }
    }

    /// Of what is taken out from `below` a place, which then no longer holds it.
    pub(super) fn taken(&self, place: &Expr, below: usize) -> Holders {
        let ty = if below == 0 {
            Some(&place.ty)
        } else {
            place.ty.item()
        };
        let position = path(place).filter(|it| it.0 != HEAP && ty.is_some_and(is_mutable));
        position.map_or_else(Holders::default, |(var, depth)| {
            self.graph.others(var).within(depth + below)
        })
    }

    fn builtin(
        &mut self,
        op: Builtin,
        arguments: &[Expr],
        parts: &[Holders],
        expr: &Expr,
    ) -> Holders {
        if op.mutates() {
            let added = match op.added_argument() {
                Some(at) if op.effect() == Effect::Extends => {
                    shallow(&parts[at], &arguments[at].ty).within(1)
                }
                // A set keeps copies of its items.
                Some(at) if !matches!(arguments[0].ty, Type::Set(_)) => parts[at].clone(),
                _ => Holders::default(),
            };
            let whole = self.shapes.expr(&arguments[0]);
            self.put(
                &arguments[0],
                (&added, self.shapes.parts(whole).last().unwrap_or(whole)),
                expr.at,
            );
            return self.taken(&arguments[0], 1);
        }
        let origin = op.row().origin;
        match origin {
            Aliasing::Fresh => Holders::default(),
            Aliasing::Allocation => {
                self.escape(&parts[0], self.shapes.expr(&arguments[0]));
                Holders::default()
            }
            Aliasing::Either => parts[0].clone().or(parts[1].clone()),
            Aliasing::Item => parts[0].within(1),
            Aliasing::ItemOrDefault => parts[0].within(1).or(parts[2].clone()),
            Aliasing::Concatenation => {
                shallow(&parts[0], &expr.ty).and(shallow(&parts[1], &expr.ty))
            }
            Aliasing::Filling | Aliasing::Repetition => {
                let mut all = if origin == Aliasing::Filling {
                    parts[0].wrapped(1)
                } else {
                    shallow(&parts[0], &expr.ty)
                };
                if origin == Aliasing::Filling
                    && matches!(&arguments[0].kind, ExprKind::Copy(item) if is_built_anew(item))
                {
                    all.note_twice(all.links.iter().map(|link| link.own).min());
                } else if expr.ty.item().is_some_and(is_mutable) {
                    all.note_twice(Some(1));
                }
                all
            }
        }
    }

    fn call(
        &mut self,
        function: FunctionId,
        arguments: &[Expr],
        parts: &[Holders],
        call: &Expr,
    ) -> Holders {
        let (summary, shapes) = (&self.draft.context.summaries[function.0], self.shapes);
        let in_arguments = summary
            .arguments
            .iter()
            .filter_map(|&(position, below, _)| {
                let changed = self.changed_within(shapes.expr(&arguments[position]), below);
                path(&arguments[position]).map(|(var, depth)| ((var, depth + below), changed))
            });
        let in_outer = summary.outer.changes.iter().map(|change| match change.var {
            HEAP => ((HEAP, 0), self.changed.in_heap.iter().copied().collect()),
            var => (
                (var, change.depth),
                self.changed_within(shapes.variable(var), change.depth),
            ),
        });
        for ((var, depth), changed) in in_arguments.chain(in_outer).collect::<Vec<_>>() {
            self.change((var, depth), &changed, call.at);
            // An argument built for this call has no name, so the graph does not know of it.
            for (argument, holders) in arguments
                .iter()
                .zip(parts)
                .filter(|(argument, _)| !argument.is_place())
            {
                if holders
                    .links
                    .iter()
                    .any(|link| link.var == var && (link.depth <= depth || var == HEAP))
                {
                    let held = owned(shapes, shapes.expr(argument))
                        .into_iter()
                        .filter(|it| changed.contains(&it.0));
                    self.found.extend(held.map(|it| (it.0, argument.at)));
                }
            }
        }
        let params = &self.draft.program[function].params;
        let before = self.graph.clone();
        let here = |(var, depth): Holder| match params.iter().position(|&param| param == var) {
            Some(position) => parts[position].within(depth),
            None => before.holders(var).within(depth),
        };
        let shared = &self.summaries[function.0];
        for (&(a, b), &origin) in &shared.graph.0 {
            let (first, second) = (here(a), here(b));
            for link in &first.links {
                if link.var == HEAP && a.0 != HEAP && b.0 != HEAP {
                    let position = params.iter().position(|&param| param == b.0);
                    self.escape(
                        &second,
                        position.map_or(shapes.variable(b.0), |at| shapes.expr(&arguments[at])),
                    );
                }
                self.graph
                    .store((link.var, link.depth), &second.within(link.own), origin);
            }
        }
        let result = shared
            .result
            .links
            .iter()
            .map(|link| here((link.var, link.depth)).wrapped(link.own));
        result.fold(
            Holders {
                twice: shared.result.twice,
                ..Holders::default()
            },
            Holders::and,
        )
    }
}
