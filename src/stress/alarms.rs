//! Tells a real failure from a false alarm, which the inputs are to blame for.

use std::sync::Arc;
use std::time::Duration;

use crate::diagnostic::{Diagnostic, Result};
use crate::input::{Case, Format, Input};
use crate::judge::{Judge, Verdict};
use crate::oracle::{Question, Rejection, Validator, judge_run};
use crate::toolchain::Runnable;

/// The cases of a slow file are timed again in at most this many runs.
const MOST_PARTS: usize = 16;

/// So many cases, of so many bytes, that their sum is too slow.
#[derive(Clone, Copy)]
pub struct SlowFile {
    cases: usize,
    bytes: usize,
}

/// The part of the file to blame, if a program ran out of time only because there are so many
/// cases, and the format does not say how many there may be. Only time that the cases also cost
/// apart is excused, so a hang between cases is not.
pub fn slow_from_many_cases(
    failure: &Rejection,
    program: &Runnable,
    judge: &Judge,
    validator: &Validator,
) -> Result<Option<SlowFile>> {
    let (Some(format), Some(input)) = (validator.format(), &failure.question.input) else {
        return Ok(None);
    };
    if failure.verdict() != Verdict::TimeLimit || format.case_count().stated {
        return Ok(None);
    }
    let file = |cases: &[Case]| {
        Question::written(
            format,
            Input {
                cases: cases.to_vec(),
            },
        )
    };
    let time = |cases: &[Case]| -> Result<Option<Duration>> {
        let run = judge_run(judge, program, &file(cases), None)?;
        Ok((run.verdict != Verdict::TimeLimit).then_some(run.cpu))
    };
    let mut slow = &input.cases[..];
    'halving: while slow.len() > 1 {
        for half in slow.chunks(slow.len().div_ceil(2)) {
            if time(half)?.is_none() {
                slow = half;
                continue 'halving;
            }
        }
        let mut start_ups = [time(&[])?, time(&[])?, time(&[])?];
        start_ups.sort();
        let (start_up, mut sum) = (start_ups[1].unwrap_or_default(), Duration::ZERO);
        for part in slow.chunks(slow.len().div_ceil(MOST_PARTS)) {
            let Some(cpu) = time(part)? else {
                return Ok(None);
            };
            sum += cpu.saturating_sub(start_up);
        }
        // Half leaves room for a machine whose speed varies.
        let is_explained = sum >= judge.limits().time.0.saturating_sub(start_up) / 2;
        return Ok(is_explained.then(|| SlowFile {
            cases: slow.len(),
            bytes: file(slow).text.len(),
        }));
    }
    Ok(None)
}

/// The file, cut short if it comes near one of those that were too slow.
pub fn affordable(
    question: Arc<Question>,
    format: Option<&Format>,
    slow: &[SlowFile],
) -> Arc<Question> {
    let is_near = |it: &&SlowFile| {
        2 * question.case_count() >= it.cases && 2 * question.text.len() >= it.bytes
    };
    let most = slow
        .iter()
        .filter(is_near)
        .map(|it| it.cases.div_ceil(4))
        .min();
    match (format, &question.input, most) {
        (Some(format), Some(input), Some(most)) if most < input.cases.len() => {
            let cases = input.cases[..most].to_vec();
            Arc::new(Question::written(format, Input { cases }))
        }
        _ => question,
    }
}

pub fn slow_on_guessed_count(name: &str) -> Diagnostic {
    Diagnostic::warning(format!("{name} is too slow for a file of many large cases"))
        .note("the format does not say how many cases there are, so the real tests may have fewer")
        .hint("if the statement bounds them, say so, as in `cases 1..50 until eof`")
}

pub fn same_input_warning(generator: &Runnable, how_often: &str) -> Diagnostic {
    Diagnostic::warning(format!(
        "the generator {} gives the same input {how_often}",
        generator.name
    ))
    .hint("seed its random numbers with its first argument")
}
