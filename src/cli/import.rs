//! `ojgen import`.

use std::path::PathBuf;

use super::ExitStatus;
use crate::archive::Archive;
use crate::diagnostic::Result;
use crate::exchange;
use crate::report::{self, terminal};

/// Add the problems in another tool's package; none of its code is run
#[derive(clap::Args)]
#[command(
    after_help = "The format is detected: Kattis, Polygon, Hydro, FPS, Library Checker, Luogu, UOJ, Lemon, or plain
inputs and outputs. A contest arrives problem by problem; if one is refused, the exit code is 2.

Examples:
  ojgen import 'sum-7$linux.zip'
  ojgen import test/ --id sum"
)]
pub struct Args {
    /// A folder, a zip or an FPS file
    path: PathBuf,
    /// The problem's id; for a package of several, the start of each id
    #[arg(long)]
    id: Option<String>,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let line = terminal::live_line();
    let import = exchange::import(
        &Archive::find_or_start()?,
        &args.path,
        args.id.as_deref(),
        |id| {
            line.set_message(format!("importing {id}"));
        },
    );
    line.finish_and_clear();
    let import = import?;
    for problem in &import.problems {
        terminal::print(&report::exchange::imported(problem))?;
    }
    terminal::print(&report::exchange::omissions(
        "in no problem",
        &import.left_over,
    ))?;
    import
        .refused
        .iter()
        .for_each(|refused| terminal::diagnose(&refused.why));
    if import.problems.len() + import.refused.len() > 1 {
        terminal::print(&report::exchange::contest(&import))?;
    }
    Ok(if import.refused.is_empty() {
        ExitStatus::Fine
    } else {
        ExitStatus::Unexamined
    })
}
