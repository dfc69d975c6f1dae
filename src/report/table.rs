//! A table of answers on the terminal.

use anstyle::{AnsiColor, Style};

use super::columns;
use super::terminal::{FAINT, STRONG, paint};
use crate::derive::table::{Table, TableCell};

const LINE_WIDTH: usize = 90;
const MAX_ROW_CELLS: usize = 30;
/// Longer numbers are cut, and longer words too, in the legend.
const MAX_ANSWER_CHARS: usize = 20;
const MAX_LEGEND_CHARS: usize = 70;
/// From the commonest answer on; they differ without colour too.
const MARKS: &str = ".#o+x*=%ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLOURS: [AnsiColor; 6] = [
    AnsiColor::Blue,
    AnsiColor::Red,
    AnsiColor::Green,
    AnsiColor::Yellow,
    AnsiColor::Magenta,
    AnsiColor::Cyan,
];

pub fn render(table: &Table) -> String {
    let ranks = table.ranks();
    let marks: Vec<String> = table
        .answers
        .iter()
        .zip(&ranks)
        .map(|(answer, &rank)| mark(table, answer, rank))
        .collect();
    let last_column = (table.columns.first + table.width().saturating_sub(1) as i64).to_string();
    let heading_width = if table.rows.is_some() {
        last_column.len()
    } else {
        2
    };
    let width = marks
        .iter()
        .map(|mark| mark.chars().count())
        .fold(heading_width, usize::max);
    let lines = table.lines((LINE_WIDTH / (width + 1)).min(MAX_ROW_CELLS));
    let margin = lines
        .iter()
        .map(|line| line.0.to_string().len())
        .max()
        .unwrap_or(0);
    let cell = |cell: &TableCell| match *cell {
        TableCell::Invalid => " ".repeat(width + 1),
        TableCell::Unknown => paint(FAINT, format!(" {:>width$}", "?")),
        TableCell::Answer(answer) => {
            paint(style(ranks[answer]), format!(" {:>width$}", marks[answer]))
        }
    };
    let first = if table.rows.is_some() {
        table.columns.first
    } else {
        0
    };
    let headings: String = (0..lines.first().map_or(0, |line| line.1.len()))
        .map(|at| format!(" {:>width$}", first + at as i64))
        .collect();
    let corner = if table.rows.is_some() { "" } else { "+" };
    let mut text = vec![
        paint(STRONG, columns::cell(&table.heading())),
        paint(FAINT, format!("{corner:>margin$} {headings}")),
    ];
    for (head, cells) in lines {
        let cells: String = cells.iter().map(cell).collect();
        text.push(format!(
            "{} {}",
            paint(FAINT, format!("{head:>margin$}")),
            cells.trim_end()
        ));
    }
    text.extend(legend(table, &marks, &ranks));
    text.join("\n") + "\n"
}

fn mark(table: &Table, answer: &str, rank: usize) -> String {
    match table.is_numeric {
        true => answer.chars().take(MAX_ANSWER_CHARS).collect(),
        false => MARKS.chars().nth(rank).unwrap_or('~').to_string(),
    }
}

fn style(rank: usize) -> Style {
    let colour = COLOURS[if rank < 2 {
        rank
    } else {
        2 + (rank - 2) % (COLOURS.len() - 2)
    }]
    .on_default();
    if rank == 1 { colour.bold() } else { colour }
}

fn legend(table: &Table, marks: &[String], ranks: &[usize]) -> Vec<String> {
    let mut listed: Vec<usize> = (0..ranks.len())
        .filter(|&answer| !table.is_numeric && ranks[answer] < MARKS.len())
        .collect();
    listed.sort_by_key(|&answer| ranks[answer]);
    let entry = |answer: usize| {
        let text = columns::cell(&String::from_iter(
            table.answers[answer].chars().take(MAX_LEGEND_CHARS),
        ));
        format!("{} {text}", paint(style(ranks[answer]), &marks[answer]))
    };
    let is_partial = table
        .cells
        .iter()
        .flatten()
        .any(|&cell| cell == TableCell::Unknown);
    let unknown = is_partial.then(|| format!("{} beyond the reference's reach", paint(FAINT, "?")));
    listed
        .into_iter()
        .map(entry)
        .chain(unknown)
        .chain(table.periods())
        .collect()
}
