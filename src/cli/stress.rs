//! `ojgen stress`.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::NonEmptyStringValueParser;

use super::judging::{JudgingFlags, open_toolchain, usual_cases_folder};
use super::{ExitStatus, here};
use crate::archive::{Expectation, Problem, golden};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result, Snippet};
use crate::input::{Format, Setting};
use crate::judge::Time;
use crate::oracle::{NO_ANSWER_FILES, Oracle, Rejection, Validator, needs_answer_files};
use crate::report::stress::{self as report, LiveLine};
use crate::report::terminal;
use crate::spec::{GeneratorSource, ProgramPath};
use crate::stress::{InputSupply, Search, SearchLimit, Steer};
use crate::toolchain::{Profile, ProgramSource, Toolchain};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Find the smallest input on which a program fails
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen stress a.cpp --against brute.py --input 'n: 1..2e5; a[n]: -10**9..10**9'
  ojgen stress a.cpp --against brute.cpp --generator gen.py
  ojgen stress a.cpp --problem hitwh-23 --save")]
pub struct Args {
    /// The program under test [default: the source here that was saved last]
    file: Option<PathBuf>,
    /// Take the inputs, answers and limits from this problem; the end of its id will do [default: this folder's]
    #[arg(long, value_name = "ID")]
    problem: Option<String>,
    /// A program that is right, however slow
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// The input format, with the statement's real bounds
    #[arg(long, value_name = "FORMAT", value_parser = NonEmptyStringValueParser::new())]
    input: Option<String>,
    /// A program that prints an input, given a seed as its argument
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// Judge no output: look only for RE, TLE and MLE
    #[arg(long, conflicts_with_all = ["against", "checker", "interactor"])]
    no_answers: bool,
    /// Leave a Python generator and reference to python3: no steering, no translation
    #[arg(long)]
    cpython: bool,
    /// Narrow a bound, as n=1..10 or k=2 (repeatable)
    #[arg(long, value_name = "NAME=RANGE", conflicts_with = "generator")]
    set: Vec<Setting>,
    /// Stop after this many runs
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroU64>,
    /// Stop after this long [default: 10s, unless --runs is given]
    #[arg(long)]
    time: Option<Time>,
    /// The same seed gives the same inputs [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Add the failing case to the problem's golden files, or to test/
    #[arg(long)]
    save: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    translating: super::translating::AsFlags,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let problem = here::problem(args.problem.as_deref(), args.file.as_deref())?;
    // `--input` beside a format of its own speaks of another problem.
    let is_meant = |it: &&Problem| {
        args.problem.is_some() || args.input.is_none() || it.spec.trusted_format().is_none()
    };
    let problem = problem.as_ref().filter(is_meant);
    let helpers = args.against.iter().chain(&args.generator).cloned();
    let helpers = Vec::from_iter(helpers.chain(args.judging.named_programs()));
    let file = &here::program(args.file.as_deref(), problem, &helpers)?;
    let format = args.format(problem)?;
    let config = here::config(problem)?;
    let toolchain = open_toolchain(&config, &args.judging.running.sandbox)?;
    let tools = args.judging.running.sandbox.tools(&toolchain);
    let seed = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);

    let generator = args.generator(problem);
    let line = LiveLine::start();
    let (built, (oracle, built_generator)) = rayon::join(
        || {
            args.translating.build(
                file,
                problem,
                &toolchain,
                args.judging.running.profile_or(Profile::Repeated),
            )
        },
        || {
            rayon::join(
                || args.oracle(file, problem, format.clone(), &config, &toolchain),
                || {
                    generator
                        .as_ref()
                        .map(|it| it.build(&toolchain).map(|program| (it, program)))
                        .transpose()
                },
            )
        },
    );
    let (built, oracle) = (built?, oracle?);
    let validator = match problem {
        Some(problem) => Validator::new(&problem.spec, tools)?
            .with_format(format.or(problem.spec.format.clone())),
        None => Validator::of_format(format, tools)?,
    };
    let steer = if args.cpython { Steer::No } else { Steer::Yes };
    let supply = InputSupply::new(built_generator?, steer, &validator, &oracle, seed)?.ok_or_else(|| {
        if let Some(draft) = problem.and_then(|it| it.spec.draft_notice(Diagnostic::error, "inputs made from it would prove nothing")) {
            return draft;
        }
        Diagnostic::error("there is nothing to make inputs from")
            .hint("add --input 'n: 1..2e5; a[n]: 0..10**9' with the statement's bounds, or --generator FILE")
    })?;
    let program = match built {
        Ok(program) => program,
        Err(error) => {
            drop(line);
            report::compile_error(&error, seed, args.json)?;
            return Ok(ExitStatus::Wrong);
        }
    };
    if let Some(problem) = problem
        && needs_answer_files(problem, oracle.judge(), &program)?
    {
        return Err(Diagnostic::error(NO_ANSWER_FILES)
            .hint("`ojgen test --problem` judges it on the golden cases"));
    }

    let time = args
        .time
        .map(|time| time.0)
        .or(args.runs.is_none().then_some(DEFAULT_TIME));
    let stop = SearchLimit {
        runs: args.runs.map(NonZeroU64::get),
        time,
    };
    let progress = line.follower();
    let found = Search {
        program: &program,
        oracle: &oracle,
        supply: &supply,
        stop,
        progress: &progress,
    }
    .run()?;
    line.finish();
    found.warnings.iter().for_each(terminal::diagnose);
    report::show(&found, seed, &args.repeating_command(seed), args.json)?;
    match &found.counterexample {
        Some(failure) if args.save => save(failure, file, problem).map(|()| ExitStatus::Wrong),
        Some(_) => Ok(ExitStatus::Wrong),
        None => Ok(ExitStatus::Fine),
    }
}

