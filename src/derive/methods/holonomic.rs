//! Recurrences whose coefficients are polynomials in the index, as those of Catalan's numbers are.

use super::{Candidate, Method};
use crate::derive::lab::{Lab, StepLimits};
use crate::derive::search::{Combination, Field};
use crate::derive::sequence::Sequence;
use crate::derive::term::{Binary, Routine, Term, linear};
use crate::lang::Value;

const TERMS: usize = 48;
const MAX_ORDER: usize = 5;
const MAX_DEGREE: usize = 3;
/// The equations that must hold beyond those that fix the coefficients.
const SPARE_EQUATIONS: usize = 2;
/// The longest table of remainders in a solution, and of whole numbers.
const MAX_TABLE: i64 = 10_000_000;
const MAX_EXACT_TABLE: i64 = 20_000;

pub struct Holonomic;

/// What is added to the earlier terms.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extra {
    One,
    Index,
    Sign,
    PowerOfTwo,
    Factorial,
}

#[derive(Clone, Copy)]
struct Shape {
    order: usize,
    /// The degree of the new term's coefficient, and of the earlier terms'.
    leading: usize,
    degree: usize,
    extras: &'static [Extra],
    /// How many terms at the start need not follow it.
    skipped: usize,
}

impl Method for Holonomic {
    fn name(&self) -> &'static str {
        "a recurrence with polynomial coefficients"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        let Some(input) = lab.subject.only_integer().filter(|_| lab.is_numeric()) else {
            return Vec::new();
        };
        let mut line = lab.line(
            &lab.simplest.clone(),
            input,
            TERMS,
            &mut StepLimits::new(lab.steps(4), 4),
        );
        if let Some(modulus) = lab.modulus.filter(|modulus| !modulus.is_prime) {
            let exact = line
                .values
                .iter()
                .take_while(|&&it| modulus.is_far_above(it))
                .count();
            line.values.truncate(exact + 1);
        }
        let candidate = |shape: Shape| {
            let term = shape.table(lab, &line, &shape.fit(lab.field(), &line)?)?;
            let description = format!(
                "a recurrence of order {} with polynomial coefficients",
                shape.order
            );
            lab.fits(&term)
                .then(|| Candidate::formula(term, description, 1))
        };
        let is_usable = (0..1000).contains(&line.start) && line.limit <= MAX_TABLE;
        Vec::from_iter(
            shapes()
                .into_iter()
                .filter(|_| is_usable)
                .find_map(candidate),
        )
    }
}

/// Those with the fewest unknowns come first.
fn shapes() -> Vec<Shape> {
    use Extra::{Factorial, Index, One, PowerOfTwo, Sign};
    let choices: [&[Extra]; 7] = [
        &[],
        &[Sign],
        &[One],
        &[Factorial],
        &[One, Index],
        &[PowerOfTwo],
        &[One, Index, Factorial],
    ];
    let mut all = Vec::new();
    for (order, degree) in
        (1..=MAX_ORDER).flat_map(|order| (0..=MAX_DEGREE).map(move |it| (order, it)))
    {
        for (leading, extras) in (0..=degree).flat_map(|leading| choices.map(|it| (leading, it))) {
            all.extend((0..3).map(|skipped| Shape {
                order,
                leading,
                degree,
                extras,
                skipped,
            }));
        }
    }
    all.sort_by_key(|shape| shape.unknowns() + shape.order + shape.skipped);
    all
}

impl Shape {
    fn unknowns(self) -> usize {
        self.leading + self.order * (self.degree + 1) + self.extras.len()
    }

    fn fit(self, field: Field, line: &Sequence) -> Option<Combination> {
        let places = self.order + self.skipped..line.values.len();
        let spare = places
            .len()
            .checked_sub(self.unknowns())
            .filter(|&it| it >= SPARE_EQUATIONS)?;
        let index = |at: usize| line.start + at as i64;
        let column = |back: usize, power: usize| {
            Vec::from_iter(places.clone().map(|at| {
                field.product(line.values[at - back], field.power(index(at), power as u64))
            }))
        };
        let extra =
            |extra: &Extra| Vec::from_iter(places.clone().map(|at| extra.value(field, index(at))));
        let columns = (0..self.leading)
            .map(|power| column(0, power))
            .chain(
                (1..=self.order)
                    .flat_map(|back| (0..=self.degree).map(move |power| column(back, power))),
            )
            .chain(self.extras.iter().map(extra));
        // The fewer equations are to spare, the smaller the coefficients must be.
        field.combination(
            &Vec::from_iter(columns),
            &column(0, self.leading),
            1 << (2 * spare).min(12),
        )
    }

