//! What only the Rust printer needs to know of a program's variables.

use std::collections::{BTreeMap, BTreeSet};

use crate::emit::idioms::is_literal_text;
use crate::emit::prepare::own_writes;
use crate::emit::prepared::Prepared;
use crate::lang::Type;
use crate::lang::ir::{ExprKind, Stmt, StmtKind, VarId, each_expr, each_stmt};

#[derive(Default)]
pub struct VariableUses {
    /// The types of the dicts whose order a loop can see; the others need keep none.
    pub iterated_dicts: BTreeSet<Type>,
    /// String variables that only ever hold literals, and so are `&str`.
    pub literal_texts: BTreeSet<VarId>,
    pub moved: BTreeSet<VarId>,
    /// How many places in the program change each variable.
    pub changes: BTreeMap<VarId, usize>,
    /// How many name it.
    pub mentions: BTreeMap<VarId, usize>,
}

impl VariableUses {
    pub fn of(prepared: &Prepared) -> Self {
        let program = &prepared.program;
        let mut uses = Self::default();
        if prepared.is_stub {
            // The code that is yet to be written will name them.
            uses.mentions
                .extend(program.inputs.iter().map(|var| (*var, 1)));
        }
        let mut computed = prepared.usage.written_by_function.clone();
        for body in program.bodies() {
            each_stmt(body, &mut |stmt| uses.note(stmt, &mut computed));
            each_expr(body, &mut |expr| {
                if let ExprKind::Var(var) | ExprKind::Move(var) = expr.kind {
                    *uses.mentions.entry(var).or_default() += 1;
                }
                if let ExprKind::Move(var) = expr.kind {
                    uses.moved.insert(var);
                }
                own_writes(program, expr)
                    .into_iter()
                    .for_each(|var| uses.count_change(var));
            });
        }
        uses.literal_texts
            .retain(|var| !computed.contains(var) && !program[*var].mutated);
        uses
    }

    /// `computed` gathers the variables that get a value other than a literal string.
    fn note(&mut self, stmt: &Stmt, computed: &mut BTreeSet<VarId>) {
        match &stmt.kind {
            StmtKind::Let(var, value) if value.as_ref().is_none_or(is_literal_text) => {
                self.literal_texts.extend(value.is_some().then_some(*var));
            }
            StmtKind::Assign { target, value } | StmtKind::Update { target, value, .. } => {
                let kind = if is_literal_text(value) {
                    &mut self.literal_texts
                } else {
                    computed
                };
                kind.extend(target.as_var());
                target
                    .root()
                    .into_iter()
                    .for_each(|var| self.count_change(var));
            }
            StmtKind::Swap(a, b) => {
                for var in [a, b].into_iter().filter_map(|side| side.root()) {
                    computed.insert(var);
                    self.count_change(var);
                }
            }
            StmtKind::ForEach { items, .. } if matches!(items.ty, Type::Dict(..)) => {
                self.iterated_dicts.insert(items.ty.clone());
            }
            _ => computed.extend(stmt.declared()),
        }
    }

    fn count_change(&mut self, var: VarId) {
        *self.changes.entry(var).or_default() += 1;
    }
}
