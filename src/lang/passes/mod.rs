//! From a draft with Python's semantics to the finished IR, where every value has one owner.

mod closures;
mod constants;
mod declare;
mod edit;
mod finish;
mod floats;
mod liveness;
mod represent;
mod set_order;
mod simplify;
mod temporaries;
mod unused;
mod widths;

pub use self::widths::choose_widths;

use self::Property::*;
use super::draft::{Draft, Outcome, VariableRole};
use super::ir::verify::{Invariant, assert_valid};
use super::ir::{Expr, each_stmt};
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
const PREPARING: &[Pass] = &[
    pass!([] => [Shallow, TYPED], |d| check_depth(d)?),
    pass!([Shallow] => [NoDeadFunctions], |d| unused::drop_unused(d)),
    pass!([NoDeadFunctions] => [], |d| temporaries::name_loop_variables(d)),
    // `set_order` must still see which temporaries are filled in any order.
    pass!([NoDeadFunctions] => [], |d| temporaries::coalesce(d, |role| role != VariableRole::Unordered)),
    ];

#[rustfmt::skip]
const TIDYING: &[Pass] = &[
    pass!([SetOrderHidden] => [Coalesced], |d| temporaries::coalesce(d, |_| true)),
    pass!([Coalesced] => [], |d| represent::references::find_identities(d)),
];

/// These run again whenever one finds something that must be shared.
#[rustfmt::skip]
const REPRESENTING: &[Pass] = &[
    pass!([Coalesced] => [], |d| represent::conditionals::make_borrowable(d)),
    pass!([Coalesced] => [ParametersFixed], |d| closures::own_rebound_parameters(d)),
    pass!([ParametersFixed] => [AliasesResolved], |d| represent::aliases::resolve(d)),
    pass!([AliasesResolved] => [CLOSED], |d| closures::lift(d)),
    pass!([CLOSED] => [], |d| constants::extract(d)),
    pass!([AliasesResolved, CLOSED] => [SharingHidden], |d| represent::sharing::find(d)),
    pass!([SharingHidden] => [], |d| represent::lookups::move_into_branches(d)),
    pass!([SharingHidden] => [OWNED], |d| represent::ownership::insert_moves_and_copies(d)),
    pass!([CLOSED, OWNED] => [DECLARED], |d| declare::declare(d)?),
    pass!([DECLARED] => [], |d| simplify::simplify(d)),
];

pub fn finish(mut base: Draft) -> Result<Outcome> {
    base.program.distinguish_clones();
    let mut prepared = Vec::new();
    run(PREPARING, &mut base, &mut prepared)?;
    if let Some((item, at)) = set_order::shown(&base) {
        return Ok(Outcome::ShowsOrder(item, at));
    }
    prepared.push(SetOrderHidden);
    run(TIDYING, &mut base, &mut prepared)?;
    let (known, mut shared) = (std::mem::take(&mut base.context.shared), Vec::new());
    loop {
        shared.extend(represent::references::introduce(&mut base)?);
        let mut draft = base.clone();
        run(REPRESENTING, &mut draft, &mut prepared.clone())?;
        let mut unbound = Vec::from_iter(draft.watched.iter().copied());
        unbound.retain(|&it| draft[it].may_be_unbound);
        if let Some(function) = draft.unframed {
            return Ok(Outcome::NeedsFrame(function));
        } else if !draft.wanted.is_empty() {
            base.wanted = draft.wanted;
        } else if shared.iter().any(|ty| !known.contains(ty)) {
            return Ok(Outcome::Shares(shared));
        } else if !unbound.is_empty() {
            return Ok(Outcome::Unbound(unbound));
        } else {
            let program = finish::finish(draft);
            assert_valid(&program, Invariant::ALL, "finish");
            return Ok(Outcome::Finished(Box::new(program)));
        }
    }
}

/// Stops at a pass that asks for a new start. Each finds every node with an identity of its own.
fn run(passes: &[Pass], draft: &mut Draft, established: &mut Vec<Property>) -> Result<()> {
    for pass in passes {
        let is_ready = pass.needs.iter().all(|need| established.contains(need));
        debug_assert!(is_ready, "`{}` needs {:?}", pass.name, pass.needs);
        (pass.run)(draft)?;
        if !draft.wanted.is_empty() || draft.unframed.is_some() {
            break;
        }
        draft.program.distinguish_clones();
        established.extend(pass.leaves);
        let verified = established.iter().filter_map(|it| {
            if let Verified(invariant) = it {
                Some(*invariant)
            } else {
                None
            }
        });
        assert_valid(&draft.program, &verified.collect::<Vec<_>>(), pass.name);
    }
    Ok(())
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
