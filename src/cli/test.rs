//! `ojgen test`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::cases::{self, Case};
use super::judging::{JudgingFlags, open_toolchain, usual_cases_folder};
use super::watch::watch_more;
use super::{ExitStatus, here};

use crate::archive::{Entry, Problem};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::shown;
use crate::judge::{ByteSize, Credit, Data, Judge, Keep, Verdict};
use crate::oracle::CaseData;
use crate::report::terminal;
use crate::report::test::{self as report, JudgedCase};
use crate::spec::{Score, Scoresheet};
use crate::toolchain::{Profile, Runnable};

/// From here on, quicker starts repay the longer build.
const MANY_CASES: usize = 200;

/// Judge a program on a folder of cases, or on a problem's golden files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen t                                     the source that was saved last, on this folder's problem
  ojgen test a.cpp                            on test/*.in, against *.out or *.ans
  ojgen test a.py --tolerance 1e-6 --watch
  ojgen test a.py --as cpp                    its translation, as `gen` prints it
  ojgen test a.cpp --problem hdu-1907 --sanitize")]
pub struct Args {
    /// A source file, an executable, or a folder that holds one program [default: the source here that was saved last]
    file: Option<PathBuf>,
    /// Take the cases, limits and rules from this problem; the end of its id will do [default: this folder's]
    #[arg(long, value_name = "ID")]
    problem: Option<String>,
    /// Take the cases from this folder [default: test]
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Run only this case; `2` also means `sample-2` (repeatable)
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
    /// Show the output and standard error of passing cases too
    #[arg(long)]
    show: bool,
    /// Judge again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    translating: super::translating::AsFlags,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let entry = here::entry(args.problem.as_deref(), args.file.as_deref())?;
    let mut paths = Vec::from_iter(args.judging.named_programs());
    let file = match &args.file {
        Some(file) => file.clone(),
        None => here::program(
            None,
            entry.as_ref().map(Entry::load).transpose()?.as_ref(),
            &paths,
        )?,
    };
    if !args.watch {
        return args.test(&file, entry.as_ref(), &mut Vec::new());
    }
    paths.extend([file.clone(), args.cases_folder(&file)]);
    paths.extend(
        entry
            .iter()
            .flat_map(|it| [it.golden_folder(), it.folder.clone()]),
    );
    watch_more(&paths, |read| args.test(&file, entry.as_ref(), read))
}

impl Args {
    /// Adds the files that it turns out to depend on to `read`.
    fn test(
        &self,
        file: &Path,
        entry: Option<&Entry>,
        read: &mut Vec<PathBuf>,
    ) -> Result<ExitStatus> {
        let problem = entry.map(Entry::load).transpose()?;
        let config = here::config(problem.as_ref())?;
        read.extend(config.path.clone());
        let toolchain = open_toolchain(&config, &self.judging.running.sandbox)?;
        let tools = self.judging.running.sandbox.tools(&toolchain);
        let golden = problem.as_ref().filter(|_| self.tests.is_none());
        let folder = (golden.is_none() || self.problem.is_none()).then(|| self.cases_folder(file));
        let cases = cases::gather(golden, folder.as_deref(), &self.cases, tools)?;

        let scored = golden.filter(|it| !it.spec.subtasks.is_empty());
        let sheet = scored
            .map(|it| self.scoresheet(it, &cases))
            .transpose()?
            .flatten();

        let profile = match cases.len() {
            ..MANY_CASES => Profile::Normal,
            _ => Profile::Repeated,
        };
        let line = terminal::live_line();
        line.set_message(format!("building {}", shown(file)));
        let (built, judge) = rayon::join(
            || {
                self.translating.build(
                    file,
                    problem.as_ref(),
                    &toolchain,
                    self.judging.running.profile_or(profile),
                )
            },
            || self.judging.judge(&toolchain, problem.as_ref(), &config),
        );
        line.finish_and_clear();
        let (built, judge) = (built?, judge?);
        read.extend(
            built
                .iter()
                .chain(judge.programs())
                .flat_map(|it| [it.sources.clone(), it.watched.clone()].concat()),
        );
        match built {
            Ok(program) => {
                let judged = judge_all(&judge, &program, &cases, self.show)?;
                let score = sheet.and_then(|sheet| score(&sheet, &judged));
                self.report(&program, &judge, &judged, score.as_ref())
            }
            Err(error) => {
                read.extend(error.mentioned.iter().cloned());
                let score = sheet.map(|sheet| sheet.score(&vec![Credit::NONE; cases.len()]));
                match self.json {
                    true => {
                        terminal::print_json(&report::compile_error_json(&error, score.as_ref()))?
                    }
                    false => terminal::print(&report::compile_error_text(&error))?,
                }
                Ok(ExitStatus::Wrong)
            }
        }
    }

    /// A score needs all the golden cases, and some for each subtask.
    fn scoresheet<'a>(
        &self,
        problem: &'a Problem,
        cases: &[Case],
    ) -> Result<Option<Scoresheet<'a>>> {
        if !self.cases.is_empty() {
            return Ok(None);
        }
        let golden = cases.iter().filter(|case| case.is_golden);
        let sheet = Scoresheet::of(
            &problem.spec,
            golden.map(|it| (it.name.as_str(), it.input.data())),
        )?;
        if let Err(lack) = sheet.require_tests() {
            let warning = Diagnostic::warning(format!("there is no score: {}", lack.message()));
            terminal::diagnose(&warning.hint(format!(
                "`ojgen bless {}` makes cases for each subtask",
                problem.entry.id
            )));
            return Ok(None);
        }
        Ok(Some(sheet))
    }

    fn cases_folder(&self, file: &Path) -> PathBuf {
        (self.tests.clone()).unwrap_or_else(|| usual_cases_folder(file))
    }

    fn report(
        &self,
        program: &Runnable,
        judge: &Judge,
        cases: &[JudgedCase],
        score: Option<&Score>,
    ) -> Result<ExitStatus> {
        let worst = cases
            .iter()
            .map(|case| ExitStatus::of(case.judgement.verdict))
            .max();
        let outcome = match worst {
            Some(ExitStatus::Fine) if cases.iter().any(JudgedCase::is_unjudged) => {
                ExitStatus::Unexamined
            }
            worst => worst.unwrap_or(ExitStatus::Unexamined),
        };
        // A warning may explain a failure; beside a pass it is noise.
        if outcome == ExitStatus::Wrong && !program.warnings.is_empty() {
            terminal::status(report::compiler_words(&program.warnings) + "\n");
        }
        large_arrays(program, judge)
            .iter()
            .for_each(terminal::diagnose);
        match self.json {
            true => terminal::print_json(&report::json(cases, score))?,
            false => terminal::print(&report::text(cases, score))?,
        }
        Ok(outcome)
    }
}

/// None if a case was not judged. The golden cases come first, as `sheet` numbers them.
fn score(sheet: &Scoresheet, cases: &[JudgedCase]) -> Option<Score> {
    let is_open = |(test, case): (usize, &JudgedCase)| {
        (case.is_unjudged() || case.judgement.verdict == Verdict::JudgeError)
            && sheet.subtasks_of(test).next().is_some()
    };
    let earned = Vec::from_iter(cases.iter().map(|case| case.judgement.earned()));
    (!cases.iter().enumerate().any(is_open)).then(|| sheet.score(&earned))
}

fn judge_all<'a>(
    judge: &Judge,
    program: &Runnable,
    tests: &'a [Case],
    shows_all: bool,
) -> Result<Vec<JudgedCase<'a>>> {
    let line = terminal::live_line();
    let judge_one = |test: &'a Case| {
        let (input, expected) = (
            test.input.data(),
            test.expected.as_ref().map(CaseData::data),
        );
        let expected = expected.or(judge.needs_no_answers().then_some(Data::Bytes(b"")));
        let mut judgement = match expected {
            Some(expected) => judge.judge(program, input, expected, Keep::Start)?,
            None => judge.try_out(program, input)?,
        };
        let is_shown = shows_all || expected.is_none();
        if judgement.verdict.is_accepted() && !is_shown {
            (judgement.output, judgement.stderr) = Default::default();
        }
        line.inc(1);
        line.set_message(format!(
            "{} of {} cases judged",
            line.position(),
            tests.len()
        ));
        Ok(JudgedCase {
            name: &test.name,
            input,
            expected,
            judgement,
            is_shown,
        })
    };
    let judged = tests.par_iter().with_max_len(1).map(judge_one).collect();
    line.finish_and_clear();
    judged
}

/// What passes here, but may not on the real judge.
fn large_arrays(program: &Runnable, judge: &Judge) -> Option<Diagnostic> {
    let limit = judge.limits().memory;
    program
        .static_size()
        .filter(|size| *size > limit && !program.is_sanitized())
        .map(|size| {
            let size = ByteSize::mebibytes(size.0 >> 20);
            Diagnostic::warning(format!(
                "the global arrays of {} take {size}, and the limit is {limit}",
                program.name
            ))
            .hint("only memory that is touched counts here, but some judges count all of it")
        })
}
