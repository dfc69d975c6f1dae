//! Linear recurrences, over the integers or modulo a constant of the reference.

use super::{ClosedForm, Sequence};
use crate::derive::search::Field;
use crate::derive::term::{Helper, HelperAccess, LARGE_PRIME, Term};

const MAX_ORDER: usize = 24;
/// The terms beyond twice the order that must agree before a recurrence is believed.
const SPARE_TERMS: usize = 8;
/// A sequence that follows a recurrence this far without overflowing is a quasi-polynomial.
const MAX_PLAIN_INDEX: i64 = 10_000;

pub(super) fn find(sequence: &Sequence) -> Vec<ClosedForm> {
    let values = &sequence.values[..sequence.values.len().min(2 * MAX_ORDER + 4 * SPARE_TERMS)];
    let plain =
        whole_coefficients(values, SPARE_TERMS).filter(|_| sequence.limit <= MAX_PLAIN_INDEX);
    let plain = plain.map(|coefficients| (coefficients, None));
    let holds_all = |modulus: &&i64| {
        sequence
            .values
            .iter()
            .all(|value| (0..**modulus).contains(value))
    };
    let modular = sequence
        .moduli
        .iter()
        .filter(holds_all)
        .filter_map(|&modulus| {
            // Without inverses, as modulo 10^9, the terms from before the first wrap have to do.
            let unwrapped = values
                .iter()
                .take_while(|&&value| value < modulus / 16)
                .count();
            let found = shortest(values, modulus, SPARE_TERMS)
                .or_else(|| whole_coefficients(&values[..unwrapped], 2));
            Some((found?, Some(modulus)))
        });
    let pattern = |(coefficients, modulus): (Vec<i64>, Option<i64>)| {
        let order = coefficients.len();
        let first = values[..order].to_vec();
        let (helper, description) = match modulus {
            Some(modulus) => (
                by_doubling(first, coefficients, modulus),
                format!(" modulo {modulus}"),
            ),
            None => (by_steps(first, coefficients), String::new()),
        };
        ClosedForm {
            term: helper.of([Term::item() - sequence.start]),
            description: format!("a linear recurrence of order {order}{description}"),
            // Each further term is a far stronger check than a win or a loss is.
            horizon: (order as i64 + 1) / 2,
        }
    };
    plain.into_iter().chain(modular).map(pattern).collect()
}

/// The `c` of the shortest recurrence `a[n] = c[0] * a[n - 1] + c[1] * a[n - 2] + …`.
pub(super) fn whole_coefficients(values: &[i64], spare: usize) -> Option<Vec<i64>> {
    shortest(values, LARGE_PRIME, spare)
        .filter(|found| found.iter().all(|factor| factor.abs() < 1 << 31))
}

fn plus_product(total: i64, left: i64, right: i64, modulus: i64) -> i64 {
    Field(modulus).reduce(i128::from(total) + i128::from(left) * i128::from(right))
}

/// Unlike [`Field::inverse`], it allows a modulus that is not prime.
fn inverse(value: i64, modulus: i64) -> Option<i64> {
    let found = num_integer::Integer::extended_gcd(&i128::from(value), &i128::from(modulus));
    (found.gcd == 1).then(|| found.x.rem_euclid(modulus.into()) as i64)
}

/// Berlekamp and Massey's method. Coefficients come out as near to zero as they can be.
fn shortest(values: &[i64], modulus: i64, spare: usize) -> Option<Vec<i64>> {
    let (mut current, mut previous) = (vec![1], vec![1]);
    let (mut order, mut shift, mut previous_error) = (0, 0, 1);
    for at in 0..values.len() {
        shift += 1;
        let recent = current.iter().zip(values[..=at].iter().rev());
        let error = recent.fold(0, |total, (&factor, &value)| {
            plus_product(total, factor, value, modulus)
        });
        if error == 0 {
            continue;
        }
        let before = current.clone();
        let scale = Field(modulus).product(-error, inverse(previous_error, modulus)?);
        current.resize(current.len().max(previous.len() + shift), 0);
        for (factor, &old) in current[shift..].iter_mut().zip(&previous) {
            *factor = plus_product(*factor, scale, old, modulus);
        }
        if 2 * order <= at {
            (order, previous, previous_error, shift) = (at + 1 - order, before, error, 0);
        }
    }
    current.resize(order + 1, 0);
    let nearest = |&factor: &i64| {
        if factor > modulus / 2 {
            modulus - factor
        } else {
            -factor
        }
    };
    let is_evident = (1..=MAX_ORDER).contains(&order) && 2 * order + spare <= values.len();
    is_evident.then(|| current[1..].iter().map(nearest).collect())
}

