//! `ojgen export`.

use std::path::PathBuf;

use clap::builder::PossibleValue;

use super::ExitStatus;
use super::judging::{SandboxFlag, open_toolchain};
use crate::archive::Problem;
use crate::check::audit::conjecture_warning;
use crate::check::{ArchiveChecker, Options};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::{self, PackageWriter, WRITERS};
use crate::oracle::Tools;
use crate::report::check::{ProblemsLine, ReportRow, Summary};
use crate::report::{self, terminal};

/// Check a problem, and write it as a package for another judge
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen export hdu-1907 --to kattis --out john
  ojgen export hdu-1907 --to hydro --out john.zip")]
pub struct Args {
    /// A problem's id, or a path to its folder or spec
    id: String,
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
    let problem = Problem::open(&args.id)?;
    let toolchain = open_toolchain(&Config::load(&problem.entry.archive.root)?, &args.sandbox)?;
    let tools = Tools {
        toolchain: &toolchain,
        isolation: args.sandbox.isolation(),
    };
    if !args.no_check
        && let outcome @ (ExitStatus::Wrong | ExitStatus::Unexamined) = check(&problem, tools)?
    {
        let message = format!(
            "{} does not pass `check`, so it was not exported",
            problem.entry.id
        );
        terminal::diagnose(
            &Diagnostic::error(message).hint("fix it; `--no-check` exports it as it is"),
        );
        return Ok(outcome);
    }
    let exported = exchange::export(&problem, tools, args.to, &args.out)?;
    terminal::print(&report::exchange::exported(&problem.entry.id, &exported))?;
    let warnings = [
        (args.to.check_path)(&exported.path),
        conjecture_warning(&problem.entry)?,
    ];
    warnings.iter().flatten().for_each(terminal::diagnose);
    Ok(ExitStatus::Fine)
}

/// Shows what `check` finds. A problem with nothing to check holds nothing that is known to be wrong.
fn check(problem: &Problem, tools: Tools) -> Result<ExitStatus> {
    let checker = ArchiveChecker::new(&problem.entry.archive, tools, Options::default())?;
    let line = ProblemsLine::start(1);
    let mut reports = checker.check_all(std::slice::from_ref(&problem.entry), |event| {
        line.follow(event)
    });
    drop(line);
    reports.retain(|report| !report.has_nothing_to_check);
    // That one is shown after the export, whether or not the problem was checked.
    let later = conjecture_warning(&problem.entry)?.map(|it| it.to_string());
    for report in &mut reports {
        report
            .warnings
            .retain(|warning| Some(warning) != later.as_ref());
    }
    let summary = Summary::new(reports.into_iter().map(ReportRow::from).collect());
    report::check::show_faults(&summary)?;
    Ok(summary.worst_state().into())
}
