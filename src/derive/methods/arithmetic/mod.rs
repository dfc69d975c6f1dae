//! Functions of an integer's prime factors or digits, and running totals of them.

mod features;

use num_integer::Integer;

use super::{Candidate, Method};
use crate::derive::lab::{Lab, StepLimits};
use crate::derive::search::{Breadth, Example, Fit, FormulaSearch, Ingredient};
use crate::derive::sequence::Sequence;
use crate::derive::term::{Binary, Routine, Term, Unary};
use crate::input::Case;
use crate::lang::Value;
pub use features::Factoriser;

/// Factors and digits show their patterns only in far more cases than other formulas need.
const TERMS: usize = 2500;
const MIN_TERMS: usize = 30;
const HORIZON: i64 = 8;

pub struct Arithmetic;

impl Method for Arithmetic {
    fn name(&self) -> &'static str {
        "prime factors and digits"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        let subject = lab.subject;
        if !subject.is_flat() || lab.simplest.len() > 3 {
            return Vec::new();
        }
        let terms = match subject.only_integer() {
            Some(input) => {
                let line = lab.line(
                    &lab.simplest.clone(),
                    input,
                    TERMS,
                    &mut StepLimits::new(lab.steps(4), 8),
                );
                let direct = of_index(
                    lab,
                    &line,
                    Factoriser::for_cases(lab, line.limit),
                    lab.is_numeric(),
                );
                let fitting = direct.clone().filter(|term| lab.fits(term));
                fitting.or_else(|| running_total(lab, &line)).or(direct)
            }
            None => of_several(lab),
        };
        let horizon = lab.needed_size.min(HORIZON);
        Vec::from_iter(
            terms.map(|term| {
                Candidate::formula(term, "a formula of prime factors or digits", horizon)
            }),
        )
    }
}

fn fitted(
    lab: &Lab,
    ingredients: &[Ingredient],
    examples: &[Example],
    is_numeric: bool,
) -> Option<Term> {
    let search = FormulaSearch {
        ingredients,
        constants: &lab.subject.reading.constants,
        is_numeric,
        breadth: Breadth::MIDDLING,
    };
    match search.fit(examples, || {
        !examples.is_empty() && lab.reference.may_go_on()
    })? {
        Fit::Exact(term) => Some(term),
        Fit::Miss(_) => None,
    }
}

fn examples_of(cases: &[(Case, i64)]) -> Vec<Example<'_>> {
    cases
        .iter()
        .map(|(case, answer)| Example {
            case,
            answer: *answer,
        })
        .collect()
}

fn of_several(lab: &Lab) -> Option<Term> {
    let (subject, inputs) = (lab.subject, 0..lab.simplest.len());
    let mut numbers = Vec::from_iter(
        inputs
            .clone()
            .map(|it| (Term::input(it), subject.bound(it))),
    );
    let mut ingredients = Vec::from_iter(numbers.iter().map(|it| Ingredient::new(&it.0, 1)));
    if let [(first, bound), (second, other)] = &numbers.clone()[..] {
        numbers.push((first.clone().with(Binary::Gcd, second), *bound.min(other)));
        numbers.push((
            (first.clone() - second).unary(Unary::Abs),
            *bound.max(other),
        ));
        let differing = first
            .clone()
            .with(Binary::Xor, second)
            .unary(Unary::BitLength);
        ingredients.extend(
            [differing.clone(), differing.unary(Unary::PowerOfTwo)]
                .map(|it| Ingredient::new(it, 2)),
        );
    }
    for (at, (number, bound)) in numbers.iter().enumerate() {
        ingredients.extend(features::of_factors(
            lab,
            number,
            Factoriser::for_cases(lab, *bound),
        ));
        if inputs.contains(&at) {
            ingredients.extend(features::of_digits(lab, number));
        }
    }
    fitted(
        lab,
        &ingredients,
        &lab.examples_up_to(TERMS as i64),
        lab.is_numeric(),
    )
}

