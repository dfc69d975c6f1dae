//! Finds the top-level names that are only ever one literal.

use crate::lang::draft::{Body, Draft, VariableRole};
use crate::lang::ir::analysis::Counts;
use crate::lang::ir::{ExprKind, Scope};

/// Takes those that are named in capitals or used by functions, which then need not be passed.
pub fn extract(draft: &mut Draft) {
    let counts = Counts::of_program(&draft.program);
    for body in [Body::Setup, Body::Case] {
        let mut block = std::mem::take(draft.block_mut(body));
        block.retain(|stmt| {
            let Some((var, value)) = stmt.as_binding() else {
                return true;
            };
            let is_literal = matches!(
                value.kind,
                ExprKind::Int(_) | ExprKind::Bool(_) | ExprKind::Float(_) | ExprKind::Char(_)
            );
            let is_captured = draft
                .context
                .summaries
                .iter()
                .any(|summary| summary.outer.touches(var));
            let is_capitals = !draft[var].name.contains(|c: char| c.is_lowercase());
            let is_constant = is_literal
                && counts.bindings(var) == 1
                && draft.roles[var.0] == VariableRole::Named
                && (is_captured || is_capitals);
            if is_constant {
                draft.variable_mut(var).scope = Scope::Constant;
                draft.program.constants.push((var, value.clone()));
            }
            !is_constant
        });
        *draft.block_mut(body) = block;
    }
    draft.context.summarise(&draft.program);
}
