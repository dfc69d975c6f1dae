//! What a formula may ask of an integer's prime factors and digits.

use crate::derive::lab::Lab;
use crate::derive::search::Ingredient;
use crate::derive::term::{Binary, Routine, Term, Unary};

/// The longest sieve in a solution, and the most trial divisions for one file.
pub const MAX_SIEVE: i64 = 10_000_000;
const MAX_DIVISIONS: i64 = 40_000_000;

/// In each, `FACTORS` is the primes of `$0`, with their exponents.
const OF_FACTORS: [(&str, u32); 10] = [
    ("len(FACTORS)", 2),
    ("sum($e for _, $e in FACTORS)", 2),
    ("min(($p for $p, _ in FACTORS), default=1)", 2),
    ("max(($p for $p, _ in FACTORS), default=1)", 2),
    ("@prod($e + 1 for _, $e in FACTORS)", 2),
    ("sum(@divisors(FACTORS))", 2),
    ("@prod(($p - 1) * $p ** ($e - 1) for $p, $e in FACTORS)", 2),
    ("max(($e for _, $e in FACTORS), default=0)", 3),
    ("@prod($p for $p, _ in FACTORS)", 3),
    (
        "max(($d for $d in @divisors(FACTORS) if $d * $d <= $0), default=1)",
        3,
    ),
];

const OF_DIGITS: [(&str, u32); 5] = [
    ("sum(@digits($0, 10))", 2),
    ("len(str($0))", 2),
    ("@digits($0, 10)[-1]", 3),
    ("@powers_up_to($0, 10)[-1]", 3),
    ("int(str($0)[::-1])", 3),
];

/// How to factorise numbers up to a bound, so many times for one file.
#[derive(Clone, Copy)]
pub struct Factoriser {
    sieve: Option<i64>,
}

impl Factoriser {
    pub fn new(bound: i64, times: i64) -> Option<Self> {
        if bound.max(0).isqrt().saturating_mul(times) <= MAX_DIVISIONS {
            return Some(Self { sieve: None });
        }
        (bound <= MAX_SIEVE).then_some(Self { sieve: Some(bound) })
    }

    /// For one number in each case.
    pub fn for_cases(lab: &Lab, bound: i64) -> Option<Self> {
        let count = lab.subject.format.case_count();
        Self::new(
            bound,
            if count.stated {
                count.max
            } else {
                count.max.min(20)
            } as i64,
        )
    }

    pub fn routine(self, text: &str) -> Routine {
        let function = if self.sieve.is_some() {
            "@prime_powers($0)"
        } else {
            "@factorise($0)"
        };
        Routine::expression(text.replace("FACTORS", function))
            .with_constant("SIEVE_LIMIT", self.sieve.unwrap_or(1))
    }
}

pub fn of_factors(lab: &Lab, of: &Term, factoriser: Option<Factoriser>) -> Vec<Ingredient> {
    let run = |routine: Routine, of: &Term, cost: u32| {
        Ingredient::new(lab.interpreted(&routine.of([of.clone()])), cost)
    };
    let is_prime = Routine {
        is_condition: true,
        ..Routine::expression("@is_prime($0)")
    };
    let root = of.clone().unary(Unary::SquareRoot);
    let mut all = vec![
        run(is_prime.clone(), of, 2),
        Ingredient::new((root.clone() * &root).with(Binary::Eq, of), 3),
        Ingredient::new(&root, 3),
        Ingredient::new(of.clone() / of.clone().unary(Unary::LowestBit), 3),
        Ingredient::new(of.clone().unary(Unary::LowestBit), 2),
    ];
    let near = [
        root,
        of.clone() / 2,
        of.clone() - 2,
        of.clone() - 1,
        of.clone() + 1,
    ];
    all.extend(near.iter().map(|it| run(is_prime.clone(), it, 4)));
    for factoriser in factoriser.into_iter() {
        all.extend(OF_FACTORS.map(|(text, cost)| run(factoriser.routine(text), of, cost)));
    }
    all
}

pub fn of_digits(lab: &Lab, of: &Term) -> Vec<Ingredient> {
    let run = |(text, cost)| {
        Ingredient::new(
            lab.interpreted(&Routine::expression(text).of([of.clone()])),
            cost,
        )
    };
    let bits =
        [Unary::BitLength, Unary::BitCount].map(|it| Ingredient::new(of.clone().unary(it), 2));
    OF_DIGITS.map(run).into_iter().chain(bits).collect()
}
