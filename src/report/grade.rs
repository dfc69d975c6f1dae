//! Shows a class's grades: as a table, and as CSV for a spreadsheet.

use indexmap::IndexMap;

use super::columns::{Align, cell, counted, table};
use super::terminal::{BAD, FAINT, GOOD, STRONG, WARN, paint};
use crate::diagnostic::Diagnostic;
use crate::grade::{Cell, Gradebook, Row};

/// The byte order mark makes Excel read it as UTF-8.
pub const CSV_START: &str = "\u{feff}name,";
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const MOST_NAMED: usize = 5;

pub fn text(book: &Gradebook) -> String {
    let headings = Vec::from_iter(book.problems.iter().map(|it| match &it.letter {
        Some(letter) => format!("{letter} {}", cell(&it.id)),
        None => cell(&it.id),
    }));
    let mut columns = vec![("entrant", Align::Left)];
    columns.extend(headings.iter().map(|it| (it.as_str(), Align::Right)));
    columns.push(("total", Align::Right));
    let row = |row: &Row| {
        let total = paint(
            STRONG,
            format!("{}{}", row.total, if row.complete { "" } else { "+?" }),
        );
        let cells = row.problems.iter().map(shown_cell);
        [cell(&row.name)]
            .into_iter()
            .chain(cells)
            .chain([total])
            .collect()
    };
    let handed_in = Vec::from_iter(cells(book).filter(|it| it.grade.verdict.is_some()));
    let count = |test: fn(&Cell) -> bool| handed_in.iter().filter(|it| test(it)).count();
    let mut summary = format!(
        "{}, {}",
        counted(book.entrants.len(), "entrant"),
        counted(handed_in.len(), "submission")
    );
    for (count, what) in [
        (count(|it| it.cached), "unchanged"),
        (count(|it| it.grade.score.is_none()), "without a score"),
    ] {
        summary.extend((count > 0).then(|| format!(", {count} {what}")));
    }
    format!(
        "{}\n{summary}\n",
        table(&columns, book.entrants.iter().map(row).collect())
    )
}

fn cells(book: &Gradebook) -> impl Iterator<Item = &Cell> {
    book.entrants.iter().flat_map(|row| &row.problems)
}

fn shown_cell(cell: &Cell) -> String {
    match (cell.grade.verdict.as_deref(), cell.grade.score) {
        (None, _) => paint(FAINT, "-"),
        (Some("AC"), Some(score)) => paint(GOOD, score),
        (Some(verdict), Some(score)) => format!("{} {score}", paint(BAD, verdict)),
        (Some(verdict), None) => paint(WARN, verdict),
    }
}

/// One warning for each reason why there is no score.
pub fn unscored(book: &Gradebook) -> Vec<Diagnostic> {
    let mut by_reason: IndexMap<&str, Vec<String>> = IndexMap::new();
    for row in &book.entrants {
        for it in row.problems.iter().filter(|it| it.grade.score.is_none()) {
            let reason = it.grade.message.as_deref().unwrap_or_default();
            by_reason
                .entry(reason)
                .or_default()
                .push(format!("{} on {}", cell(&row.name), it.id));
        }
    }
    let warning = |(reason, places): (&str, Vec<String>)| {
        let mut named = places[..places.len().min(MOST_NAMED)].join(", ");
        if places.len() > MOST_NAMED {
            named += &format!(" and {} more", places.len() - MOST_NAMED);
        }
        Diagnostic::warning(format!("no score for {named}")).note(reason)
    };
    by_reason.into_iter().map(warning).collect()
}

/// A score that is not known stays empty, and so does the total that lacks it.
pub fn csv(book: &Gradebook) -> String {
    let ids = || book.problems.iter().map(|it| &it.id);
    let verdicts = ids().map(|id| field(&format!("{id} verdict")));
    let headings = ids()
        .map(|id| field(id))
        .chain(["total".to_owned()])
        .chain(verdicts);
    let mut text = format!("{CSV_START}{}\r\n", Vec::from_iter(headings).join(","));
    for row in &book.entrants {
        let scores = row
            .problems
            .iter()
            .map(|it| it.grade.score)
            .chain([row.complete.then_some(row.total)]);
        let scores = scores.map(|it| it.map(|score| score.to_string()).unwrap_or_default());
        let verdicts = row
            .problems
            .iter()
            .map(|it| it.grade.verdict.clone().unwrap_or_default());
        let fields = [field(&row.name)].into_iter().chain(scores).chain(verdicts);
        text += &(Vec::from_iter(fields).join(",") + "\r\n");
    }
    text
}

/// Quotes do not keep a spreadsheet from reading a formula, a number or a date; an apostrophe does.
fn field(text: &str) -> String {
    let lower = text.to_lowercase();
    let word = lower
        .split(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or_default();
    let is_month = word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word));
    let is_date = is_month && lower.contains(|c: char| c.is_ascii_digit());
    let is_plain = !word.is_empty() && !is_date && !["true", "false"].contains(&lower.trim_end());
    let text = format!("{}{text}", if is_plain { "" } else { "'" });
    match text.contains(|c: char| "\",;".contains(c) || c.is_whitespace()) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}
