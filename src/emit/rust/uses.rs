//! What only the Rust printer needs to know of a program's variables.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use crate::emit::idioms::is_literal_text;
use crate::emit::prepared::Prepared;
use crate::lang::Type;
use crate::lang::ir::analysis::Counts;
use crate::lang::ir::analysis::uses::own_writes;
use crate::lang::ir::{
    Expr, ExprKind, NodeId, Program, Stmt, StmtKind, VarId, each_expr, each_stmt,
};

#[derive(Default)]
pub struct VariableUses {
    /// The types of the dicts whose order a loop can see; the others need keep none.
    pub iterated_dicts: BTreeSet<Type>,
    /// String variables that only ever hold literals, and so are `&str`.
    pub literal_texts: BTreeSet<VarId>,
    pub moved: BTreeSet<VarId>,
    /// Where an `Int` or a reference is used for the last time, and so needs no `clone`.
    pub last_uses: FxHashSet<NodeId>,
    /// How many places in the program change each variable.
    pub changes: BTreeMap<VarId, usize>,
    pub counts: Counts,
}

impl VariableUses {
    pub fn of(prepared: &Prepared) -> Self {
        let program = &prepared.program;
        let mut uses = Self::default();
        let mut changed = Vec::new();
        // The variables that get a value other than a literal string.
        let mut computed = prepared.usage.written_by_function.clone();
        for body in program.bodies() {
            uses.counts.add(body);
            each_stmt(body, &mut |stmt| {
                changed.extend(stmt.targets().into_iter().filter_map(Expr::root));
                match &stmt.kind {
                    StmtKind::Let(_, None) => {}
                    StmtKind::Let(_, Some(value)) | StmtKind::Assign { value, .. }
                        if is_literal_text(value) =>
                    {
                        (uses.literal_texts).extend(stmt.assigned().chain(stmt.declared()));
                    }
                    StmtKind::ForEach { items, .. } if matches!(items.ty, Type::Dict(..)) => {
                        uses.iterated_dicts.insert(items.ty.clone());
                    }
                    _ => computed.extend(stmt.assigned().chain(stmt.declared())),
                }
            });
            each_expr(body, &mut |expr| {
                changed.extend(own_writes(program, expr));
                if let ExprKind::Move(var) = expr.kind {
                    uses.moved.insert(var);
                }
            });
        }
        let functions = program.functions.iter().map(|it| &it.body);
        for body in functions.chain([&program.case]) {
            uses.find_last_uses(program, body);
        }
        for var in changed {
            *uses.changes.entry(var).or_default() += 1;
        }
        let is_literal = |var: &VarId| !computed.contains(var) && !program[*var].mutated;
        uses.literal_texts.retain(is_literal);
        uses
    }

    /// Only where a variable is handed on whole, by a simple statement of the block that declares it.
    fn find_last_uses(&mut self, program: &Program, block: &[Stmt]) {
        let mut needed = BTreeSet::new();
        let mut candidates = BTreeMap::new();
        for stmt in block.iter().rev() {
            let (whole, mut mentioned) = (std::slice::from_ref(stmt), Vec::new());
            each_expr(whole, &mut |it| mentioned.extend(it.variable()));
            let handed = match &stmt.kind {
                StmtKind::Return(Some(value)) | StmtKind::Assign { value, .. } => vec![value],
                StmtKind::Eval(call) => call.children(),
                _ => Vec::new(),
            };
            for (var, value) in handed.into_iter().filter_map(|it| Some((it.as_var()?, it))) {
                if !needed.contains(&var) && mentioned.iter().filter(|it| **it == var).count() == 1
                {
                    candidates.insert(var, value.id);
                }
            }
            match &stmt.kind {
                // An alias may hold a borrow until its block ends.
                StmtKind::Let(var, _) if program[*var].borrowed => candidates.clear(),
                StmtKind::Let(var, _) if program[*var].ty.is_plain() && !program[*var].captured => {
                    self.last_uses.extend(candidates.remove(var));
                }
                _ => {}
            }
            needed.extend(mentioned);
            for inner in stmt.blocks() {
                self.find_last_uses(program, inner);
            }
        }
    }
}
