//! `ojgen matrix`.

use super::ExitStatus;
use super::judging::{SandboxFlag, open_toolchain};
use crate::archive::Problem;
use crate::check::{ArchiveChecker, Options};
use crate::config::Config;
use crate::diagnostic::Result;
use crate::report::{self, terminal};

/// Show each of a problem's programs on each golden case, and the time limit that separates them
#[derive(clap::Args)]
#[command(after_help = "Example:
  ojgen matrix hdu-1907")]
pub struct Args {
    /// A problem's id, or the path of its folder or its spec
    id: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let problem = Problem::open(&args.id)?;
    let archive = &problem.entry.archive;
    let toolchain = open_toolchain(&Config::load(&archive.root)?, &args.sandbox)?;
    let tools = args.sandbox.tools(&toolchain);
    let line = terminal::live_line();
    let matrix =
        ArchiveChecker::new(archive, tools, Options::default())?.matrix(&problem, |runs| {
            line.inc(1);
            line.set_message(format!("{} of {runs} runs", line.position()));
        });
    line.finish_and_clear();
    let matrix = matrix?;
    for failure in &matrix.report.failures {
        terminal::status(report::check::failure_text(failure));
    }
    match args.json {
        true => terminal::print_json(&report::matrix::json(&matrix))?,
        false => terminal::print(&report::matrix::text(&matrix))?,
    }
    let runs = matrix.rows.iter().flat_map(|row| &row.runs);
    let is_broken = runs
        .into_iter()
        .any(|run| ExitStatus::of(run.verdict) == ExitStatus::Unexamined);
    Ok(if is_broken {
        ExitStatus::Unexamined
    } else {
        matrix.report.state.into()
    })
}
