//! How unlikely a shape is: roughly, how much it takes to state, in hundredths of a scalar.
//!
//! A list is cheaper than the scalars that it replaces, so a length that fits is believed.

use super::SamplePair;
use super::matcher::Seen;
use super::shape::{
    CaseFraming, FieldPosition, InferredLength, InputLayout, LayoutItem, LengthRule, LineLayout,
};

/// A shape that costs more explains nothing: any text can be listed field by field.
pub const MOST: u32 = 2000;

/// The most that [`credit`] takes off.
pub const MOST_CREDIT: u32 = TREE;

const TREE: u32 = 280;
const GRAPH: u32 = 150;
const SCALAR: u32 = 100;
const ITEM: u32 = 30;
const LIST: u32 = 120;
const REPEAT: u32 = 100;

pub fn of_cases(cases: &CaseFraming) -> u32 {
    match cases {
        CaseFraming::Single => 0,
        CaseFraming::Counted => 120,
        CaseFraming::UntilEof | CaseFraming::Until(_) => 100,
    }
}

/// The cost of `item` after the items `before`.
pub fn of_item(item: LayoutItem, before: &[LayoutItem]) -> u32 {
    let line = match item.line() {
        LineLayout::Fields { scalars, list } => {
            let list = list.map_or(0, |list| of_list(item, list, before));
            scalars as u32 * SCALAR + list
        }
        LineLayout::Text if item.rows().is_some() => 650,
        LineLayout::Text => 350,
        LineLayout::Tagged => 600,
        LineLayout::OpenList => 900,
    };
    let rows = item.rows().map_or(0, |rows| {
        // In `n m` the rows of a graph are counted by `m`, and those of a table by `n`.
        let is_table = item.line().scalars() < 2;
        let is_usual = is_table == (rows.field.column == 0);
        REPEAT + of_length(rows, before) + if is_usual { 0 } else { 5 }
    });
    ITEM + line + rows
}

fn of_list(item: LayoutItem, list: InferredLength, before: &[LayoutItem]) -> u32 {
    let setting = match item.rows() {
        _ if item.line().scalars() > 0 => 100,
        None => 0,
        Some(rows) if rows.field < list.field && list.rule == LengthRule::Same => 90,
        // A square, or any odder table, is rarer than a row of three scalars.
        Some(_) => 200,
    };
    LIST + of_length(list, before) + setting + list.field.column as u32
}

fn of_length(length: InferredLength, before: &[LayoutItem]) -> u32 {
    let is_used = |field: FieldPosition| {
        before
            .iter()
            .any(|item| item.sized_by().any(|by| by == field))
    };
    let rule = match length.rule {
        LengthRule::Same => 0,
        LengthRule::LessOne => 90,
        LengthRule::PlusOne | LengthRule::Twice => 170,
    };
    rule + if is_used(length.field) { 45 } else { 0 }
}

/// What speaks against a shape that reads every example, given the cases that it found in each.
pub fn of_evidence(
    shape: &InputLayout,
    seen: &Seen,
    examples: &[SamplePair],
    cases: &[usize],
) -> u32 {
    let outputs = examples.iter().zip(cases);
    let outputs = outputs.map(|(example, &cases)| of_output(&shape.cases, cases, &example.output));
    let mixed = seen.columns().filter(|column| column.is_mixed()).count() as u32;
    let lone = seen.most_cases == 1 && matches!(shape.cases, CaseFraming::Until(_));
    // A first line that is always 1 more likely counts the cases, however long the output is.
    let starts_with_one = |example: &SamplePair| {
        example.input.trim_start().lines().next().map(str::trim) == Some("1")
    };
    let is_uncounted = shape.cases == CaseFraming::Single
        && shape.items.len() > 1
        && examples.iter().all(starts_with_one);
    outputs.max().unwrap_or(0)
        + 300 * mixed
        + if lone { 20 } else { 0 }
        + if is_uncounted { 150 } else { 0 }
}

/// What speaks for a shape: rows hardly ever form a graph or a tree by chance, unless there is just one.
pub fn credit(shape: &InputLayout, seen: &Seen) -> u32 {
    let lines = shape.items.iter().zip(&seen.items);
    let graphs =
        lines.filter_map(|(&item, line)| line.edges(item).filter(|_| line.scalars[0].tokens > 1));
    graphs
        .map(|it| if it.are_tree { TREE } else { GRAPH })
        .max()
        .unwrap_or(0)
}

/// A file of cases mostly has a line of output for each.
fn of_output(repetition: &CaseFraming, cases: usize, output: &str) -> u32 {
    let lines = output.lines().filter(|line| !line.trim().is_empty());
    let numbered = lines.clone().filter(|line| numbers_a_case(line)).count();
    let lines = lines.count();
    let doubt = match repetition {
        CaseFraming::Single => return if numbered > 0 { 300 } else { 0 },
        CaseFraming::Counted | CaseFraming::Until(_) => 50,
        CaseFraming::UntilEof => 250,
    };
    match lines {
        0 => doubt,
        _ if lines == cases || numbered == cases => 0,
        _ if lines < cases => MOST,
        _ if lines.is_multiple_of(cases) => doubt,
        _ => 2 * doubt,
    }
}

fn numbers_a_case(line: &str) -> bool {
    let label = line
        .strip_prefix("Case")
        .map(|rest| rest.trim_start_matches([' ', '#']));
    label.is_some_and(|label| label.starts_with(|first: char| first.is_ascii_digit()))
}