/// A sequence as a formula of its index, which is the first input.
fn of_index(
    lab: &Lab,
    line: &Sequence,
    factoriser: Option<Factoriser>,
    is_numeric: bool,
) -> Option<Term> {
    if line.values.len() < MIN_TERMS || !(0..MIN_TERMS as i64).contains(&line.start) {
        return None;
    }
    let index = Term::input(0);
    let by_primes = factoriser.filter(|_| is_numeric).and_then(|factoriser| {
        [Binary::Mul, Binary::Add]
            .into_iter()
            .find_map(|operator| over_prime_powers(lab, line, operator, factoriser))
    });
    let mut ingredients = Vec::from_iter(
        [&index]
            .into_iter()
            .chain(&by_primes)
            .map(|it| Ingredient::new(lab.interpreted(it), 1)),
    );
    if by_primes.is_none() {
        ingredients.extend(features::of_factors(lab, &index, factoriser));
        ingredients.extend(features::of_digits(lab, &index));
    }
    let cases = Vec::from_iter(
        line.entries()
            .map(|(at, value)| (vec![Value::Int(at); lab.simplest.len()], value)),
    );
    fitted(lab, &ingredients, &examples_of(&cases), is_numeric)
}

/// A multiplicative or additive function, from a formula for its value at a power of a prime.
fn over_prime_powers(
    lab: &Lab,
    line: &Sequence,
    operator: Binary,
    factoriser: Factoriser,
) -> Option<Term> {
    // The value at 1, which the bounds may leave out, is a factor or a term of all the others.
    let [two, three, six] = [2, 3, 6].map(|at| line.get(at));
    let inverse = if operator == Binary::Mul {
        Binary::Div
    } else {
        Binary::Sub
    };
    let unit = inverse
        .apply(operator.apply(two?, three?)?, six?)
        .or(line.get(1))?;
    let value = |at: i64| inverse.apply(line.get(at)?, unit);
    let mut cases = Vec::new();
    for n in 2..line.end() {
        let p = (2..=n).find(|p| n % p == 0)?;
        let q = n.gcd(&p.pow(n.ilog(p)));
        if q < n {
            (operator.apply(value(q)?, value(n / q)?)? == value(n)?).then_some(())?;
        } else if q > p || p < 150 {
            cases.push(([p, q.ilog(p).into(), q].map(Value::Int).to_vec(), value(n)?));
        }
    }
    let [p, e, q] = [0, 1, 2].map(Term::input);
    let root = (Term::from(8) * &e + 1).unary(Unary::SquareRoot);
    let powers = [
        q.clone() / &p,
        p.clone().with(Binary::Pow, e.clone() / 2),
        (q.clone() * &p - 1) / (p.clone() - 1),
        (root - 1) / 2,
    ];
    let ingredients = [(&p, 1), (&e, 1), (&q, 1)]
        .into_iter()
        .chain(powers.iter().zip([2, 3, 3, 4]));
    let ingredients = Vec::from_iter(ingredients.map(|(term, cost)| Ingredient::new(term, cost)));
    let local = fitted(lab, &ingredients, &examples_of(&cases), true)?;
    let local = (local.replace(
        &(q.clone() / &p),
        &p.clone().with(Binary::Pow, e.clone() - 1),
    ))
    .replace(&q, &p.with(Binary::Pow, e));
    let text = match (operator, local.constant()) {
        (Binary::Add, Some(1)) => "len(FACTORS)".to_owned(),
        (Binary::Add, _) => format!(
            "sum({} for $p, $e in FACTORS)",
            local.template(&["$p", "$e"])
        ),
        _ => format!(
            "@prod({} for $p, $e in FACTORS)",
            local.template(&["$p", "$e"])
        ),
    };
    Some(Term::from(unit).with(operator, factoriser.routine(&text).of([Term::input(0)])))
}

/// A table of a sequence whose steps are a formula of their index; the first input looks it up.
pub fn running_total(lab: &Lab, line: &Sequence) -> Option<Term> {
    if !lab.is_numeric() || line.limit > features::MAX_SIEVE {
        return None;
    }
    let steps: Vec<i64> = line
        .values
        .windows(2)
        .map(|pair| pair[1].checked_sub(pair[0]))
        .collect::<Option<_>>()?;
    // A count of what lies below `n` steps by a function of `n - 1`.
    [0, 1].into_iter().find_map(|lag| {
        let steps = Sequence::new(line.start + 1 - lag, steps.clone(), line.limit);
        let step = of_index(lab, &steps, Factoriser::new(line.limit, line.limit), true)?;
        let setup = format!(
            "$TOTALS = [{}]\nfor $k in range({}, {} + 1):\n    $TOTALS.append({})",
            line.values[0],
            steps.start,
            line.limit,
            (Routine::expression("$TOTALS[-1]").of([]) + step).template(&["$k"])
        );
        let routine = Routine {
            setup,
            ..Routine::expression("$TOTALS[$0]")
        };
        Some(
            routine
                .with_constant("SIEVE_LIMIT", line.limit + 1)
                .of([Term::input(0) - line.start]),
        )
    })
}