/// The next term in code, where `terms` holds those before it.
pub(super) fn next_term(terms: &str, coefficients: &[i64], constant: i64) -> String {
    let named = (1..)
        .zip(coefficients)
        .map(|(back, &factor)| (factor, format!("{terms}[-{back}]")));
    let mut text = String::new();
    for (factor, term) in named
        .chain([(constant, String::new())])
        .filter(|part| part.0 != 0)
    {
        text += match (text.is_empty(), factor < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match factor.abs() {
            size if term.is_empty() => size.to_string(),
            1 => term,
            size => format!("{size} * {term}"),
        };
    }
    if text.is_empty() {
        "0".to_owned()
    } else {
        text
    }
}

pub(super) fn next_value(terms: &[i64], coefficients: &[i64], constant: i64) -> Option<i64> {
    let mut recent = coefficients.iter().zip(terms.iter().rev());
    recent.try_fold(constant, |total, (factor, term)| {
        total.checked_add(factor.checked_mul(*term)?)
    })
}

fn by_steps(first: Vec<i64>, coefficients: Vec<i64>) -> Helper {
    let next = next_term("terms", &coefficients, 0);
    let definition = format!(
        "def $(index: int) -> int:
    terms = {first:?}
    while len(terms) <= index:
        terms.append({next})
    return terms[index]"
    );
    let mut terms = first;
    while terms.len() as i64 <= 2 * MAX_PLAIN_INDEX
        && let Some(next) = next_value(&terms, &coefficients, 0)
    {
        terms.push(next);
    }
    Helper {
        access: HelperAccess::Call,
        ..Helper::computed_table("term", definition, terms)
    }
}

fn by_doubling(first: Vec<i64>, coefficients: Vec<i64>, modulus: i64) -> Helper {
    let order = coefficients.len();
    let next = next_term("a", &coefficients, 0);
    let definition = format!(
        "# Each term is ({next}) % {modulus}. This finds x ** index modulo the
# characteristic polynomial by squaring, which gives the weights of the first terms.
def $(index: int) -> int:
    modulus = {modulus}
    first = {first:?}
    factors = {coefficients:?}
    weights = [1] + [0] * {}
    for bit in range(index.bit_length() - 1, -1, -1):
        shift = (index >> bit) & 1
        square = [0] * {}
        for i in range({order}):
            for j in range({order}):
                at = i + j + shift
                square[at] = (square[at] + weights[i] * weights[j] % modulus) % modulus
        for i in range({}, {}, -1):
            for j in range({order}):
                at = i - 1 - j
                square[at] = (square[at] + square[i] * factors[j] % modulus) % modulus
        weights = square[:{order}]
    result = 0
    for i in range({order}):
        result = (result + weights[i] * first[i] % modulus) % modulus
    return result",
        order - 1,
        2 * order,
        2 * order - 1,
        order - 1,
    );
    let evaluate = move |index: &[i64]| {
        let weights = weights(u64::try_from(index[0]).ok()?, &coefficients, modulus);
        Some(
            weights
                .iter()
                .zip(&first)
                .fold(0, |total, (&weight, &term)| {
                    plus_product(total, weight, term, modulus)
                }),
        )
    };
    Helper {
        name: "term",
        definition,
        access: HelperAccess::Call,
        landmarks: Vec::new(),
        modulus: Some(modulus),
        evaluate: Box::new(evaluate),
    }
}

fn weights(index: u64, coefficients: &[i64], modulus: i64) -> Vec<i64> {
    let order = coefficients.len();
    let mut weights = vec![1];
    for bit in (0..64 - index.leading_zeros()).rev() {
        let mut square = vec![0; 2 * order];
        for (i, &left) in weights.iter().enumerate() {
            for (at, &right) in (i + (index >> bit & 1) as usize..).zip(&weights) {
                square[at] = plus_product(square[at], left, right, modulus);
            }
        }
        for i in (order..2 * order).rev() {
            for (at, &factor) in (0..i).rev().zip(coefficients) {
                square[at] = plus_product(square[at], square[i], factor, modulus);
            }
        }
        square.truncate(order);
        weights = square;
    }
    weights
}
