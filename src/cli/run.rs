//! `ojgen run`.

use std::io;

use super::ExitStatus;
use crate::archive::Problem;
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::input::Layout;
use crate::interp::{Executable, Stop};
use crate::lang;
use crate::oracle::{Interpreter, solve};
use crate::report::terminal;
use crate::spec::Role;

/// About twenty seconds of the interpreter's work.
const STEPS: u64 = 10_000_000_000;

/// Answer standard input with the interpreter; no compiler is needed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '7 2 4' | ojgen run hdu-2897 --reference")]
pub struct Args {
    /// The problem's id, or the path of its folder or spec
    id: String,
    /// Run the reference, in place of the solution
    #[arg(long)]
    reference: bool,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let spec = Problem::open(&args.id)?.spec;
    let role = if args.reference {
        Role::Reference
    } else {
        Role::Solution
    };
    let executable = Executable::new(&lang::compile(&spec.unit(spec.needs_code(role)?)?)?)?;
    let text = files::read_data_from(io::stdin().lock(), "standard input")?;
    let read = match spec.needs_format()? {
        draft if draft.is_draft() => draft.read_unchecked(&text, "standard input"),
        format => format.read(&text, "standard input", Layout::Lenient),
    };
    let input = match read {
        Ok(input) => input,
        Err(invalid) => {
            terminal::diagnose(&invalid);
            return Ok(ExitStatus::Wrong);
        }
    };
    match solve(&mut Interpreter::new(&executable), &input.cases, STEPS) {
        Ok(solved) => terminal::print_data(&solved.output).map(|()| ExitStatus::Fine),
        Err(Stop::Error(error)) => {
            terminal::diagnose(&error);
            Ok(ExitStatus::Wrong)
        }
        Err(Stop::OutOfBudget) => Err(Diagnostic::error(format!(
            "{role} ran out of steps or memory on this input"
        ))
        .hint("try a smaller input, or compile the program that `ojgen gen` writes")),
    }
}
