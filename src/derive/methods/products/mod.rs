//! Sums and products of factorials, binomials and powers of up to three integers.

mod factors;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::combine::{quantities, summed, with_special_cases};
use super::{Candidate, Method};
use crate::derive::lab::{Lab, StepLimits};
use crate::derive::search::{Example, Field, Projection, scatter};
use crate::derive::subject::integers_in;
use crate::derive::term::{Term, linear};
use factors::Factor;

const EXAMPLES: usize = 16;
const MIN_EXAMPLES: usize = 4;
/// How many products of one or two factors are listed, for each unit of effort.
const PRODUCTS: usize = 40_000;
/// A sum of three has one of the first of these, and two of the second.
const THIRD_TERMS: (usize, usize) = (60, 4_000);
const MAX_FACTOR: i64 = 12;
/// Each answer is a far stronger check than a win or a loss is.
const HORIZON: i64 = 1;

pub struct Products;

#[derive(Clone)]
struct Product {
    /// Places among the factors.
    factors: Vec<usize>,
    cost: u32,
    values: Vec<i64>,
}

struct Search<'a> {
    lab: &'a Lab<'a>,
    field: Field,
    answers: Vec<i64>,
    factors: Vec<Factor>,
    products: Vec<Product>,
}

impl Method for Products {
    fn name(&self) -> &'static str {
        "factorials, binomials and powers"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        if !lab.is_numeric() || !lab.subject.is_flat() || !(1..=3).contains(&lab.simplest.len()) {
            return Vec::new();
        }
        if let Some(input) = lab.subject.only_integer() {
            lab.line(
                &lab.simplest.clone(),
                input,
                24,
                &mut StepLimits::new(lab.steps(2), 2),
            );
        }
        let Some(search) = Search::new(lab) else {
            return Vec::new();
        };
        let mut terms = search.lone_products();
        if !terms.iter().any(|term| lab.fits(term)) {
            terms.extend(search.sums());
        }
        let fitting = terms.iter().find(|term| lab.fits(term)).or(terms.first());
        let description = "a formula of factorials, binomials and powers";
        Vec::from_iter(fitting.and_then(|term| with_special_cases(lab, term, description, HORIZON)))
    }
}

/// Cases away from the least values, where formulas tend to have exceptions, if there are enough.
fn telling_examples<'a>(lab: &'a Lab) -> Vec<Example<'a>> {
    let all = quantities(lab);
    let away = |margin: i64| {
        let is_away = |it: &&Example| {
            it.answer > 0
                && it
                    .case
                    .iter()
                    .flat_map(integers_in)
                    .all(|n| (margin..=40).contains(&n))
        };
        Vec::from_iter(all.iter().filter(is_away).copied())
    };
    let enough = |examples: &Vec<Example>| examples.len() >= 5 + 3 * (lab.simplest.len() - 1);
    let mut examples = Vec::from_iter(
        [3, 2]
            .map(away)
            .into_iter()
            .find(enough)
            .unwrap_or_else(|| away(1))
            .into_iter()
            .enumerate(),
    );
    examples.sort_by_key(|(at, _)| scatter(*at));
    let mut seen = rustc_hash::FxHashSet::default();
    examples
        .into_iter()
        .map(|it| it.1)
        .filter(|it| seen.insert(it.answer))
        .take(EXAMPLES)
        .collect()
}

impl<'a> Search<'a> {
    fn new(lab: &'a Lab) -> Option<Self> {
        let (field, examples) = (lab.field(), telling_examples(lab));
        // What grows no faster than a small polynomial is for other methods.
        let grows = examples.iter().any(|it| it.answer > 200);
        if examples.len() < MIN_EXAMPLES || !grows {
            return None;
        }
        let factors = factors::factors(lab, &examples);
        let most = PRODUCTS * lab.effort as usize;
        let costing = |cost: u32| {
            factors.partition_point(|it| it.cost < cost)
                ..factors.partition_point(|it| it.cost <= cost)
        };
        let pairs = (2..20).flat_map(|cost: u32| {
            (1..=cost / 2).flat_map(move |share| {
                costing(share).flat_map(move |left| {
                    costing(cost - share)
                        .filter(move |&it| it >= left)
                        .map(move |it| vec![left, it])
                })
            })
        });
        let lists = Vec::from_iter(
            (0..factors.len())
                .map(|at| vec![at])
                .chain(pairs)
                .take(most),
        );
        let mut search = Self {
            answers: examples.iter().map(|it| it.answer).collect(),
            products: Vec::new(),
            lab,
            field,
            factors,
        };
        let (factors, count) = (&search.factors, examples.len());
        search.products = lists
            .into_par_iter()
            .map(|list| Product::new(field, factors, list, count))
            .collect();
        search.products.sort_by_key(|product| product.cost);
        Some(search)
    }

