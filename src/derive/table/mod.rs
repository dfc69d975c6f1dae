//! The reference's answers on small inputs, or a game's Grundy values, as a row or a grid.

mod axes;
mod game;
mod svg;

use std::time::{Duration, Instant};

use indexmap::IndexSet;

use super::lab::{ReferenceRuns, StepLimits, Wording};
use super::sequence::Period;
use super::subject::Subject;
use crate::diagnostic::{Diagnostic, Result};
use crate::input::Setting;
use crate::interp::Stop;
use crate::lang::{Play, Value};
use crate::spec::Spec;
use axes::Axes;
pub use game::picture;

/// The most cells along one axis, and in all.
pub const MAX_SIDE: usize = 10_000;
const MAX_CELLS: usize = 250_000;
/// The steps for a table, for each cell and at the least: about a tenth of a second by default.
const STEPS_PER_CELL: u64 = 100_000;
const MIN_STEPS: u64 = 40_000_000;
const MAX_STEPS: u64 = 4_000_000_000;
const ROW_LENGTH: usize = 120;
const GRID_SIDE: usize = 24;
/// Steps limit a table; this is only there because the reference must have a deadline.
const PATIENCE: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub struct TableOptions {
    pub set: Vec<Setting>,
    /// The number of cells along each axis.
    pub size: Option<usize>,
    pub is_grundy: bool,
}

pub struct Table {
    pub columns: TableAxis,
    /// Absent where the table is one row.
    pub rows: Option<TableAxis>,
    /// The inputs that are the same in every cell, such as `k = 1`.
    pub fixed: String,
    /// The different answers, to which cells refer by place.
    pub answers: Vec<String>,
    pub cells: Vec<Vec<TableCell>>,
    /// Whether answers are quantities, to be shown as they are.
    pub is_numeric: bool,
    is_grundy: bool,
    /// For each answer, whether the player to move loses, where that is known.
    is_lost: Option<Vec<bool>>,
}

pub struct TableAxis {
    pub name: String,
    pub first: i64,
    /// Along this axis, from which value on and how often the table repeats.
    pub period: Option<Periodicity>,
}

#[derive(Clone, Copy)]
pub struct Periodicity {
    pub from: i64,
    pub length: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TableCell {
    Invalid,
    /// The reference gave up.
    Unknown,
    Answer(usize),
}

impl Table {
    pub fn new(spec: &Spec, request: &TableOptions) -> Result<Self> {
        let subject = Subject::new(spec, spec.needs_format()?.narrowed(&request.set)?)?;
        if request.is_grundy {
            return Self::of_grundy_values(&subject, request.size);
        }
        let table = match request.set[..] {
            [] => Self::by_default(&subject, request.size)?,
            // Grundy values would ignore the very inputs that were asked about.
            _ => Self::of_any_answers(&subject, request.size)?,
        };
        table.ok_or_else(|| {
            Diagnostic::error("this problem's input has no integer to vary")
                .hint("`ojgen input` and `ojgen run --reference` show its answers one at a time")
        })
    }

    /// Answers if they are short, and otherwise the Grundy values if there are any.
    fn by_default(subject: &Subject, size: Option<usize>) -> Result<Option<Self>> {
        let table = Self::of_any_answers(subject, size)?;
        let is_legible = table
            .as_ref()
            .is_some_and(|table| table.is_numeric || (2..=8).contains(&table.answers.len()));
        Ok(if is_legible {
            table
        } else {
            Self::of_grundy_values(subject, size).ok().or(table)
        })
    }

    fn of_any_answers(subject: &Subject, size: Option<usize>) -> Result<Option<Self>> {
        Axes::choose(subject)
            .map(|layout| Self::of_answers(subject, &layout, size))
            .transpose()
    }

