//! The time limit of a problem that takes it from its accepted programs, as Kattis does.

use std::time::Duration;

use rayon::prelude::*;

use super::context::CheckContext;
use super::submission::Submission;
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::{Keep, Time};
use crate::oracle::golden_test;

/// What an accepted program may take while the limit is not known.
pub const UNTIL_MEASURED: Time = Time::seconds(60);

/// Measures the accepted programs, and holds the others to the limit that follows. Gives a warning
/// if that is not the limit in the spec.
pub fn derive(
    context: &CheckContext,
    submissions: &mut [Submission],
    multiplier: f64,
) -> Result<Option<Diagnostic>> {
    let (problem, judge) = (context.problem, context.oracle.judge());
    let mut accepted = Vec::from_iter(submissions.iter().filter(|it| it.must_pass()));
    // Kattis times Python with PyPy. CPython's times would let slow programs pass.
    let is_python = |it: &&Submission| it.program.is_python();
    if !accepted.iter().all(is_python) {
        accepted.retain(|it| !is_python(it));
    }
    let mut slowest = Duration::ZERO;
    for case in problem.golden_cases()? {
        let test = golden_test(problem, context.tools, &case)?;
        let runs = accepted.par_iter().map(|it| {
            judge.judge(
                &it.program,
                test.input.data(),
                test.expected.data(),
                Keep::Start,
            )
        });
        let runs = runs.collect::<Result<Vec<_>>>()?;
        let times = runs
            .iter()
            .filter(|run| run.verdict.is_accepted())
            .map(|run| run.cpu);
        slowest = times.fold(slowest, Duration::max);
        // One that fails is reported later, and may hang on every case.
        let mut passed = runs.iter().map(|run| run.verdict.is_accepted());
        accepted.retain(|_| passed.next() == Some(true));
    }
    let seconds = (slowest.as_secs_f64() * multiplier)
        .round()
        .clamp(1.0, UNTIL_MEASURED.0.as_secs_f64());
    let limit = Time::seconds(seconds as u64);
    for submission in submissions.iter_mut().filter(|it| !it.must_pass()) {
        submission.time_limit = Some(limit);
    }
    let stated = problem.spec.limits.time;
    Ok((limit != stated).then(|| {
        Diagnostic::warning(format!(
            "the accepted programs give a time limit of {limit}, but other commands use {stated}"
        ))
        .hint(format!(
            "under [limits], write `time = \"{limit}\"` and remove `time_multiplier`"
        ))
    }))
}
