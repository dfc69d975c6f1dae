//! Turns a run into a verdict: comparison, checkers and interactors.

mod cases;
mod code;
mod compare;
mod credit;
mod data;
mod ending;
mod interactive;
mod jury;
mod method;
mod rules;
mod ruling;
mod solution;
mod stock;
mod verdict;
mod worth;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use cases::{find_cases, find_cases_sparing};
pub use code::{GIVEN_NAMES, JuryCode};
#[cfg(fuzzing)]
pub use compare::NumberRules;
pub use compare::{Comparison, Dialect, Difference, Excerpt, Spacing};
pub use credit::{Credit, Points};
pub use data::Data;
pub use jury::JuryRole;
pub use rules::{
    Checker, Compare, FileName, JuryProgram, Limits, OutputRules, Protocol, Tolerance, not_negative,
};
pub use solution::Keep;
pub use stock::Stock;
pub use verdict::{Judgement, Verdict};
pub use worth::WorthOfInput;

use crate::diagnostic::{Diagnostic, IoContext, Result};
pub use crate::process::{ByteSize, Isolation, Time};
use crate::process::{Runner, ScratchFolder, looks_forbidden};
use crate::toolchain::{Runnable, Toolchain};
use data::Clean;
use jury::{Jury, JuryFiles};
use method::JudgingMethod;
use solution::Run;

const SANDBOX: &str = "the sandbox, like a judge, allows no socket, no shared memory and no file outside the program's own folder; \
    `--no-sandbox` runs without it";

/// How long a program may wait for a person.
const PATIENCE: Duration = Duration::from_secs(24 * 60 * 60);

/// One problem's judge. It is cheap to clone, and any thread may call it.
#[derive(Clone)]
pub struct Judge {
    limits: Limits,
    isolation: Isolation,
    output_judge: Arc<OutputJudge>,
    worth: Option<WorthOfInput>,
}