    fn of_answers(subject: &Subject, layout: &Axes, size: Option<usize>) -> Result<Self> {
        let side = match layout.rows {
            Some(_) => size.unwrap_or(GRID_SIDE).min(MAX_CELLS.isqrt()),
            None => size.unwrap_or(ROW_LENGTH),
        };
        let (height, width) = layout.extent(subject, side);
        let mut reference = ReferenceRuns::new(subject, Instant::now() + PATIENCE)?;
        let mut allowance = allowance(height * width);
        let mut cells = vec![vec![TableCell::Invalid; width]; height];
        // The cheap cells come first, so that steps run out only in the far corner.
        let mut order: Vec<(usize, usize)> = (0..height)
            .flat_map(|row| (0..width).map(move |column| (row, column)))
            .collect();
        order.sort_by_key(|&(row, column)| (row + 1) * (column + 1));
        for &(row, column) in &order {
            if let Some(case) = layout.case(subject, row, column) {
                cells[row][column] = reference
                    .ask(&case, &mut allowance)
                    .map_or(TableCell::Unknown, TableCell::Answer);
            }
        }
        reference.check()?;
        let is_empty =
            |row: &mut Vec<TableCell>| row.iter().all(|&cell| cell == TableCell::Invalid);
        while cells.pop_if(is_empty).is_some() {}
        let outputs: Vec<&str> = reference.outputs.iter().map(String::as_str).collect();
        let wording = Wording::of(&outputs);
        let axis = |(name, first)| TableAxis {
            name,
            first,
            period: None,
        };
        let mut table = Self {
            columns: axis(layout.heading(subject, layout.columns)),
            rows: layout.rows.map(|slot| axis(layout.heading(subject, slot))),
            fixed: layout.fixed(subject),
            answers: wording.cores(&outputs),
            is_numeric: matches!(wording, Wording::Number(_)),
            is_grundy: false,
            is_lost: None,
            cells,
        };
        table.is_lost = table.losses(subject, layout, &order);
        Ok(table.with_periods())
    }

    fn of_grundy_values(subject: &Subject, size: Option<usize>) -> Result<Self> {
        let game = subject.heap_game().filter(|game| game.play == Play::Normal);
        let Some((game, case)) = game.zip(subject.format.tiny_cases().next()) else {
            return Err(
                Diagnostic::error("this problem has no Grundy values of one heap")
                    .hint("they need a `[game]` in normal play whose position is an `int`"),
            );
        };
        let (mut machine, width) = (subject.machine()?, size.unwrap_or(ROW_LENGTH));
        let (mut allowance, mut values, mut cells) =
            (allowance(width), IndexSet::new(), Vec::new());
        for heap in 0..width as i64 {
            cells.push(
                match machine.grundy(&case, &Value::Int(heap), allowance.budget()) {
                    Ok(value) => TableCell::Answer(values.insert_full(value).0),
                    Err(Stop::Error(_)) if heap == 0 => TableCell::Invalid,
                    Err(Stop::Error(error)) => return Err(error),
                    Err(Stop::OutOfBudget) => TableCell::Unknown,
                },
            );
            allowance.spend(machine.steps_used());
        }
        let table = Self {
            columns: TableAxis {
                name: "heap".to_owned(),
                first: 0,
                period: None,
            },
            rows: None,
            fixed: subject.describe_some(&case, |input| game.inputs_read.contains(&input)),
            answers: values.iter().map(i64::to_string).collect(),
            is_numeric: true,
            is_grundy: true,
            is_lost: Some(values.iter().map(|&value| value == 0).collect()),
            cells: vec![cells],
        };
        Ok(table.with_periods())
    }

    fn with_periods(mut self) -> Self {
        let column = |at: usize| {
            self.cells
                .iter()
                .map(|row| row[at])
                .collect::<Vec<TableCell>>()
        };
        let columns: Vec<Vec<TableCell>> = (0..self.width()).map(column).collect();
        self.columns.period = repeat(&columns, self.columns.first);
        if let Some(rows) = &mut self.rows {
            rows.period = repeat(&self.cells, rows.first);
        }
        self
    }

    pub fn width(&self) -> usize {
        self.cells.first().map_or(0, Vec::len)
    }

