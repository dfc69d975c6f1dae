//! Boards that repeat along a diagonal, and whose two borders repeat along their length.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Candidate, Method};
use crate::derive::lab::Lab;
use crate::derive::sequence::{MAX_TABLE, Period};
use crate::derive::term::{Binary, Helper, HelperAccess, Term};

/// The sides of the boards to try, for as long as no pattern shows.
const SIDES: [usize; 3] = [60, 130, 280];

pub struct Lattice;

/// Past `margin` on both axes, a cell equals the one that is `step` further on.
#[derive(Clone, Copy)]
struct Diagonal {
    step: [usize; 2],
    margin: usize,
}

impl Method for Lattice {
    fn name(&self) -> &'static str {
        "a repeating board"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        if !lab.subject.is_flat() || lab.simplest.len() != 2 {
            return Vec::new();
        }
        let least = [0, 1].map(|input| lab.subject.range(input).0);
        for side in SIDES {
            let cells = lab.grid(side, lab.steps(3)).cells;
            let found = diagonal(&cells).and_then(|diagonal| folded_board(&cells, diagonal, least));
            if let Some((term, horizon)) = found.filter(|(term, _)| lab.fits(term)) {
                return vec![Candidate::formula(
                    term,
                    "a board that repeats along a diagonal",
                    horizon,
                )];
            }
            if cells.len() < side {
                break;
            }
        }
        Vec::new()
    }
}

fn diagonal(cells: &[Vec<i64>]) -> Option<Diagonal> {
    let (side, most) = (cells.len(), cells.len() / 3);
    let with_step = |step: [usize; 2]| {
        let mut margin = 0;
        // From the far corner, where a wrong step shows at once.
        for (x, y) in (0..side - step[0])
            .rev()
            .flat_map(|x| (0..side - step[1]).rev().map(move |y| (x, y)))
        {
            if cells[x][y] != cells[x + step[0]][y + step[1]] {
                margin = margin.max(x.min(y) + 1);
                if margin + step[0].max(step[1]) > most {
                    return None;
                }
            }
        }
        Some(Diagonal { step, margin })
    };
    let steps = (1..=most).flat_map(|across| (1..=most).map(move |down| [across, down]));
    steps
        .filter_map(with_step)
        .min_by_key(|found| 2 * found.margin + found.step[0] + found.step[1])
}

/// Slides a cell down the diagonal to a border, then along that into a small table.
fn folded_board(
    cells: &[Vec<i64>],
    Diagonal { step, margin }: Diagonal,
    least: [i64; 2],
) -> Option<(Term, i64)> {
    let border = |axis: usize| {
        let across = |at: usize| {
            (0..margin + step[1 - axis]).map(move |other| {
                if axis == 0 {
                    cells[at][other]
                } else {
                    cells[other][at]
                }
            })
        };
        let slices: Vec<i64> = (0..cells.len())
            .map(|at| FxBuildHasher.hash_one(Vec::from_iter(across(at))) as i64)
            .collect();
        let period = Period::find(&slices, |period| 2 * period.span() + 6 <= slices.len())?;
        Some((period.span().max(margin + step[axis]), period.length as i64))
    };
    let borders = [border(0)?, border(1)?];
    if borders[0].0 * borders[1].0 > MAX_TABLE {
        return None;
    }
    let room =
        |axis: usize| (Term::input(axis) - (least[axis] + margin as i64)) / step[axis] as i64;
    let slides = Term::from(0)
        .with(Binary::Max, room(0).with(Binary::Min, room(1)))
        .named("slides");
    let coordinate = |axis: usize| {
        let (size, period) = (borders[axis].0 as i64, borders[axis].1);
        let slid = (Term::input(axis) - least[axis] - Term::from(step[axis] as i64) * &slides)
            .named(["across", "down"][axis]);
        let wrapped = (slid.clone() - size) % period + (size - period);
        slid.clone()
            .with(Binary::Lt, size)
            .choose(slid, wrapped)
            .named(["row", "column"][axis])
    };
    let rows: Vec<Vec<i64>> = cells[..borders[0].0]
        .iter()
        .map(|row| row[..borders[1].0].to_vec())
        .collect();
    let written: String = rows.iter().map(|row| format!("    {row:?},\n")).collect();
    let evaluate = move |at: &[i64]| {
        rows.get(usize::try_from(at[0]).ok()?)?
            .get(usize::try_from(at[1]).ok()?)
            .copied()
    };
    let board = Helper {
        name: "BOARD",
        definition: format!("$ = [\n{written}]"),
        access: HelperAccess::Index,
        landmarks: Vec::new(),
        modulus: None,
        evaluate: Box::new(evaluate),
    };
    Some((
        board.of([coordinate(0), coordinate(1)]),
        borders[0].0.max(borders[1].0) as i64,
    ))
}
