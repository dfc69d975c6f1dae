//! Shows what an import or an export carried over, and what it could not.

use super::columns::{Align, cell, counted, table};
use super::terminal::{BAD, FAINT, GOOD, WARN, paint};
use crate::exchange::{Exported, ExportedProblem, Import, Imported};
use crate::files::shown;

pub fn imported(problem: &Imported) -> String {
    let mut text = format!(
        "{} from {}: {} ({}), {}{}\n",
        paint(GOOD, &problem.entry.id),
        problem.from,
        counted(problem.tests, "test"),
        counted(problem.samples, "sample"),
        counted(problem.solutions, "solution"),
        if problem.subtasks > 0 {
            format!(", {}", counted(problem.subtasks, "subtask"))
        } else {
            String::new()
        },
    );
    if let Some(draft) = &problem.draft {
        let draft = cell(&draft.trim_end().replace('\n', "; "));
        text += &format!("  {} {draft}\n", paint(FAINT, "draft format:"));
    }
    text + &omissions("  not carried over", &problem.omitted)
}

/// What arrived, and what was refused and why.
pub fn contest(import: &Import) -> String {
    let columns = [
        ("problem", Align::Left),
        ("from", Align::Left),
        ("tests", Align::Right),
        ("solutions", Align::Right),
        ("result", Align::Left),
    ];
    let arrived = import.problems.iter().map(|it| {
        let counts = [it.tests, it.solutions].map(|count| count.to_string());
        [
            &it.entry.id,
            it.from,
            &counts[0],
            &counts[1],
            &paint(GOOD, "imported"),
        ]
        .map(str::to_owned)
        .to_vec()
    });
    let refused = import.refused.iter().map(|it| {
        let result = format!("{}: {}", paint(BAD, "refused"), cell(it.why.message()));
        [&it.id, it.from, "-", "-", &result]
            .map(str::to_owned)
            .to_vec()
    });
    let all = counted(import.problems.len() + import.refused.len(), "problem");
    format!(
        "\n{}\n{} of {all} imported\n",
        table(&columns, arrived.chain(refused).collect()),
        import.problems.len()
    )
}

pub fn exported(exported: &Exported) -> String {
    let path = cell(&shown(&exported.path));
    let problem = |it: &ExportedProblem| {
        let summary = format!(
            "{} to {path}: {}\n",
            paint(GOOD, &it.id),
            counted(it.tests, "test")
        );
        summary + &omissions("  not carried over", &it.omitted)
    };
    String::from_iter(exported.problems.iter().map(problem))
        + &omissions("not carried over", &exported.omitted)
}

pub fn omissions(label: &str, omitted: &[String]) -> String {
    let label = paint(WARN, format!("{label}:"));
    let line = |omission: &String| format!("{label} {}\n", cell(omission));
    omitted.iter().map(line).collect()
}
