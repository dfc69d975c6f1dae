//! Sequences in which `f(n)` follows from `f(n // base)`, in one way for each remainder of `n`.

use std::collections::BTreeSet;

use super::{ClosedForm, Sequence};
use crate::derive::term::{Binary, Helper, HelperAccess, Printer, Term, TermNode, linear};

/// Each base, with a modulus whose remainders tell the cases apart.
const SHAPES: [(i64, i64); 7] = [(2, 2), (3, 3), (2, 4), (4, 4), (5, 5), (2, 8), (3, 9)];
const MIN_VALUES: usize = 128;

/// `f(n) = inner * f(n // base) + slope * (n // modulus) + offset`.
#[derive(Clone, Copy)]
struct RecursiveCase {
    inner: i64,
    slope: i64,
    offset: i64,
}

#[derive(Clone)]
struct Recursion {
    base: i64,
    branches: Vec<RecursiveCase>,
    /// The values from 0 that are stated outright; 0 stands in for those below the start.
    first: Vec<i64>,
}

pub(super) fn find(sequence: &Sequence) -> Vec<ClosedForm> {
    if sequence.values.len() < MIN_VALUES || !(0..8).contains(&sequence.start) {
        return Vec::new();
    }
    let recursion = SHAPES
        .into_iter()
        .find_map(|(base, modulus)| Recursion::fit(sequence, base, modulus));
    let pattern = |recursion: Recursion| ClosedForm {
        description: format!("self-similar in base {}", recursion.base),
        horizon: (recursion.first.len() + 8 * recursion.branches.len()) as i64,
        term: recursion.helper().of([Term::item()]),
    };
    recursion.map(pattern).into_iter().collect()
}

impl RecursiveCase {
    fn fit(sequence: &Sequence, base: i64, modulus: i64, residue: i64) -> Option<Self> {
        let settled = || {
            sequence
                .entries()
                .filter(move |entry| entry.0 % modulus == residue && entry.0 >= 8 * base)
        };
        [0, 1, -1, 2, 3, 4, -2].into_iter().find_map(|inner: i64| {
            let rest = |(at, value): (i64, i64)| {
                value.checked_sub(inner.checked_mul(sequence.get(at / base)?)?)
            };
            let (first, second) = (settled().next()?, settled().nth(1)?);
            let slope = rest(second)?.checked_sub(rest(first)?)?;
            let offset_at =
                |entry: (i64, i64)| rest(entry)?.checked_sub(slope.checked_mul(entry.0 / modulus)?);
            let offset = offset_at(first)?;
            settled()
                .all(|entry| offset_at(entry) == Some(offset))
                .then_some(Self {
                    inner,
                    slope,
                    offset,
                })
        })
    }
}

impl Recursion {
    fn fit(sequence: &Sequence, base: i64, modulus: i64) -> Option<Self> {
        let branches =
            (0..modulus).map(|residue| RecursiveCase::fit(sequence, base, modulus, residue));
        let branches: Vec<RecursiveCase> = branches.collect::<Option<_>>()?;
        if branches.iter().all(|branch| branch.inner == 0) {
            return None;
        }
        let stating = |count: i64| {
            let first = (0..count).map(|at| sequence.get(at).unwrap_or(0)).collect();
            Self {
                base,
                branches: branches.clone(),
                first,
            }
        };
        let early = || sequence.entries().take(MIN_VALUES);
        (1..=8 * base)
            .map(stating)
            .find(|recursion| early().all(|(at, value)| recursion.at(at) == Some(value)))
    }

    fn at(&self, index: i64) -> Option<i64> {
        if let Some(&value) = self.first.get(usize::try_from(index).ok()?) {
            return Some(value);
        }
        let modulus = self.branches.len() as i64;
        let branch = self.branches[(index % modulus) as usize];
        let inner = if branch.inner == 0 {
            0
        } else {
            branch.inner.checked_mul(self.at(index / self.base)?)?
        };
        inner
            .checked_add(branch.slope.checked_mul(index / modulus)?)?
            .checked_add(branch.offset)
    }

    fn helper(self) -> Helper {
        let names = ["index".to_owned(), format!("$(index // {})", self.base)];
        let (index, modulus) = (Term::input(0), self.branches.len() as i64);
        let mut printer = Printer::new(&index, &names, &[], &BTreeSet::new());
        let mut definition = match &self.first[..] {
            [only] => {
                format!("def $(index: int) -> int:\n    if index == 0:\n        return {only}")
            }
            first => format!(
                "def $(index: int) -> int:\n    if index < {}:\n        return {first:?}[index]",
                first.len()
            ),
        };
        for (residue, branch) in (0..).zip(&self.branches) {
            let parts = [
                (branch.inner, TermNode::Input(1).into()),
                (branch.slope, index.clone() / modulus),
                (branch.offset, 1.into()),
            ];
            let result = printer.expression(&linear(parts));
            definition += &if residue == modulus - 1 {
                format!("\n    return {result}")
            } else {
                let condition =
                    printer.condition(&(index.clone() % modulus).with(Binary::Eq, residue));
                format!("\n    if {condition}:\n        return {result}")
            };
        }
        let evaluate = Box::new(move |index: &[i64]| self.at(index[0]));
        Helper {
            name: "value",
            definition,
            access: HelperAccess::Call,
            landmarks: Vec::new(),
            evaluate,
        }
    }
}
