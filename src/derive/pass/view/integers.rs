//! An integer as rows: its digits, its divisors, its prime factors.

use super::{View, variable};
use crate::derive::lab::Lab;
use crate::derive::methods::Factoriser;
use crate::derive::term::Binary;

const MAX_INTEGERS: usize = 2;

pub fn views(lab: &Lab) -> Vec<View> {
    let (subject, mut all) = (lab.subject, Vec::new());
    let inputs = Vec::from_iter(
        subject
            .integers()
            .into_iter()
            .filter(|&it| subject.range(it).0 >= 0),
    );
    for &input in inputs
        .iter()
        .filter(|_| subject.integers().len() <= MAX_INTEGERS)
    {
        let constants = subject
            .reading
            .constants
            .iter()
            .filter(|it| (3..10).contains(*it))
            .take(2);
        let others = inputs
            .iter()
            .filter(|&&it| it != input && subject.range(it).0 >= 2);
        let bases = [10, 2]
            .iter()
            .chain(constants)
            .map(i64::to_string)
            .chain(others.map(|it| format!("${it}")));
        for base in bases {
            all.push(View::new("$digit", format!("@digits(${input}, {base})"), 0));
            all.push(View::new(
                "$digit",
                format!("@digits(${input}, {base})[::-1]"),
                1,
            ));
            let powers = View::new("$power", format!("@powers_up_to(${input}, {base})"), 0);
            let (number, power, base) = (
                variable(&format!("${input}")),
                variable("$power"),
                variable(&base),
            );
            let repunit = (power.clone() * &base - 1) / (base - 1);
            all.push(powers.with(number / power, 1).with(repunit, 2));
        }
        if let Some(factoriser) = Factoriser::for_cases(lab, subject.bound(input)) {
            let routine = factoriser.routine("FACTORS");
            let factors = routine.value.replace("$0", &format!("${input}"));
            let power = variable("$p").with(Binary::Pow, variable("$e"));
            let views = [
                View::new("$p, $e", &factors, 0)
                    .with(power, 1)
                    .perhaps_empty(),
                View::new("$d", format!("@divisors({factors})"), 0)
                    .with(variable(&format!("${input}")) / variable("$d"), 1)
                    .main(),
            ];
            all.extend(views.map(|view| View {
                constants: routine.constants.clone(),
                ..view
            }));
        }
        if subject.bound(input) <= 1_000_000 {
            let view =
                View::new("$p, $e", format!("@factorise_factorial(${input})"), 1).perhaps_empty();
            all.push(View {
                constants: vec![("SIEVE_LIMIT", subject.bound(input))],
                ..view
            });
        }
    }
    all
}
