//! Empties the functions that nothing calls, and removes the caches that nothing looks in.

use super::edit::each_block_mut;
use crate::lang::draft::Draft;
use crate::lang::ir::FunctionId;
use crate::lang::ir::analysis::{Counts, calls};

pub fn drop_unused(draft: &mut Draft) {
    let used = calls::used_functions(&draft.program);
    for (id, function) in draft.program.functions.iter_mut().enumerate() {
        if !used.contains(&FunctionId(id)) {
            function.body.clear();
        }
    }
    let counts = Counts::of_program(&draft.program);
    draft.edit_bodies(|draft, _, block| {
        let is_redundant = |var| draft.is_memo(var) && counts.mentions(var) == counts.bindings(var);
        each_block_mut(block, &mut |block| {
            block.retain(|stmt| !stmt.as_binding().is_some_and(|(var, _)| is_redundant(var)))
        });
    });
}
