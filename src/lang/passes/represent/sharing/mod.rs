//! Finds the sharing that could be observed, so that every remaining copy is a harmless one.
//!
//! It follows which variables may hold the same collection. One that is changed while another
//! holder may still be read needs a reference. All of the heap counts as one holder.

mod graph;
mod values;

use self::graph::{AliasGraph, Holder, Holders};
pub use self::values::is_mutable;
use super::references::{self, Found, owned};
use crate::lang::draft::{Body, Draft};
use crate::lang::ir::analysis::effects::{Effects, path};
use crate::lang::ir::analysis::shapes::{Shape, Shapes};
use crate::lang::ir::analysis::{Live, Liveness};
use crate::lang::ir::{Expr, Location, Stmt, StmtKind, VarId};
use crate::lang::ir::{ExprKind, HEAP, each_expr, each_stmt};
use crate::lang::passes::liveness::{liveness, owns};
use std::collections::BTreeSet;

/// What a body leaves shared among its parameters and outer variables, and with its result.
#[derive(Clone, Default, PartialEq)]
struct SharingSummary {
    graph: AliasGraph,
    result: Holders,
}

/// The shapes that something changes in place.
#[derive(Default)]
struct Changed {
    anywhere: BTreeSet<Shape>,
    in_heap: BTreeSet<Shape>,
}

impl Changed {
    fn of(draft: &Draft, shapes: &Shapes) -> Self {
        let mut changed = Self::default();
        let mut note = |container: &Expr| {
            changed.anywhere.insert(shapes.expr(container));
            changed
                .in_heap
                .extend((container.root() == Some(HEAP)).then(|| shapes.expr(container)));
        };
        for body in draft.program.bodies() {
            each_stmt(body, &mut |stmt| {
                stmt.targets()
                    .into_iter()
                    .filter_map(Expr::container)
                    .for_each(&mut note)
            });
            each_expr(body, &mut |expr| match &expr.kind {
                ExprKind::Entry { dict, .. } => note(dict),
                ExprKind::Builtin(op, args) if op.mutates() => note(&args[0]),
                _ => {}
            });
        }
        // A function changes what is in the heap by being passed it, too.
        for body in draft.program.bodies() {
            each_expr(body, &mut |expr| {
                if let ExprKind::Call(_, args) = &expr.kind {
                    let passed = args
                        .iter()
                        .filter(|it| it.root() == Some(HEAP))
                        .flat_map(|it| owned(shapes, shapes.expr(it)));
                    changed.in_heap.extend(
                        passed
                            .map(|it| it.0)
                            .filter(|it| changed.anywhere.contains(it)),
                    );
                }
            });
        }
        changed
    }
}

pub fn find(draft: &mut Draft) {
    let shapes = Shapes::of(&draft.program);
    let found = observed(draft, &shapes);
    references::want(draft, &shapes, &found, true);
}

fn observed(draft: &Draft, shapes: &Shapes) -> Found {
    let (changed, mut found) = (Changed::of(draft, shapes), Found::new());
    let bodies = draft.bodies();
    let liveness: Vec<_> = bodies.iter().map(|&body| liveness(draft, body)).collect();
    let mut summaries = vec![SharingSummary::default(); bodies.len()];
    let mut converged = false;
    while !std::mem::replace(&mut converged, true) {
        for (at, &body) in bodies.iter().enumerate() {
            let mut graph = AliasGraph::default();
            if body == Body::Case {
                // A case follows `setup`, or another case.
                summaries[at - 1..]
                    .iter()
                    .for_each(|earlier| _ = graph.absorb(&earlier.graph));
            }
            let mut walk = SharingCheck {
                draft,
                body,
                liveness: &liveness[at],
                summaries: &summaries,
                graph,
                jumps: Default::default(),
                left: summaries[at].clone(),
                live: &Live::new(),
                live_after: &Live::new(),
                shapes,
                changed: &changed,
                found: &mut found,
                at: Location::default(),
            };
            walk.block(draft.block(body));
            let left = walk.finish();
            converged &= left == summaries[at];
            summaries[at] = left;
        }
    }
    found
}

struct SharingCheck<'a> {
    draft: &'a Draft,
    body: Body,
    liveness: &'a Liveness,
    summaries: &'a [SharingSummary],
    graph: AliasGraph,
    /// The graphs at the innermost loop's `Break`s and `Continue`s.
    jumps: (AliasGraph, AliasGraph),
    left: SharingSummary,
    /// Of the statement being looked at.
    live: &'a Live,
    live_after: &'a Live,
    shapes: &'a Shapes,
    changed: &'a Changed,
    found: &'a mut Found,
    at: Location,
}