    /// Products of up to four factors. They meet in the middle, by a hash that multiplies as they do.
    fn lone_products(&self) -> Vec<Term> {
        let field = self.field;
        let weights = |salt: usize| {
            let mut weights = Vec::from_iter(
                (1..self.answers.len()).map(|at| (scatter(64 * salt + at) % 997) as i64),
            );
            weights.push(-weights.iter().sum::<i64>());
            weights
        };
        let weights = [0, 1, 2].map(weights);
        let hash = |values: &[i64], sign: i64| {
            weights.each_ref().map(|weights| {
                let powers = values.iter().zip(weights).map(|(&it, weight)| {
                    field.power(it, (sign * weight).rem_euclid(field.0 - 1) as u64)
                });
                powers.fold(1, |all, it| field.product(all, it))
            })
        };
        let of_factors: Vec<[i64; 3]> = self
            .factors
            .par_iter()
            .map(|it| hash(&it.values, 1))
            .collect();
        let inverses: Vec<[i64; 3]> = of_factors
            .par_iter()
            .map(|it| it.map(|part| field.inverse(part)))
            .collect();
        let times = |start: [i64; 3], product: &Product, table: &[[i64; 3]]| {
            (product.factors.iter()).fold(start, |all, &at| {
                std::array::from_fn(|part| field.product(all[part], table[at][part]))
            })
        };
        let mut cheapest: FxHashMap<[i64; 3], &[usize]> = FxHashMap::default();
        for product in self.products.iter().rev() {
            cheapest.insert(times([1; 3], product, &of_factors), &product.factors);
        }
        cheapest.insert([1; 3], &[]);
        cheapest.remove(&[0; 3]);
        let wanted = hash(&self.answers, 1);
        let joined = |product: &Product| {
            let rest = cheapest.get(&times(wanted, product, &inverses))?;
            Some(Product::new(
                field,
                &self.factors,
                [rest, &product.factors[..]].concat(),
                self.answers.len(),
            ))
        };
        let mut found = Vec::from_iter(self.products.iter().filter_map(joined).take(2000));
        // A constant factor is a part to read too.
        let has_constant = |product: &Product| product.values != self.answers;
        found.sort_by_key(|product| product.cost + 3 * u32::from(has_constant(product)));
        found
            .iter()
            .filter_map(|product| self.term(&[product]))
            .take(8)
            .collect()
    }

    /// Sums of multiples of two or three products.
    fn sums(&self) -> Vec<Term> {
        let one = Product::new(self.field, &self.factors, Vec::new(), self.answers.len());
        let vectors = Vec::from_iter(self.products.iter().map(|it| &it.values[..]));
        let with = |free: &[&Product], most: usize| {
            let columns = Vec::from_iter(free.iter().map(|it| &it.values[..]));
            let projection = Projection::new(
                self.field,
                &columns,
                &self.answers,
                &vec![true; self.answers.len()],
            );
            let parts = |places: Vec<usize>| {
                Vec::from_iter(
                    places
                        .iter()
                        .map(|&at| &self.products[at])
                        .chain(free.iter().copied()),
                )
            };
            let sums = projection
                .matches(&vectors[..most.min(vectors.len())])
                .into_iter()
                .map(parts);
            Vec::from_iter(sums.filter_map(|parts| {
                Some((
                    parts.iter().map(|it| it.cost + 1).sum::<u32>(),
                    self.term(&parts)?,
                ))
            }))
        };
        let mut found = [with(&[], usize::MAX), with(&[&one], usize::MAX)].concat();
        let is_plain = |product: &&Product| matches!(product.factors[..], [only] if !self.factors[only].is_divisor);
        for third in self.products.iter().filter(is_plain).take(THIRD_TERMS.0) {
            if self.lab.reference.may_go_on() {
                let has_room = self.answers.len() >= 8;
                found.extend(with(
                    &[third, &one][..1 + usize::from(has_room)],
                    THIRD_TERMS.1,
                ));
            }
        }
        found.sort_by_key(|it| it.0);
        found.into_iter().map(|it| it.1).take(12).collect()
    }

    /// The sum of multiples of these products that gives the answers, if they can vouch for it.
    fn term(&self, parts: &[&Product]) -> Option<Term> {
        let columns = Vec::from_iter(parts.iter().map(|it| &it.values[..]));
        let combination = self
            .field
            .combination(&columns, &self.answers, MAX_FACTOR)?;
        // Few terms carry few bits, and only a formula that is shorter than they are says anything.
        let bits: u32 = self.answers.iter().map(|answer| answer.ilog2()).sum();
        let cost: u32 = parts.iter().map(|it| it.cost + 1).sum();
        if bits < 8 + 2 * cost {
            return None;
        }
        let each =
            |part: &&Product| Vec::from_iter(part.factors.iter().map(|&at| &self.factors[at]));
        let modular = self
            .lab
            .modulus
            .filter(|it| it.is_prime || combination.divisor == 1)
            .and_then(|modulus| {
                let product = |part: &&Product| {
                    let mut factors = each(part)
                        .into_iter()
                        .map(|it| it.modular(modulus.value, modulus.is_prime));
                    let first = factors.next().unwrap_or(Some(1.into()))?;
                    factors.try_fold(first, |all, it| Some(all * it? % modulus.value))
                };
                Some(summed(
                    self.lab,
                    &combination,
                    parts.iter().map(product).collect::<Option<Vec<Term>>>()?,
                ))
            });
        modular.or_else(|| {
            let quotient = |(part, &factor): (&&Product, &i64)| {
                let side = |is_divisor: bool, first: i64| {
                    let factors = each(part)
                        .into_iter()
                        .filter(|it| it.is_divisor == is_divisor);
                    factors
                        .map(Factor::exact)
                        .try_fold(Term::from(first), |all, it| Some(all * it?))
                };
                Some((factor.signum(), side(false, factor.abs())? / side(true, 1)?))
            };
            let quotients: Vec<_> = parts
                .iter()
                .zip(&combination.factors)
                .map(quotient)
                .collect::<Option<_>>()?;
            Some(linear(quotients) / combination.divisor)
        })
    }
}

impl Product {
    fn new(field: Field, all: &[Factor], factors: Vec<usize>, examples: usize) -> Self {
        let value = |at: usize| {
            factors
                .iter()
                .fold(1, |product, &it| field.product(product, all[it].values[at]))
        };
        Self {
            cost: factors
                .iter()
                .map(|&it| all[it].cost + 1)
                .sum::<u32>()
                .saturating_sub(1),
            values: (0..examples).map(value).collect(),
            factors,
        }
    }
}
