//! Who wins: the table of a game's small positions, as the site shows it.

use super::axes::Axes;
use super::svg::{MAX_LEGEND, NARROW_SIDE};
use super::{ROW_LENGTH, Table, TableCell, allowance};
use crate::archive::Problem;
use crate::derive::subject::Subject;
use crate::diagnostic::Result;
use crate::spec::Role;

/// The cheapest cells that are run again to learn who wins, beside the first with each answer.
const PROBED_CELLS: usize = 60;
/// An outcome is listed as text if it has at most this many cells, and a quarter of all.
const MAX_LISTED: usize = 16;

pub struct GamePicture {
    pub svg: String,
    /// The positions of the outcome that is rare, if one is.
    pub note: Option<String>,
}

/// Nothing for a problem that has no game, or whose table would show nothing.
pub fn picture(problem: &Problem) -> Result<Option<GamePicture>> {
    let spec = &problem.spec;
    if spec.game.is_none() || spec.format.is_none() || spec.code(Role::Reference).is_none() {
        return Ok(None);
    }
    let subject = Subject::new(spec, spec.needs_format()?.clone())?;
    let is_grid = Axes::choose(&subject).is_some_and(|axes| axes.rows.is_some());
    let of_answers = Table::of_any_answers(
        &subject,
        Some(if is_grid { NARROW_SIDE } else { ROW_LENGTH }),
    )?;
    let tells = |table: &Table| {
        table.answers.len() > 1 && (table.is_lost.is_some() || table.answers.len() <= MAX_LEGEND)
    };
    // Where the answers do not say who wins, the Grundy values do.
    let table = match of_answers.filter(tells) {
        Some(table) if table.is_lost.is_some() => Some(table),
        other => Table::of_grundy_values(&subject, None)
            .ok()
            .filter(tells)
            .or(other),
    };
    Ok(table.map(|table| GamePicture {
        svg: table.svg(),
        note: table.rare_positions(),
    }))
}

impl Table {
    /// For each answer, whether the player to move has lost. That is known if the reference asks the
    /// game one question in each case, and its answer tells the reply. `order` has the cheap cells first.
    pub(super) fn losses(
        &self,
        subject: &Subject,
        axes: &Axes,
        order: &[(usize, usize)],
    ) -> Option<Vec<bool>> {
        subject.game()?;
        let (mut machine, mut allowance) = (subject.machine().ok()?, allowance(order.len()));
        let mut losses = vec![None; self.answers.len()];
        let answered =
            order
                .iter()
                .filter_map(|&(row, column)| match self.cells.get(row)?[column] {
                    TableCell::Answer(answer) => Some((row, column, answer)),
                    _ => None,
                });
        for (index, (row, column, answer)) in answered.enumerate() {
            if index < PROBED_CELLS || losses[answer].is_none() {
                subject
                    .run(
                        &mut machine,
                        &axes.case(subject, row, column)?,
                        allowance.budget(),
                    )
                    .ok()?;
                allowance.spend(machine.steps_used());
                let is_lost = machine.only_search()? == 0;
                if *losses[answer].get_or_insert(is_lost) != is_lost {
                    return None;
                }
            }
        }
        losses.into_iter().collect()
    }

    fn rare_positions(&self) -> Option<String> {
        let is_lost = self.is_lost.as_ref()?;
        let mut by_outcome = [Vec::new(), Vec::new()];
        for (row, cells) in (0..).zip(&self.cells) {
            for (column, cell) in (self.columns.first..).zip(cells) {
                if let TableCell::Answer(answer) = cell {
                    by_outcome[usize::from(is_lost[*answer])].push(match &self.rows {
                        Some(rows) => format!("({},\u{a0}{column})", rows.first + row),
                        None => column.to_string(),
                    });
                }
            }
        }
        let most = MAX_LISTED.min(by_outcome.iter().map(Vec::len).sum::<usize>() / 4);
        let mut outcomes = by_outcome.iter().zip(["wins", "loses"]);
        let (positions, outcome) =
            outcomes.find(|(positions, _)| (1..=most).contains(&positions.len()))?;
        let names = match &self.rows {
            Some(rows) => format!("({},\u{a0}{})", rows.name, self.columns.name),
            None => self.columns.name.clone(),
        };
        Some(format!(
            "Of these, the first player {outcome} only at {names} = {}.",
            positions.join(", ")
        ))
    }
}
