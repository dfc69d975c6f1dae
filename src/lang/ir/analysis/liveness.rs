//! Which variables may still be read, around each statement.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::lang::ir::{NodeId, Stmt, StmtKind, VarId};

pub type Live = BTreeSet<VarId>;

pub struct Liveness {
    around: FxHashMap<NodeId, (Live, Live)>,
    at_entry: Live,
}

/// When a `for` loop needs what its head names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoopOperands {
    ReadOnce,
    ReadEachRound,
}

impl Liveness {
    /// `transfer` turns what is live after a statement's own work, its blocks aside, into what is
    /// live before it. No two of the statements may have one identity.
    pub fn with(
        body: &[Stmt],
        at_exit: Live,
        operands: LoopOperands,
        transfer: &dyn Fn(&Stmt, &mut Live),
    ) -> Self {
        let mut walk = BackwardWalk {
            transfer,
            operands,
            at_exit: at_exit.clone(),
            at_jumps: Default::default(),
            records: true,
            around: FxHashMap::default(),
        };
        let at_entry = walk.block(body, at_exit);
        Self {
            around: walk.around,
            at_entry,
        }
    }

    pub fn at_entry(&self) -> &Live {
        &self.at_entry
    }

    pub fn before(&self, stmt: &Stmt) -> &Live {
        &self.around[&stmt.id].0
    }

    pub fn after(&self, stmt: &Stmt) -> &Live {
        &self.around[&stmt.id].1
    }
}

struct BackwardWalk<'a> {
    transfer: &'a dyn Fn(&Stmt, &mut Live),
    operands: LoopOperands,
    at_exit: Live,
    /// What is live at a `Break` and at a `Continue` of the innermost loop.
    at_jumps: (Live, Live),
    /// Unset during the trial round that finds what is live at the top of a loop.
    records: bool,
    around: FxHashMap<NodeId, (Live, Live)>,
}

impl BackwardWalk<'_> {
    fn block(&mut self, block: &[Stmt], after: Live) -> Live {
        block.iter().rev().fold(after, |after, stmt| {
            let after = match stmt.kind {
                StmtKind::Return(_) => self.at_exit.clone(),
                StmtKind::Fail(_) => Live::new(),
                StmtKind::Break => self.at_jumps.0.clone(),
                StmtKind::Continue => self.at_jumps.1.clone(),
                _ => after,
            };
            let mut before = match &stmt.blocks()[..] {
                [] => after.clone(),
                [body] if stmt.is_loop() => self.top_of_loop(stmt, body, &after),
                branches => branches
                    .iter()
                    .flat_map(|it| self.block(it, after.clone()))
                    .collect(),
            };
            (self.transfer)(stmt, &mut before);
            if self.records {
                let earlier = self.around.insert(stmt.id, (before.clone(), after));
                debug_assert!(earlier.is_none(), "two statements have one identity");
            }
            before
        })
    }

    fn top_of_loop(&mut self, stmt: &Stmt, body: &[Stmt], after: &Live) -> Live {
        let mut top = if stmt.is_endless() {
            Live::new()
        } else {
            after.clone()
        };
        let is_while = matches!(stmt.kind, StmtKind::While { .. });
        if is_while || self.operands == LoopOperands::ReadEachRound {
            (self.transfer)(stmt, &mut top);
        }
        let outer = std::mem::replace(&mut self.at_jumps, (after.clone(), top.clone()));
        let records = std::mem::replace(&mut self.records, false);
        top.extend(self.block(body, top.clone()));
        stmt.declared().iter().for_each(|var| _ = top.remove(var));
        if records {
            self.records = true;
            self.at_jumps.1.clone_from(&top);
            self.block(body, top.clone());
        }
        self.at_jumps = outer;
        top
    }
}
