//! Liveness in a draft, where a use of an alias is also a use of what it names.

use crate::lang::draft::{Body, Draft};
use crate::lang::ir::analysis::{Counts, Live, Liveness, LoopOperands};
use crate::lang::ir::{Scope, VarId};

pub fn liveness(draft: &Draft, body: Body) -> Liveness {
    let (block, at_exit) = (draft.block(body), live_at_exit(draft, body));
    Liveness::with(
        block,
        at_exit,
        LoopOperands::ReadEachRound,
        &|stmt, live| {
            if let Some((bound, _)) = stmt.as_binding() {
                live.remove(&bound);
            }
            // A function that only assigns a variable still needs it to be there.
            for expr in stmt.evaluated() {
                live.extend(draft.context.of_expr(expr).touched());
            }
        },
    )
}

/// Whether a variable's value belongs to this body, rather than to a caller or an earlier part.
pub fn owns(draft: &Draft, body: Body, var: VarId) -> bool {
    match (draft[var].scope, body) {
        (Scope::Local(owner), Body::Function(function)) => {
            owner == function
                && !(draft[var].borrowed && draft.program[function].params.contains(&var))
        }
        (Scope::Setup, Body::Setup) | (Scope::Case, Body::Case) => true,
        _ => false,
    }
}

/// The variables of a top-level body that are needed after it has ended.
pub fn live_at_exit(draft: &Draft, body: Body) -> Live {
    let searched = draft
        .context
        .searched
        .iter()
        .flat_map(|it| draft.context.summaries[it.0].outer.touched());
    let mut live_at_exit: Live = match body {
        Body::Function(_) => return Live::new(),
        Body::Case => searched.collect(),
        Body::Setup => {
            let in_case = draft.context.of_block(&draft.program.case);
            searched
                .chain(in_case.touched())
                .chain(Counts::of(&draft.program.case).mentioned())
                .collect()
        }
    };
    live_at_exit.retain(|&var| owns(draft, body, var));
    live_at_exit
}
