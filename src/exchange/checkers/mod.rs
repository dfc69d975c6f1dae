//! The programs that export writes so that another judge gives our verdicts.

mod bridge;
mod call;
mod compilers;
mod credit;
mod rule;
pub mod scripts;

pub use bridge::{is_bridged, python_launcher};
pub use compilers::Compilers;
pub use credit::{may_give_partial_credit, worth_of_test};
pub use rule::CheckerRule;

use super::package::{Package, PackageChecker};
use super::program::PackageProgram;
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::Protocol;

/// The one source file that decides a verdict, for judges that run a single program by the protocol
/// `caller`: the interactor if there is one, and the checker otherwise.
pub fn one_program(package: &Package, caller: Protocol) -> Result<PackageProgram> {
    let judging = &package.judging;
    match (&judging.interactor, &judging.checker) {
        (Some(interactor), PackageChecker::Plain(_)) => {
            bridge::called_by(caller, "interactor", interactor, package)
        }
        // Without the checker, wrong solutions might be accepted.
        (Some(_), _) => Err(Diagnostic::error(
            "this format cannot run a checker after an interactor",
        )
        .hint("export to `kattis`; or, if the interactor decides alone, remove `checker`")),
        (None, PackageChecker::Program(checker)) => {
            bridge::called_by(caller, "checker", checker, package)
        }
        (None, _) => Ok(CheckerRule::of(judging)?.program(caller)),
    }
}
