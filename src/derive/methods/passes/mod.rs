//! Answers that are a few features of a list, a string, a tree or an integer's digits, combined.

mod examples;

use std::sync::Arc;

use super::combine::summed;
use super::formulas::formula_of;
use super::{Candidate, Method};
use crate::derive::lab::{Lab, Wording};
use crate::derive::pass::{self, Feature, Target};
use crate::derive::search::{Breadth, Ingredient, Projection};
use crate::derive::term::{Binary, Combine, Fold, Term, TermNode};
use examples::{ask_about_short_cases, examples, is_usable};

/// The streams that a main view tries at the least effort, in a shallow search and a deep one.
const STREAMS: [usize; 2] = [24_000, 360_000];
/// The examples that features are compared on, where answers are quantities and where words.
const EXAMPLES: [usize; 2] = [44, 80];
/// How often the search is made again with the cases that refuted its matches.
const ROUNDS: usize = 3;
/// How many of the cheapest features are multiplied, added as a third, and given to decision trees.
const FEW: usize = 24;
const MAX_FACTOR: i64 = 100;
const HORIZON: i64 = 1;

pub struct Passes {
    pub is_deep: bool,
}

struct Search<'a> {
    lab: &'a Lab<'a>,
    target: Target,
    /// What any combination may use: 1, the input's integers, and the sum of a list.
    free: Vec<Feature>,
    /// Which answers are quantities, and not a word or a -1 for "impossible".
    is_quantity: Vec<bool>,
    features: Vec<Feature>,
}

impl Method for Passes {
    fn name(&self) -> &'static str {
        "one pass with a little state"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        ask_about_short_cases(lab);
        let streams = STREAMS[usize::from(self.is_deep)] * lab.effort as usize;
        let (lab, mut refuting) = (&*lab, Vec::new());
        for _ in (0..ROUNDS).take_while(|_| lab.reference.may_go_on()) {
            let Some(search) = Search::new(lab, &refuting, streams) else {
                break;
            };
            let matches = search.combinations();
            if let Some(term) = matches.iter().find(|term| lab.fits(term)) {
                return vec![Candidate::formula(
                    term.clone(),
                    "a pass over the input",
                    HORIZON,
                )];
            }
            let tree = formula_of(lab, &search.ingredients(&matches), Breadth::NARROW);
            if tree.as_ref().is_some_and(|tree| tree.fits(lab)) {
                return Vec::from_iter(tree);
            }
            let known = refuting.len();
            for term in matches.iter().take(4) {
                let mut wrong = lab.errors(&lab.completed(term));
                wrong.retain(|at| {
                    is_usable(&lab.reference.samples[*at], 3) && !refuting.contains(at)
                });
                refuting.extend(wrong.iter().step_by(wrong.len() / 3 + 1));
            }
            if refuting.len() == known {
                break;
            }
        }
        Vec::new()
    }
}

impl<'a> Search<'a> {
    fn new(lab: &'a Lab, refuting: &[usize], streams: usize) -> Option<Self> {
        let mut samples = examples(lab, EXAMPLES[usize::from(!lab.is_numeric())]);
        samples.extend(refuting.iter().map(|&at| &lab.reference.samples[at]));
        let answers: Vec<i64> = samples
            .iter()
            .map(|it| lab.answer_of(it))
            .collect::<Option<_>>()?;
        if answers.len() < EXAMPLES[0] / 2 {
            return None;
        }
        let has_negatives = answers.iter().any(|&it| it < -1 && !Wording::is_word(it));
        let is_quantity = Vec::from_iter(
            answers
                .iter()
                .map(|&it| !Wording::is_word(it) && (it != -1 || has_negatives)),
        );
        let subject = lab.subject;
        let length = [subject.lists(), subject.strings()]
            .concat()
            .into_iter()
            .take(1)
            .map(|input| {
                (subject.names()[input].length_name)
                    .map_or(TermNode::Length(input).into(), Term::input)
            });
        let integers = length.chain(subject.integers().into_iter().take(3).map(Term::input));
        let squares = integers.clone().take(1).map(|it| it.clone() * it);
        let free = [Term::from(1)]
            .into_iter()
            .chain(integers)
            .chain(squares)
            .chain(
                subject
                    .lists()
                    .into_iter()
                    .take(1)
                    .map(|it| Fold::new(it, Combine::Sum).into()),
            )
            .map(|term| {
                let values = samples
                    .iter()
                    .map(|it| term.on(&it.case))
                    .collect::<Option<_>>()?;
                Some(Feature {
                    cost: 1,
                    values,
                    term: Arc::new(move || term.clone()),
                })
            });
        let free: Vec<Feature> = free.collect::<Option<_>>()?;
        let divisions = match lab.is_numeric() {
            true => Vec::from_iter(is_quantity.contains(&false).then(|| is_quantity.clone())),
            false => {
                let words = 0..if lab.reference.outputs.len() > 2 {
                    lab.reference.outputs.len()
                } else {
                    1
                };
                words
                    .map(|word| answers.iter().map(|&it| it == word as i64).collect())
                    .collect()
            }
        };
        let vectors = Vec::from_iter(free.iter().map(|it| &it.values[..]));
        let projection = lab
            .is_numeric()
            .then(|| Projection::new(lab.field(), &vectors, &answers, &is_quantity));
        let target = Target {
            answers,
            projection,
            divisions,
        };
        let cases = Vec::from_iter(samples.iter().map(|it| &it.case[..]));
        let mut features = pass::features(lab, &cases, &target, streams);
        let cheapest = Vec::from_iter(features.iter().take(FEW).chain(&free[1..]));
        let products = (0..cheapest.len())
            .flat_map(|at| cheapest[..=at].iter().zip(std::iter::repeat(cheapest[at])));
        let products = Vec::from_iter(products.filter_map(|(left, right)| product(left, right)));
        let multiples = features
            .iter()
            .take(FEW * FEW)
            .flat_map(|it| free[1..].iter().take(2).map(move |by| (by, it)));
        let multiples = Vec::from_iter(multiples.filter_map(|(left, right)| product(left, right)));
        features.extend(products.into_iter().chain(multiples));
        features.sort_by_key(|feature| feature.cost);
        (!features.is_empty() && lab.reference.may_go_on()).then_some(Self {
            lab,
            target,
            free,
            is_quantity,
            features,
        })
    }

