//! Each pattern is fitted on a beginning, and must predict what a direct computation gives later.

use super::{Period, Sequence};

const LATER: i64 = 3000;

#[track_caller]
fn predicts(known: i64, description: &str, truth: impl Fn(i64) -> i64) {
    predicts_modulo(None, known, description, truth);
}

#[track_caller]
fn predicts_modulo(
    modulus: Option<i64>,
    known: i64,
    description: &str,
    truth: impl Fn(i64) -> i64,
) {
    let mut sequence = Sequence::new(1, (1..=known).map(&truth).collect(), 1 << 40);
    sequence.moduli.extend(modulus);
    let patterns: Vec<_> = sequence.patterns().collect();
    assert!(
        patterns
            .first()
            .is_some_and(|first| first.description.contains(description))
    );
    for pattern in patterns {
        for at in 1..=LATER {
            assert_eq!(
                pattern.term.of(at),
                Some(truth(at)),
                "{} at {at}",
                pattern.description
            );
        }
    }
}

fn table(first: &[i64], next: impl Fn(&[i64]) -> i64) -> impl Fn(i64) -> i64 {
    let mut values = first.to_vec();
    while values.len() as i64 <= LATER {
        values.push(next(&values));
    }
    move |at| values[at as usize]
}

#[test]
fn finds_the_least_period_and_lead() {
    let values: Vec<i64> = (0..60)
        .map(|at| if at < 5 { 9 } else { at % 4 / 3 })
        .collect();
    assert_eq!(
        Period::evident(&values),
        Some(Period { lead: 5, length: 4 })
    );
    assert_eq!(Period::evident(&values[..20]), None);
}

#[test]
fn periodic_after_exceptions() {
    predicts(200, "period 7", |n| {
        if n == 3 || n == 20 { n } else { n * n % 7 }
    });
    predicts(900, "period 5", |n| if n < 200 { n % 3 } else { n % 5 });
}

#[test]
fn polynomials_and_quasi_polynomials() {
    predicts(40, "degree 3", |n| (1..=n).map(|k| k * k).sum());
    predicts(200, "period 4", |n| n + [-1, 0, 0, 1][n as usize % 4]);
    // Partitions into three parts.
    predicts(200, "period 6", |n| {
        (1..=n / 3).map(|least| (n - least) / 2 - least + 1).sum()
    });
}

#[test]
fn recurrences_with_and_without_inverses() {
    for modulus in [1_000_000_007, 1_000_000_000] {
        let next = |terms: &[i64]| (terms[terms.len() - 1] + 2 * terms[terms.len() - 3]) % modulus;
        predicts_modulo(Some(modulus), 300, "order 3", table(&[1, 1, 1], next));
    }
}

#[test]
fn sparse_sets_and_runs() {
    let fibonacci = [
        1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987, 1597, 2584,
    ];
    predicts(200, "sparse set", |n| fibonacci.contains(&n).into());
    predicts(1100, "runs", |n| i64::from(n.ilog2() % 2));
}

#[test]
fn beatty_sequences() {
    predicts(200, "Beatty", |n| {
        (n as f64 * (1.0 + 5f64.sqrt()) / 2.0) as i64
    });
    predicts(400, "Beatty", |n| {
        (n as f64 * (2.0 - 2f64.sqrt())) as i64 + 3
    });
    // The offset 5/7 gives the same first 119 values.
    predicts(60, "Beatty", |n| ((n as f64 + 0.5) * 2f64.sqrt()) as i64);
    predicts(200, "Beatty", |n| (n as f64 * 3f64.sqrt() + 0.5) as i64);
}

#[test]
fn self_similar_sequences() {
    predicts(300, "base 2", |n| n.count_ones().into());
    // The survivor of Josephus's circle.
    predicts(300, "base 2", |n| {
        (2..=n).fold(0, |survivor, size| (survivor + 2) % size) + 1
    });
}

#[test]
fn finds_nothing_in_the_primes() {
    let is_prime = |n: i64| i64::from(n > 1 && (2..n).all(|by| n % by != 0));
    assert!(
        Sequence::new(1, (1..2000).map(is_prime).collect(), 1 << 40)
            .patterns()
            .next()
            .is_none()
    );
}
