//! The command line: one file for each command, with its flags.

mod add;
mod bless;
mod cases;
mod check;
mod completions;
mod derive;
mod doctor;
mod export;
mod generate;
mod grade;
mod here;
mod import;
mod input;
mod judging;
mod list;
mod listen;
mod matrix;
mod merge;
mod new;
mod rename;
mod run;
mod schema;
mod site;
mod stress;
mod table;
mod template;
mod test;
mod translating;
mod validate;
mod watch;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::judge::Verdict;
use crate::process;
use crate::report::terminal;

/// Compiling nested code recurses, to a depth that the parsers bound.
const STACK_BYTES: usize = 64 << 20;

/// Generate, judge and stress-test online-judge solutions from one TOML spec
#[derive(Parser)]
#[command(
    name = "ojgen",
    version,
    max_term_width = 100,
    after_help = "Examples:
  ojgen new demo && ojgen check    start a problem, and check it in Rust and C++
  ojgen listen --lang cpp          get a contest from the browser, with a file for each problem
  ojgen test a.cpp                 judge a program on the cases in test/
  ojgen stress a.cpp --against brute.py --input 'n: 1..2e5; a[n]: 0..10**9'

Exit codes: 0 all is well, 1 the thing examined is wrong, 2 it could not be examined"
)]
struct Cli {
    /// Run as if started in this folder
    #[arg(
        short = 'C',
        value_name = "DIR",
        global = true,
        help_heading = "Global options"
    )]
    directory: Option<PathBuf>,
    /// Number of workers [default: one a core]
    #[arg(
        short,
        long,
        value_name = "N",
        global = true,
        help_heading = "Global options"
    )]
    jobs: Option<NonZeroUsize>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Gen(generate::Args),
    Run(run::Args),
    Input(input::Args),
    Validate(validate::Args),
    #[command(visible_alias = "t")]
    Test(test::Args),
    Add(add::Args),
    Stress(stress::Args),
    Derive(derive::Args),
    Table(table::Args),
    New(new::Args),
    List(list::Args),
    Rename(rename::Args),
    Grade(grade::Args),
    Bless(bless::Args),
    Matrix(matrix::Args),
    Merge(merge::Args),
    Import(import::Args),
    Export(export::Args),
    Listen(listen::Args),
    Site(site::Args),
    Template(template::Args),
    Doctor(doctor::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

/// How a command ended; its value is the exit code. An `Err` counts as `Unexamined`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ExitStatus {
    Fine = 0,
    Wrong = 1,
    Unexamined = 2,
}

impl ExitStatus {
    fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Fine,
            Verdict::JudgeError => Self::Unexamined,
            _ => Self::Wrong,
        }
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    process::handle_interrupts();
    let outcome = start(cli).unwrap_or_else(|error| {
        terminal::diagnose(&error);
        ExitStatus::Unexamined
    });
    process::clean_up();
    ExitCode::from(outcome as u8)
}

fn start(cli: Cli) -> Result<ExitStatus> {
    if let Some(directory) = &cli.directory {
        std::env::set_current_dir(directory).or_cannot("enter", directory)?;
    }
    let no_threads = |error: &dyn std::error::Error| {
        Diagnostic::error(format!("cannot start the workers: {error}")).hint("try a smaller `-j`")
    };
    rayon::ThreadPoolBuilder::new()
        .num_threads(cli.jobs.map_or(0, NonZeroUsize::get))
        .stack_size(STACK_BYTES)
        .build_global()
        .map_err(|error| no_threads(&error))?;
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(|| dispatch(cli.command))
        .map_err(|error| no_threads(&error))?
        .join()
        .unwrap_or_else(|_| Err(Diagnostic::error("ojgen failed; this is a bug in ojgen")))
}

fn dispatch(command: Command) -> Result<ExitStatus> {
    match command {
        Command::Check(args) => check::run(args),
        Command::Gen(args) => generate::run(args),
        Command::Run(args) => run::run(args),
        Command::Input(args) => input::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Test(args) => test::run(args),
        Command::Add(args) => add::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Derive(args) => derive::run(args),
        Command::Table(args) => table::run(args),
        Command::New(args) => new::run(args),
        Command::List(args) => list::run(args),
        Command::Rename(args) => rename::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Bless(args) => bless::run(args),
        Command::Matrix(args) => matrix::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Import(args) => import::run(args),
        Command::Export(args) => export::run(args),
        Command::Listen(args) => listen::run(args),
        Command::Site(args) => site::run(args),
        Command::Template(args) => template::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Schema(args) => schema::run(args),
        Command::Completions(args) => completions::run(args),
    }
}
