//! Turns a run into a verdict: comparison, checkers and interactors.

mod cases;
mod compare;
mod data;
mod ending;
mod interactive;
mod jury;
mod method;
mod rules;
mod solution;
mod stock;
mod verdict;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use cases::{CaseFiles, find_cases, find_cases_sparing};
#[cfg(fuzzing)]
pub use compare::Numbers;
pub use compare::{Comparison, Dialect, Difference, Spacing, Spot};
pub use data::Data;
pub use rules::{Checker, Compare, FileName, Limits, OutputRules, Protocol, Tolerance};
pub use solution::Keep;
pub use stock::Stock;
pub use verdict::{Judgement, Verdict};

use crate::diagnostic::{Diagnostic, IoContext, Result};
pub use crate::process::{Isolation, Size, Time};
use crate::process::{Runner, Seat, looks_forbidden};
use crate::toolchain::{Program, Toolchain};
use data::Clean;
use jury::{Hearing, Jury, Role};
use method::Method;
use solution::Run;

const SANDBOX: &str = "the sandbox, like a judge, allows no socket, no shared memory and no file outside the program's own folder; \
    `--no-sandbox` runs without it";

/// One problem's judge. It is cheap to clone, and any thread may call it.
#[derive(Clone)]
pub struct Judge {
    limits: Limits,
    isolation: Isolation,
    panel: Arc<Panel>,
}

struct Panel {
    rules: OutputRules,
    method: Method,
    interactor: Option<Jury>,
}

