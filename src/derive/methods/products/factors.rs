//! The factorials, binomials and powers of simple expressions in the input's integers.

use crate::derive::lab::Lab;
use crate::derive::search::{Example, Field};
use crate::derive::subject::CaseInteger;
use crate::derive::term::{Binary, Routine, Term, Unary, linear};

/// How many of the cheapest expressions are arguments.
const MAX_ARGUMENTS: usize = 64;
/// The longest table of factorials in a solution, and the largest factorial that is computed whole.
const MAX_TABLE: i64 = 5_000_000;
const MAX_EXACT: i64 = 20_000;

#[derive(Clone)]
pub struct Argument {
    term: Term,
    cost: u32,
    values: Vec<i64>,
    /// The most that it can be within the input's bounds.
    limit: i64,
}

#[derive(Clone)]
enum Kind {
    Itself,
    Factorial,
    Derangements,
    Choose(Argument),
    /// The exponent.
    Power(Argument),
}

#[derive(Clone)]
pub struct Factor {
    kind: Kind,
    of: Argument,
    pub is_divisor: bool,
    pub cost: u32,
    /// On each example, in the field.
    pub values: Vec<i64>,
}

fn argument(lab: &Lab, examples: &[Example], term: Term, cost: u32) -> Option<Argument> {
    let values = examples
        .iter()
        .map(|it| term.on(it.case).filter(|&value| value >= 0));
    let at_corner = |corner: usize| {
        let mut case = lab.simplest.clone();
        for input in 0..case.len() {
            let (least, most) = lab.subject.range(input);
            CaseInteger::whole(input).set(
                &mut case,
                if corner >> input & 1 == 1 {
                    most
                } else {
                    least
                },
            );
        }
        term.on(&case).unwrap_or(i64::MAX)
    };
    Some(Argument {
        values: values.collect::<Option<_>>()?,
        limit: (0..1 << lab.simplest.len()).map(at_corner).max()?,
        term,
        cost,
    })
}

/// Small multiples of the integers with a small constant, and some halves and extremes.
fn arguments(lab: &Lab, examples: &[Example]) -> Vec<Argument> {
    let inputs = Vec::from_iter((0..lab.simplest.len()).map(Term::input));
    let multiples: &[i64] = if inputs.len() == 1 {
        &[0, 1, 2, 3, 4]
    } else {
        &[0, 1, -1, 2]
    };
    let mut forms = Vec::new();
    for choice in 1..multiples.len().pow(inputs.len() as u32) {
        let factor =
            |input: usize| multiples[choice / multiples.len().pow(input as u32) % multiples.len()];
        let cost = (0..inputs.len())
            .map(|input| factor(input).unsigned_abs().min(2) as u32)
            .sum::<u32>();
        forms.push((
            linear((0..inputs.len()).map(factor).zip(inputs.clone())),
            cost,
        ));
    }
    let halves = forms
        .iter()
        .filter(|form| form.1 == inputs.len().min(2) as u32);
    let halves =
        Vec::from_iter(halves.flat_map(|(form, cost)| {
            [0, 1].map(|up| ((form.clone() + up) / 2, cost + 1 + up as u32))
        }));
    forms.extend(halves);
    if let [first, second, ..] = &inputs[..] {
        forms.extend(
            [Binary::Min, Binary::Max, Binary::Mul].map(|it| (first.clone().with(it, second), 3)),
        );
    }
    let shifted = forms.iter().flat_map(|(form, cost)| {
        [(0, 0), (-1, 1), (1, 1), (-2, 2), (2, 2), (-3, 3)]
            .map(|(by, extra)| (form.clone() + by, cost + extra))
    });
    let mut all =
        Vec::from_iter(shifted.filter_map(|(term, cost)| argument(lab, examples, term, cost)));
    all.sort_by_key(|it| it.cost);
    all.truncate(MAX_ARGUMENTS);
    all
}

/// All that differ on the examples, the cheapest first.
pub fn factors(lab: &Lab, examples: &[Example]) -> Vec<Factor> {
    let (field, arguments) = (lab.field(), arguments(lab, examples));
    let special = |terms: Vec<(Term, u32)>| {
        Vec::from_iter(
            terms
                .into_iter()
                .filter_map(|(term, cost)| argument(lab, examples, term, cost)),
        )
    };
    let inputs = || (0..lab.simplest.len()).map(Term::input);
    let constants = lab
        .subject
        .reading
        .constants
        .iter()
        .filter(|it| (3..=100).contains(*it));
    let near = constants
        .take(4)
        .flat_map(|&it| [(it, 1), (it - 1, 1), (it - 2, 2)]);
    let numbers = [(2, 1), (3, 1), (4, 2), (5, 2), (6, 2)]
        .into_iter()
        .chain(near);
    let mut bases = special(numbers.map(|(it, cost)| (it.into(), cost)).collect());
    bases.extend(arguments.iter().filter(|it| it.cost <= 2).cloned());
    let mut exponents = special(
        inputs()
            .flat_map(|it| [(it.clone().unary(Unary::Pairs), 3), (it.clone() * it, 3)])
            .collect(),
    );
    exponents.extend(arguments.iter().cloned());
    let lower = [
        special(vec![
            (2.into(), 1),
            (3.into(), 2),
            (4.into(), 2),
            (5.into(), 3),
        ]),
        arguments.clone(),
    ]
    .concat();
    let mut all = Vec::new();
    let mut add = |kind: Kind, of: &Argument, cost: u32| {
        all.extend(Factor::new(field, kind, of, of.cost + cost))
    };
    for of in &arguments {
        add(Kind::Itself, of, 0);
        add(Kind::Factorial, of, 1);
        add(Kind::Derangements, of, 3);
        lower
            .iter()
            .for_each(|it| add(Kind::Choose(it.clone()), of, it.cost + 1));
    }
    for of in &bases {
        exponents
            .iter()
            .for_each(|it| add(Kind::Power(it.clone()), of, it.cost + 1));
    }
    let divisors = Vec::from_iter(all.iter().filter_map(|factor| factor.inverted(field)));
    all.extend(divisors);
    all.sort_by_key(|factor| factor.cost);
    let mut seen = rustc_hash::FxHashSet::default();
    all.retain(|it| {
        it.values.iter().any(|&value| value != it.values[0]) && seen.insert(it.values.clone())
    });
    all
}

