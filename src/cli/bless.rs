//! `ojgen bless`.

use super::ExitStatus;
use super::judging::{SandboxFlag, open_toolchain};
use crate::archive::Entry;
use crate::archive::golden::Force;
use crate::check::bless::{BlessError, bless};
use crate::check::each_problem;
use crate::config::Config;
use crate::diagnostic::Result;
use crate::report;
use crate::report::check::ProblemsLine;

/// Write golden files: edge, random and largest cases, and those that kill mutants
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ojgen bless hdu-1907")]
pub struct Args {
    /// Ids, or paths of folders or specs [default: the whole archive]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Accept new answers to old inputs, and overwrite edited files; samples are never written
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let entries = Entry::select(&args.ids)?;
    let toolchain = open_toolchain(&Config::load(&entries[0].archive.root)?, &args.sandbox)?;
    let tools = args.sandbox.tools(&toolchain);
    let force = if args.force { Force::Yes } else { Force::No };
    let line = ProblemsLine::start(entries.len());
    let results = each_problem(
        &entries,
        |event| line.follow(event),
        |entry| bless(entry, tools, force),
    );
    drop(line);
    report::bless::show(&entries, &results)?;
    let outcomes = results.iter().map(|result| match result {
        Ok(_) => ExitStatus::Fine,
        Err(BlessError::Wrong(_)) => ExitStatus::Wrong,
        Err(BlessError::Broken(_)) => ExitStatus::Unexamined,
    });
    Ok(outcomes.max().unwrap_or(ExitStatus::Fine))
}