    /// A table of every term within the bounds.
    fn table(self, lab: &Lab, line: &Sequence, found: &Combination) -> Option<Term> {
        let variable = |text: String| Routine::expression(text).of([]);
        let index = Term::input(0);
        let polynomial = |factors: &[i64]| {
            let power = |power: usize| (0..power).fold(Term::from(1), |all, _| all * &index);
            linear(
                factors
                    .iter()
                    .enumerate()
                    .rev()
                    .map(|(at, &factor)| (factor, power(at))),
            )
        };
        let (below, rest) = found.factors.split_at(self.leading);
        let (earlier, extras) = rest.split_at(self.order * (self.degree + 1));
        let lead = polynomial(&Vec::from_iter(
            below.iter().map(|it| -it).chain([found.divisor]),
        ));
        let multiples = earlier
            .chunks(self.degree + 1)
            .zip(1..)
            .map(|(factors, back)| {
                let sign = factors
                    .iter()
                    .rev()
                    .find(|&&it| it != 0)
                    .map_or(0, |it| it.signum());
                let factor = polynomial(&Vec::from_iter(factors.iter().map(|it| it * sign)));
                (sign, factor * variable(format!("$TERMS[-{back}]")))
            });
        let first = &line.values[..self.order + self.skipped];
        let indices = line.start + first.len() as i64..=line.limit;
        let modulus = lab.modulus.filter(|modulus| {
            let is_unit = |at: i64| {
                lead.on(&[Value::Int(at)])
                    .is_some_and(|it| it % modulus.value != 0)
            };
            lead.constant() == Some(1) || (modulus.is_prime && indices.clone().all(is_unit))
        });
        let extras = extras
            .iter()
            .zip(self.extras)
            .map(|(&factor, extra)| (factor, extra.term(modulus.is_some())));
        let sum = linear(multiples.chain(extras));
        let reduced = |term: Term| term % variable("@MOD".to_owned());
        let next = match modulus {
            Some(_) if lead.constant() == Some(1) => reduced(sum),
            Some(_) => reduced(reduced(sum) * Routine::expression("@inverse($0)").of([lead])),
            None => (line.limit <= MAX_EXACT_TABLE).then(|| sum / lead)?,
        };
        let setup = format!(
            "$TERMS = {first:?}\nfor $index in range({}, {} + 1):\n    $TERMS.append({})",
            indices.start(),
            line.limit,
            next.template(&["$index"])
        );
        let routine = Routine {
            setup,
            is_reduced: modulus.is_some(),
            ..Routine::expression("$TERMS[$0]")
        };
        Some(
            routine
                .with_constant("FACTORIAL_LIMIT", line.limit)
                .of([index - line.start]),
        )
    }
}

impl Extra {
    fn value(self, field: Field, index: i64) -> i64 {
        match self {
            Self::One => 1,
            Self::Index => index,
            Self::Sign => 1 - index % 2 * 2,
            Self::PowerOfTwo => field.power(2, index as u64),
            Self::Factorial => (1..=index).fold(1, |all, it| field.product(all, it)),
        }
    }

    fn term(self, is_modular: bool) -> Term {
        let (index, call) = (Term::input(0), |text: &str| {
            Routine::expression(text).of([Term::input(0)])
        });
        match self {
            Self::One => 1.into(),
            Self::Index => index,
            Self::Sign => (index % 2).with(Binary::Eq, 0).choose(1, -1),
            Self::PowerOfTwo if is_modular => call("pow(2, $0, @MOD)"),
            Self::PowerOfTwo => Term::from(2).with(Binary::Pow, index),
            Self::Factorial if is_modular => call("@FACTORIAL[$0]"),
            Self::Factorial => call("@factorial($0)"),
        }
    }
}