impl<'a> SharingCheck<'a> {
    fn outlasts(&self, var: VarId) -> bool {
        self.body == Body::Setup || !owns(self.draft, self.body, var)
    }

    fn finish(mut self) -> SharingSummary {
        let mut left = std::mem::take(&mut self.left);
        left.graph.absorb(&self.graph);
        left.graph.retain(|var| self.outlasts(var));
        left.result.links.retain(|link| self.outlasts(link.var));
        if self.body == Body::Setup {
            let live_at_exit = crate::lang::passes::liveness::live_at_exit(self.draft, self.body);
            left.graph
                .retain(|var| var == HEAP || live_at_exit.contains(&var));
        }
        left
    }

    fn block(&mut self, block: &'a [Stmt]) {
        block.iter().for_each(|stmt| self.stmt(stmt))
    }

    fn focus(&mut self, stmt: &'a Stmt) {
        (self.live, self.at) = (self.liveness.before(stmt), stmt.at);
        self.live_after = if stmt.blocks().is_empty() {
            self.liveness.after(stmt)
        } else {
            self.live
        };
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        self.focus(stmt);
        match &stmt.kind {
            StmtKind::Assign { target, value } => {
                let value = self.holders(value);
                self.assign(target, value);
            }
            StmtKind::Swap(first, second) => self.swap(first, second),
            StmtKind::If { .. } => {
                self.evaluate(stmt.exprs());
                let (before, mut after) = (self.graph.clone(), AliasGraph::default());
                for inner in stmt.blocks() {
                    self.graph.clone_from(&before);
                    self.block(inner);
                    after.absorb(&self.graph);
                }
                self.graph = after;
            }
            StmtKind::While { body, .. }
            | StmtKind::ForRange { body, .. }
            | StmtKind::ForEach { body, .. } => self.looped(stmt, body),
            StmtKind::Break => _ = self.jumps.0.absorb(&std::mem::take(&mut self.graph)),
            StmtKind::Continue => _ = self.jumps.1.absorb(&std::mem::take(&mut self.graph)),
            StmtKind::Return(value) => {
                let result = value
                    .as_ref()
                    .map(|value| self.holders(value))
                    .unwrap_or_default();
                self.left.result = std::mem::take(&mut self.left.result).or(result);
                self.left.graph.absorb(&std::mem::take(&mut self.graph));
            }
            _ => self.evaluate(stmt.exprs()),
        }
    }

    fn evaluate(&mut self, exprs: Vec<&Expr>) {
        exprs.into_iter().for_each(|expr| _ = self.holders(expr));
    }

    fn looped(&mut self, stmt: &'a Stmt, body: &'a [Stmt]) {
        let outer = std::mem::take(&mut self.jumps);
        let mut top = self.graph.clone();
        let distinct = self.distinct_items(stmt, body);
        loop {
            self.focus(stmt);
            self.evaluate(stmt.exprs());
            self.jumps.0.absorb(&self.graph);
            self.bind_items(stmt, distinct.clone());
            self.block(body);
            if !(top.absorb(&self.graph) | top.absorb(&self.jumps.1)) {
                break;
            }
            self.graph.clone_from(&top);
        }
        self.graph = std::mem::replace(&mut self.jumps, outer).0;
    }

    /// The holders of a loop's items, if the body can get at them only one at a time. What it does
    /// with one item then says nothing of the next.
    fn distinct_items(&mut self, stmt: &Stmt, body: &[Stmt]) -> Option<Holders> {
        let StmtKind::ForEach { items, .. } = &stmt.kind else {
            return None;
        };
        let (holders, effects) = (self.holders(items), self.draft.context.of_block(body));
        if !items.is_place() {
            self.check_unnamed(items, &holders, &effects);
        }
        let is_apart = holders.links.iter().all(|link| !effects.touches(link.var));
        is_apart.then_some(holders)
    }

    /// A walked collection that has no name is a copy, which would miss what the body does to it.
    fn check_unnamed(&mut self, items: &Expr, holders: &Holders, body: &Effects) {
        let mut itself = holders.links.iter().filter(|link| link.own == 0);
        if itself.any(|link| {
            body.changes_of(link.var)
                .any(|it| it.depth == link.depth || link.var == HEAP)
        }) {
            self.found.insert(self.shapes.expr(items), items.at);
        }
    }

