//! What an export must know of a checker's partial credit, without running it.

use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::package::{Judging, Package};
use crate::judge::{JuryCode, Protocol};
use crate::spec::Scoring;

/// Whether one of the judge's programs has one of these words. Of one that was made from a spec,
/// only the author's code counts.
fn mentions(judging: &Judging, words: &[&str]) -> bool {
    let mut files = judging.programs().flat_map(|(_, program)| &program.files);
    files.any(|file| {
        let text = String::from_utf8_lossy(&file.blob.bytes().unwrap_or_default()).into_owned();
        let own = JuryCode::authors_part(&text).unwrap_or(&text);
        words.iter().any(|word| own.contains(word))
    })
}

/// False only if no program has the words that it would need in order to give any.
pub fn may_give_partial_credit(judging: &Judging) -> bool {
    mentions(judging, &["score", "points", "partially", "testlib"])
}

/// What a test of this subtask is worth.
pub fn worth_of_test(package: &Package, subtask: usize) -> f64 {
    let count = package
        .tests
        .iter()
        .filter(|it| it.subtasks.contains(&subtask))
        .count();
    let subtask = &package.subtasks[subtask];
    match subtask.scoring {
        Scoring::Min => subtask.points,
        Scoring::Sum => subtask.points / count.max(1) as f64,
    }
}

/// What the points in a Kattis checker's `score.txt` are out of, for judges that do not tell it.
pub(super) fn one_worth(package: &Package) -> Result<f64> {
    let judging = &package.judging;
    let mut worths =
        Vec::from_iter((0..package.subtasks.len()).map(|at| worth_of_test(package, at)));
    worths.retain(|worth| *worth > 0.0);
    worths.dedup();
    let counts_points = judging.protocol == Protocol::Kattis && judging.full_points.is_none();
    if worths.len() != 1 && counts_points && mentions(judging, &["score.txt"]) {
        return Err(Diagnostic::error("this format cannot take the points in the checker's score.txt, since the tests have no one worth")
            .hint("let it write a share to score_multiplier.txt, or export to `kattis`"));
    }
    Ok(worths.first().copied().unwrap_or_default())
}
