//! Sequences in which `f(n)` follows from `f(n // base)`, in one way for each remainder of `n`.

use rustc_hash::FxHashMap;

use super::{ClosedForm, Sequence};
use crate::derive::search::Field;
use crate::derive::term::{Binary, Helper, HelperAccess, Routine, Term, linear};

/// Each base, with a modulus whose remainders tell the cases apart.
const SHAPES: [(i64, i64); 9] = [
    (2, 2),
    (3, 3),
    (2, 4),
    (4, 4),
    (5, 5),
    (10, 10),
    (7, 7),
    (2, 8),
    (3, 9),
];
const MIN_VALUES: usize = 128;
/// The equations for each remainder that must hold beyond those that fix its coefficients.
const SPARE_EQUATIONS: usize = 8;
/// With more different cases than this, the coefficients are written as lists.
const MAX_BRANCHES: usize = 4;

/// The multiples of 1, `q`, `f(m)`, `f(m - 1)`, `q * q` and `f(m + 1)` that make up `f(n)`, where `m`
/// is `n // base` and `q` is `n // modulus`.
type Branch = [i64; 6];

struct Recursion {
    base: i64,
    branches: Vec<Branch>,
    /// The values from 0 that are stated outright; 0 stands in for those below the start.
    first: Vec<i64>,
}

pub(super) fn find(sequence: &Sequence) -> Vec<ClosedForm> {
    if sequence.values.len() < MIN_VALUES || !(-1..8).contains(&sequence.start) {
        return Vec::new();
    }
    let recursion = (3..=6).find_map(|parts| {
        SHAPES
            .into_iter()
            .find_map(|(base, modulus)| Recursion::fit(sequence, base, modulus, parts))
    });
    let pattern = |recursion: Recursion| ClosedForm {
        description: format!("self-similar in base {}", recursion.base),
        horizon: (recursion.first.len() + 8 * recursion.branches.len()) as i64,
        term: recursion.helper().of([Term::item()]),
    };
    recursion.map(pattern).into_iter().collect()
}

fn part(
    at: usize,
    index: i64,
    base: i64,
    modulus: i64,
    value: &mut dyn FnMut(i64) -> Option<i64>,
) -> Option<i64> {
    match at {
        0 => Some(1),
        1 => Some(index / modulus),
        2 => value(index / base),
        3 => value(index / base - 1),
        4 => (index / modulus).checked_pow(2),
        _ => value(index / base + 1),
    }
}

impl Recursion {
    fn fit(sequence: &Sequence, base: i64, modulus: i64, parts: usize) -> Option<Self> {
        let branch = |residue: i64| {
            let settled = sequence
                .entries()
                .filter(|entry| entry.0 % modulus == residue && entry.0 >= 9 * base);
            // Far-apart equations meet more of the ways in which a number's digits can go.
            let entries =
                Vec::from_iter(settled.step_by(sequence.values.len() / modulus as usize / 64 + 1));
            let column = |at| {
                entries
                    .iter()
                    .map(|it| part(at, it.0, base, modulus, &mut |it| sequence.get(it)))
                    .collect()
            };
            let columns: Vec<Vec<i64>> = (0..parts).map(column).collect::<Option<_>>()?;
            let found = Field::LARGE.combination(
                &columns,
                &Vec::from_iter(entries.iter().map(|it| it.1)),
                1000,
            )?;
            let is_evident = entries.len() >= parts + SPARE_EQUATIONS && found.divisor == 1;
            is_evident
                .then(|| std::array::from_fn(|at| found.factors.get(at).copied().unwrap_or(0)))
        };
        let branches: Vec<Branch> = (0..modulus).map(branch).collect::<Option<_>>()?;
        if branches.iter().all(|it| it[2] == 0 && it[3] == 0) {
            return None;
        }
        let stating = |count: i64| Self {
            base,
            branches: branches.clone(),
            first: (0..count).map(|at| sequence.get(at).unwrap_or(0)).collect(),
        };
        let early = || sequence.entries().filter(|it| it.0 >= 0).take(MIN_VALUES);
        // Each call must be on a smaller index, and none on a negative one.
        let looks_ahead = branches.iter().any(|it| it[5] != 0);
        (if looks_ahead { 3 } else { 1 }..=9 * base)
            .map(stating)
            .find(|it| {
                early().all(|(at, value)| it.at(at, &mut FxHashMap::default()) == Some(value))
            })
    }