impl Factor {
    fn new(field: Field, kind: Kind, of: &Argument, cost: u32) -> Option<Self> {
        let product = |numbers: std::ops::RangeInclusive<i64>| {
            numbers.fold(1, |all, it| field.product(all, it))
        };
        let value = |(at, &n): (usize, &i64)| match &kind {
            Kind::Itself => Some(n),
            Kind::Power(exponent) => Some(field.power(n, exponent.values[at] as u64)),
            _ if n > 1000 => None,
            Kind::Factorial => Some(product(1..=n)),
            Kind::Derangements => Some((1..=n).fold(1, |ways, it| {
                field.reduce(field.product(ways, it) + 1 - it % 2 * 2)
            })),
            Kind::Choose(lower) if lower.values[at] > n => Some(0),
            Kind::Choose(lower) => {
                let k = lower.values[at].min(n - lower.values[at]);
                Some(field.product(product(n - k + 1..=n), field.inverse(product(1..=k))))
            }
        };
        Some(Self {
            values: of
                .values
                .iter()
                .enumerate()
                .map(value)
                .collect::<Option<_>>()?,
            kind,
            of: of.clone(),
            is_divisor: false,
            cost,
        })
    }

    fn inverted(&self, field: Field) -> Option<Self> {
        let is_usual = match self.kind {
            Kind::Itself | Kind::Factorial => true,
            Kind::Power(_) => self.of.term.constant().is_some_and(|base| base <= 3),
            _ => false,
        };
        (is_usual && !self.values.contains(&0)).then(|| Self {
            is_divisor: true,
            cost: self.cost + 1,
            values: self
                .values
                .iter()
                .map(|&value| field.inverse(value))
                .collect(),
            ..self.clone()
        })
    }

    /// Its whole value, or that of what it divides by, if that can be computed within the bounds.
    pub fn exact(&self) -> Option<Term> {
        let call = |text: &str, arguments: &[&Argument]| {
            let terms = Vec::from_iter(arguments.iter().map(|it| it.term.clone()));
            arguments
                .iter()
                .any(|it| it.limit <= MAX_EXACT)
                .then(|| Routine::expression(text).of(terms))
        };
        match &self.kind {
            Kind::Itself => Some(self.of.term.clone()),
            Kind::Factorial => call("@factorial($0)", &[&self.of]),
            Kind::Derangements => call("@derangements($0)", &[&self.of]),
            Kind::Choose(lower) => call("@binomial($0, $1)", &[&self.of, lower]),
            Kind::Power(exponent) => (exponent.limit <= MAX_EXACT)
                .then(|| self.of.term.clone().with(Binary::Pow, &exponent.term)),
        }
    }

    /// Its value modulo a number, which must be prime for most kinds.
    pub fn modular(&self, modulus: i64, is_prime: bool) -> Option<Term> {
        let (n, limit) = (&self.of.term, self.of.limit);
        let tabled = |text: &str, arguments: &[&Term], limit: i64| {
            let routine = Routine::reduced(text).with_constant("FACTORIAL_LIMIT", limit);
            (limit <= MAX_TABLE)
                .then(|| routine.of(Vec::from_iter(arguments.iter().map(|&it| it.clone()))))
        };
        // Nothing that the modulus might divide is ever inverted.
        let can_divide = is_prime && limit < modulus;
        match (&self.kind, self.is_divisor) {
            (_, true) if !can_divide => None,
            (Kind::Factorial, true) => tabled("@INVERSE_FACTORIAL[$0]", &[n], limit),
            (_, true) => {
                let plain = Self {
                    is_divisor: false,
                    ..self.clone()
                };
                Some(Routine::reduced("@inverse($0)").of([plain.modular(modulus, is_prime)?]))
            }
            (Kind::Itself, _) => Some(n.clone()),
            (Kind::Factorial, _) => tabled("@FACTORIAL[$0]", &[n], limit),
            (Kind::Derangements, _) => tabled("@DERANGEMENTS[$0]", &[n], limit),
            (Kind::Power(exponent), _) => {
                Some(Routine::reduced("pow($0, $1, @MOD)").of([n.clone(), exponent.term.clone()]))
            }
            (Kind::Choose(_), _) if !is_prime => self.exact(),
            (Kind::Choose(k), _) if can_divide && limit <= MAX_TABLE => {
                tabled("@choose($0, $1)", &[n, &k.term], limit)
            }
            (Kind::Choose(k), _) if modulus <= MAX_TABLE => {
                tabled("@lucas($0, $1)", &[n, &k.term], modulus - 1)
            }
            (Kind::Choose(k), _) => (k.limit <= MAX_TABLE)
                .then(|| Routine::reduced("@choose_few($0, $1)").of([n.clone(), k.term.clone()])),
        }
    }
}
