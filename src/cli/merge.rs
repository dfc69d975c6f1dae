//! `ojgen merge`.

use std::path::{Path, PathBuf};

use super::ExitStatus;
use super::check::OutputFlags;
use crate::check::Share;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, shown};
use crate::report::check::Summary;

/// Join the reports of `check --shard`, and fail if one is missing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ojgen merge shard-*.json --junit report.xml")]
pub struct Args {
    /// What `ojgen check --shard I/N --json` printed, one file for each shard
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let mut shares = Vec::new();
    let mut whole = Summary::default();
    for path in &args.reports {
        let (share, part) = read(path)?;
        shares.push((shown(path), share));
        whole.problems.extend(part.problems);
        whole.warnings.extend(part.warnings);
        whole.compilations += part.compilations;
    }
    Share::make_a_whole(&shares)?;
    whole
        .problems
        .sort_by(|a, b| natord::compare(&a.report.id, &b.report.id));
    whole.ok = whole.problems.iter().all(|row| row.report.ok);
    args.output.deliver(whole)
}

fn read(path: &Path) -> Result<(Share, Summary)> {
    let unfit = |why: String| {
        Diagnostic::error(format!(
            "{} is not the report of a shard: {why}",
            shown(path)
        ))
        .hint("make it with `ojgen check --shard I/N --json`")
    };
    let mut summary: Summary = serde_json::from_slice(&files::read_data(path)?)
        .map_err(|error| unfit(error.to_string()))?;
    let share = summary
        .shard
        .take()
        .ok_or_else(|| unfit("it names no shard".to_owned()))?;
    Ok((share, summary))
}
