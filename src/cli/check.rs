//! `ojgen check`.

use std::path::PathBuf;

use super::ExitStatus;
use super::judging::{SandboxFlag, open_toolchain};
use super::watch::watch;
use crate::archive::{Archive, CONTESTS_FOLDER, Entry};
use crate::check::{self, ArchiveChecker, Options, Shard, State};
use crate::config::Config;
use crate::diagnostic::Result;
use crate::files::write_atomically;
use crate::judge::Time;
use crate::report::check::{self as report, ProblemsLine, ReportRow, Summary};
use crate::report::terminal;

/// Emit, compile and judge each problem's programs against its golden files and its reference
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen check
  ojgen check hdu-1907 --mutate
  ojgen check --shard 2/4 --json > shard-2.json")]
pub struct Args {
    /// Ids, or paths of folders or specs [default: the whole archive]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Check the problems of contests/NAME.toml
    #[arg(long, value_name = "NAME", conflicts_with = "ids")]
    contest: Option<String>,
    /// Also check what has not changed since it passed
    #[arg(long)]
    force: bool,
    /// Check again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Show the wrong variants of [solution] that the golden files let through
    #[arg(long)]
    mutate: bool,
    /// With --mutate: search this long on each problem for inputs that tell survivors apart
    #[arg(long, requires = "mutate")]
    time: Option<Time>,
    /// Check only part I of N; `ojgen merge` joins the reports
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

/// How `check` and `merge` give their result.
#[derive(clap::Args)]
pub struct OutputFlags {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Args {
    fn entries(&self) -> Result<Vec<Entry>> {
        match &self.contest {
            Some(name) => Ok(Archive::find()?.contest(name)?.entries()),
            None => Entry::select(&self.ids),
        }
    }
}

pub fn run(args: Args) -> Result<ExitStatus> {
    if !args.watch {
        return round(&args, args.force);
    }
    let entries = args.entries()?;
    let root = &entries[0].archive.root;
    let mut watched = [
        "problems",
        "golden",
        CONTESTS_FOLDER,
        "templates",
        "ojgen.toml",
    ]
    .map(|name| root.join(name))
    .to_vec();
    watched.extend(
        entries
            .iter()
            .map(|entry| entry.folder.clone())
            .filter(|folder| !folder.starts_with(root.join("problems"))),
    );
    let mut force = args.force;
    watch(&watched, || round(&args, std::mem::take(&mut force)))
}

fn round(args: &Args, force: bool) -> Result<ExitStatus> {
    let mut entries = args.entries()?;
    let is_whole = args.ids.is_empty() && args.contest.is_none();
    let archive = entries[0].archive.clone();
    let mut share = None;
    if let Some(shard) = args.shard {
        let dealt = shard.deal(entries);
        (entries, share) = (dealt.0, Some(dealt.1));
    }
    let toolchain = open_toolchain(&Config::load(&archive.root)?, &args.sandbox)?;
    let tools = args.sandbox.tools(&toolchain);
    let options = Options {
        force,
        mutate: args.mutate,
        mutation_time: args.time.map(|time| time.0),
    };
    let line = ProblemsLine::start(entries.len());
    let mut reports = ArchiveChecker::new(&archive, tools, options)?
        .check_all(&entries, |event| line.follow(event));
    drop(line);
    if is_whole {
        reports
            .iter_mut()
            .for_each(check::ProblemReport::wait_if_empty);
    }
    // A pass is remembered across edits of the statement, so that is looked at each time.
    for (entry, report) in entries.iter().zip(&mut reports) {
        if let Some(fault) = crate::exchange::Statement::fault(entry) {
            report.break_off(fault);
        }
    }

    let covers_the_archive = is_whole && args.shard.is_none_or(|shard| shard.index == 1);
    let strays = check::strays(&archive, &entries, covers_the_archive)?;
    args.output.deliver(Summary {
        warnings: strays.iter().map(ToString::to_string).collect(),
        compilations: toolchain.compilations(),
        shard: share,
        ..Summary::new(reports.into_iter().map(ReportRow::from).collect())
    })
}

impl OutputFlags {
    pub fn deliver(&self, mut summary: Summary) -> Result<ExitStatus> {
        if self.json {
            report::show_diagnostics(&summary);
            summary.warnings.extend(terminal::take_warnings());
            terminal::print_json(&summary)?;
        } else {
            report::show(&summary)?;
        }
        if let Some(path) = &self.junit {
            write_atomically(path, report::junit(&summary)?)?;
        }
        Ok(summary.worst_state().into())
    }
}

impl From<State> for ExitStatus {
    fn from(state: State) -> Self {
        match state {
            State::Passed | State::Waiting => Self::Fine,
            State::Failed => Self::Wrong,
            State::Broken => Self::Unexamined,
        }
    }
}
