//! Tests for the subtasks: each needs tests of its own, which the solutions for smaller ones fail.

use super::ProblemReport;
use crate::archive::golden::is_sample;
use crate::diagnostic::Diagnostic;
use crate::judge::Points;
use crate::oracle::Rejection;
use crate::spec::{Score, Scoresheet, Spec};

/// More passed subtasks than this are not searched for those that a solution is meant for.
const MOST_SEARCHED: usize = 16;
const MOST_NAMED: usize = 3;

/// `tests` are the names of the golden cases, as `sheet` numbers them.
pub fn warnings(spec: &Spec, sheet: &Scoresheet, tests: &[String]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (at, subtask) in spec.subtasks.iter().enumerate() {
        let members = sheet.members(at);
        let is_smaller = |other: usize| {
            let theirs = sheet.members(other);
            (theirs.len(), other) < (members.len(), at)
                && theirs.iter().all(|it| members.binary_search(it).is_ok())
        };
        let smaller = Vec::from_iter((0..spec.subtasks.len()).filter(|&it| is_smaller(it)));
        let is_own = |&test: &usize| !sheet.subtasks_of(test).any(|it| smaller.contains(&it));
        if !members.iter().any(is_own) {
            let why = match members.is_empty() {
                true => "no golden case belongs to it",
                false => "each of its golden cases belongs to a smaller subtask too",
            };
            let warning = Diagnostic::warning(format!(
                "the subtask {} has no tests of its own: {why}",
                subtask.name
            ));
            warnings.push(
                warning
                    .at(subtask.place.clone())
                    .hint("run `ojgen bless`, or add a case that only it allows"),
            );
        }
    }
    let is_loose = |&(test, name): &(usize, &String)| {
        !is_sample(name) && sheet.subtasks_of(test).next().is_none()
    };
    let loose = Vec::from_iter(
        tests
            .iter()
            .enumerate()
            .filter(is_loose)
            .map(|(_, name)| name.as_str()),
    );
    if !spec.subtasks.is_empty() && !loose.is_empty() {
        let more = if loose.len() > MOST_NAMED {
            ", …"
        } else {
            ""
        };
        let some = loose[..loose.len().min(MOST_NAMED)].join(", ");
        warnings.push(
            Diagnostic::warning(format!(
                "these golden cases belong to no subtask, and so cost no points: {some}{more}"
            ))
            .hint("a subtask with no `set`, `require` or `tests` holds every case"),
        );
    }
    warnings
}

/// Says whether a program has the score that is `due`, and fails the report if not.
pub fn hold(
    program: &str,
    score: &Score,
    due: Points,
    first_failure: Option<&(String, Rejection)>,
    report: &mut ProblemReport,
) -> bool {
    if score.total == due {
        return true;
    }
    let parts = score
        .subtasks
        .iter()
        .map(|it| format!("{}: {} of {}", it.name, it.score, it.points));
    let error = Diagnostic::error(format!(
        "{program} scores {}, but its folder says {due}",
        score.total
    ));
    let failure = first_failure.map(|(input, run)| {
        format!(
            "it first gets {} on {input}: {}",
            run.verdict(),
            run.judgement.reason
        )
    });
    let error = failure.into_iter().fold(
        error.note(Vec::from_iter(parts).join("; ")),
        Diagnostic::note,
    );
    report.fail(error.hint(format!(
        "`ojgen matrix {}` shows every program on every case",
        report.id
    )));
    passed_too(program, score, due)
        .into_iter()
        .for_each(|warning| report.warn(warning));
    false
}

/// Names the subtasks that a program passes beyond the first ones that make up its `due` score.
fn passed_too(program: &str, score: &Score, due: Points) -> Vec<Diagnostic> {
    let passed = Vec::from_iter(
        score
            .subtasks
            .iter()
            .filter(|it| it.is_passed)
            .take(MOST_SEARCHED),
    );
    let chosen = |set: u32, is_in: bool| {
        passed
            .iter()
            .enumerate()
            .filter(move |(at, _)| (set >> at & 1 == 1) == is_in)
    };
    let makes_it =
        |&set: &u32| Points::of(chosen(set, true).map(|(_, it)| it.points.value()).sum()) == due;
    let meant = (0..1 << passed.len()).find(makes_it);
    let further = meant.into_iter().flat_map(|set| chosen(set, false));
    let warn = |(_, subtask): (usize, &&crate::spec::SubtaskScore)| {
        Diagnostic::warning(format!(
            "the subtask {} is passed by {program}, a solution for a smaller one",
            subtask.name
        ))
        .hint("add a case that it fails; `ojgen stress FILE --problem ID --save` may find one")
    };
    further
        .filter(|(_, it)| it.points > Points::default())
        .map(warn)
        .collect()
}
