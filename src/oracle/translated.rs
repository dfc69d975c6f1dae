//! Runs a reference that is a Python program in the interpreter, and has CPython confirm its answer.

use std::path::Path;

use super::interpreter::budget;
use super::question::{Question, helper_failed};
use super::reference::{FIX_OR_NARROW, is_exhausted};
use super::{Answer, Engine, Oracle};
use crate::archive::golden::AnsweredBy;
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::interp::{Executable, Process, Stop};
use crate::judge::{Data, Limits};
use crate::lang::{self, Script, Unit};

const STEPS_IN_A_MILLISECOND: u64 = 500_000;

pub struct Translated(Executable);

impl Translated {
    /// Nothing if the language refuses it.
    fn of(path: &Path) -> Option<Self> {
        let (code, folder) = files::python_source(path)?.ok()?;
        let script = Script {
            folder: folder.to_owned(),
            ..Script::default()
        };
        let program = lang::compile(&Unit::of_interpreted_script(code, script)).ok()?;
        Executable::new(&program).ok().map(Self)
    }

    /// The output, and the milliseconds that it took by the count of steps.
    pub fn answer(&self, question: &Question, milliseconds: u64) -> Result<(Vec<u8>, u64), Stop> {
        let process = Process::reading(&question.text);
        let (output, steps) = self
            .0
            .run_script(process, budget(milliseconds * STEPS_IN_A_MILLISECOND))?;
        Ok((output, steps / STEPS_IN_A_MILLISECOND))
    }
}

impl Oracle<'_> {
    /// From now on, a reference in Python runs translated if it can.
    pub fn translating(mut self) -> Self {
        if let Some(Engine::Program(witness)) = &self.reference {
            let path = witness.program.origin.as_deref();
            self.translated = path
                .filter(|_| !self.judge.names_files())
                .and_then(Translated::of);
        }
        self
    }

    /// False if the answer is the translation's, and CPython cannot give one.
    pub fn confirms(&self, question: &Question, answer: Option<&Answer>) -> Result<bool> {
        self.confirms_within(Limits::HELPER, question, answer)
    }

    pub(super) fn confirms_within(
        &self,
        limits: Limits,
        question: &Question,
        answer: Option<&Answer>,
    ) -> Result<bool> {
        let answer =
            answer.filter(|it| it.by == AnsweredBy::Reference && self.translated.is_some());
        let (Some(answer), Some(Engine::Program(witness))) = (answer, &self.reference) else {
            return Ok(true);
        };
        let run = self
            .judge
            .with_limits(limits)
            .answer(&witness.program, question.data())?;
        if !run.verdict.is_accepted() {
            let failed = helper_failed("reference", &witness.program, &run).note(question.quoted());
            return if is_exhausted(&run) {
                Ok(false)
            } else {
                Err(failed.hint(FIX_OR_NARROW))
            };
        } else if run.output == answer.output {
            return Ok(true);
        }
        let compared =
            self.judge
                .compare(question.data(), &answer.output, Data::Bytes(&run.output))?;
        if compared.verdict.is_accepted() {
            return Ok(true);
        }
        let message = format!(
            "ojgen's translation of {} prints something else than python3 does",
            witness.program.name
        );
        Err(Diagnostic::error(message).note(compared.reason).note(question.quoted()).hint(
            "unless its output changes from run to run, this is a bug in ojgen; `--cpython` runs it untranslated",
        ))
    }
}
