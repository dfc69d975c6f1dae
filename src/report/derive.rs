//! The result of a derivation: on the terminal, and as JSON.

use serde_json::{Value, json};

use super::columns;
use super::terminal::{BAD, GOOD, STRONG, WARN, paint};
use crate::derive::table::Table;
use crate::derive::{Derivation, DerivedSolution, Miss, Status};

/// A miss's code is cut after this many lines, since it may hold a long table.
const MAX_MISS_LINES: usize = 16;
const MAX_TERMS_WIDTH: usize = 80;

pub fn json(derivation: &Derivation) -> Value {
    match derivation {
        Derivation::Found(DerivedSolution {
            status,
            agreed,
            exhaustive,
            setup,
            code,
            ..
        }) => {
            json!({
                "found": true, "status": status, "agreed": agreed, "exhaustive": exhaustive,
                "setup": setup, "code": code,
            })
        }
        Derivation::NotFound {
            nearest,
            is_out_of_time,
        } => json!({
            "found": false, "status": null, "agreed": 0, "exhaustive": "", "setup": "", "code": "",
            "out_of_time": is_out_of_time, "nearest": nearest,
        }),
    }
}

/// One line on what was found, and how sure it is.
pub fn verdict(solution: &DerivedSolution) -> String {
    let status = match solution.status {
        Status::Proved => paint(GOOD, "proved"),
        Status::Conjecture => paint(WARN, "conjecture"),
    };
    format!(
        "{status}: {}; agrees on {}",
        solution.description,
        columns::counted(solution.agreed, "case")
    )
}

/// The first terms of a table on one line, which the OEIS takes as a query.
pub fn terms(table: &Table) -> String {
    let Some((what, terms)) = table.terms() else {
        return String::new();
    };
    let fitting = terms.iter().scan(0, |width, term| {
        *width += term.len() + 1;
        (*width <= MAX_TERMS_WIDTH).then_some(term.as_str())
    });
    let heading = paint(
        STRONG,
        columns::cell(&format!("{what}, to look up at oeis.org")),
    );
    format!("{heading}\n{}\n\n", Vec::from_iter(fitting).join(","))
}

pub fn not_found(nearest: Option<&Miss>, is_out_of_time: bool) -> String {
    let mut text = String::new();
    if let Some(Miss {
        setup,
        code,
        reason,
    }) = nearest
    {
        text += &format!("{}\n", paint(STRONG, "The nearest miss"));
        let lines: Vec<&str> = setup.lines().chain(code.lines()).collect();
        let skipped = lines.len().saturating_sub(MAX_MISS_LINES);
        for line in (skipped > 0)
            .then_some(&"…")
            .into_iter()
            .chain(&lines[skipped..])
        {
            text += format!("    {line}").trim_end();
            text.push('\n');
        }
        text += &format!("was turned down: {}\n\n", columns::cell(reason));
    }
    let why = if is_out_of_time {
        "time ran out; a longer `--time` may help"
    } else {
        "no candidate survived"
    };
    text + &format!("{}: {why}\n", paint(BAD, "not found"))
}
