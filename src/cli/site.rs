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
use crate::report::check::ProblemsLine;
use crate::report::columns::counted;
use crate::report::terminal;
use crate::site::{CheckStatus, Site, SiteWriter};

/// Write the archive as static pages
///
/// Checks what has changed, then writes an index and a page for each problem. The pages need no
/// server and no network. A problem that fails or is broken is shown as such; the exit code is
/// still 0. These pages show every solution; `--handout` shows none.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen site --out site && xdg-open site/index.html
  ojgen site --contest spring --handout --out handout")]
pub struct Args {
    /// The folder to write into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Only the problems of contests/NAME.toml, with their letters and a booklet
    #[arg(long, value_name = "NAME")]
    contest: Option<String>,
    /// Only statements and samples, for entrants; nothing is checked
    #[arg(long)]
    handout: bool,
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
    let title = contest.as_ref().map_or("Problem archive", |it| &it.title);
    let output = SiteWriter::open(&args.out, title)?;
    let index = shown(&output.index_path());
    let site = match contest {
        Some(contest) => Site::of_contest(contest, args.sandbox.isolation(), output),
        None => Site::of_archive(entries.clone(), output),
    };
    let written = if args.handout {
        site.write_handout()?
    } else {
        let templates = Templates::load(&archive.root)?;
        let statuses = match args.no_check {
            true => entries.iter().map(|_| CheckStatus::default()).collect(),
            false => check(&archive, &entries, &args.sandbox)?,
        };
        site.write_in_full(statuses, &templates)?
    };

    written.remarks.iter().for_each(terminal::diagnose);
    let states = written
        .states
        .iter()
        .map(|tally| format!("{} {}", tally.count, tally.state));
    let states = match args.handout {
        true => "statements and samples only".to_owned(),
        false => Vec::from_iter(states).join(", "),
    };
    let downloads = String::from_iter(written.downloads.iter().map(|path| format!("{path}\n")));
    terminal::print(&format!(
        "{index}: {} ({states})\n{downloads}",
        counted(entries.len(), "problem")
    ))?;
    Ok(ExitStatus::Fine)
}

fn check(archive: &Archive, entries: &[Entry], sandbox: &SandboxFlag) -> Result<Vec<CheckStatus>> {
    let toolchain = open_toolchain(&Config::load(&archive.root)?, sandbox)?;
    let tools = sandbox.tools(&toolchain);
    let checker = ArchiveChecker::new(archive, tools, Options::default())?;
    let line = ProblemsLine::start(entries.len());
    let reports = checker.check_all(entries, |event| line.follow(event));
    Ok(reports.into_iter().map(CheckStatus::from).collect())
}
