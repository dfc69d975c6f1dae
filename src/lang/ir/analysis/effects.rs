//! What code reads and writes, through calls and aliases.

use std::collections::{BTreeMap, BTreeSet};

use super::calls;
use crate::lang::Type;
use crate::lang::ir::primitive::Effect;
use crate::lang::ir::{
    Expr, ExprKind, FunctionId, Program, Scope, Stmt, StmtKind, VarId, each_stmt,
};
use crate::lang::ir::{HEAP, any_type};

/// No type nests deeper, so neither does a change.
pub const MAX_DEPTH: usize = 24;

/// A change in place to a collection that lies `depth` indexings under `var`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub var: VarId,
    pub depth: usize,
    pub kind: ChangeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    /// A dict may gain a key; every item stays where it is.
    Grow,
    /// An item is replaced, or a dict gains a key.
    Store,
    /// Items come, go or move.
    Reshape,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// Changing a variable in place reads it too; assigning it does not.
    pub reads: BTreeSet<VarId>,
    pub rebinds: BTreeSet<VarId>,
    pub changes: BTreeSet<Change>,
    /// Printing or reading input.
    pub io: bool,
    /// A generator yields, so that any other code may run.
    pub suspends: bool,
}

impl Effects {
    pub fn absorb(&mut self, other: &Effects) {
        self.reads.extend(&other.reads);
        self.rebinds.extend(&other.rebinds);
        self.changes.extend(&other.changes);
        self.io |= other.io;
        self.suspends |= other.suspends;
    }

    pub fn changes_of(&self, var: VarId) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| change.var == var)
    }

    pub fn changed(&self, var: VarId) -> bool {
        self.changes_of(var).next().is_some()
    }

    pub fn writes(&self, var: VarId) -> bool {
        self.rebinds.contains(&var) || self.changed(var)
    }

    pub fn touches(&self, var: VarId) -> bool {
        self.reads.contains(&var) || self.rebinds.contains(&var)
    }

    pub fn written(&self) -> impl Iterator<Item = VarId> {
        (self.rebinds.iter().copied()).chain(self.changes.iter().map(|change| change.var))
    }

    pub fn touched(&self) -> impl Iterator<Item = VarId> {
        self.reads.union(&self.rebinds).copied()
    }

    pub fn is_pure(&self) -> bool {
        !self.io && self.rebinds.is_empty() && self.changes.is_empty()
    }

    /// Whether it could matter which of the two happens first.
    pub fn conflicts(&self, other: &Effects) -> bool {
        (self.io && other.io)
            || (self.suspends && !other.reads.is_empty())
            || (other.suspends && !self.reads.is_empty())
            || self.written().any(|var| other.touches(var))
            || other.written().any(|var| self.touches(var))
    }

    /// Whether a place at `depth` under `var` may come to hold another value.
    pub fn displaces(&self, var: VarId, depth: usize) -> bool {
        // Depths in the heap say nothing, since each reference starts them anew.
        let above = |change: &Change| {
            (change.depth < depth || var == HEAP) && change.kind != ChangeKind::Grow
        };
        self.suspends || self.rebinds.contains(&var) || self.changes_of(var).any(above)
    }

    pub fn retain(&mut self, keep: impl Fn(VarId) -> bool) {
        self.reads.retain(|&var| keep(var));
        self.rebinds.retain(|&var| keep(var));
        self.changes.retain(|change| keep(change.var));
    }
}

/// A function as its callers see it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FunctionEffects {
    /// On variables that are not its own.
    pub outer: Effects,
    /// By the position of the argument, which stands in for `var`.
    pub arguments: BTreeSet<(usize, usize, ChangeKind)>,
}

impl FunctionEffects {
    pub fn of(mut body: Effects, params: &[VarId], is_own: impl Fn(VarId) -> bool) -> Self {
        let changes = |(position, &param)| {
            let changes = body.changes_of(param);
            changes.map(move |change| (position, change.depth, change.kind))
        };
        let arguments = params.iter().enumerate().flat_map(changes).collect();
        body.retain(|var| !is_own(var));
        Self {
            outer: body,
            arguments,
        }
    }

    pub fn changes_argument(&self, position: usize) -> bool {
        self.arguments
            .iter()
            .any(|&(changed, ..)| changed == position)
    }
}

/// What must be known of the whole program to find the effects of a piece of it.
#[derive(Clone, Default)]
pub struct EffectContext {
    /// Indexed by [`FunctionId`].
    pub summaries: Vec<FunctionEffects>,
    /// Where each variable's value may also be found: under which variable, and how deep.
    pub aliases: BTreeMap<VarId, BTreeSet<(VarId, usize)>>,
    /// What the interpreter's game search calls.
    pub searched: Vec<FunctionId>,
    /// The [contents](Type::without_references) that may yet move to the heap, and count as there.
    pub shared: BTreeSet<Type>,
    /// The collections that lowering is filling, which nothing else holds yet.
    pub unshared: BTreeSet<VarId>,
}

/// The variable that a place is part of, and how many indexings lie between them.
pub fn path(place: &Expr) -> Option<(VarId, usize)> {
    match place.container() {
        Some(container) => path(container).map(|(var, depth)| (var, depth + 1)),
        None => place.root().map(|var| (var, 0)),
    }
}

fn refers(ty: &Type) -> bool {
    any_type(ty, &|part| {
        matches!(part, Type::Ref(_)) && !part.is_object()
    })
}

