//! Parameters that are rebound, and the variables that a nested function shares with its parent.

use std::collections::{BTreeMap, BTreeSet};

use super::edit::{rename, var_expr};

use crate::lang::draft::{Draft, GIVEN, VariableRole};
use crate::lang::ir::analysis::{Counts, calls};
use crate::lang::ir::{ExprKind, FunctionId, Scope, Stmt, StmtKind, VarId, each_expr_mut};

/// A borrowed parameter cannot be rebound, so such a one becomes a variable of the function's own.
pub fn own_rebound_parameters(draft: &mut Draft) {
    let counts = Counts::of_program(&draft.program);
    for id in 0..draft.program.functions.len() {
        for param in draft.program.functions[id].params.clone() {
            if !draft[param].ty.is_plain() && counts.bindings(param) > 1 {
                detach(draft, FunctionId(id), param);
            }
        }
    }
}

/// Gives a function a new parameter in place of this one, which it assigns from that on entry.
fn detach(draft: &mut Draft, function: FunctionId, old: VarId) {
    let Some(position) = draft.program[function]
        .params
        .iter()
        .position(|&param| param == old)
    else {
        return;
    };
    let mut variable = draft[old].clone();
    variable.name = format!("{GIVEN}{}", variable.name);
    let (new, at) = (
        draft.add_variable(variable, VariableRole::Given),
        draft.program[function].at,
    );
    let (target, value) = (
        var_expr(old, &draft[old], at),
        var_expr(new, &draft[new], at),
    );
    let function = &mut draft.program.functions[function.0];
    function.params[position] = new;
    function
        .body
        .insert(0, Stmt::new(StmtKind::Assign { target, value }, at));
}

/// Passes a parent's variables to nested functions as further arguments. Those that are assigned
/// from within become top-level variables instead.
pub fn lift(draft: &mut Draft) {
    promote_assigned(draft);
    let is_local = |var: &VarId| matches!(draft[*var].scope, Scope::Local(_));
    let shared: Vec<Vec<_>> = (draft.context.summaries.iter())
        .map(|summary| summary.outer.touched().filter(is_local).collect())
        .collect();
    draft.edit_bodies(|draft, _, block| {
        each_expr_mut(block, &mut |expr| {
            if let ExprKind::Call(function, arguments) = &mut expr.kind {
                arguments.extend(
                    shared[function.0]
                        .iter()
                        .map(|&var| var_expr(var, &draft[var], expr.at)),
                );
            }
        });
    });
    for (id, variables) in shared.into_iter().enumerate() {
        let mut params = BTreeMap::new();
        for var in variables {
            let param = draft.add_variable(draft[var].clone(), draft.roles[var.0]);
            draft.variable_mut(param).scope = Scope::Local(FunctionId(id));
            params.insert(var, param);
        }
        for (alias, places) in &mut draft.context.aliases {
            if draft.program.variables[alias.0].scope == Scope::Local(FunctionId(id)) {
                let passed = |&(var, depth): &_| (params.get(&var).copied().unwrap_or(var), depth);
                *places = places.iter().map(passed).collect();
            }
        }
        let function = &mut draft.program.functions[id];
        function.params.extend(params.values());
        rename(&mut function.body, &|var| {
            params.get(&var).copied().unwrap_or(var)
        });
        for param in function.params.clone() {
            draft.variable_mut(param).borrowed = !draft[param].ty.is_plain();
        }
    }
    draft.context.summarise(&draft.program);
}

fn promote_assigned(draft: &mut Draft) {
    let assigned: BTreeSet<_> = draft
        .context
        .summaries
        .iter()
        .flat_map(|it| it.outer.rebinds.clone())
        .collect();
    let in_setup = calls::reachable(
        &draft.program,
        [
            calls::callees(&draft.program.setup),
            draft.context.searched.clone(),
        ]
        .concat(),
    );
    for var in assigned {
        let Scope::Local(parent) = draft[var].scope else {
            continue;
        };
        if calls::is_recursive(&draft.program, parent) || draft.context.searched.contains(&parent) {
            // It may be running twice at once.
            draft.unframed = Some(parent);
        }
        detach(draft, parent, var);
        draft.variable_mut(var).scope = if in_setup.contains(&parent) {
            Scope::Setup
        } else {
            Scope::Case
        };
    }
    draft.context.summarise(&draft.program);
}
