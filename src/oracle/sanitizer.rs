//! Asks a hand-written program's sanitized build whether its answer can be believed. Only such a
//! report sets a reference aside, and only on that input.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::question::{Question, helper_failed};
use super::reach::Weight;
use super::reference::{FIX_OR_NARROW, limits_of_reference};
use super::{Answer, Engine, Oracle};
use crate::archive::golden::AnsweredBy;
use crate::diagnostic::{Diagnostic, Result};
use crate::input::{Format, Recipe};
use crate::judge::{Judge, Judgement, Verdict};
use crate::lang::Value;
use crate::toolchain::{Runnable, Toolchain};

/// `1 << n` moves into the sign bit at these, which is defined and so is never reported.
const SIGN_BITS: [i64; 2] = [31, 63];

/// A program, and its sanitized build once that is needed.
pub struct Sanitizable {
    pub program: Runnable,
    sanitized: OnceLock<Option<Runnable>>,
    /// The checked standard library makes some programs far slower, which is found out only once.
    is_too_slow: OnceLock<()>,
}

impl Sanitizable {
    pub fn new(program: Runnable) -> Self {
        Self {
            program,
            sanitized: OnceLock::new(),
            is_too_slow: OnceLock::new(),
        }
    }

    pub fn sanitized(&self, toolchain: &Toolchain) -> Option<&Runnable> {
        self.sanitized
            .get_or_init(|| toolchain.sanitized(&self.program))
            .as_ref()
    }

    /// The sanitized run, if it ends in a report.
    pub fn report(
        &self,
        toolchain: &Toolchain,
        judge: &Judge,
        question: &Question,
    ) -> Result<Option<Judgement>> {
        let run = self
            .sanitized(toolchain)
            .map(|program| judge.answer(program, question.data()));
        Ok(run.transpose()?.filter(|run| run.is_undefined))
    }

    /// As [`Self::report`], for one of many large inputs.
    pub fn report_unless_slow(
        &self,
        toolchain: &Toolchain,
        judge: &Judge,
        question: &Question,
    ) -> Result<Option<Judgement>> {
        let Some(program) = self
            .sanitized(toolchain)
            .filter(|_| self.is_too_slow.get().is_none())
        else {
            return Ok(None);
        };
        let run = judge.answer(program, question.data())?;
        if run.verdict == Verdict::TimeLimit {
            self.is_too_slow.get_or_init(|| ());
        }
        Ok(run.is_undefined.then_some(run))
    }
}

/// What the sanitizer has found in the reference so far.
#[derive(Default)]
pub struct Findings(Mutex<Reports>);

#[derive(Default)]
struct Reports {
    weights: Vec<Weight>,
    /// A name's position and size, and whether the reference shifts by it into the sign bit.
    shifts: Vec<((usize, i64), bool)>,
    /// The smallest input with a report, by its length.
    smallest: Option<(usize, Diagnostic)>,
}

impl Findings {
    /// Whether the sanitized build has to answer, since a lighter input has had a report.
    pub fn call_for_sanitizer(&self, weight: Weight) -> bool {
        self.lock()
            .weights
            .iter()
            .any(|known| known.join(weight) == weight)
    }

    pub fn has_sign_shift(&self, question: &Question) -> bool {
        let shifts = Vec::from_iter(
            self.lock()
                .shifts
                .iter()
                .filter(|shift| shift.1)
                .map(|shift| shift.0),
        );
        !shifts.is_empty() && sign_bit_sizes(question).any(|size| shifts.contains(&size))
    }

    /// A report on a tiny input is no matter of size, and so is an error.
    pub fn add(&self, program: &Runnable, question: &Question, report: &Judgement) -> Result<()> {
        let (weight, size) = (question.weight(), question.text.len());
        if question.input.is_some() && weight.is_tiny() {
            return Err(helper_failed("reference", program, report).hint(FIX_OR_NARROW));
        }
        if !self.call_for_sanitizer(weight) {
            self.lock().weights.push(weight);
        }
        let smallest = &mut self.lock().smallest;
        if smallest.as_ref().is_none_or(|(least, _)| size < *least) {
            let message = format!(
                "the reference {} is not believed where its sanitized build fails: {}",
                program.name, report.reason
            );
            let warning = Diagnostic::warning(message).note(question.quoted());
            *smallest = Some((
                size,
                warning.hint("such inputs were not compared; fix the reference, so that they are"),
            ));
        }
        Ok(())
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        self.lock()
            .smallest
            .as_ref()
            .map(|(_, warning)| warning.clone())
    }

    fn lock(&self) -> MutexGuard<'_, Reports> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Oracle<'_> {
    /// False if the answer is a reference program's, and its sanitized build shows it to be void.
    pub fn believes(&self, question: &Question, answer: Option<&Answer>) -> Result<bool> {
        let (
            Some(Engine::Program(witness)),
            Some(Answer {
                by: AnsweredBy::Reference,
                ..
            }),
        ) = (&self.reference, answer)
        else {
            return Ok(true);
        };
        self.confirms_within(limits_of_reference(None), question, answer)?;
        if let Some(report) = self.report_on_reference(witness, question)? {
            let added = self.findings.add(&witness.program, question, &report);
            return added
                .map(|()| false)
                .map_err(|error| error.note(question.quoted()));
        }
        if let Some(format) = &self.format {
            for size in sign_bit_sizes(question) {
                if self
                    .findings
                    .lock()
                    .shifts
                    .iter()
                    .all(|known| known.0 != size)
                {
                    let shifts = self.shifts_by(witness, format, size)?;
                    self.findings.lock().shifts.push((size, shifts));
                }
            }
        }
        Ok(!self.findings.has_sign_shift(question))
    }

    pub(super) fn report_on_reference(
        &self,
        witness: &Sanitizable,
        question: &Question,
    ) -> Result<Option<Judgement>> {
        let judge = self.judge.with_limits(limits_of_reference(None));
        witness.report(self.toolchain, &judge, question)
    }

    /// Whether a size one greater makes the sanitizer report a shift.
    fn shifts_by(
        &self,
        witness: &Sanitizable,
        format: &Format,
        (slot, size): (usize, i64),
    ) -> Result<bool> {
        let setting = format!("{}={}", format.details()[slot].name, size + 1)
            .parse()
            .ok();
        let input =
            setting.and_then(|setting| Recipe::random(1, vec![setting]).expand(format).ok());
        let Some(question) = input.map(|input| Question::written(format, input)) else {
            return Ok(false);
        };
        let report = self
            .report_on_reference(witness, &question)?
            .filter(|it| it.reason.contains("shift"));
        (report
            .map(|report| self.findings.add(&witness.program, &question, &report))
            .transpose())
        .map(|added| added.is_some())
    }
}

/// The single integers, and the lengths of strings, that are one of [`SIGN_BITS`].
fn sign_bit_sizes(question: &Question) -> impl Iterator<Item = (usize, i64)> {
    let cases = question.input.iter().flat_map(|input| &input.cases);
    let sizes = cases
        .flat_map(|case| case.iter().enumerate())
        .filter_map(|(slot, value)| match value {
            &Value::Int(value) => Some((slot, value)),
            Value::Str(text) => Some((slot, text.len() as i64)),
            _ => None,
        });
    sizes.filter(|(_, size)| SIGN_BITS.contains(size))
}
