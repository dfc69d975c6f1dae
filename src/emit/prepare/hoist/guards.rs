//! Binds the operands that must be read before a statement writes, since they go through a reference.
//!
//! Rust keeps each borrow of a `RefCell` to the end of its statement, and panics if one meets a write.

use super::{Clash, Hoister};
use crate::emit::language::Language;
use crate::lang::Type;
use crate::lang::ir::BinaryOp::{FloorDiv, Mod, Pow, Shl, Shr};
use crate::lang::ir::analysis::uses::{mentions, own_writes};
use crate::lang::ir::{Block, Expr, ExprKind, HEAP, Program, Stmt, StmtKind, VarId, any_type};

pub fn holds_guard(expr: &Expr) -> bool {
    expr.any(&|part| matches!(part.kind, ExprKind::Deref(_)))
}

/// Whether writing the variable could disturb a borrow through a reference.
pub fn is_guarded(program: &Program, var: VarId) -> bool {
    var == HEAP || any_type(&program[var].ty, &|ty| matches!(ty, Type::Ref(_)))
}

/// Whether this node, apart from its operands, makes such a write.
fn disturbs_guards(program: &Program, expr: &Expr) -> bool {
    own_writes(program, expr)
        .into_iter()
        .any(|var| is_guarded(program, var))
}

impl Hoister<'_> {
    /// An update that Rust must spell as `target = f(target, value)` would read while it borrows to write.
    pub(super) fn spell_out_update(&mut self, stmt: &mut Stmt, before: &mut Block) {
        let StmtKind::Update { target, op, value } = &mut stmt.kind else {
            return;
        };
        let is_spelled_out = matches!(op, FloorDiv | Mod | Pow | Shl | Shr)
            || target.ty.is_wide() && mentions(self.program, value, HEAP);
        if self.language != Language::Rust || !is_spelled_out || target.root() != Some(HEAP) {
            return;
        }
        self.indexes(target, Clash::Effect, before);
        let entry = std::iter::successors(Some(&*target), |it| it.container())
            .find(|it| matches!(it.kind, ExprKind::Entry { .. }));
        if let Some(mut insertion) = entry.map(|it| Stmt::new(StmtKind::Eval(it.clone()), it.at)) {
            self.stmt(&mut insertion, before);
            before.push(insertion);
        }
        target.each_mut(&mut |part| {
            if let ExprKind::Entry { dict, key, .. } = &part.kind {
                part.kind = ExprKind::Index(dict.clone(), key.clone());
            }
        });
        let kind = ExprKind::Binary(*op, Box::new(target.clone()), Box::new(value.clone()));
        stmt.kind = StmtKind::Assign {
            value: Expr::new(kind, target.ty.clone(), stmt.at),
            target: target.clone(),
        };
    }

    /// Leaves a place that is about to be written with no borrow through a reference but its own.
    pub(super) fn release_guards(&mut self, place: &mut Expr, before: &mut Block) {
        if self.language == Language::Rust {
            self.indexes(place, Clash::Guard, before);
        }
    }

    /// Keeps what a loop walks alive, in a variable of its own.
    pub(super) fn hold_reference(&mut self, place: &mut Expr, before: &mut Block) {
        self.release_guards(place, before);
        match &mut place.kind {
            ExprKind::Deref(reference) if reference.as_var().is_none() => {
                self.bind(reference, "items", false, before)
            }
            ExprKind::Index(of, _) | ExprKind::Field(of, _) => self.hold_reference(of, before),
            _ => {}
        }
    }

    /// Ends the borrows of a node's operands, if the node or they write what references reach.
    pub(super) fn separate_guards(&mut self, expr: &mut Expr, before: &mut Block) {
        let program = &*self.program;
        let writes = disturbs_guards(program, expr);
        let is_changed = |at: usize| match &expr.kind {
            ExprKind::Call(id, _) => program[program[*id].params[at]].mutated,
            _ => at == 0 && writes,
        };
        let clashes = |(at, operand): (usize, &&Expr)| {
            let meets_guard = matches!(expr.kind, ExprKind::Call(..))
                || expr
                    .children()
                    .iter()
                    .enumerate()
                    .any(|(other, it)| other != at && holds_guard(it));
            let is_writer = meets_guard && operand.any(&|it| disturbs_guards(program, it));
            (writes || is_writer).then(|| is_changed(at))
        };
        let clashing: Vec<_> = expr.children().iter().enumerate().map(clashes).collect();
        let stores = |at| matches!(&expr.kind, ExprKind::Builtin(builtin, _) if builtin.stores(at));
        let stored: Vec<_> = (0..clashing.len()).map(stores).collect();
        for ((operand, clash), stored) in expr.children_mut().into_iter().zip(clashing).zip(stored)
        {
            match clash {
                Some(true) => self.release_guards(operand, before),
                Some(false) => self.operand(operand, stored, Clash::Guard, before),
                None => {}
            }
        }
    }
}
