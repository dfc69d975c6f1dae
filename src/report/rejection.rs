//! Shows a failed run.

use super::excerpt;
use crate::archive::golden::AnsweredBy;
use crate::judge::Data;
use crate::oracle::Rejection;

/// The input, and the difference or the cause.
pub fn explain(failure: &Rejection) -> String {
    let input = failure.question.data();
    match &failure.cause {
        Some(cause) => format!("{}\n{}", cause.styled(), excerpt::block("input", input)),
        None => {
            let expected = failure
                .expected
                .as_ref()
                .filter(|answer| !answer.by.is_jury())
                .map(|answer| Data::Bytes(&answer.output));
            excerpt::failure(&failure.judgement, input, expected)
        }
    }
}

pub fn answerer(by: AnsweredBy) -> &'static str {
    match by {
        AnsweredBy::Reference => "the reference",
        AnsweredBy::Mixed => "the reference as far as it reaches, and [solution] beyond",
        AnsweredBy::Solution => "[solution], since this is beyond the reference",
        AnsweredBy::Interactor => "the interactor",
        AnsweredBy::Checker => "the checker",
    }
}
