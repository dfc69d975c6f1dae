//! `ojgen validate`.

use std::io;
use std::path::{Path, PathBuf};

use super::ExitStatus;
use super::judging::{SandboxFlag, open_toolchain};
use crate::archive::Problem;
use crate::archive::golden::{Content, GoldenCase};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, shown};
use crate::input::Layout;
use crate::oracle::{Validator, input_from_recipe};
use crate::report::terminal::{self, BAD, GOOD, paint};
use crate::toolchain::Toolchain;

/// Check inputs against a problem's format and its validator program
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen validate hdu-1907
  ojgen input hdu-1907 | ojgen validate hdu-1907 - --strict")]
pub struct Args {
    /// The problem's id, or the path of its folder or spec
    id: String,
    /// Input files, or - for standard input [default: the golden inputs]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also check the layout: single blanks, and line ends exactly where the format has them
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let problem = Problem::open(&args.id)?;
    if problem.spec.validator.is_none() {
        problem.spec.needs_format()?;
    }
    let toolchain = open_toolchain(&Config::load(&problem.entry.archive.root)?, &args.sandbox)?;
    let tools = args.sandbox.tools(&toolchain);
    // This command is how a draft's bounds are tried out, so here they count.
    problem
        .spec
        .draft_notice(Diagnostic::warning, "its bounds may be to blame")
        .iter()
        .for_each(terminal::diagnose);
    let format = problem
        .spec
        .format
        .clone()
        .map(|format| format.with_draft(false));
    let validator = Validator::new(&problem.spec, tools)?.with_format(format);
    let golden = if args.files.is_empty() {
        golden_cases(&problem)?
    } else {
        Vec::new()
    };
    let inputs = (args.files.iter().map(|path| named_input(path))).chain(
        golden
            .iter()
            .map(|case| golden_input(case, &problem, &toolchain, &validator)),
    );
    let layout = if args.strict {
        Layout::Strict
    } else {
        Layout::Lenient
    };
    let (mut count, mut invalid) = (0, 0);
    for input in inputs {
        let (name, text) = input?;
        count += 1;
        if let Err(reason) = validator.examine(text, &name, layout)? {
            terminal::diagnose(&reason);
            invalid += 1;
        }
    }
    let inputs = if count == 1 { "input" } else { "inputs" };
    terminal::print(&match invalid {
        0 => format!("{}: {count} {inputs}\n", paint(GOOD, "valid")),
        _ => format!("{}: {invalid} of {count} {inputs}\n", paint(BAD, "invalid")),
    })?;
    Ok(if invalid == 0 {
        ExitStatus::Fine
    } else {
        ExitStatus::Wrong
    })
}

fn golden_cases(problem: &Problem) -> Result<Vec<GoldenCase>> {
    let cases = problem.golden_cases()?;
    if cases.is_empty() {
        let folder = shown(&problem.entry.golden_folder());
        return Err(
            Diagnostic::error(format!("there are no inputs in {folder}"))
                .hint("name the files to check, or make some with `ojgen bless`"),
        );
    }
    Ok(cases)
}

fn named_input(path: &Path) -> Result<(String, Vec<u8>)> {
    const STDIN: &str = "standard input";
    Ok(match path == Path::new("-") {
        true => (
            STDIN.to_owned(),
            files::read_data_from(io::stdin().lock(), STDIN)?,
        ),
        false => (shown(path), files::read_data(path)?),
    })
}

fn golden_input(
    case: &GoldenCase,
    problem: &Problem,
    toolchain: &Toolchain,
    validator: &Validator,
) -> Result<(String, Vec<u8>)> {
    match &case.content {
        Content::Files { input, .. } => named_input(input),
        Content::Recipe(recipe) => Ok((
            case.name.clone(),
            input_from_recipe(recipe, problem, toolchain, validator)?.text,
        )),
    }
}