impl Judge {
    /// Builds the checker and the interactor, if the rules name any.
    pub fn new(
        toolchain: &Toolchain,
        limits: Limits,
        rules: &OutputRules,
        isolation: Isolation,
    ) -> Result<Self> {
        refuse_contradictions(rules)?;
        let interactor = rules
            .interactor
            .as_deref()
            .map(|path| Jury::new(Role::Interactor, toolchain, path, rules));
        let panel = Panel {
            interactor: interactor.transpose()?,
            method: Method::new(toolchain, rules)?,
            rules: rules.clone(),
        };
        Ok(Self {
            limits,
            isolation,
            panel: Arc::new(panel),
        })
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn with_limits(&self, limits: Limits) -> Self {
        Self {
            limits,
            ..self.clone()
        }
    }

    pub fn is_interactive(&self) -> bool {
        self.panel.interactor.is_some()
    }

    /// The checker and the interactor, where they are programs.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        let checker = match &self.panel.method {
            Method::Checker(checker) => Some(checker),
            Method::Builtin { .. } => None,
        };
        checker
            .into_iter()
            .chain(&self.panel.interactor)
            .map(|jury| &jury.program)
    }

    /// Runs a solution and judges it. An interactive case with no answer file expects no bytes.
    pub fn judge(
        &self,
        program: &Program,
        input: Data,
        expected: Data,
        keep: Keep,
    ) -> Result<Judgement> {
        let Panel {
            rules,
            method,
            interactor,
        } = &*self.panel;
        let (input, expected) = (input.clean()?, expected.clean()?);
        let judgement = Runner::with(self.isolation, |runner| {
            let hearing = self.hearing(runner, &input, &expected)?;
            if let Some(interactor) = interactor {
                let checker = rules.checker.as_ref().map(|_| method);
                return interactive::judge(runner, interactor, checker, program, &hearing);
            }
            let run = self.run(program, &input, keep);
            let (ended, heard) = run.execute(runner, |output| method.hear(&hearing, output))?;
            match heard {
                Some(heard) => Ok(ended.with_ruling(method.conclude(runner, &hearing, heard)?)),
                None => Ok(ended),
            }
        })?;
        Ok(self.with_advice_on_sandbox(with_advice_on_input(judgement, &input)))
    }

    /// Runs a solution or a reference for its whole output; it is accepted if it ends well.
    pub fn answer(&self, program: &Program, input: Data) -> Result<Judgement> {
        self.only_run(&self.run(program, &input.clean()?, Keep::Whole))
    }

    /// As [`Self::answer`] for a generator or a validator, which never use named files.
    pub fn capture(&self, program: &Program, args: &[&str], input: Data) -> Result<Judgement> {
        let input = input.clean()?;
        let run = self.run(program, &input, Keep::Whole);
        self.only_run(&Run {
            args,
            input_file: None,
            output_file: None,
            ..run
        })
    }

    /// Judges an output that is already there, with the checker if there is one.
    pub fn compare(&self, input: Data, mut output: &[u8], expected: Data) -> Result<Judgement> {
        let (input, expected, method) = (input.clean()?, expected.clean()?, &self.panel.method);
        let kept = Keep::Start.of(output).to_vec();
        let mut hear = |hearing: &Hearing| {
            method
                .hear(hearing, &mut output)
                .or_cannot("judge", Path::new("the output"))
        };
        let judgement = match method {
            Method::Builtin { .. } => hear(&Hearing {
                folder: PathBuf::new(),
                input: &input,
                expected: &expected,
                limits: self.limits,
            })?,
            Method::Checker(_) => Runner::with(self.isolation, |runner| {
                let hearing = self.hearing(runner, &input, &expected)?;
                method.conclude(runner, &hearing, hear(&hearing)?)
            })?,
        };
        Ok(Judgement {
            output: kept,
            ..judgement
        })
    }

    fn hearing<'a>(
        &self,
        runner: &Runner,
        input: &'a Clean,
        expected: &'a Clean,
    ) -> Result<Hearing<'a>> {
        let folder = match self.programs().next() {
            Some(_) => runner.empty_folder(Seat::Jury)?,
            None => PathBuf::new(),
        };
        Ok(Hearing {
            folder,
            input,
            expected,
            limits: self.limits,
        })
    }

    fn run<'a>(&'a self, program: &'a Program, input: &'a Clean, keep: Keep) -> Run<'a> {
        Run {
            program,
            args: &[],
            input,
            limits: self.limits,
            keep,
            input_file: self.panel.rules.input_file.as_ref(),
            output_file: self.panel.rules.output_file.as_ref(),
        }
    }

    fn only_run(&self, run: &Run) -> Result<Judgement> {
        Runner::with(self.isolation, |runner| {
            Ok(self.with_advice_on_sandbox(run.execute(runner, |_| Ok(()))?.0))
        })
    }

    fn with_advice_on_sandbox(&self, judgement: Judgement) -> Judgement {
        let is_confined = self.isolation == Isolation::Sandbox && !judgement.verdict.is_accepted();
        match is_confined
            && (looks_forbidden(&judgement.stderr) || looks_forbidden(&judgement.reason))
        {
            true => judgement.hint(SANDBOX),
            false => judgement,
        }
    }
}

fn refuse_contradictions(rules: &OutputRules) -> Result<()> {
    let (message, hint) = match rules.protocol {
        _ if rules.interactor.is_none() && rules.checker == Some(Checker::Stock(Stock::NONE)) => (
            "the checker `none` would accept any output",
            "it is for an interactor that decides alone; remove it",
        ),
        _ if rules.interactor.is_none() => return Ok(()),
        _ if rules.input_file.is_some() || rules.output_file.is_some() => (
            "an interactor cannot talk through named files",
            "remove `file`, or the interactor",
        ),
        Protocol::Hustoj => (
            "the protocol `hustoj` has no interactors",
            "use `testlib` or `kattis`",
        ),
        Protocol::Kattis if rules.checker.is_some() => (
            "under the protocol `kattis` the interactor alone gives the verdict",
            "remove the checker",
        ),
        _ => return Ok(()),
    };
    Err(Diagnostic::error(message).hint(hint))
}

fn with_advice_on_input(judgement: Judgement, input: &Clean) -> Judgement {
    match (!judgement.verdict.is_accepted())
        .then(|| input.odd_character())
        .flatten()
    {
        Some((line, name)) => judgement.hint(format!(
            "line {line} of the input holds {name}; was it copied from a web page?"
        )),
        None => judgement,
    }
}
