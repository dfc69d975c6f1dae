//! Shows a problem's programs by its cases.

use std::time::Duration;

use serde_json::{Value, json};

use super::columns::{Align, cell, table};
use super::excerpt;
use crate::check::{Matrix, MatrixRow, MatrixRun};

/// A column for each program, since there are usually fewer of them than of cases.
pub fn text(matrix: &Matrix) -> String {
    let names = Vec::from_iter(
        matrix
            .rows
            .iter()
            .map(|row| cell(row.name.trim_start_matches("solutions/"))),
    );
    let programs = names.iter().map(|name| (name.as_str(), Align::Right));
    let columns = Vec::from_iter([("case", Align::Left)].into_iter().chain(programs));
    let line = |label: &str, of_row: &dyn Fn(&MatrixRow) -> String| {
        Vec::from_iter(
            [cell(label)]
                .into_iter()
                .chain(matrix.rows.iter().map(of_row)),
        )
    };
    let time = |cpu: Duration| match cpu < matrix.cut_off {
        true => format!("{} ms", cpu.as_millis()),
        false => format!("over {} ms", matrix.cut_off.as_millis()),
    };
    let run = |run: &MatrixRun| format!("{} {}", excerpt::verdict(run.verdict), time(run.cpu));
    let cases = matrix.tests.iter().enumerate();
    let mut lines = Vec::from_iter(cases.map(|(at, name)| line(name, &|row| run(&row.runs[at]))));
    lines.push(line("expected", &|row| row.expectation.to_string()));
    if matrix.rows.iter().any(|row| row.score.is_some()) {
        lines.push(line("score", &|row| {
            row.score
                .as_ref()
                .map(|it| it.total.to_string())
                .unwrap_or_default()
        }));
    }
    let accepted = matrix
        .slowest_accepted
        .map(|it| format!("the slowest run that must pass takes {}\n", time(it)));
    let slow = matrix.quickest_slow.map(|it| {
        format!(
            "the quickest program that must be too slow takes {}\n",
            time(it)
        )
    });
    let advice = match (matrix.separating_limit(), &accepted, &slow) {
        (Some(limit), ..) => format!("a time limit of {limit} separates them\n"),
        (None, Some(_), Some(_)) => "no time limit separates them\n".to_owned(),
        (None, None, _) => {
            "no program has to be accepted, so nothing bounds the time limit from below\n"
                .to_owned()
        }
        (None, _, None) => {
            "no program has to be too slow, so nothing bounds the time limit from above\n"
                .to_owned()
        }
    };
    format!(
        "{}\n{}{}{advice}",
        table(&columns, lines),
        accepted.unwrap_or_default(),
        slow.unwrap_or_default()
    )
}

pub fn json(matrix: &Matrix) -> Value {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    let case = |(name, run): (&String, &MatrixRun)| json!({ "name": name, "verdict": run.verdict, "cpu_ms": milliseconds(run.cpu) });
    let program = |row: &MatrixRow| {
        json!({
            "name": row.name,
            "expected": row.expectation.to_string(),
            "score": row.score.as_ref().map(|it| it.total),
            "cases": Vec::from_iter(matrix.tests.iter().zip(&row.runs).map(case)),
        })
    };
    json!({
        "programs": Vec::from_iter(matrix.rows.iter().map(program)),
        "slowest_accepted_ms": matrix.slowest_accepted.map(milliseconds),
        "quickest_slow_ms": matrix.quickest_slow.map(milliseconds),
        "time_limit_ms": matrix.separating_limit().map(|it| milliseconds(it.0)),
    })
}