    /// Sums of multiples of up to three features that give the examples' answers, the cheapest first.
    fn combinations(&self) -> Vec<Term> {
        let Some(projection) = &self.target.projection else {
            return Vec::new();
        };
        let vectors = Vec::from_iter(self.features.iter().map(|it| &it.values[..]));
        let mut found = projection.matches(&vectors);
        for third in (0..FEW.min(vectors.len()))
            .filter(|_| found.is_empty())
            .collect::<Vec<_>>()
        {
            let free = Vec::from_iter(
                self.free
                    .iter()
                    .map(|it| &it.values[..])
                    .chain([vectors[third]]),
            );
            let projection = Projection::new(
                self.lab.field(),
                &free,
                &self.target.answers,
                &self.is_quantity,
            );
            let matches = projection.matches(&vectors[..vectors.len().min(400 * FEW)]);
            found.extend(
                matches
                    .into_iter()
                    .take(2)
                    .map(|places| [places, vec![third]].concat()),
            );
        }
        let used = |values: &[i64]| {
            Vec::from_iter(
                values
                    .iter()
                    .zip(&self.is_quantity)
                    .filter(|it| *it.1)
                    .map(|it| *it.0),
            )
        };
        let combined = |places: Vec<usize>| {
            let parts = Vec::from_iter(
                places
                    .iter()
                    .map(|&at| &self.features[at])
                    .chain(&self.free),
            );
            let columns = Vec::from_iter(parts.iter().map(|it| used(&it.values)));
            let combination =
                self.lab
                    .field()
                    .combination(&columns, &used(&self.target.answers), MAX_FACTOR)?;
            let costs = parts
                .iter()
                .zip(&combination.factors)
                .map(|(part, &factor)| {
                    u32::from(factor != 0) * (part.cost + 1 + u32::from(factor != 1))
                });
            Some((
                costs.sum::<u32>(),
                summed(self.lab, &combination, parts.iter().map(|it| (it.term)())),
            ))
        };
        let mut terms = Vec::from_iter(found.into_iter().filter_map(combined));
        terms.sort_by_key(|it| it.0);
        terms.into_iter().map(|it| it.1).take(12).collect()
    }

    /// For decision trees: the cheapest features, and those that come nearest to the answers.
    fn ingredients(&self, matches: &[Term]) -> Vec<Ingredient> {
        let best = |score: &dyn Fn(&[i64]) -> usize, count: usize| {
            let mut scored = Vec::from_iter(
                self.features
                    .iter()
                    .map(|it| (score(&it.values), it))
                    .filter(|it| it.0 >= 30),
            );
            // A costlier feature has had more chances to score by luck.
            scored.sort_by_key(|(score, it)| {
                std::cmp::Reverse((*score == 100, score.saturating_sub(4 * it.cost as usize)))
            });
            Vec::from_iter(
                scored
                    .into_iter()
                    .take(count)
                    .map(|(_, it)| ((it.term)(), it.cost.min(9))),
            )
        };
        let cheapest = self
            .features
            .iter()
            .take(2 * FEW)
            .map(|it| ((it.term)(), it.cost.clamp(2, 3)));
        let terms = (matches.iter().take(2).map(|it| (it.clone(), 1)))
            .chain(best(&|values| self.target.agreement(values), 6))
            .chain(best(&|values| self.target.separation(values), 12))
            .chain(cheapest);
        let integers = self
            .lab
            .subject
            .integers()
            .into_iter()
            .map(|input| Ingredient::new(Term::input(input), 1));
        integers
            .chain(terms.map(|(term, cost)| Ingredient::new(self.lab.interpreted(&term), cost)))
            .collect()
    }
}

fn product(left: &Feature, right: &Feature) -> Option<Feature> {
    let values = left
        .values
        .iter()
        .zip(&right.values)
        .map(|(&a, &b)| Binary::Mul.apply(a, b));
    let terms = [left.term.clone(), right.term.clone()];
    Some(Feature {
        cost: left.cost + right.cost + 1,
        values: values.collect::<Option<_>>()?,
        term: Arc::new(move || terms[0]() * terms[1]()),
    })
}