impl EffectContext {
    /// For a finished program, in which nothing is changed through an alias.
    pub fn of_program(program: &Program) -> Self {
        let mut context = Self {
            searched: calls::searched(program),
            ..Self::default()
        };
        context.summarise(program);
        context
    }

    /// Works out each function's effects afresh.
    pub fn summarise(&mut self, program: &Program) {
        self.summaries = vec![FunctionEffects::default(); program.functions.len()];
        let order = calls::used_functions(program);
        let mut converged = false;
        while !std::mem::replace(&mut converged, true) {
            for &function in &order {
                let effects = self.of_block(&program[function].body);
                let is_own = |var: VarId| {
                    [Scope::Local(function), Scope::Constant].contains(&program[var].scope)
                };
                let summary = FunctionEffects::of(effects, &program[function].params, is_own);
                converged &= summary == self.summaries[function.0];
                self.summaries[function.0] = summary;
            }
        }
    }

    pub fn of_expr(&self, expr: &Expr) -> Effects {
        let mut effects = Effects::default();
        self.add_expr(expr, &mut effects);
        effects
    }

    pub fn of_block(&self, block: &[Stmt]) -> Effects {
        let mut effects = Effects::default();
        each_stmt(block, &mut |stmt| self.add_head(stmt, &mut effects));
        effects
    }

    /// Of a statement without its blocks.
    pub fn of_head(&self, stmt: &Stmt) -> Effects {
        let mut effects = Effects::default();
        self.add_head(stmt, &mut effects);
        effects
    }

    /// Every place that may be the same as the one at `depth` under `var`, that one included.
    pub fn places(&self, var: VarId, depth: usize) -> Vec<(VarId, usize)> {
        let mut places = vec![(var, depth)];
        let mut next = 0;
        while let Some(&(var, depth)) = places.get(next) {
            for &(other, offset) in self.aliases.get(&var).into_iter().flatten() {
                let place = (other, depth + offset);
                if place.1 <= MAX_DEPTH && !places.contains(&place) {
                    places.push(place);
                }
            }
            next += 1;
        }
        places
    }

    pub fn is_shared(&self, ty: &Type) -> bool {
        !self.shared.is_empty() && !ty.is_plain() && self.shared.contains(&ty.without_references())
    }

    /// Whether a place is in the heap, or may come to be.
    pub fn is_exposed(&self, place: &Expr) -> bool {
        let mut outward = std::iter::successors(Some(place), |it| it.container());
        let is_new = place.as_var().is_some_and(|it| self.unshared.contains(&it));
        place.root() == Some(HEAP) || !is_new && outward.any(|it| self.is_shared(&it.ty))
    }

    fn add_head(&self, stmt: &Stmt, effects: &mut Effects) {
        effects.rebinds.extend(stmt.declared());
        effects.io |= matches!(stmt.kind, StmtKind::Print(_));
        effects.suspends |= stmt.suspends();
        for target in stmt.targets() {
            self.add_store(target, effects);
        }
        for expr in stmt.evaluated() {
            self.add_expr(expr, effects);
        }
    }

    fn add_store(&self, target: &Expr, effects: &mut Effects) {
        match target.container() {
            Some(container) => self.add_change(container, 0, ChangeKind::Store, effects),
            None if target.root() == Some(HEAP) => {
                self.add_change(target, 0, ChangeKind::Reshape, effects)
            }
            None => effects.rebinds.extend(target.as_var()),
        }
    }

    fn add_change(&self, place: &Expr, below: usize, kind: ChangeKind, effects: &mut Effects) {
        if self.is_exposed(place) {
            effects.changes.insert(Change {
                var: HEAP,
                depth: 0,
                kind,
            });
        }
        let Some((var, depth)) = path(place) else {
            return;
        };
        let places = self.places(var, depth + below).into_iter();
        effects
            .changes
            .extend(places.map(|(var, depth)| Change { var, depth, kind }));
    }

    fn add_expr(&self, expr: &Expr, effects: &mut Effects) {
        if !self.shared.is_empty() && expr.any(&|it| self.is_shared(&it.ty)) {
            effects.reads.insert(HEAP);
        }
        expr.each(&mut |expr| match &expr.kind {
            ExprKind::Deref(_) => _ = effects.reads.insert(HEAP),
            // These look into the collections that their operands refer to.
            ExprKind::Compare(_, operand, _) if refers(&operand.ty) => {
                _ = effects.reads.insert(HEAP)
            }
            ExprKind::Var(var) | ExprKind::Move(var) => {
                effects.reads.insert(*var);
                if self.aliases.contains_key(var) {
                    effects
                        .reads
                        .extend(self.places(*var, 0).iter().map(|place| place.0));
                }
            }
            ExprKind::Entry { dict, .. } => self.add_change(dict, 0, ChangeKind::Grow, effects),
            ExprKind::Call(function, arguments) => {
                let summary = &self.summaries[function.0];
                effects.absorb(&summary.outer);
                for &(position, depth, kind) in &summary.arguments {
                    if let Some(argument) = arguments.get(position) {
                        self.add_change(argument, depth, kind, effects);
                    }
                }
            }
            ExprKind::Builtin(builtin, arguments) => match builtin.effect() {
                Effect::Pure => {}
                Effect::Reorders | Effect::Resizes | Effect::Extends => {
                    self.add_change(&arguments[0], 0, ChangeKind::Reshape, effects);
                }
                Effect::Io => effects.io = true,
                Effect::Searches => {
                    for function in &self.searched {
                        effects.absorb(&self.summaries[function.0].outer);
                    }
                }
            },
            _ => {}
        });
    }
}
