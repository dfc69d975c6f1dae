//! `ojgen site`.

use std::path::PathBuf;

use super::ExitStatus;
use super::judging::{SandboxFlag, open_toolchain};
use crate::archive::{Archive, Contest, Entry};
use crate::check::{ArchiveChecker, Options};
use crate::config::Config;
use crate::diagnostic::Result;
use crate::emit::Templates;
use crate::files::shown;
use crate::oracle::Tools;
use crate::report::check::ProblemsLine;
use crate::report::columns::counted;
use crate::report::terminal;
use crate::site::{self, CheckStatus, SiteWriter};

/// Write the archive as static pages
///
/// Checks what has changed, then writes an index and a page for each problem. The pages need no
/// server and no network. A problem that fails or is broken is shown as such; the exit code is
/// still 0.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ojgen site --out site && xdg-open site/index.html")]
pub struct Args {
    /// The folder to write into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Only the problems of contests/NAME.toml, with their letters
    #[arg(long, value_name = "NAME")]
    contest: Option<String>,
    /// Compile and run nothing, and so show no verdicts
    #[arg(long)]
    no_check: bool,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let archive = Archive::find()?;
    let contest = args
        .contest
        .map(|name| archive.contest(&name))
        .transpose()?;
    let entries =
        (contest.as_ref().map(Contest::entries)).map_or_else(|| Entry::select(&[]), Ok)?;
    let templates = Templates::load(&archive.root)?;
    let output = SiteWriter::open(&args.out)?;
    let count = entries.len();
    let standings = if args.no_check {
        entries.iter().map(|_| CheckStatus::default()).collect()
    } else {
        check(&archive, &entries, &args.sandbox)?
    };
    let built = site::build(
        entries.into_iter().zip(standings).collect(),
        &templates,
        &output,
    )?;

    built.errors.iter().for_each(terminal::diagnose);
    let states = built
        .states
        .iter()
        .map(|tally| format!("{} {}", tally.count, tally.state));
    terminal::print(&format!(
        "{}: {} ({})\n",
        shown(&output.index_path()),
        counted(count, "problem"),
        states.collect::<Vec<_>>().join(", ")
    ))?;
    Ok(ExitStatus::Fine)
}

fn check(archive: &Archive, entries: &[Entry], sandbox: &SandboxFlag) -> Result<Vec<CheckStatus>> {
    let tools = Tools {
        toolchain: &open_toolchain(&Config::load(&archive.root)?, sandbox)?,
        isolation: sandbox.isolation(),
    };
    let checker = ArchiveChecker::new(archive, tools, Options::default())?;
    let line = ProblemsLine::start(entries.len());
    let reports = checker.check_all(entries, |event| line.follow(event));
    Ok(reports.into_iter().map(CheckStatus::from).collect())
}
