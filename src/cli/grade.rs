//! `ojgen grade`.

use std::path::{Path, PathBuf};

use super::ExitStatus;
use super::judging::{SandboxFlag, open_toolchain};
use crate::archive::Archive;
use crate::check::time_limit_of;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, shown, write_atomically};
use crate::grade::{self, Gradebook, Listed, Options};
use crate::report::{self, terminal};

/// Judge what a class has handed in, and show a table of scores
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen grade class                                 class/entrant-1/sum.cpp, class/entrant-2/sum/sum.py, ...
  ojgen grade class --contest week1 --csv week1.csv")]
pub struct Args {
    /// Holds a folder for each entrant, with ID.EXT or ID/ID.EXT for each problem
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Grade the problems of contests/NAME.toml [default: those for which a file was handed in]
    #[arg(long, value_name = "NAME")]
    contest: Option<String>,
    /// Also write the table to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Also judge again what has not changed
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    book: &'a Gradebook,
    warnings: Vec<String>,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let archive = Archive::find()?;
    let listed = match &args.contest {
        Some(name) => {
            Vec::from_iter(
                archive
                    .contest(name)?
                    .problems
                    .into_iter()
                    .map(|it| Listed {
                        entry: it.entry,
                        letter: Some(it.letter),
                    }),
            )
        }
        None => Vec::from_iter(archive.entries()?.into_iter().map(|entry| Listed {
            entry,
            letter: None,
        })),
    };
    args.csv.as_deref().map(refuse_foreign).transpose()?;
    let toolchain = open_toolchain(&Config::load(&archive.root)?, &args.sandbox)?;
    let tools = args.sandbox.tools(&toolchain);
    let line = terminal::live_line();
    line.set_message("preparing the tests");
    let options = Options {
        keeps_all: args.contest.is_some(),
        force: args.force,
        load: &|entry| {
            let mut problem = entry.load()?;
            problem.spec.limits.time = time_limit_of(&problem, tools)?;
            Ok(problem)
        },
        progress: &|done, count| line.set_message(format!("{done} of {count} submissions judged")),
    };
    let book = grade::grade(&args.folder, listed, tools, options);
    line.finish_and_clear();
    let book = book?;
    (book.warnings.iter().chain(&report::grade::unscored(&book))).for_each(terminal::diagnose);
    match args.json {
        true => terminal::print_json(&Report {
            book: &book,
            warnings: terminal::take_warnings(),
        })?,
        false => terminal::print(&report::grade::text(&book))?,
    }
    if let Some(path) = &args.csv {
        write_atomically(path, report::grade::csv(&book))?;
    }
    Ok(match book.entrants.iter().all(|row| row.complete) {
        true => ExitStatus::Fine,
        false => ExitStatus::Unexamined,
    })
}

/// Only an earlier table of grades is replaced.
fn refuse_foreign(path: &Path) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let bytes = files::read_bytes(path, files::MAX_DATA_BYTES)?;
    let text = String::from_utf8_lossy(&bytes);
    let heading = text.lines().next().unwrap_or_default();
    let is_ours = heading.starts_with(report::grade::CSV_START) && heading.ends_with(" verdict\"");
    if is_ours || bytes.is_empty() {
        return Ok(());
    }
    Err(Diagnostic::error(format!(
        "{} exists, and is not as `grade` writes it",
        shown(path)
    ))
    .hint("nothing is overwritten: remove it, or choose another name"))
}