struct OutputJudge {
    rules: OutputRules,
    method: JudgingMethod,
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
            .as_ref()
            .map(|program| Jury::new(JuryRole::Interactor, toolchain, program, rules));
        let output_judge = OutputJudge {
            interactor: interactor.transpose()?,
            method: JudgingMethod::new(toolchain, rules)?,
            rules: rules.clone(),
        };
        Ok(Self {
            limits,
            isolation,
            output_judge: Arc::new(output_judge),
            worth: None,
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
        self.output_judge.interactor.is_some()
    }

    pub fn needs_no_answers(&self) -> bool {
        self.output_judge.rules.needs_no_answers()
    }

    pub fn names_files(&self) -> bool {
        let rules = &self.output_judge.rules;
        rules.input_file.is_some() || rules.output_file.is_some()
    }

    /// The checker and the interactor, where they are programs.
    pub fn programs(&self) -> impl Iterator<Item = &Runnable> {
        let checker = match &self.output_judge.method {
            JudgingMethod::Checker(checker) => Some(checker),
            JudgingMethod::Builtin { .. } => None,
        };
        checker
            .into_iter()
            .chain(&self.output_judge.interactor)
            .map(|jury| &jury.program)
    }

    /// Runs a solution and judges it. An interactive case with no answer file expects no bytes.
    pub fn judge(
        &self,
        program: &Runnable,
        input: Data,
        expected: Data,
        keep: Keep,
    ) -> Result<Judgement> {
        if let Some(raised) = self.raises(program, |it, checked| {
            it.judge(checked, input, expected, keep)
        })? {
            return Ok(raised);
        }
        let OutputJudge {
            rules,
            method,
            interactor,
        } = &*self.output_judge;
        let (input, expected) = (input.clean()?, expected.clean()?);
        let judgement = Runner::with(self.isolation, |runner| {
            let jury_files = self.jury_files(runner, &input, &expected)?;
            if let Some(interactor) = interactor {
                let checker = rules.checker.as_ref().map(|_| method);
                return interactive::judge(runner, interactor, checker, program, &jury_files);
            }
            let run = self.run(program, &input, keep);
            let (ended, judged) =
                run.execute(runner, |output| method.judge_output(&jury_files, output))?;
            match judged {
                Some(judged) => {
                    Ok(ended.with_ruling(method.conclude(runner, &jury_files, judged)?))
                }
                None => Ok(ended),
            }
        })?;
        let judgement = self.weigh(judgement, &input, &expected)?;
        Ok(self.with_advice_on_sandbox(with_advice_on_input(judgement, &input)))
    }

    /// Runs a solution on an input whose answer is not known; it is accepted if it ends well.
    pub fn try_out(&self, program: &Runnable, input: Data) -> Result<Judgement> {
        match self.raises(program, |it, checked| it.try_out(checked, input))? {
            Some(raised) => Ok(raised),
            None => self.only_run(&self.run(program, &input.clean()?, Keep::Start)),
        }
    }

    /// The run of a translation's checked build, if it stops where CPython would raise an exception.
    fn raises(
        &self,
        program: &Runnable,
        run: impl FnOnce(&Self, &Runnable) -> Result<Judgement>,
    ) -> Result<Option<Judgement>> {
        // Its tests take time, which is not held against the program.
        let limits = Limits {
            time: Time(self.limits.time.0 * 4),
            ..self.limits
        };
        let checked = program.checked.as_ref();
        let judgement = checked
            .map(|it| run(&self.with_limits(limits), it))
            .transpose()?;
        Ok(judgement.filter(|it| it.verdict == Verdict::RuntimeError))
    }

    /// Runs a solution for a person, who sees its output as it comes and may take any time to answer.
    pub fn converse(
        &self,
        program: &Runnable,
        mut typed: impl Read + Send + 'static,
        shown: &mut dyn Write,
    ) -> Result<Judgement> {
        // The program is not in the terminal's process group, so it cannot read from there itself.
        let (stdin, mut feed) = io::pipe().or_cannot("pass on", Path::new("the input"))?;
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = typed.read(&mut buffer)
                && feed.write_all(&buffer[..count]).is_ok()
            {}
        });
        Runner::with(self.isolation, |runner| {
            let mut job = program.job(
                &runner.empty_folder(ScratchFolder::Solution)?,
                self.limits.bounds(),
            );
            job.bounds.idle = PATIENCE;
            let (usage, ()) = runner.run(job, stdin, |output| {
                let mut buffer = [0; 4096];
                while let count @ 1.. = output.read(&mut buffer)? {
                    shown
                        .write_all(&buffer[..count])
                        .and_then(|()| shown.flush())?;
                }
                Ok(())
            })?;
            Ok(self.with_advice_on_sandbox(ending::judge(program, &self.limits, usage)))
        })
    }

    /// Runs a solution or a reference for its whole output; it is accepted if it ends well.
    pub fn answer(&self, program: &Runnable, input: Data) -> Result<Judgement> {
        self.only_run(&self.run(program, &input.clean()?, Keep::Whole))
    }

    /// As [`Self::answer`] for a generator or a validator, which never use named files.
    pub fn capture(&self, program: &Runnable, args: &[&str], input: Data) -> Result<Judgement> {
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
        let (input, expected, method) =
            (input.clean()?, expected.clean()?, &self.output_judge.method);
        let kept = Keep::Start.of(output).to_vec();
        let mut compare = |jury_files: &JuryFiles| {
            method
                .judge_output(jury_files, &mut output)
                .or_cannot("judge", Path::new("the output"))
        };
        let judgement = match method {
            JudgingMethod::Builtin { .. } => compare(&JuryFiles {
                folder: PathBuf::new(),
                input: &input,
                expected: &expected,
                limits: self.limits,
            })?,
            JudgingMethod::Checker(_) => Runner::with(self.isolation, |runner| {
                let jury_files = self.jury_files(runner, &input, &expected)?;
                method.conclude(runner, &jury_files, compare(&jury_files)?)
            })?,
        };
        Ok(Judgement {
            output: kept,
            ..self.weigh(judgement, &input, &expected)?
        })
    }

    fn jury_files<'a>(
        &self,
        runner: &Runner,
        input: &'a Clean,
        expected: &'a Clean,
    ) -> Result<JuryFiles<'a>> {
        let folder = match self.programs().next() {
            Some(_) => runner.empty_folder(ScratchFolder::Jury)?,
            None => PathBuf::new(),
        };
        Ok(JuryFiles {
            folder,
            input,
            expected,
            limits: self.limits,
        })
    }

    fn run<'a>(&'a self, program: &'a Runnable, input: &'a Clean, keep: Keep) -> Run<'a> {
        Run {
            program,
            args: &[],
            input,
            limits: self.limits,
            keep,
            input_file: self.output_judge.rules.input_file.as_ref(),
            output_file: self.output_judge.rules.output_file.as_ref(),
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
        Protocol::Hustoj | Protocol::Lemon => (
            "the protocols `hustoj` and `lemon` have no interactors",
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
        Some((line, name)) => judgement.hint(format!("line {line} of the input holds {name}")),
        None => judgement,
    }
}