    /// The cells in lines, each with the value that heads it. A single row is broken at a multiple
    /// of its period, so that the period shows as columns.
    pub fn lines(&self, most: usize) -> Vec<(i64, &[TableCell])> {
        if let Some(rows) = &self.rows {
            return self
                .cells
                .iter()
                .enumerate()
                .map(|(at, row)| (rows.first + at as i64, &row[..]))
                .collect();
        }
        let length = self
            .columns
            .period
            .map(|period| period.length)
            .filter(|&length| length <= most);
        let width = length.map_or(most, |length| most / length * length);
        let lines = self
            .cells
            .iter()
            .flat_map(|row| row.chunks(width))
            .enumerate();
        lines
            .map(|(at, line)| (self.columns.first + (at * width) as i64, line))
            .collect()
    }

    /// The table as one sequence, in the way that the OEIS lists it, and what that sequence is.
    pub fn terms(&self) -> Option<(String, Vec<String>)> {
        let answer = |cell: &TableCell| match cell {
            TableCell::Answer(answer) => Some(*answer),
            _ => None,
        };
        let is_valid = |cell: &&TableCell| **cell != TableCell::Invalid;
        let (what, terms): (String, Vec<String>) = match (self.is_numeric, &self.cells[..]) {
            (true, rows) => {
                let diagonals = (0..self.width())
                    .flat_map(|sum| (0..=sum).filter_map(move |row| rows.get(row)?.get(sum - row)));
                let what = if self.rows.is_some() {
                    "The answers by antidiagonals"
                } else {
                    "The answers"
                };
                (
                    what.to_owned(),
                    diagonals
                        .filter(is_valid)
                        .map_while(answer)
                        .map(|it| self.answers[it].clone())
                        .collect(),
                )
            }
            (false, [row]) => {
                let rare = self.ranks().iter().position(|&rank| rank == 1)?;
                let known = (self.columns.first..=i64::MAX)
                    .zip(row)
                    .take_while(|it| *it.1 != TableCell::Unknown);
                let places = known
                    .filter(|it| answer(it.1) == Some(rare))
                    .map(|it| it.0.to_string());
                (
                    format!("The {} that give {}", self.columns.name, self.answers[rare]),
                    places.collect(),
                )
            }
            _ => return None,
        };
        (terms.len() > 2).then_some((what, terms))
    }

    /// Such as "period 3 in n, from 1".
    pub fn periods(&self) -> Vec<String> {
        let text = |axis: &TableAxis| {
            axis.period.map(|period| {
                format!(
                    "period {} in {}, from {}",
                    period.length, axis.name, period.from
                )
            })
        };
        self.rows
            .iter()
            .chain([&self.columns])
            .filter_map(text)
            .collect()
    }

    /// For each answer, its rank from the commonest; a number 0 ranks second, as a rare loss does.
    pub fn ranks(&self) -> Vec<usize> {
        let mut counts = vec![0; self.answers.len()];
        for cell in self.cells.iter().flatten() {
            if let TableCell::Answer(answer) = cell {
                counts[*answer] += 1;
            }
        }
        let mut order: Vec<usize> = (0..counts.len()).collect();
        order.sort_by_key(|&answer| std::cmp::Reverse(counts[answer]));
        if let Some(zero) = order
            .iter()
            .position(|&answer| self.answers[answer] == "0")
            .filter(|_| order.len() > 2)
        {
            order.swap(zero, 1);
        }
        let mut ranks = counts;
        order
            .into_iter()
            .enumerate()
            .for_each(|(rank, answer)| ranks[answer] = rank);
        ranks
    }
}

fn allowance(cells: usize) -> StepLimits {
    StepLimits::new(
        (cells as u64 * STEPS_PER_CELL).clamp(MIN_STEPS, MAX_STEPS),
        12,
    )
}

/// The period of the lines that are fully known, if they show one twice over.
fn repeat(lines: &[Vec<TableCell>], first: i64) -> Option<Periodicity> {
    let mut distinct = IndexSet::new();
    let known = lines
        .iter()
        .take_while(|line| !line.contains(&TableCell::Unknown));
    let values: Vec<i64> = known
        .map(|line| distinct.insert_full(line).0 as i64)
        .collect();
    let period = Period::find(&values, |period| {
        period.lead + 3 * period.length + period.lead / 8 + 6 <= values.len()
    })?;
    // A tail that is constant so far is no news, and often just a long run.
    (period.length > 1).then_some(Periodicity {
        from: first + period.lead as i64,
        length: period.length,
    })
}
