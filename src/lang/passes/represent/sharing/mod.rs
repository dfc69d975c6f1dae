//! Refuses sharing that could be observed, so that every remaining copy is a harmless one.
//!
//! It follows which variables may hold the same collection. Changing that collection is refused
//! while another holder may still be read.

mod graph;
mod values;

use self::graph::{AliasGraph, Holder, Holders};
pub use self::values::is_mutable;
use crate::diagnostic::{Diagnostic, Result};
use crate::lang::draft::{Body, Draft, VariableRole};
use crate::lang::ir::analysis::effects::{Effects, path};
use crate::lang::ir::analysis::{Live, Liveness};
use crate::lang::ir::{Expr, Location, Stmt, StmtKind, VarId};
use crate::lang::passes::liveness::{liveness, owns};

/// What a body leaves shared among its parameters and outer variables, and with its result.
#[derive(Clone, Default, PartialEq)]
struct SharingSummary {
    graph: AliasGraph,
    result: Holders,
}

pub fn check(draft: &Draft) -> Result<()> {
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
                at: Location::default(),
            };
            walk.block(draft.block(body))?;
            let left = walk.finish();
            converged &= left == summaries[at];
            summaries[at] = left;
        }
    }
    Ok(())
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
            left.graph.retain(|var| live_at_exit.contains(&var));
        }
        left
    }

    fn block(&mut self, block: &'a [Stmt]) -> Result<()> {
        block.iter().try_for_each(|stmt| self.stmt(stmt))
    }

    fn focus(&mut self, stmt: &'a Stmt) {
        (self.live, self.at) = (self.liveness.before(stmt), stmt.at);
    }

    fn stmt(&mut self, stmt: &'a Stmt) -> Result<()> {
        self.focus(stmt);
        match &stmt.kind {
            StmtKind::Assign { target, value } => {
                let value = self.holders(value)?;
                self.assign(target, value)?;
            }
            StmtKind::Swap(first, second) => self.swap(first, second)?,
            StmtKind::If { .. } => {
                self.evaluate(stmt.exprs())?;
                let (before, mut after) = (self.graph.clone(), AliasGraph::default());
                for inner in stmt.blocks() {
                    self.graph.clone_from(&before);
                    self.block(inner)?;
                    after.absorb(&self.graph);
                }
                self.graph = after;
            }
            StmtKind::While { body, .. }
            | StmtKind::ForRange { body, .. }
            | StmtKind::ForEach { body, .. } => self.looped(stmt, body)?,
            StmtKind::Break => _ = self.jumps.0.absorb(&std::mem::take(&mut self.graph)),
            StmtKind::Continue => _ = self.jumps.1.absorb(&std::mem::take(&mut self.graph)),
            StmtKind::Return(value) => {
                let result = value
                    .as_ref()
                    .map_or(Ok(Holders::default()), |value| self.holders(value))?;
                self.left.result = std::mem::take(&mut self.left.result).or(result);
                self.left.graph.absorb(&std::mem::take(&mut self.graph));
            }
            _ => self.evaluate(stmt.exprs())?,
        }
        Ok(())
    }

    fn evaluate(&mut self, exprs: Vec<&Expr>) -> Result<()> {
        exprs
            .into_iter()
            .try_for_each(|expr| self.holders(expr).map(drop))
    }

    fn looped(&mut self, stmt: &'a Stmt, body: &'a [Stmt]) -> Result<()> {
        let outer = std::mem::take(&mut self.jumps);
        let mut top = self.graph.clone();
        let distinct = self.distinct_items(stmt, body)?;
        loop {
            self.focus(stmt);
            self.evaluate(stmt.exprs())?;
            self.jumps.0.absorb(&self.graph);
            self.bind_items(stmt, distinct.clone())?;
            self.block(body)?;
            if !(top.absorb(&self.graph) | top.absorb(&self.jumps.1)) {
                break;
            }
            self.graph.clone_from(&top);
        }
        self.graph = std::mem::replace(&mut self.jumps, outer).0;
        Ok(())
    }

    /// The holders of a loop's items, if the body can get at them only one at a time. What it does
    /// with one item then says nothing of the next.
    fn distinct_items(&mut self, stmt: &Stmt, body: &[Stmt]) -> Result<Option<Holders>> {
        let StmtKind::ForEach { items, .. } = &stmt.kind else {
            return Ok(None);
        };
        let (holders, effects) = (self.holders(items)?, self.draft.context.of_block(body));
        if !items.is_place() {
            self.check_unnamed(items, &holders, &effects)?;
        }
        let is_apart = holders.links.iter().all(|link| !effects.touches(link.var));
        Ok(is_apart.then_some(holders))
    }

    /// A walked collection that has no name is a copy, which would miss what the body does to it.
    fn check_unnamed(&self, items: &Expr, holders: &Holders, body: &Effects) -> Result<()> {
        let mut itself = holders.links.iter().filter(|link| link.own == 0);
        let Some(link) =
            itself.find(|link| body.changes_of(link.var).any(|it| it.depth == link.depth))
        else {
            return Ok(());
        };
        let name = self.draft.describe(link.var);
        let message = format!("the loop may change this collection through {name}");
        let hint = "loop over it by its own name, or over a copy: `list(...)`";
        Err(self.draft.error(items.at, message).hint(hint))
    }

    fn bind_items(&mut self, stmt: &Stmt, distinct: Option<Holders>) -> Result<()> {
        use crate::lang::ir::Pattern;
        let StmtKind::ForEach { item, items, .. } = &stmt.kind else {
            return Ok(());
        };
        let all = distinct.map_or_else(|| self.holders(items), Ok)?;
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
        Ok(())
    }

    fn assign(&mut self, target: &Expr, value: Holders) -> Result<()> {
        let Some((var, depth)) = path(target) else {
            return Ok(());
        };
        if depth == 0 {
            self.graph.rebind(var, value, self.at);
            return Ok(());
        }
        self.evaluate(target.children())?;
        self.change((var, depth - 1), target.at)?;
        self.graph.store((var, depth), &value, self.at);
        Ok(())
    }

    fn swap(&mut self, first: &Expr, second: &Expr) -> Result<()> {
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
            return Ok(());
        }
        let (a, b) = (self.taken(first, 0), self.taken(second, 0));
        self.assign(first, b)?;
        self.assign(second, a)
    }

    /// Refuses a change at a position if anything else could see it.
    fn change(&self, (var, depth): Holder, at: Location) -> Result<()> {
        let is_seen = |other| {
            other == var || self.live.contains(&other) || !owns(self.draft, self.body, other)
        };
        let pairs = self.graph.pairs_of(var);
        let seen = pairs.filter(|&(from, (other, _), _)| from <= depth && is_seen(other));
        // The message is clearer with one of the user's names.
        match seen.min_by_key(|&(_, (other, _), _)| self.draft.is_temporary(other)) {
            Some((_, (other, _), origin)) => Err(self.refusal(var, other, at, origin)),
            None => Ok(()),
        }
    }

    fn refusal(&self, changed: VarId, other: VarId, at: Location, origin: Location) -> Diagnostic {
        let (name, other_name) = (self.draft.describe(changed), self.draft.describe(other));
        let (message, hint) = if changed == other {
            (
                format!("this changes a collection that {name} may hold more than once"),
                "give each its own: `[[0] * m for _ in range(n)]`, or a copy such as `row[:]`",
            )
        } else if self.draft.roles[other.0] == VariableRole::Given && name == other_name {
            (
                format!("this may change the caller's collection, but {name} is also assigned"),
                "give the new value another name, or replace the items in place: `a[:] = ...`",
            )
        } else {
            (
                format!("this changes a collection that {name} may share with {other_name}"),
                "take a copy where they come to share it: `a[:]`, `d.copy()`, or `[row[:] for row in grid]`",
            )
        };
        self.draft
            .error(at, message)
            .related(self.draft.program.place(origin), "shared here")
            .hint(hint)
    }
}
