//! From a draft with Python's semantics to the finished IR, where every value has one owner.

mod closures;
mod constants;
mod declare;
mod edit;
mod finish;
mod liveness;
mod represent;
mod set_order;
mod simplify;
mod temporaries;
mod unused;

use self::Property::*;
use super::draft::{Draft, VariableRole};
use super::ir::verify::{Invariant, assert_valid};
use super::ir::{Expr, Program, each_stmt};
use crate::diagnostic::Result;

/// Of one expression in the IR, which back ends walk by recursion.
const MAX_DEPTH: usize = 500;

/// What is true of a draft from some pass on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Property {
    /// No expression is deeper than [`MAX_DEPTH`].
    Shallow,
    /// Only functions that are called have a body.
    NoDeadFunctions,
    /// No result depends on the order of a set.
    SetOrderHidden,
    /// No temporary only passes a value on to a name.
    Coalesced,
    /// No parameter that is passed by reference is assigned.
    ParametersFixed,
    /// The only aliases are `borrowed` variables.
    AliasesResolved,
    /// No change to a collection can be seen through another name, so copying is harmless.
    SharingHidden,
    /// The verifier checks it after every later pass.
    Verified(Invariant),
}

const TYPED: Property = Verified(Invariant::Typed);
const CLOSED: Property = Verified(Invariant::Closed);
const OWNED: Property = Verified(Invariant::Owned);
const DECLARED: Property = Verified(Invariant::Declared);

struct Pass {
    name: &'static str,
    needs: &'static [Property],
    leaves: &'static [Property],
    run: fn(&mut Draft) -> Result<()>,
}

/// A [`Pass`] that makes this call on the draft.
macro_rules! pass {
    ($needs:tt => $leaves:tt, |$draft:ident| $call:expr) => {
        Pass {
            name: stringify!($call),
            needs: &$needs,
            leaves: &$leaves,
            run: |$draft| {
                $call;
                Ok(())
            },
        }
    };
}

#[rustfmt::skip]
const PASSES: &[Pass] = &[
    pass!([] => [Shallow, TYPED], |d| check_depth(d)?),
    pass!([Shallow] => [NoDeadFunctions], |d| unused::drop_unused(d)),
    pass!([NoDeadFunctions] => [], |d| temporaries::name_loop_variables(d)),
    // The next check must still see which temporaries are filled in any order.
    pass!([NoDeadFunctions] => [], |d| temporaries::coalesce(d, |role| role != VariableRole::Unordered)),
    pass!([NoDeadFunctions] => [SetOrderHidden], |d| set_order::check(d)?),
    pass!([SetOrderHidden] => [Coalesced], |d| temporaries::coalesce(d, |_| true)),
    pass!([Coalesced] => [], |d| represent::conditionals::make_borrowable(d)),
    pass!([Coalesced] => [ParametersFixed], |d| closures::own_rebound_parameters(d)),
    pass!([ParametersFixed] => [AliasesResolved], |d| represent::aliases::resolve(d)),
    pass!([AliasesResolved] => [CLOSED], |d| closures::lift(d)?),
    pass!([CLOSED] => [], |d| constants::extract(d)),
    pass!([AliasesResolved, CLOSED] => [SharingHidden], |d| represent::sharing::check(d)?),
    pass!([SharingHidden] => [], |d| represent::lookups::move_into_branches(d)),
    pass!([SharingHidden] => [OWNED], |d| represent::ownership::insert_moves_and_copies(d)?),
    pass!([CLOSED, OWNED] => [DECLARED], |d| declare::declare(d)?),
    pass!([DECLARED] => [], |d| simplify::simplify(d)),
];

/// Runs the passes. Each finds every node with an identity of its own.
pub fn finish(mut draft: Draft) -> Result<Program> {
    let (mut established, mut invariants) = (Vec::new(), Vec::new());
    for pass in PASSES {
        let is_ready = pass.needs.iter().all(|need| established.contains(need));
        debug_assert!(is_ready, "`{}` needs {:?}", pass.name, pass.needs);
        (pass.run)(&mut draft)?;
        draft.program.distinguish_clones();
        for &property in pass.leaves {
            established.push(property);
            if let Verified(invariant) = property {
                invariants.push(invariant);
            }
        }
        assert_valid(&draft.program, &invariants, pass.name);
    }
    let program = finish::finish(draft);
    assert_valid(&program, Invariant::ALL, "finish");
    Ok(program)
}

fn check_depth(draft: &Draft) -> Result<()> {
    fn depth(expr: &Expr) -> usize {
        1 + expr.children().into_iter().map(depth).max().unwrap_or(0)
    }
    let mut too_deep = None;
    for body in draft.program.bodies() {
        each_stmt(body, &mut |stmt| {
            if stmt.exprs().into_iter().any(|expr| depth(expr) > MAX_DEPTH) {
                too_deep.get_or_insert(stmt.at);
            }
        });
    }
    let message = format!("this is nested more than {MAX_DEPTH} operations deep");
    too_deep.map_or(Ok(()), |at| {
        Err(draft
            .error(at, message)
            .hint("split it into several statements"))
    })
}