    fn at(&self, index: i64, known: &mut FxHashMap<i64, i64>) -> Option<i64> {
        if let Some(&value) = self.first.get(index.max(0) as usize).or(known.get(&index)) {
            return Some(if index < 0 { 0 } else { value });
        }
        let modulus = self.branches.len() as i64;
        let mut factors = self.branches[(index % modulus) as usize]
            .into_iter()
            .enumerate()
            .filter(|it| it.1 != 0);
        let value = factors.try_fold(0i64, |sum, (at, factor)| {
            sum.checked_add(factor.checked_mul(part(
                at,
                index,
                self.base,
                modulus,
                &mut |it| self.at(it, known),
            )?)?)
        })?;
        known.insert(index, value);
        Some(value)
    }

    fn helper(self) -> Helper {
        let uses = |at: usize| self.branches.iter().any(|branch| branch[at] != 0);
        let branches_out = [2, 3, 5].into_iter().filter(|&at| uses(at)).count() > 1;
        let mut definition = format!(
            "{}def $(n: int) -> int:\n",
            if branches_out { "@cache\n" } else { "" }
        );
        definition += &match &self.first[..] {
            first if first.iter().all(|&it| it == 0) => {
                format!("    if n < {}:\n        return 0", first.len())
            }
            [only] => format!("    if n <= 0:\n        return {only} if n == 0 else 0"),
            first => format!(
                "    if n < {}:\n        return {first:?}[n] if n >= 0 else 0",
                first.len()
            ),
        };
        let mut lines = self.results();
        let last = lines.pop().map(|it| format!("\n    return {}", it.1));
        definition.extend(
            lines
                .iter()
                .map(|(condition, result)| {
                    format!("\n    if {condition}:\n        return {result}")
                })
                .chain(last),
        );
        Helper {
            name: "value",
            definition,
            access: HelperAccess::Call,
            landmarks: Vec::new(),
            modulus: None,
            evaluate: Box::new(move |index| self.at(index[0], &mut FxHashMap::default())),
        }
    }

    /// Each condition on `n`, and the result where it holds.
    fn results(&self) -> Vec<(String, String)> {
        let (n, modulus) = (Term::input(0), self.branches.len() as i64);
        let call =
            |offset: i64| Routine::expression("SELF($0)").of([n.clone() / self.base + offset]);
        let quotient = n.clone() / modulus;
        let parts = [
            1.into(),
            quotient.clone(),
            call(0),
            call(-1),
            quotient.with(Binary::Pow, 2),
            call(1),
        ];
        let order = [2, 3, 5, 4, 1, 0];
        let text = |term: Term| term.template(&["n"]).replace("SELF", "$");
        let mut distinct = indexmap::IndexMap::<Branch, Vec<i64>>::new();
        for (residue, branch) in (0..).zip(&self.branches) {
            distinct.entry(*branch).or_default().push(residue);
        }
        if distinct.len() <= MAX_BRANCHES {
            distinct.sort_by_cached_key(|_, residues| residues.len());
            let line = |(branch, residues): (Branch, Vec<i64>)| {
                (
                    text(n.clone().in_classes(modulus, residues)),
                    text(linear(order.map(|at| (branch[at], parts[at].clone())))),
                )
            };
            return distinct.into_iter().map(line).collect();
        }
        let multiple = |at: usize| {
            let factors = Vec::from_iter(self.branches.iter().map(|branch| branch[at]));
            let slope = factors[1] - factors[0];
            let factor = match factors.windows(2).all(|pair| pair[1] - pair[0] == slope) {
                true => linear([(slope, n.clone() % modulus), (factors[0], 1.into())]),
                false => Routine::expression(format!("{factors:?}[$0]")).of([n.clone() % modulus]),
            };
            factor
                .constant()
                .map_or((1, factor.clone() * &parts[at]), |it| {
                    (it, parts[at].clone())
                })
        };
        vec![(String::new(), text(linear(order.map(multiple))))]
    }
}
