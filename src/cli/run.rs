//! `ojgen run`.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::ExitStatus;
use super::here::{self, Target};
use super::judging::{RunningFlags, open_toolchain};
use crate::archive::Problem;
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::input::Layout;
use crate::interp::{Executable, Stop};
use crate::judge::{Data, Judge, OutputRules};
use crate::lang;
use crate::oracle::{Interpreter, solve};
use crate::report;
use crate::report::terminal::{self, FAINT, paint};
use crate::spec::{Role, Spec};
use crate::toolchain::{Profile, ProgramSource};

/// About twenty seconds of the interpreter's work.
const STEPS: u64 = 10_000_000_000;

/// Run a program, or a problem's solution in the interpreter, on standard input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen run a.cpp < big.txt
  echo '7 2 4' | ojgen run hdu-2897 --reference")]
pub struct Args {
    /// A source file; or a problem's id, or the path of its folder or spec [default: the source here that was saved last]
    #[arg(value_name = "FILE|ID")]
    name: Option<String>,
    /// Run the reference, in place of the solution
    #[arg(long)]
    reference: bool,
    #[command(flatten)]
    running: RunningFlags,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    match here::target(args.name.as_deref(), args.reference)? {
        Target::Problem(problem) => interpret(&problem.spec, args.reference),
        Target::File(file, problem) => run_file(&file, problem.as_ref(), &args.running),
    }
}

fn run_file(file: &Path, problem: Option<&Problem>, flags: &RunningFlags) -> Result<ExitStatus> {
    let config = here::config(problem)?;
    let toolchain = open_toolchain(&config, &flags.sandbox)?;
    let program =
        match toolchain.build(ProgramSource::Path(file), flags.profile_or(Profile::Normal))? {
            Ok(program) => program,
            Err(error) => {
                terminal::status(report::test::compile_error_text(&error).trim_end());
                return Ok(ExitStatus::Wrong);
            }
        };
    let rules = OutputRules {
        input_file: problem.and_then(|it| it.spec.output.input_file.clone()),
        output_file: problem.and_then(|it| it.spec.output.output_file.clone()),
        ..OutputRules::default()
    };
    let limits = flags.limits(problem, &config, flags.sandbox.tools(&toolchain))?;
    let judge = Judge::new(&toolchain, limits, &rules, flags.sandbox.isolation())?;
    let ended = if io::stdin().is_terminal() && !judge.names_files() {
        terminal::status(paint(FAINT, "type the input; Ctrl-D ends it"));
        judge.converse(&program, io::stdin(), &mut io::stdout())?
    } else {
        let input = files::read_data_from(io::stdin().lock(), "standard input")?;
        judge.answer(&program, Data::Bytes(&input))?
    };
    terminal::print_data(&ended.output)?;
    terminal::status(report::test::ending(&ended));
    Ok(ExitStatus::of(ended.verdict))
}

fn interpret(spec: &Spec, is_reference: bool) -> Result<ExitStatus> {
    let role = if is_reference {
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
