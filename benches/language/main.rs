//! Emitted programs beside hand-written C++, and the interpreter beside CPython.
//!
//! The arguments `emitted`, `interpreter` and `large` pick parts, and any other picks problems by id.

mod emitted;
mod interpreter;
mod large;
mod problems;

use std::path::Path;
use std::process::{Command, ExitCode};

use problems::{Measured, PROBLEMS};

/// Fails if a target is missed.
fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let is_named = |name: &str| arguments.iter().any(|argument| argument == name);
    let picks_problems = PROBLEMS.iter().any(|problem| is_named(problem.id));
    let problems = PROBLEMS
        .iter()
        .filter(|problem| !picks_problems || is_named(problem.id));
    let problems: Vec<&Measured> = problems.collect();

    let scratch = tempfile::tempdir().unwrap();
    let picks_parts = ["emitted", "interpreter", "large"]
        .into_iter()
        .any(is_named);
    let skips = |part| picks_parts && !is_named(part);
    let are_fast = [
        skips("emitted") || emitted::compare(&problems, scratch.path()),
        skips("interpreter") || interpreter::compare(&problems, scratch.path()),
        skips("large") || large::compare(scratch.path()),
    ];
    ExitCode::from(u8::from(are_fast.contains(&false)))
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// `ojgen` in the repository's archive. Builds are not timed here, so their cache may last.
fn ojgen(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ojgen"));
    command.args(args).current_dir(repository());
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    command.env("OJGEN_CACHE_DIR", cache);
    command
}

/// What a command prints; it must succeed.
fn output(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?} failed:\n{said}");
    output.stdout
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}
