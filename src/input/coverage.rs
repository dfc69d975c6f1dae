//! Which of a format's bounds a set of inputs reaches.

use std::collections::BTreeSet;

use super::model::{FieldId, Kind, ListId};
use super::replay::Observer;
use super::{Case, Format, Input};
use crate::diagnostic::{Diagnostic, Result};
use crate::interval::Interval;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extreme {
    Lower,
    Upper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bound {
    Cases(Extreme),
    Field(FieldId, Extreme),
    List(ListId, Extreme),
    Total(usize),
}

pub struct Coverage {
    format: Format,
    pub(super) reached: BTreeSet<Bound>,
}

impl Format {
    pub fn coverage(&self) -> Coverage {
        Coverage {
            format: self.clone(),
            reached: BTreeSet::new(),
        }
    }
}

/// The ends that were reached, by field and by list.
struct Ends {
    fields: Vec<[bool; 2]>,
    lists: Vec<[bool; 2]>,
}

fn note(ends: &mut [bool; 2], measure: i128, range: Interval) {
    *ends = [
        ends[0] || measure == range.lo,
        ends[1] || measure == range.hi,
    ];
}

impl Observer for Ends {
    fn field(&mut self, id: FieldId, measure: i128, range: Interval) {
        note(&mut self.fields[id], measure, range);
    }

    fn open_list(&mut self, id: ListId, length: i128, range: Interval) {
        note(&mut self.lists[id], length, range);
    }
}

impl Coverage {
    pub fn add(&mut self, input: &Input) {
        let totals = self.add_cases(&input.cases);
        let grammar = self.format.grammar();
        let at_limit = |&id: &usize| totals[id] == grammar.totals[id].limit;
        self.reached
            .extend((0..totals.len()).filter(at_limit).map(Bound::Total));
        if let Some((least, most)) = grammar.cases.count.filter(|(least, most)| least < most) {
            let ends = [(least.max(1), Extreme::Lower), (most, Extreme::Upper)];
            let reached = ends.into_iter().filter(|end| end.0 == input.cases.len());
            self.reached.extend(reached.map(|end| Bound::Cases(end.1)));
        }
    }

    /// Gives their totals.
    pub(super) fn add_cases(&mut self, cases: &[Case]) -> Vec<i128> {
        let grammar = self.format.grammar();
        let mut ends = Ends {
            fields: vec![[false; 2]; grammar.fields.len()],
            lists: vec![[false; 2]; grammar.lists.len()],
        };
        let mut totals = vec![0; grammar.totals.len()];
        for costed in cases
            .iter()
            .filter_map(|case| self.format.repaired(case, &mut ends))
        {
            totals
                .iter_mut()
                .zip(costed.cost.totals)
                .for_each(|(sum, term)| *sum += term);
        }
        for (at, end) in [Extreme::Lower, Extreme::Upper].into_iter().enumerate() {
            let has_bounds = |id: FieldId| {
                !matches!(
                    grammar.fields[id].kind,
                    Kind::Word(_) | Kind::Int { bounded: false }
                )
            };
            let fields = (0..ends.fields.len()).filter(|&id| ends.fields[id][at] && has_bounds(id));
            self.reached.extend(fields.map(|id| Bound::Field(id, end)));
            let lists = (0..ends.lists.len()).filter(|&id| ends.lists[id][at]);
            self.reached.extend(lists.map(|id| Bound::List(id, end)));
        }
        totals
    }

    /// A warning for each bound that was not reached, though edge cases or the largest files do.
    pub fn unreached_bounds(&self) -> Result<Vec<Diagnostic>> {
        let mut reachable = self.format.coverage();
        reachable.add_cases(&self.format.edge_cases()?);
        if self
            .format
            .bounds_on_size()
            .any(|bound| !self.reached.contains(&bound))
        {
            let mut largest = self.format.coverage();
            for each in self
                .format
                .largest(0)?
                .iter()
                .filter(|each| each.recipe.is_plain())
            {
                largest.add(&each.recipe.expand(&self.format)?);
            }
            reachable.reached.extend(
                self.format
                    .bounds_on_size()
                    .filter(|bound| largest.reached.contains(bound)),
            );
        }
        Ok(reachable
            .reached
            .difference(&self.reached)
            .map(|&bound| self.warning(bound))
            .collect())
    }

    fn warning(&self, bound: Bound) -> Diagnostic {
        let grammar = self.format.grammar();
        let side = |end| {
            if end == Extreme::Lower {
                "lower"
            } else {
                "upper"
            }
        };
        let (what, range) = match bound {
            Bound::Cases(end) => (
                format!("the {} bound on the number of cases", side(end)),
                &grammar.cases.range,
            ),
            Bound::Total(id) => ("this total".to_owned(), &grammar.totals[id].range),
            Bound::List(id, end) => (
                format!("the {} bound on this length", side(end)),
                &grammar.lists[id].range,
            ),
            Bound::Field(id, end) => {
                let bounds = &grammar.fields[id].bounds;
                let written = if end == Extreme::Lower {
                    &bounds.lo
                } else {
                    &bounds.hi
                };
                (
                    format!("the {} bound of `{}`", side(end), grammar.name_of(id)),
                    &written.range,
                )
            }
        };
        (Diagnostic::warning(format!("no golden input reaches {what}")).at(grammar.place(range)))
            .hint("`ojgen bless` adds inputs that do")
    }
}

impl Format {
    /// The bounds that it takes a large file, or a whole one, to reach.
    pub(super) fn bounds_on_size(&self) -> impl Iterator<Item = Bound> {
        let (grammar, plan) = (self.grammar(), self.plan());
        let has_counts = grammar
            .cases
            .count
            .is_some_and(|(least, most)| least < most);
        let cases = [Extreme::Lower, Extreme::Upper]
            .into_iter()
            .filter(move |_| has_counts)
            .map(Bound::Cases);
        let lengths =
            (0..grammar.fields.len()).filter(|&id| plan.fields[id].is_length(&grammar.fields[id]));
        let lists = (0..grammar.lists.len()).filter(|&id| grammar.lists[id].is_open());
        (cases.chain(lengths.map(|id| Bound::Field(id, Extreme::Upper))))
            .chain(lists.map(|id| Bound::List(id, Extreme::Upper)))
            .chain((0..grammar.totals.len()).map(Bound::Total))
    }
}
