//! How often each variable is mentioned and bound, kept up to date as statements come and go.

use rustc_hash::FxHashMap;

use crate::lang::ir::{Program, Stmt, VarId, each_expr, each_stmt};

/// A binding is a declaration or an assignment of the whole variable, and is also a mention.
#[derive(Default)]
pub struct Counts {
    mentions: FxHashMap<VarId, usize>,
    bindings: FxHashMap<VarId, usize>,
}

impl Counts {
    pub fn of(block: &[Stmt]) -> Self {
        let mut counts = Self::default();
        counts.add(block);
        counts
    }

    /// Parameters and inputs count as bound once more, from outside.
    pub fn of_program(program: &Program) -> Self {
        let mut counts = Self::default();
        program.bodies().for_each(|body| counts.add(body));
        let params = program.functions.iter().flat_map(|it| &it.params);
        for &var in params.chain(&program.inputs).chain([&program.case_number]) {
            counts.declare(var);
        }
        counts
    }

    fn declare(&mut self, var: VarId) {
        *self.mentions.entry(var).or_default() += 1;
        *self.bindings.entry(var).or_default() += 1;
    }

    pub fn remove(&mut self, block: &[Stmt]) {
        let gone = Self::of(block);
        for (counts, less) in [
            (&mut self.mentions, gone.mentions),
            (&mut self.bindings, gone.bindings),
        ] {
            less.into_iter()
                .for_each(|(var, count)| *counts.entry(var).or_default() -= count);
        }
    }

    pub fn add(&mut self, block: &[Stmt]) {
        each_expr(block, &mut |expr| {
            if let Some(var) = expr.variable() {
                *self.mentions.entry(var).or_default() += 1;
            }
        });
        each_stmt(block, &mut |stmt| {
            for var in stmt.assigned() {
                *self.bindings.entry(var).or_default() += 1;
            }
            stmt.declared()
                .into_iter()
                .for_each(|var| self.declare(var));
        });
    }

    pub fn mentions(&self, var: VarId) -> usize {
        self.mentions.get(&var).copied().unwrap_or(0)
    }

    pub fn bindings(&self, var: VarId) -> usize {
        self.bindings.get(&var).copied().unwrap_or(0)
    }

    pub fn mentioned(&self) -> impl Iterator<Item = VarId> {
        self.mentions.keys().copied()
    }

    /// The index of the statement at which all of a variable's mentions have been met, if that
    /// happens within these statements.
    pub fn covering<'s>(
        &self,
        var: VarId,
        statements: impl Iterator<Item = &'s Stmt>,
    ) -> Option<usize> {
        let mut left = self.mentions(var);
        statements.into_iter().position(|stmt| {
            left = left.saturating_sub(Self::of(std::slice::from_ref(stmt)).mentions(var));
            left == 0
        })
    }
}
