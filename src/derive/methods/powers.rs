//! A power of one integer of the input to another, modulo a constant of the reference.

use super::{Candidate, Method};
use crate::derive::lab::Lab;
use crate::derive::term::{Helper, HelperAccess, Term};

/// With more integers than this, there are too many powers to try.
const MAX_INTEGERS: usize = 3;
const SHIFTS: [i64; 3] = [0, -1, 1];
/// Each answer is a far stronger check than a win or a loss is.
const HORIZON: i64 = 2;

pub struct Powers;

impl Method for Powers {
    fn name(&self) -> &'static str {
        "a modular power"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        let integers = lab.subject.integers();
        if !lab.is_numeric() || !(2..=MAX_INTEGERS).contains(&integers.len()) {
            return Vec::new();
        }
        let inputs = || integers.iter().map(|&input| Term::input(input));
        let shifted = || {
            SHIFTS
                .into_iter()
                .flat_map(|by| inputs().map(move |it| it + by))
        };
        let fits = |term: &Term| {
            let mut samples = lab.reference.samples.iter();
            samples.all(|sample| term.on(&sample.case) == lab.answer_of(sample))
        };
        let with_modulus = |modulus: i64| {
            let powers = shifted().flat_map(|base| {
                shifted().map(move |exponent| power(modulus).of([base.clone(), exponent]))
            });
            let powers: Vec<Term> = powers.collect();
            let multiples = inputs()
                .flat_map(|factor| powers.iter().map(move |it| factor.clone() * it % modulus));
            powers.iter().cloned().chain(multiples).find(fits)
        };
        let moduli = lab.subject.reading.moduli.iter().copied();
        let found = moduli.filter(|&modulus| modulus > 1).find_map(with_modulus);
        Vec::from_iter(found.map(|term| Candidate::formula(term, "a modular power", HORIZON)))
    }
}

fn power(modulus: i64) -> Helper {
    let evaluate = move |arguments: &[i64]| {
        let (base, exponent) = (arguments[0], u64::try_from(arguments[1]).ok()?);
        let product = |left: i128, right: i128| (left * right).rem_euclid(modulus.into());
        let bits = (0..u64::BITS - exponent.leading_zeros()).rev();
        let result = bits.fold(1, |so_far, bit| match exponent >> bit & 1 {
            0 => product(so_far, so_far),
            _ => product(product(so_far, so_far), base.into()),
        });
        result.try_into().ok()
    };
    Helper {
        name: "power",
        definition: format!(
            "def $(base: int, exponent: int) -> int:\n    return pow(base, exponent, {modulus})"
        ),
        access: HelperAccess::Call,
        landmarks: Vec::new(),
        evaluate: Box::new(evaluate),
    }
}
