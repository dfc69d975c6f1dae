//! Removes the temporaries that only pass a value on to one of the user's names.

use super::edit::{each_block_mut, field_path, place_in_pattern, rename_one};
use crate::lang::draft::{Draft, VariableRole};
use crate::lang::ir::analysis::Counts;
use crate::lang::ir::{Block, Pattern, Stmt, StmtKind, VarId, each_stmt_mut};

/// Turns `for item in a: x = item` into `for x in a`, where nothing else binds or needs `x`.
pub fn name_loop_variables(draft: &mut Draft) {
    let counts = Counts::of_program(&draft.program);
    draft.edit_bodies(|draft, _, block| {
        each_stmt_mut(block, &mut |stmt| {
            for var in stmt.declared() {
                name_loop_variable(draft, &counts, stmt, var);
            }
        });
    });
}

fn name_loop_variable(draft: &Draft, counts: &Counts, stmt: &mut Stmt, temporary: VarId) {
    let body = &stmt.blocks()[0];
    let inside = Counts::of(body);
    let is_private =
        |var| counts.bindings(var) == 1 && counts.mentions(var) == inside.mentions(var);
    let leading = body.iter().map_while(Stmt::as_binding).enumerate();
    let taken: Vec<_> = leading
        .map(|(at, (var, value))| (at, var, field_path(value)))
        .take_while(|(.., (base, _))| base.as_var().is_some())
        .filter(|(_, var, (base, _))| base.as_var() == Some(temporary) && is_private(*var))
        .map(|(at, var, (_, path))| (at, var, path))
        .collect();
    if let Some(&(at, var, _)) = taken.iter().find(|(.., path)| path.is_empty()) {
        stmt.blocks_mut()[0].remove(at);
        return rename_one(std::slice::from_mut(stmt), temporary, var);
    }
    let mut pattern = Pattern::Ignore;
    let fits = taken
        .iter()
        .all(|(_, var, path)| place_in_pattern(&mut pattern, &draft[temporary].ty, path, *var));
    if let StmtKind::ForEach { item, body, .. } = &mut stmt.kind
        && fits
        && !taken.is_empty()
        && taken.len() == inside.mentions(temporary)
    {
        substitute(item, temporary, &pattern);
        taken.iter().rev().for_each(|&(at, ..)| _ = body.remove(at));
    }
}

fn substitute(pattern: &mut Pattern, var: VarId, new: &Pattern) {
    match pattern {
        Pattern::Var(old) if *old == var => pattern.clone_from(new),
        Pattern::Tuple(fields) => fields
            .iter_mut()
            .for_each(|field| substitute(field, var, new)),
        _ => {}
    }
}

/// Turns `items = []; ...; a = items` into `a = []; ...`, where nothing between needs the old `a`.
pub fn coalesce(draft: &mut Draft, may_go: impl Fn(VariableRole) -> bool) {
    let counts = Counts::of_program(&draft.program);
    draft.edit_bodies(|draft, _, block| {
        each_block_mut(block, &mut |block| {
            let mut at = 0;
            while at < block.len() {
                match coalescible(draft, &counts, block, at)
                    .filter(|&(_, old, _)| may_go(draft.roles[old.0]))
                {
                    Some((first, old, new)) => {
                        block.remove(at);
                        rename_one(&mut block[first..at], old, new);
                    }
                    None => at += 1,
                }
            }
        });
    });
}

/// The first statement that has the temporary, the temporary, and the name that it goes to.
fn coalescible(
    draft: &Draft,
    counts: &Counts,
    block: &Block,
    at: usize,
) -> Option<(usize, VarId, VarId)> {
    let (name, value) = block[at].as_binding()?;
    let temporary = value
        .as_var()
        .filter(|&var| draft.is_temporary(var) && !draft.is_temporary(name))?;
    let first = at - counts.covering(temporary, block[..=at].iter().rev())?;
    let starts_by_binding = block[first]
        .as_binding()
        .is_some_and(|(var, _)| var == temporary);
    let between = block.get(first + usize::from(starts_by_binding)..at)?;
    let effects = draft.context.of_block(between);

    let may_leave = between.iter().any(Stmt::breaks)
        || crate::lang::ir::any_stmt(between, &|it| matches!(it.kind, StmtKind::Return(_)));
    (!effects.touches(name) && !may_leave).then_some((first, temporary, name))
}
