//! Makes a failing input as small as it can, keeping the kind of failure.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::diagnostic::Result;
use crate::input::Layout;
use crate::judge::{Judge, Limits, Time, Verdict};
use crate::oracle::{Effort, Question, Rejection, Reply, Session, Validator, judge_run};
use crate::toolchain::Runnable;

/// A hang shows as well under this fraction of the time limit, which allows that many more tries.
const HASTE: u32 = 10;
const SHORTEST_LIMIT: Duration = Duration::from_millis(100);

/// The smallest failure that `retry` gives by the deadline. With neither a generator's choices nor
/// a format, that is the first.
pub fn shrink(
    first: Rejection,
    validator: &Validator,
    deadline: Instant,
    mut retry: impl FnMut(&Arc<Question>) -> Result<Option<Rejection>>,
) -> Rejection {
    let (start, mut smallest) = (Arc::clone(&first.question), first);
    let mut fails = |valid: Option<Question>| {
        // A candidate on which the judge's side fails is no counterexample.
        let failure = valid.and_then(|question| retry(&Arc::new(question)).ok()?);
        let same = failure.filter(|failure| failure.verdict() == smallest.verdict());
        same.map(|failure| smallest = failure).is_some()
    };
    match (&start.trace, validator.format(), &start.input) {
        (Some(trace), ..) => trace.shrink(&start.text, deadline, |text| {
            let examined = validator.examine(text.to_vec(), "an input", Layout::Lenient);
            fails(examined.ok().and_then(Result::ok))
        }),
        (_, Some(format), Some(input)) => {
            format.shrink(input.clone(), deadline, |input| {
                let question = Some(Question::written(format, input.clone()));
                fails(question.filter(|it| validator.admits(it).unwrap_or(false)))
            });
        }
        _ => {}
    }
    smallest
}

pub fn shrink_run(
    first: Rejection,
    program: &Runnable,
    judge: &Judge,
    session: &mut Session,
    validator: &Validator,
    time: Duration,
) -> Rejection {
    let start = Instant::now();
    let needs_answer = first.verdict() == Verdict::WrongAnswer || judge.is_interactive();
    let mut retry = |judge: &Judge, question: &Arc<Question>| {
        let expected = match needs_answer
            .then(|| session.answer(question, Effort::Thorough))
            .transpose()?
        {
            Some(Reply::Answered(answer)) => Some(answer),
            Some(_) => return Ok(None),
            None => None,
        };
        let judgement = judge_run(judge, program, question, expected.as_ref())?;
        Ok(Some(Rejection::new(question, expected.as_ref(), judgement)))
    };
    let mut smallest = first;
    if smallest.verdict() == Verdict::TimeLimit {
        let limit = Time((judge.limits().time.0 / HASTE).max(SHORTEST_LIMIT));
        let hasty = judge.with_limits(Limits {
            time: limit,
            ..judge.limits()
        });
        let guess = shrink(smallest.clone(), validator, start + time / 2, |question| {
            retry(&hasty, question)
        });
        if Arc::ptr_eq(&guess.question, &smallest.question) {
            return with_answer(smallest, session);
        }
        if let Ok(Some(confirmed)) = retry(judge, &guess.question)
            && confirmed.verdict() == Verdict::TimeLimit
        {
            return with_answer(confirmed, session);
        }
    }
    smallest = shrink(smallest, validator, start + time, |question| {
        retry(judge, question)
    });
    with_answer(smallest, session)
}

/// A crash is found without the expected output, but that is still worth showing and saving.
fn with_answer(mut failure: Rejection, session: &mut Session) -> Rejection {
    if failure.expected.is_none()
        && let Ok(Reply::Answered(answer)) = session.answer(&failure.question, Effort::Thorough)
    {
        failure.expected = Some(answer);
    }
    failure
}

/// Shrinks an input on which `[solution]` itself goes wrong.
pub fn shrink_solution_fault(
    first: Rejection,
    session: &mut Session,
    validator: &Validator,
    time: Duration,
) -> Rejection {
    // Each try of a solution that is too slow would take seconds.
    if first.verdict() == Verdict::TimeLimit {
        return first;
    }
    let effort = match first.verdict() {
        Verdict::WrongAnswer => Effort::Thorough,
        _ => Effort::Thrifty,
    };
    shrink(first, validator, Instant::now() + time, |question| {
        Ok(match session.verify(question, effort)? {
            Reply::Faulty(failure) => Some(failure),
            _ => None,
        })
    })
}
