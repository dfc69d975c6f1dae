//! The code language: a subset of Python, checked and lowered to one typed IR.

mod draft;
mod ids;
mod implied;
mod infer;
pub mod ir;
mod library;
mod load;
mod lower;
mod mutants;
mod passes;
mod resolve;
mod source;
mod syntax;
#[cfg(test)]
mod tests;
mod ty;
mod types;
mod unit;
mod value;

pub use load::reads_name;
pub use lower::comparison;
pub use mutants::mutants;
pub use passes::choose_widths;
pub use types::{Record, Type};
pub use unit::{Integers, Play, Reader, Repeat, Script, Unit};
pub use value::Value;

use self::infer::{Goal, Inference};
use self::source::{Source, Sources};
use self::unit::Part;
use crate::diagnostic::{Diagnostic, Result, Snippet};

/// The passes recurse over trees, whose depth is limited; this is ample for the deepest.
const STACK_BYTES: usize = 256 << 20;

/// Checks and lowers a program. Whatever this accepts, every back end can run.
pub fn compile(unit: &Unit) -> Result<ir::Program> {
    on_large_stack(|| run_passes(unit, Goal::Program))
}

/// A program whose one case returns the value of `expression`, given `names` as its inputs. The
/// names of `math` need no import.
pub fn compile_expression(expression: &Snippet, names: &[(String, Type)]) -> Result<ir::Program> {
    let text = expression.text();
    let trimmed = expression.slice(text.len() - text.trim_start().len()..text.len());
    let is_free = |name: &&str| names.iter().all(|(given, _)| given != name);
    // `pow` stays the built-in, which is exact.
    let members = library::signatures::names(|it| it.namespace == "math").into_iter();
    let members = members.filter(|name| *name != "pow").filter(is_free);
    let mut imports: Vec<_> = members
        .map(|name| format!("from math import {name}"))
        .collect();
    imports.extend(is_free(&"math").then(|| "import math".to_owned()));
    let unit = Unit {
        setup: Some(Snippet::standalone("imports", &imports.join("\n"))),
        ..Unit::new(names.to_vec(), trimmed)
    };
    on_large_stack(|| run_passes(&unit, Goal::Expression))
}

/// Runs work that recurses over syntax or the IR, whatever stack the caller has.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work);
        let worker =
            worker.map_err(|error| Diagnostic::error(format!("cannot start a thread: {error}")))?;
        worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn run_passes(unit: &Unit, goal: Goal) -> Result<ir::Program> {
    with_types(unit, goal, |types| {
        lower::lower(types, goal, passes::finish)
    })
}

/// Parses, resolves and infers, then hands the result to the next stage.
fn with_types<T>(unit: &Unit, goal: Goal, next: impl FnOnce(Inference) -> Result<T>) -> Result<T> {
    let optional = |part, snippet: &Option<Snippet>| {
        Source::parse(part, snippet.as_ref().unwrap_or(&unit.code.slice(0..0)))
    };
    let generated = |part, name, text: &str| Source::parse(part, &Snippet::standalone(name, text));
    let mut rules = optional(Part::Rules, &unit.rules)?;
    let mut setup = optional(Part::Setup, &unit.setup)?;
    let mut code = Source::parse(Part::Code, &unit.code)?;
    let modules = load::modules([&mut rules, &mut setup, &mut code], unit.script.as_ref())?;
    let reader = generated(
        Part::Reader,
        "the input's reader",
        unit.reader.as_ref().map_or("", |it| &it.code),
    )?;
    let search = generated(
        Part::Search,
        "the game's search",
        &library::search(unit, &rules),
    )?;
    let fixed = [&code, &setup, &rules, &reader, &search, library::source()?];
    let sources = Sources(fixed.into_iter().chain(&modules).collect());
    let inputs: Vec<_> = unit.inputs.iter().map(|(name, _)| name.as_str()).collect();
    let names = resolve::resolve(&sources, &inputs);
    next(infer::infer(unit, &sources, &names, goal)?)
}
