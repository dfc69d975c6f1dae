//! Gathers cases into files that respect the count of cases and each `total`.

use std::mem;

use super::limits::{CHARACTERS_PER_VALUE, FILE_VALUES, GUESSED_FILE_VALUES, MAX_VALUES};
use super::model::items_of;
use super::sampler::Sampler;
use super::{Case, Format, Input};
use crate::diagnostic::Result;
use crate::lang::Value;

/// What a case uses up of a file.
#[derive(Clone, Debug, Default)]
pub struct Cost {
    pub totals: Vec<i128>,
    pub weight: u64,
}

#[derive(Clone, Debug)]
pub struct Costed {
    pub case: Case,
    pub cost: Cost,
}

pub struct Packer {
    format: Format,
    smallest: Costed,
    cases: Vec<Case>,
    spent: Cost,
}

impl Format {
    pub fn packer(&self) -> Result<Packer> {
        let smallest = self
            .0
            .smallest
            .get_or_init(|| Sampler::new(self).smallest_case())
            .clone()?;
        let least = self.case_count().min as u64;
        if least.saturating_mul(smallest.cost.weight) > MAX_VALUES {
            let message = format!("{least} cases would hold more than {MAX_VALUES} values");
            return Err(self
                .grammar()
                .error(&self.grammar().cases.range, message)
                .hint("allow fewer cases"));
        }
        let spent = Cost {
            totals: vec![0; smallest.cost.totals.len()],
            weight: 0,
        };
        Ok(Packer {
            format: self.clone(),
            smallest,
            cases: Vec::new(),
            spent,
        })
    }

    /// Packs cases, in order, into as few valid files as it can. One that no file can hold is left out.
    pub fn pack(&self, cases: impl IntoIterator<Item = Case>) -> Result<Vec<Input>> {
        let (mut packer, mut files) = (self.packer()?, Vec::new());
        for case in cases {
            if let Err(case) = packer.push(case)
                && !packer.is_empty()
            {
                files.push(packer.finish());
                packer.push(case).ok();
            }
        }
        files.extend((!packer.is_empty()).then(|| packer.finish()));
        Ok(files)
    }
}

impl Packer {
    /// Gives the case back if the count, a `total` or the size of a file leaves no room for it.
    /// An empty packer takes any generated case.
    pub fn push(&mut self, case: Case) -> Result<(), Case> {
        let cost = match self.spent.totals.is_empty() {
            true => Some(Cost {
                totals: Vec::new(),
                weight: 1 + case.iter().map(weight).sum::<u64>(),
            }),
            false => self.format.cost_of(&case),
        };
        match cost {
            Some(cost) => self.push_costed(Costed { case, cost }),
            None => Err(case),
        }
    }

    pub(super) fn push_costed(&mut self, Costed { case, cost }: Costed) -> Result<(), Case> {
        let within_totals = (0..cost.totals.len()).all(|id| cost.totals[id] <= self.allowance(id));
        let within_size = self.is_empty()
            || cost.weight <= self.smallest.cost.weight
            || self.spent.weight + cost.weight <= self.most_values();
        if self.is_at_limit() || !within_totals || !within_size {
            return Err(case);
        }
        self.spent.weight += cost.weight;
        self.spent
            .totals
            .iter_mut()
            .zip(cost.totals)
            .for_each(|(sum, term)| *sum += term);
        self.cases.push(case);
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    /// Whether not even the smallest case would fit.
    pub fn is_full(&self) -> bool {
        let smallest = &self.smallest.cost.totals;
        self.is_at_limit() || (0..smallest.len()).any(|id| smallest[id] > self.allowance(id))
    }

    /// The file, filled up to the least count with the smallest case. The packer is empty again.
    pub fn finish(&mut self) -> Input {
        let mut cases = mem::take(&mut self.cases);
        cases.resize(
            cases.len().max(self.format.case_count().min),
            self.smallest.case.clone(),
        );
        self.spent.weight = 0;
        self.spent.totals.fill(0);
        Input { cases }
    }

    fn is_at_limit(&self) -> bool {
        let is_huge = self.spent.weight + self.smallest.cost.weight > 2 * self.most_values();
        self.len() >= self.format.case_count().max || (is_huge && !self.is_empty())
    }

    fn most_values(&self) -> u64 {
        if self.format.case_count().stated {
            FILE_VALUES
        } else {
            GUESSED_FILE_VALUES
        }
    }

    /// How much of a `total` the next case may use, which leaves enough for the cases still due.
    fn allowance(&self, id: usize) -> i128 {
        let due = self.format.case_count().min.saturating_sub(self.len() + 1) as i128;
        let reserved = due * self.smallest.cost.totals[id].max(0);
        self.format.grammar().totals[id].limit - self.spent.totals[id] - reserved
    }

    pub(super) fn allowances(&self) -> Vec<i128> {
        (0..self.spent.totals.len())
            .map(|id| self.allowance(id))
            .collect()
    }

    pub(super) fn smallest(&self) -> &Costed {
        &self.smallest
    }
}

fn weight(value: &Value) -> u64 {
    match value {
        Value::Str(text) => 1 + text.len() as u64 / CHARACTERS_PER_VALUE,
        _ => 1 + items_of(value).iter().map(weight).sum::<u64>(),
    }
}
