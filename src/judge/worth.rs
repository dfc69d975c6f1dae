//! Holds the points in a Kattis checker's `score.txt` to what the test is worth.

use std::path::Path;
use std::sync::Arc;

use super::data::Clean;
use super::method::JudgingMethod;
use super::{Credit, Judge, Judgement, Points, Verdict};
use crate::diagnostic::{IoContext, Result};
use crate::process::Runner;

/// What the test with an input of this hash is worth, where that is known.
pub type WorthOfInput = Arc<dyn Fn(blake3::Hash) -> Option<f64> + Send + Sync>;

impl Judge {
    pub fn with_worth(self, worth: Option<WorthOfInput>) -> Self {
        Self { worth, ..self }
    }

    /// An output is accepted only with all the points, so one that cannot be weighed is a `JE`.
    pub(super) fn weigh(
        &self,
        judgement: Judgement,
        input: &Clean,
        expected: &Clean,
    ) -> Result<Judgement> {
        let Some(Credit::Points { given, .. }) = judgement.credit else {
            return Ok(judgement);
        };
        let points = Points::of(given);
        let Some(full) = self.full_points(input, expected)? else {
            let reason =
                format!("score.txt holds {points}, but out of how many points is not known");
            let unknown = Judgement::failed(Verdict::JudgeError, reason).hint(
                "state `full_points` under [output], or write a share to score_multiplier.txt",
            );
            return Ok(judgement.with_ruling(unknown));
        };
        let credit = Credit::Points { given, full };
        let ruling = match credit.share() < 1.0 {
            true => Judgement::failed(
                Verdict::WrongAnswer,
                format!(
                    "the checker gives only {points} of {} points",
                    Points::of(full)
                ),
            ),
            false => Judgement::accepted(),
        };
        Ok(judgement.with_ruling(Judgement {
            credit: Some(credit),
            ..ruling
        }))
    }

    /// By the subtasks, or else what the checker gives the expected output.
    fn full_points(&self, input: &Clean, expected: &Clean) -> Result<Option<f64>> {
        if let Some(worth_of) = &self.worth {
            let mut hasher = blake3::Hasher::new();
            (input
                .reader()
                .and_then(|it| hasher.update_reader(it).map(drop)))
            .or_cannot("read", Path::new("the input"))?;
            if let Some(worth) = worth_of(hasher.finalize()) {
                return Ok(Some(worth));
            }
        }
        let JudgingMethod::Checker(checker) = &self.output_judge.method else {
            return Ok(None);
        };
        let ruling = Runner::with(self.isolation, |runner| {
            let jury_files = self.jury_files(runner, input, expected)?;
            expected.copy_to(&jury_files.output())?;
            checker.check(runner, &jury_files)
        })?;
        Ok(match ruling.credit {
            Some(Credit::Points { given, .. }) if given > 0.0 => Some(given),
            _ => None,
        })
    }
}
