//! Chooses the one or two integers of the input that a table varies.

use crate::derive::subject::{CaseInteger, Subject};
use crate::input::Case;

/// An integer with fewer values than this is an axis only if nothing else can be.
const FEW_VALUES: u64 = 3;
const ROOM: i64 = 7;
/// How far the integers that stay fixed are raised, in turn.
const OFFSETS: [i64; 3] = [2, 4, 1];

pub struct Axes {
    base: Case,
    pub rows: Option<CaseInteger>,
    pub columns: CaseInteger,
}

impl Axes {
    /// The first two integers that can vary; where there are not two, the last two items of a list.
    pub fn choose(subject: &Subject) -> Option<Self> {
        let mut layout = Self::with_least_values(subject)?;
        // A divisor of 1, or items that are all alike, would hide the pattern.
        let is_fixed = |slot: &CaseInteger| *slot != layout.columns && Some(*slot) != layout.rows;
        let fixed = Vec::from_iter(subject.slots(&layout.base).into_iter().filter(is_fixed));
        for (slot, offset) in fixed.into_iter().zip(OFFSETS.into_iter().cycle()) {
            let value = subject.origin(slot.input).max(1).saturating_add(offset);
            layout.base = subject
                .changed(&layout.base, slot, value)
                .unwrap_or(layout.base);
        }
        // An input that bounds an axis, as `q` does in `p <= q`, has to leave it some room.
        for slot in subject.scalars().into_iter().map(CaseInteger::whole) {
            let is_cramped =
                (1..3).all(|row| (1..3).all(|column| layout.case(subject, row, column).is_none()));
            let roomier = subject.changed(
                &layout.base,
                slot,
                slot.get(&layout.base).saturating_add(ROOM),
            );
            layout.base = roomier.filter(|_| is_cramped).unwrap_or(layout.base);
        }
        Some(layout)
    }

    fn with_least_values(subject: &Subject) -> Option<Self> {
        let mut base = subject.format.tiny_cases().next()?;
        let values = |slot: &CaseInteger| {
            subject
                .range(slot.input)
                .1
                .abs_diff(subject.range(slot.input).0)
                .saturating_add(1)
        };
        let mut slots: Vec<CaseInteger> = subject
            .scalars()
            .into_iter()
            .map(CaseInteger::whole)
            .filter(|slot| values(slot) > 1)
            .collect();
        if slots
            .iter()
            .filter(|slot| values(slot) >= FEW_VALUES)
            .count()
            < 2
            && let Some(&input) = subject.lists().first()
        {
            // A game's search grows too fast for a longer list.
            base = [if subject.game().is_some() { 3 } else { 4 }, 3, 2]
                .into_iter()
                .find_map(|length| subject.resized(&base, input, length))
                .unwrap_or(base);
            let items = subject
                .slots(&base)
                .into_iter()
                .filter(|slot| slot.input == input);
            let items: Vec<CaseInteger> = items.collect();
            slots.extend(&items[items.len().saturating_sub(2)..]);
        }
        slots.sort_by_key(|slot| values(slot) < FEW_VALUES);
        match slots[..] {
            // With every integer fixed, the table is one cell.
            [] => Some(Self {
                columns: *subject.slots(&base).first()?,
                rows: None,
                base,
            }),
            [columns] => Some(Self {
                base,
                rows: None,
                columns,
            }),
            // The wider one runs across, where there is more room.
            [first, second, ..] if values(&first) > values(&second) => Some(Self {
                base,
                rows: Some(second),
                columns: first,
            }),
            [rows, columns, ..] => Some(Self {
                base,
                rows: Some(rows),
                columns,
            }),
        }
    }

    /// The numbers of rows and columns, each at most `side`.
    pub fn extent(&self, subject: &Subject, side: usize) -> (usize, usize) {
        let along = |slot: CaseInteger| {
            (subject.origin(slot.input)..=subject.range(slot.input).1)
                .take(side)
                .count()
        };
        (self.rows.map_or(1, along), along(self.columns))
    }

    pub fn case(&self, subject: &Subject, row: usize, column: usize) -> Option<Case> {
        let mut case = self.base.clone();
        let value = |slot: CaseInteger, offset: usize| {
            subject.origin(slot.input).checked_add(offset as i64)
        };
        self.columns.set(&mut case, value(self.columns, column)?);
        let (slot, offset) = self.rows.map_or((self.columns, column), |rows| (rows, row));
        subject.changed(&case, slot, value(slot, offset)?)
    }

    /// An axis's name and first value.
    pub fn heading(&self, subject: &Subject, slot: CaseInteger) -> (String, i64) {
        let name = &subject.names()[slot.input].name;
        (
            slot.item
                .map_or(name.clone(), |item| format!("{name}[{item}]")),
            subject.origin(slot.input),
        )
    }

    /// The inputs that are the same in every cell, and the items that are.
    pub fn fixed(&self, subject: &Subject) -> String {
        let is_axis = |slot: &CaseInteger| *slot == self.columns || Some(*slot) == self.rows;
        let slots = subject.slots(&self.base);
        let shares_list = |slot: &&CaseInteger| {
            !is_axis(slot) && slots.iter().any(|it| it.input == slot.input && is_axis(it))
        };
        let items = slots.iter().filter(shares_list).map(|&slot| {
            format!(
                "{} = {}",
                self.heading(subject, slot).0,
                slot.get(&self.base)
            )
        });
        let parts = [self.fixed_inputs(subject)].into_iter().chain(items);
        Vec::from_iter(parts.filter(|it| !it.is_empty())).join(", ")
    }

    fn fixed_inputs(&self, subject: &Subject) -> String {
        subject.describe_some(&self.base, |input| {
            self.rows
                .iter()
                .chain([&self.columns])
                .all(|slot| slot.input != input)
        })
    }
}
