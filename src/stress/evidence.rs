//! Whether a search that found nothing has earned its pass.

use std::sync::Arc;

use super::search::Search;
use super::tally::Tally;
use crate::diagnostic::{Diagnostic, Result};
use crate::lang::Value;
use crate::oracle::{Answer, Probes, Question, Sanitizable};

/// The checker is probed on the first inputs only.
const PROBED_INPUTS: u64 = 60;
/// So many of the first inputs are candidates for a sanitized run of the reference.
const WEIGHED_INPUTS: u64 = 500;
/// A generator that gives one input this often ignores its seed.
const SAME_INPUTS: u64 = 10;

pub struct Evidence {
    pub probes: Probes,
    /// The compared inputs with the greatest sum and with the most bytes, where an overflow is likeliest.
    heaviest: [Option<(u128, Arc<Question>, Answer)>; 2],
    last_input: Option<Arc<Question>>,
    pub input_changes: u64,
}

impl Evidence {
    pub fn new(search: &Search) -> Self {
        Self {
            probes: Probes::new(search.oracle),
            heaviest: [None, None],
            last_input: None,
            input_changes: 0,
        }
    }

    pub fn add(
        &mut self,
        search: &Search,
        number: u64,
        question: &Arc<Question>,
        answer: Option<&Answer>,
    ) -> Result<()> {
        let last = self.last_input.replace(Arc::clone(question));
        self.input_changes += u64::from(last.is_some_and(|last| last.text != question.text));
        let Some(answer) = answer
            .filter(|it| number < WEIGHED_INPUTS && (it.compared > 0 || number < PROBED_INPUTS))
        else {
            return Ok(());
        };
        let cases = question.input.iter().flat_map(|input| &input.cases);
        let greatest_sum = cases
            .map(|case| sum(case).unsigned_abs())
            .max()
            .unwrap_or(0);
        for (kept, measure) in self
            .heaviest
            .iter_mut()
            .zip([greatest_sum, question.text.len() as u128])
        {
            if kept.as_ref().is_none_or(|(most, ..)| measure > *most) {
                *kept = Some((measure, Arc::clone(question), answer.clone()));
            }
        }
        match number < PROBED_INPUTS {
            true => self.probes.try_on(search.oracle, question, &answer.output),
            false => Ok(()),
        }
    }

    /// The error says why the pass would prove nothing.
    pub fn vet(&self, search: &Search, tally: &Tally) -> Result<()> {
        let Search {
            program,
            oracle,
            supply,
            ..
        } = search;
        let refuse = |message: &str, hint: &str| Err(Diagnostic::error(message).hint(hint));
        if oracle.knows_answers() && tally.unanswered() == tally.cases {
            return refuse(
                "the reference answered no input, so nothing was compared",
                "it cannot cope with these inputs; narrow their bounds, as with `--set n=1..10`",
            );
        }
        if oracle.knows_answers() && oracle.is_just(program) {
            let message = format!(
                "{} did not crash or run out of time, but was compared only with itself",
                program.name
            );
            return refuse(
                &message,
                "add `--against` with a program that is plainly right",
            );
        }
        if let Some(generator) = supply
            .generator()
            .filter(|_| self.input_changes == 0 && tally.runs >= SAME_INPUTS)
        {
            let message = format!(
                "the generator {} gives the same input every time",
                generator.name
            );
            return refuse(&message, "seed its random numbers with its first argument");
        }
        self.probes.fault(oracle).map_or(Ok(()), Err)?;
        let tested = Sanitizable::new((*program).clone());
        for (_, question, answer) in self.heaviest.iter().flatten() {
            if !oracle.believes(question, Some(answer))?
                && let Some(report) = oracle.report_on(&tested, question)?
            {
                let message = format!(
                    "{} and the reference agree, but both fail their sanitized builds",
                    program.name
                );
                return Err(Diagnostic::error(message)
                    .note(format!("{}: {}", program.name, report.reason))
                    .note(question.quoted())
                    .hint("they may share a mistake, such as an `int` that overflows; fix the reference first"));
            }
        }
        Ok(())
    }
}

fn sum(values: &[Value]) -> i128 {
    let of = |value: &Value| match value {
        Value::Int(number) => i128::from(*number),
        Value::List(items) => sum(items),
        _ => 0,
    };
    values.iter().map(of).sum()
}