    fn bind_items(&mut self, stmt: &Stmt, distinct: Option<Holders>) {
        use crate::lang::ir::Pattern;
        let StmtKind::ForEach { item, items, .. } = &stmt.kind else {
            return;
        };
        let all = distinct.unwrap_or_else(|| self.holders(items));
        // A dict's pair is no level of its own.
        let mut parts = vec![(
            item,
            usize::from(!matches!(items.ty, crate::lang::Type::Dict(..))),
        )];
        while let Some((pattern, depth)) = parts.pop() {
            match pattern {
                Pattern::Var(var) if values::is_mutable(&self.draft[*var].ty) => {
                    self.graph.rebind(*var, all.within(depth), self.at)
                }
                Pattern::Tuple(fields) => {
                    parts.extend(fields.iter().map(|field| (field, depth + 1)))
                }
                _ => {}
            }
        }
    }

    fn assign(&mut self, target: &Expr, value: Holders) {
        match (target.container(), target.as_var()) {
            (Some(container), _) => {
                self.evaluate(target.children());
                self.put(container, (&value, self.shapes.expr(target)), target.at);
            }
            (_, Some(var)) => self.graph.rebind(var, value, self.at),
            _ => {}
        }
    }

    /// Changes a collection or an object, which comes to hold an item of this shape.
    fn put(&mut self, container: &Expr, (item, shape): (&Holders, Shape), at: Location) {
        let Some((var, depth)) = path(container) else {
            return;
        };
        self.change((var, depth), &[self.shapes.expr(container)], at);
        if var == HEAP {
            self.escape(item, shape)
        } else {
            self.graph.store((var, depth + 1), item, self.at)
        }
    }

    fn holds(&self, var: VarId, shape: Shape) -> bool {
        var == HEAP
            || owned(self.shapes, self.shapes.variable(var))
                .iter()
                .any(|it| it.0 == shape)
    }

    /// A value goes to the heap, where it is not followed, so nothing else may go on holding what changes.
    fn escape(&mut self, value: &Holders, shape: Shape) {
        let stays = |var| self.live_after.contains(&var) || !owns(self.draft, self.body, var);
        let is_held = |part| {
            value.twice.is_some()
                || value
                    .links
                    .iter()
                    .any(|it| stays(it.var) && self.holds(it.var, part))
        };
        let parts = owned(self.shapes, shape).into_iter().map(|it| it.0);
        let seen: Vec<_> = parts
            .filter(|&it| self.changed.anywhere.contains(&it) && is_held(it))
            .collect();
        self.found.extend(seen.into_iter().map(|it| (it, self.at)));
    }

    /// What a call may change, so deep within a value.
    fn changed_within(&self, shape: Shape, depth: usize) -> Vec<Shape> {
        let parts = owned(self.shapes, shape).into_iter();
        parts
            .filter(|it| it.1 == depth && self.changed.anywhere.contains(&it.0))
            .map(|it| it.0)
            .collect()
    }

    fn swap(&mut self, first: &Expr, second: &Expr) {
        if let (Some(a), Some(b)) = (first.as_var(), second.as_var()) {
            let other = |(var, depth): Holder| {
                (
                    if var == a {
                        b
                    } else if var == b {
                        a
                    } else {
                        var
                    },
                    depth,
                )
            };
            self.graph = AliasGraph(
                self.graph
                    .0
                    .iter()
                    .map(|(&(x, y), &at)| ((other(x), other(y)), at))
                    .collect(),
            );
            return;
        }
        let (a, b) = (self.taken(first, 0), self.taken(second, 0));
        self.assign(first, b);
        self.assign(second, a)
    }

    /// Notes those of the shapes that change at a position, if anything else could see it.
    fn change(&mut self, (var, depth): Holder, changed: &[Shape], at: Location) {
        let is_seen = |other| {
            other == var && var != HEAP
                || other != var
                    && (self.live.contains(&other) || !owns(self.draft, self.body, other))
        };
        let pairs = self
            .graph
            .pairs_of(var)
            .filter(|&(from, (other, _), _)| (from <= depth || var == HEAP) && is_seen(other));
        let others: Vec<_> = pairs.map(|(_, (other, _), _)| other).collect();
        let seen: Vec<_> = changed
            .iter()
            .filter(|&&shape| others.iter().any(|&it| self.holds(it, shape)))
            .collect();
        self.found.extend(seen.into_iter().map(|&it| (it, at)));
    }
}
