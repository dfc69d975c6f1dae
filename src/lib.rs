//! The `ojgen` command: generate, judge and stress-test online-judge solutions.
//!
//! The stable interface is the command line, so [`main`] is all that this library exports.
//! `docs/architecture.md` maps the modules.

mod archive;
mod check;
mod cli;
mod config;
mod derive;
mod diagnostic;
mod emit;
mod exchange;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod grade;
mod input;
mod interp;
mod interval;
mod judge;
mod lang;
mod oracle;
mod process;
mod random;
mod report;
mod site;
mod spec;
mod stress;
mod toolchain;

/// Runs the command line on this process's arguments, and gives its exit code.
///
/// The executable starts itself again to supervise programs, so call this first in `main`.
pub fn main() -> std::process::ExitCode {
    process::run_helper_if_asked();
    cli::main()
}
