//! Records what back ends need to know of variables and functions, and drops what is unused.

use std::collections::{BTreeMap, BTreeSet};

use super::edit::rename;
use crate::lang::Type;
use crate::lang::draft::{Draft, VariableRole, is_seam};
use crate::lang::ir::analysis::{Counts, calls, uses};
use crate::lang::ir::{
    ExprKind, FunctionId, Pattern, Program, Scope, StmtKind, VarId, each_expr_mut, each_stmt_mut,
};
use crate::lang::ir::{HEAP, any_type};

pub fn finish(mut draft: Draft) -> Program {
    draft.context.aliases.clear();
    draft.context.summarise(&draft.program);
    draft.program.cases_change_setup = cases_change_setup(&draft);
    let functions = calls::used_functions(&draft.program);
    keep_functions(&mut draft, &functions);
    for id in 0..functions.len() {
        draft.program.functions[id].recursive = calls::is_recursive(&draft.program, FunctionId(id));
    }
    uses::annotate(&mut draft.program);
    draft.edit_bodies(|draft, _, block| {
        each_stmt_mut(block, &mut |stmt| {
            if let StmtKind::ForEach { item: pattern, .. } | StmtKind::Unpack(pattern, _) =
                &mut stmt.kind
            {
                ignore_unused(draft, pattern);
            }
        });
    });
    keep_used_variables(&mut draft);
    split_case(&mut draft.program);
    draft.program
}

fn ignore_unused(draft: &Draft, pattern: &mut Pattern) {
    match pattern {
        Pattern::Var(var) if !draft[*var].read && !draft[*var].reassigned => {
            *pattern = Pattern::Ignore
        }
        Pattern::Tuple(fields) => fields
            .iter_mut()
            .for_each(|field| ignore_unused(draft, field)),
        _ => {}
    }
}

fn cases_change_setup(draft: &Draft) -> bool {
    let effects = draft.context.of_block(&draft.program.case);
    // If nothing else of `setup`'s changes, a memo is wrong only if it saw a case's own variables.
    let is_pure_memo = |var: VarId| match draft.roles[var.0] {
        VariableRole::Memo(Some(function)) => {
            let outer = &draft.context.summaries[function.0].outer;
            !outer.io
                && outer
                    .touched()
                    .all(|var| draft[var].scope == Scope::Setup || var == HEAP)
        }
        role => role == VariableRole::Memo(None),
    };
    let refers = |var: VarId| {
        draft[var].scope == Scope::Setup
            && any_type(&draft[var].ty, &|ty| matches!(ty, Type::Ref(_)))
    };
    effects
        .written()
        .any(|var| draft[var].scope == Scope::Setup && !is_pure_memo(var))
        || effects.changed(HEAP) && effects.touched().any(refers)
}

fn keep_functions(draft: &mut Draft, kept: &[FunctionId]) {
    let numbers: BTreeMap<_, _> = kept
        .iter()
        .enumerate()
        .map(|(new, &old)| (old, FunctionId(new)))
        .collect();
    let renumber =
        |function: &mut FunctionId| *function = numbers.get(function).copied().unwrap_or(*function);
    draft.program.functions = kept
        .iter()
        .map(|&function| draft.program[function].clone())
        .collect();
    draft.edit_bodies(|_, _, block| {
        each_expr_mut(block, &mut |expr| {
            if let ExprKind::Call(function, _) = &mut expr.kind {
                renumber(function);
            }
        });
    });
    for variable in &mut draft.program.variables {
        if let Scope::Local(function) = &mut variable.scope {
            renumber(function);
        }
    }
    if let Some(game) = &mut draft.program.game {
        game.stuck_wins
            .iter_mut()
            .chain([&mut game.moves])
            .for_each(renumber);
    }
}

fn keep_used_variables(draft: &mut Draft) {
    let counts = Counts::of_program(&draft.program);
    draft
        .program
        .constants
        .retain(|(var, _)| counts.mentions(*var) > 0);
    let kept: BTreeSet<_> = counts.mentioned().chain([HEAP]).collect();
    let numbers: BTreeMap<_, _> = kept
        .iter()
        .enumerate()
        .map(|(new, &old)| (old, VarId(new)))
        .collect();
    draft.edit_bodies(|_, _, block| rename(block, &|var| numbers[&var]));
    let program = &mut draft.program;
    program.variables = kept.iter().map(|&var| program[var].clone()).collect();
    let in_functions = (program.functions.iter_mut()).flat_map(|it| {
        it.params
            .iter_mut()
            .chain(it.outer.iter_mut().map(|outer| &mut outer.var))
    });
    let constants = program.constants.iter_mut().map(|(var, _)| var);
    for var in in_functions
        .chain(constants)
        .chain(&mut program.inputs)
        .chain([&mut program.case_number])
    {
        *var = numbers[var];
    }
}

fn split_case(program: &mut Program) {
    let whole = std::mem::take(&mut program.case);
    let mut parts = whole.split(is_seam).map(<[_]>::to_vec);
    let [mut reading, prologue, code] = [(); 3].map(|()| parts.next().unwrap_or_default());
    if let Some(own) = &mut program.reading {
        own.body = std::mem::take(&mut reading);
    }
    if let Some(game) = &mut program.game {
        game.prologue = reading.len() + prologue.len();
    }
    program.case = [reading, prologue, code].concat();
}
