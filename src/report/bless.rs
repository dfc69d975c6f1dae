//! `bless` on the terminal: why a problem was refused, then a row for each problem.

use super::check::{failure_text, heading};
use super::columns::{
    self,
    Align::{Left, Right},
    cell, counted,
};
use super::terminal::{self, BAD, GOOD, paint};
use crate::archive::Entry;
use crate::archive::golden::AnsweredBy;
use crate::check::bless::{BlessError, Blessed};
use crate::diagnostic::Result;

pub fn show(entries: &[Entry], results: &[Result<Blessed, BlessError>]) -> Result<()> {
    let mut rows = Vec::new();
    for (entry, result) in entries.iter().zip(results) {
        let heading = heading(&entry.id);
        let cells = match result {
            Ok(blessed) => {
                blessed.warnings.iter().for_each(terminal::diagnose);
                cells(blessed)
            }
            Err(refusal) => {
                match refusal {
                    BlessError::Wrong(failures) => {
                        let texts = Vec::from_iter(failures.iter().map(failure_text));
                        terminal::print(&format!("{heading}\n{}\n", texts.join("\n")))?
                    }
                    BlessError::Broken(error) => {
                        terminal::status(format!("{heading}\n{}\n", error.styled()))
                    }
                }
                vec![paint(BAD, "not blessed")]
            }
        };
        rows.push(std::iter::once(cell(&entry.id)).chain(cells).collect());
    }
    let columns = [
        ("problem", Left),
        ("result", Left),
        ("cases", Right),
        ("by reference", Right),
        ("partly", Right),
        ("by solution", Right),
        ("for mutants", Right),
    ];
    terminal::print(&columns::table(&columns, rows))
}

fn cells(blessed: &Blessed) -> Vec<String> {
    let result = match (blessed.changes.written, blessed.changes.removed) {
        (0, 0) => "unchanged".to_owned(),
        (written, 0) => format!("wrote {}", counted(written, "file")),
        (written, removed) => format!("wrote {}, removed {removed}", counted(written, "file")),
    };
    let by = |wanted| {
        blessed
            .answered_by
            .iter()
            .filter(|by| **by == wanted)
            .count()
    };
    let counts = [
        blessed.answered_by.len(),
        by(AnsweredBy::Reference),
        by(AnsweredBy::Mixed),
        by(AnsweredBy::Solution),
        blessed.for_mutants,
    ];
    std::iter::once(paint(GOOD, result))
        .chain(counts.map(|count| count.to_string()))
        .collect()
}
