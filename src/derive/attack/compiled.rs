//! The reference as a program of its own, built when it is first needed.

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use crate::derive::subject::Subject;
use crate::diagnostic::{Diagnostic, Result, Snippet};
use crate::emit::{self, Language, Templates};
use crate::input::{Case, Input};
use crate::judge::{Data, Judge, Limits, OutputRules, Time, Verdict};
use crate::process::Isolation;
use crate::spec::{Implementation, Role, Spec};
use crate::toolchain::{Profile, ProgramSource, Runnable, Toolchain};

/// The cases in order get this share of the whole time, up to a limit.
const SWEEP_SHARES: u32 = 15;
const MAX_SWEEP_TIME: Duration = Duration::from_secs(3);
/// Printed before each case, so that a run which is cut short still tells what it finished.
const SEPARATOR: &str = "<<next case>>\n";

pub struct Compiled<'a> {
    spec: &'a Spec,
    toolchain: &'a Toolchain,
    built: OnceCell<Option<Runnable>>,
    /// The time for the cases in order, until it has been spent.
    pub sweep_time: Cell<Option<Duration>>,
}

impl<'a> Compiled<'a> {
    pub fn new(spec: &'a Spec, toolchain: &'a Toolchain, time: Duration) -> Self {
        Self {
            spec,
            toolchain,
            built: OnceCell::new(),
            sweep_time: Cell::new(Some((time / SWEEP_SHARES).min(MAX_SWEEP_TIME))),
        }
    }

    fn build(&self, subject: &Subject) -> Option<Runnable> {
        let mut code = self.spec.code(Role::Reference)?.clone();
        let numbered = format!(
            "print({SEPARATOR:?}, end=\"\", flush=True)\ncase = {}\n",
            subject.case_number()
        );
        code.code = Snippet::standalone("reference", &(numbered + code.code.text()));
        let spec = Spec {
            format: Some(subject.format.until_eof()),
            output: OutputRules::default(),
            ..self.spec.clone()
        };
        let text = emit::source_of(&spec, &code, Language::Cpp, &Templates::built_in()).ok()?;
        let source = ProgramSource::Text {
            name: Language::Cpp.file_name(),
            text: &text,
        };
        self.toolchain
            .build(source, Profile::OverflowChecked)
            .ok()?
            .ok()
    }

    fn judge(&self, time: Time) -> Result<Judge> {
        let limits = Limits {
            time,
            ..Limits::HELPER
        };
        Judge::new(
            self.toolchain,
            limits,
            &OutputRules::default(),
            Isolation::Sandbox,
        )
    }

    /// The outputs for as many of the cases as it finishes. Nothing where it cannot be compiled.
    pub fn answers(
        &self,
        subject: &Subject,
        cases: &[Case],
        time: Duration,
    ) -> Option<Vec<String>> {
        let build = || {
            subject
                .reading
                .cases_stand_alone
                .then(|| self.build(subject))?
        };
        let program = self.built.get_or_init(build).as_ref()?;
        let input = subject.format.until_eof().write(&Input {
            cases: cases.to_vec(),
        });
        let run = self
            .judge(Time(time))
            .ok()?
            .answer(program, Data::Bytes(&input))
            .ok()?;
        let output = String::from_utf8_lossy(&run.output);
        let mut outputs = Vec::from_iter(output.split(SEPARATOR).skip(1).map(str::to_owned));
        if !run.verdict.is_accepted() {
            outputs.pop();
        }
        Some(outputs)
    }

    /// What a reference that is a file prints, unless that takes too long.
    pub fn by_cpython(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let Some(Implementation::File(file)) = &self.spec.reference else {
            return Ok(None);
        };
        let built = self
            .toolchain
            .build(ProgramSource::Path(&file.path), Profile::Normal)?;
        let program =
            built.map_err(|_| Diagnostic::error("python3 does not accept the reference"))?;
        let run = self
            .judge(Time::seconds(2))?
            .answer(&program, Data::Bytes(input))?;
        match run.verdict {
            Verdict::Accepted => Ok(Some(run.output)),
            Verdict::TimeLimit => Ok(None),
            verdict => Err(Diagnostic::error(format!(
                "the reference gets {verdict} in python3"
            ))),
        }
    }
}
