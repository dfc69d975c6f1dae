//! Finds, among very many vectors, one or two that give the answers in a linear combination.
//!
//! Two vectors do so just when they are parallel once the answers, and whatever comes for free, are
//! projected away. So each is hashed by its direction, and no pair is ever tried.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::field::{Field, Span};
use crate::random::Rng;

/// The bits that tell directions apart.
const KEY_BITS: u32 = 44;
const MAX_MATCHES: usize = 12;
const BATCH: usize = 512;

pub struct Projection {
    field: Field,
    /// Random linear forms that are zero on the free vectors and the answers.
    forms: Vec<Vec<i64>>,
    /// One that is zero on the free vectors alone.
    gauge: Vec<i64>,
}

impl Projection {
    /// The places that `is_used` leaves out count for nothing.
    pub fn new(field: Field, free: &[&[i64]], answers: &[i64], is_used: &[bool]) -> Self {
        let unit =
            |at: usize| Vec::from_iter((0..answers.len()).map(|other| i64::from(other == at)));
        let (mut span, mut rng) = (Span::new(field), Rng::new(1));
        let mut random_forms = |span: &Span, count: u32| -> Vec<Vec<i64>> {
            let rests = Vec::from_iter((0..answers.len()).map(|at| span.reduced(&unit(at)).0));
            let form = |_| {
                let weights = Vec::from_iter(answers.iter().map(|_| field.reduce(rng.next())));
                rests.iter().map(|rest| field.dot(rest, &weights)).collect()
            };
            (0..count).map(form).collect()
        };
        for at in (0..answers.len()).filter(|&at| !is_used[at]) {
            span.add(&unit(at));
        }
        free.iter().for_each(|vector| span.add(vector));
        let gauge = random_forms(&span, 1).remove(0);
        span.add(answers);
        let forms = random_forms(&span, 1 + KEY_BITS.div_ceil(field.0.ilog2()));
        Self {
            field,
            forms,
            gauge,
        }
    }

    /// Whether this vector alone gives the answers, with the free ones.
    pub fn is_enough(&self, vector: &[i64]) -> bool {
        let dot = |form: &Vec<i64>| self.field.dot(form, vector);
        self.forms.iter().all(|form| dot(form) == 0) && dot(&self.gauge) != 0
    }

    /// The places of single vectors that give the answers, and then of pairs, the earliest first.
    pub fn matches(&self, vectors: &[&[i64]]) -> Vec<Vec<usize>> {
        let directions: Vec<_> = vectors
            .par_chunks(BATCH)
            .flat_map_iter(|it| self.directions(it))
            .collect();
        let mut first: FxHashMap<u64, (usize, i64)> = FxHashMap::default();
        let (mut singles, mut pairs) = (Vec::new(), Vec::new());
        for (at, direction) in directions.into_iter().enumerate() {
            match direction {
                None if self.is_enough(vectors[at]) => singles.push(vec![at]),
                None => {}
                Some((key, gauge)) => match *first.entry(key).or_insert((at, gauge)) {
                    (earlier, its_gauge) if its_gauge != gauge => pairs.push(vec![earlier, at]),
                    _ => {}
                },
            }
        }
        pairs.sort_by_key(|pair| (pair[0] + 8).ilog2() + (pair[1] + 8).ilog2());
        singles.truncate(MAX_MATCHES / 2);
        singles.into_iter().chain(pairs).take(MAX_MATCHES).collect()
    }

    /// Each direction's hash, and the gauge at that scale. One inverse serves the whole batch.
    fn directions(&self, vectors: &[&[i64]]) -> Vec<Option<(u64, i64)>> {
        let field = self.field;
        let leads = Vec::from_iter(
            vectors
                .iter()
                .map(|vector| field.dot(&self.forms[0], vector)),
        );
        let mut products = vec![1];
        for &lead in &leads {
            products.push(field.product(products[products.len() - 1], lead.max(1)));
        }
        let mut inverse = field.inverse(products[leads.len()]);
        let mut directions = vec![None; leads.len()];
        for at in (0..leads.len()).rev().filter(|&at| leads[at] != 0) {
            let scale = field.product(inverse, products[at]);
            inverse = field.product(inverse, leads[at]);
            let scaled = |form: &Vec<i64>| field.product(field.dot(form, vectors[at]), scale);
            let key = self.forms[1..]
                .iter()
                .fold(0, |key, form| Rng::hash(key, scaled(form) as u64));
            directions[at] = Some((key, scaled(&self.gauge)));
        }
        directions
    }
}
