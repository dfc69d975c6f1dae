//! `ojgen test`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::ExitStatus;
use super::judging::{JudgingFlags, open_toolchain, usual_cases_folder};
use super::watch::watch_more;
use crate::archive::{Entry, Problem};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::shown;
use crate::judge::{ByteSize, CaseFiles, Judge, Keep, OutputRules, Verdict, find_cases};
use crate::oracle::{CaseData, Test, Tools, golden_tests};
use crate::report::terminal;
use crate::report::test::{self as report, JudgedCase};
use crate::toolchain::{Profile, Runnable};

/// Judge a program on a folder of cases, or on a problem's golden files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen test a.cpp                            on test/*.in, against *.out or *.ans
  ojgen test a.py --tolerance 1e-6 --watch
  ojgen test a.py --as cpp                    its translation, as `gen` prints it
  ojgen test a.cpp --problem hdu-1907 --sanitize")]
pub struct Args {
    /// A source file, an executable, or a folder that holds one program
    file: PathBuf,
    /// Take the cases, limits and rules from this problem
    #[arg(long, value_name = "ID")]
    problem: Option<String>,
    /// Take the cases from this folder [default: test]
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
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
    if !args.watch {
        return args.test(&mut Vec::new());
    }
    let mut paths = vec![args.file.clone(), args.cases_folder()];
    paths.extend(args.judging.named_programs());
    if let Some(name) = &args.problem {
        let entry = Entry::locate(name)?;
        paths.extend([entry.golden_folder(), entry.folder]);
    }
    watch_more(&paths, |read| args.test(read))
}

impl Args {
    /// Adds the files that it turns out to depend on to `read`.
    fn test(&self, read: &mut Vec<PathBuf>) -> Result<ExitStatus> {
        let problem = self.problem.as_deref().map(Problem::open).transpose()?;
        let config = Config::load(
            problem
                .as_ref()
                .map_or(Path::new("."), |it| &it.entry.archive.root),
        )?;
        read.extend(config.path.clone());
        let toolchain = open_toolchain(&config, &self.judging.sandbox)?;
        let (limits, rules) = match &problem {
            Some(problem) => (problem.spec.limits, problem.spec.output.clone()),
            None => (config.limits, OutputRules::default()),
        };
        let is_interactive = self.judging.rules(rules.clone()).interactor.is_some();
        let tools = Tools {
            toolchain: &toolchain,
            isolation: self.judging.sandbox.isolation(),
        };
        let tests = match problem.as_ref().filter(|_| self.tests.is_none()) {
            Some(problem) => golden_of(problem, tools)?,
            None => cases_in(&self.cases_folder(), is_interactive)?,
        };

        let line = terminal::live_line();
        line.set_message(format!("building {}", shown(&self.file)));
        let (built, judge) = rayon::join(
            || {
                self.translating.build(
                    &self.file,
                    problem.as_ref(),
                    &toolchain,
                    self.judging.profile_or(Profile::Normal),
                )
            },
            || self.judging.judge(&toolchain, limits, &rules),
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
            Ok(program) => self.report(&program, &judge, &judge_all(&judge, &program, &tests)?),
            Err(error) => {
                read.extend(error.mentioned.iter().cloned());
                match self.json {
                    true => terminal::print_json(&report::compile_error_json(&error))?,
                    false => terminal::print(&report::compile_error_text(&error))?,
                }
                Ok(ExitStatus::Wrong)
            }
        }
    }

    fn cases_folder(&self) -> PathBuf {
        (self.tests.clone()).unwrap_or_else(|| usual_cases_folder(&self.file))
    }

    fn report(
        &self,
        program: &Runnable,
        judge: &Judge,
        cases: &[JudgedCase],
    ) -> Result<ExitStatus> {
        let outcome = |case: &JudgedCase| match case.judgement.verdict {
            Verdict::Accepted => ExitStatus::Fine,
            Verdict::JudgeError => ExitStatus::Unexamined,
            _ => ExitStatus::Wrong,
        };
        let outcome = cases
            .iter()
            .map(outcome)
            .max()
            .unwrap_or(ExitStatus::Unexamined);
        // A warning may explain a failure; beside a pass it is noise.
        if outcome == ExitStatus::Wrong && !program.warnings.is_empty() {
            terminal::status(report::compiler_words(&program.warnings) + "\n");
        }
        large_arrays(program, judge)
            .iter()
            .for_each(terminal::diagnose);
        match self.json {
            true => terminal::print_json(&report::json(cases))?,
            false => terminal::print(&report::text(cases))?,
        }
        Ok(outcome)
    }
}

fn golden_of(problem: &Problem, tools: Tools) -> Result<Vec<Test>> {
    let tests = golden_tests(problem, tools)?;
    if tests.is_empty() {
        let message = format!("no cases in {}", shown(&problem.entry.golden_folder()));
        return Err(Diagnostic::error(message)
            .hint(format!("`ojgen bless {}` writes some", problem.entry.id)));
    }
    Ok(tests)
}

fn cases_in(folder: &Path, is_interactive: bool) -> Result<Vec<Test>> {
    let cases = if folder.is_dir() {
        find_cases(folder)?
    } else {
        Vec::new()
    };
    if cases.is_empty() {
        let missing = if folder.is_dir() {
            ""
        } else {
            ": there is no such folder"
        };
        return Err(Diagnostic::error(format!("no cases in {}{missing}", shown(folder)))
            .hint("a case is NAME.in with NAME.out or NAME.ans; `--tests DIR` or `--problem ID` says where they are"));
    }
    let open = |case: CaseFiles| {
        let expected = match case.expected {
            Some(path) => CaseData::File(path),
            None if is_interactive => CaseData::Bytes(Vec::new()),
            None => {
                let hint = format!(
                    "add {}, or remove the input",
                    shown(&case.input.with_extension("out"))
                );
                return Err(Diagnostic::error(format!(
                    "{} has no expected output",
                    shown(&case.input)
                ))
                .hint(hint));
            }
        };
        Ok(Test {
            name: case.name,
            input: CaseData::File(case.input),
            expected,
        })
    };
    cases.into_iter().map(open).collect()
}

fn judge_all<'a>(
    judge: &Judge,
    program: &Runnable,
    tests: &'a [Test],
) -> Result<Vec<JudgedCase<'a>>> {
    let line = terminal::live_line();
    let judge_one = |test: &'a Test| {
        let (input, expected) = (test.input.data(), test.expected.data());
        let mut judgement = judge.judge(program, input, expected, Keep::Start)?;
        if judgement.verdict.is_accepted() {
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