impl Args {
    fn generator(&self, problem: Option<&Problem>) -> Option<GeneratorSource> {
        let own = problem.and_then(|problem| problem.spec.generator.as_ref());
        if let Some(own) = own.filter(|_| !self.set.is_empty()) {
            let message = format!(
                "with `--set`, inputs come from the format, not from {}",
                own.name()
            );
            terminal::diagnose(
                &Diagnostic::warning(message).hint("they may break conditions that only it knows"),
            );
            return None;
        }
        let named = self.generator.clone().map(|path| ProgramPath {
            written: crate::files::shown(&path),
            path,
        });
        named.map(GeneratorSource::File).or(own.cloned())
    }

    fn format(&self, problem: Option<&Problem>) -> Result<Option<Format>> {
        let format = match (
            &self.input,
            problem.and_then(|problem| problem.spec.trusted_format()),
        ) {
            (Some(_), Some(_)) => {
                return Err(
                    Diagnostic::error("this problem has an input format of its own")
                        .hint("leave out `--input`; `--set n=1..10` narrows a bound"),
                );
            }
            (Some(text), None) => Format::parse(&Snippet::standalone("--input", text))?,
            (None, Some(format)) => format.clone(),
            (None, None) => return Ok(None),
        };
        format.narrowed(&self.set).map(Some)
    }

    fn oracle<'a>(
        &self,
        file: &Path,
        problem: Option<&'a Problem>,
        format: Option<Format>,
        config: &Config,
        toolchain: &'a Toolchain,
    ) -> Result<Oracle<'a>> {
        let judge = self.judging.judge(toolchain, problem, config)?;
        let mut oracle = match problem {
            Some(problem) => Oracle::new(problem, toolchain, judge)?,
            None => Oracle::empty(toolchain, judge),
        };
        if self.no_answers {
            return Ok(oracle.without_answers());
        }
        let mut against = self.against.clone();
        if oracle.judge().is_interactive() && against.take().is_some() {
            terminal::diagnose(
                &Diagnostic::warning("`--against` is not used, since the interactor judges")
                    .hint("the interactor gets an empty answer file"),
            );
        }
        if let Some(problem) = problem.filter(|_| against.is_none() && !oracle.knows_answers()) {
            against = Self::other_accepted_program(file, problem)?;
        }
        if let Some(path) = against {
            oracle = oracle.against(
                toolchain.build(ProgramSource::Path(&path), Profile::Repeated)??,
                format,
            );
        }
        if self.judging.names_a_checker() {
            oracle = oracle.by_checker_alone();
        }
        if !oracle.knows_answers() {
            return Err(
                Diagnostic::error("there is nothing to compare the program with").hint(
                    "add `--against brute.py`, a `--checker` that needs no answer, or `--problem ID` for a problem with a [reference]; \
                     `--no-answers` looks only for RE, TLE and MLE",
                ),
            );
        }
        Ok(if self.cpython {
            oracle
        } else {
            oracle.translating()
        })
    }

    /// An imported problem has no reference, but may have solutions that are known to be right.
    fn other_accepted_program(file: &Path, problem: &Problem) -> Result<Option<PathBuf>> {
        let tested = file.canonicalize().ok();
        let programs = problem.hand_written()?.into_iter();
        let accepted = programs.filter(|program| program.expectation == Expectation::Accepted);
        Ok(accepted
            .map(|program| program.path)
            .find(|path| path.canonicalize().ok() != tested))
    }

    fn repeating_command(&self, seed: u64) -> String {
        let typed = std::env::args_os()
            .skip(1)
            .map(|word| word.to_string_lossy().into_owned());
        let mut words: Vec<String> = typed.filter(|word| word != "--save").collect();
        if self.seed.is_none() {
            let end = words
                .iter()
                .position(|word| word == "--")
                .unwrap_or(words.len());
            words.splice(end..end, ["--seed".to_owned(), seed.to_string()]);
        }
        let quoted = shlex::try_join(words.iter().map(String::as_str));
        format!("ojgen {}", quoted.unwrap_or_default())
    }
}

fn save(failure: &Rejection, program: &Path, problem: Option<&Problem>) -> Result<()> {
    let folder = problem.map_or_else(
        || usual_cases_folder(program),
        |problem| problem.entry.golden_folder(),
    );
    let expected = failure.expected.as_ref().map(|answer| &*answer.output);
    let path = golden::add_case(&folder, "stress", &failure.question.text, expected, "txt")?;
    terminal::status(report::saved(&path, expected.is_some()));
    Ok(())
}
