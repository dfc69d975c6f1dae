//! `ojgen export`.

use std::path::PathBuf;

use clap::builder::PossibleValue;

use super::ExitStatus;
use super::judging::{SandboxFlag, open_toolchain};
use crate::archive::{Archive, Entry};
use crate::check::audit::conjecture_warning;
use crate::check::{ArchiveChecker, Options};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::{self, PackageWriter, WRITERS};
use crate::oracle::Tools;
use crate::report::check::{ProblemsLine, ReportRow, Summary};
use crate::report::{self, terminal};

/// Check a problem or a contest, and write it as a package for another judge
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen export hdu-1907 --to kattis --out john
  ojgen export hdu-1907 --to hydro --out john.zip
  ojgen export --contest week1 --to kattis-legacy --out week1    for DOMjudge")]
pub struct Args {
    /// A problem's id, or a path to its folder or spec
    #[arg(required_unless_present = "contest", conflicts_with = "contest")]
    id: Option<String>,
    /// Export the problems of contests/NAME.toml together
    #[arg(long, value_name = "NAME")]
    contest: Option<String>,
    /// The package's format
    #[arg(long, value_name = "FORMAT")]
    to: PackageWriter,
    /// A new folder (for fps, a file), or a name that ends in .zip
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Export the problem without checking it first
    #[arg(long)]
    no_check: bool,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

impl clap::ValueEnum for PackageWriter {
    fn value_variants<'a>() -> &'a [Self] {
        &WRITERS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name))
    }
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let contest = (args
        .contest
        .as_ref()
        .map(|name| Archive::find()?.contest(name)))
    .transpose()?;
    let entries = match &contest {
        Some(contest) => contest.entries(),
        None => Entry::select(args.id.as_slice())?,
    };
    let mut problems = entries
        .iter()
        .map(Entry::load)
        .collect::<Result<Vec<_>>>()?;
    let toolchain = open_toolchain(&Config::load(&entries[0].archive.root)?, &args.sandbox)?;
    let tools = args.sandbox.tools(&toolchain);
    if !args.no_check
        && let outcome @ (ExitStatus::Wrong | ExitStatus::Unexamined) = check(&entries, tools)?
    {
        let name = contest.as_ref().map_or(&entries[0].id, |it| &it.name);
        let message = format!("{name} does not pass `check`, so it was not exported");
        terminal::diagnose(
            &Diagnostic::error(message).hint("fix it; `--no-check` exports it as it is"),
        );
        return Ok(outcome);
    }
    for problem in &mut problems {
        problem.spec.limits.time = crate::check::time_limit_of(problem, tools)?;
    }
    let exported = exchange::export(&problems, contest.as_ref(), tools, args.to, &args.out)?;
    terminal::print(&report::exchange::exported(&exported))?;
    let misnamed = (args.to.check_path)(&exported.path).filter(|_| contest.is_none());
    (misnamed.iter().chain(&conjectures(&entries)?)).for_each(terminal::diagnose);
    Ok(ExitStatus::Fine)
}

fn conjectures(entries: &[Entry]) -> Result<Vec<Diagnostic>> {
    entries
        .iter()
        .filter_map(|it| conjecture_warning(it).transpose())
        .collect()
}

/// Shows what `check` finds. A problem with nothing to check holds nothing that is known to be wrong.
fn check(entries: &[Entry], tools: Tools) -> Result<ExitStatus> {
    let checker = ArchiveChecker::new(&entries[0].archive, tools, Options::default())?;
    let line = ProblemsLine::start(entries.len());
    let mut reports = checker.check_all(entries, |event| line.follow(event));
    drop(line);
    reports.retain(|report| !report.has_nothing_to_check);
    // That one is shown after the export, whether or not the problem was checked.
    let later = Vec::from_iter(conjectures(entries)?.iter().map(Diagnostic::to_string));
    for report in &mut reports {
        report.warnings.retain(|warning| !later.contains(warning));
    }
    let summary = Summary::new(reports.into_iter().map(ReportRow::from).collect());
    report::check::show_faults(&summary)?;
    Ok(summary.worst_state().into())
}
