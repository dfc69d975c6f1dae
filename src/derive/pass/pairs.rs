//! Counts of the pairs of rows whose keys are equal, or in order.

use std::sync::Arc;

use super::code::Loop;
use super::sieve::Sieve;
use super::streams::Stored;
use super::view::Frame;

/// The library's functions, in the order in which they are computed here.
const FUNCTIONS: [&str; 5] = [
    "equal_pairs",
    "rising_pairs",
    "falling_pairs",
    "widest_equal_pair",
    "widest_ordered_pair",
];
const COST: u32 = 3;
/// The clock is read once for this many pairs of keys.
const BATCH: usize = 4096;

/// Tries about `most` pairs of keys, the cheapest first.
pub fn enumerate(
    frame: &Arc<Frame>,
    streams: &[Stored],
    most: usize,
    sieve: &mut Sieve,
    may_go_on: &dyn Fn() -> bool,
) {
    let keys = Vec::from_iter(
        streams
            .iter()
            .filter(|it| frame.view.has_pairs && !it.is_condition && !it.is_uniform),
    );
    let side = most.isqrt().min(keys.len());
    let mut pairs = Vec::from_iter((0..keys.len()).map(|at| (at, at)));
    pairs.extend((0..side).flat_map(|first| (0..side).map(move |second| (first, second))));
    pairs.extend((side..keys.len().min(most / 8)).flat_map(|other| [(0, other), (other, 0)]));
    let cost = |&(first, second): &(usize, usize)| {
        keys[first].cost
            + if first == second {
                0
            } else {
                keys[second].cost
            }
    };
    pairs.sort_by_key(cost);
    let mut results = FUNCTIONS.map(|_| vec![0; frame.examples.len()]);
    for &pair in pairs.chunks(BATCH).take_while(|_| may_go_on()).flatten() {
        let (first, second) = (keys[pair.0], keys[pair.1]);
        for (example, rows) in frame.examples.iter().enumerate() {
            let (mut equal, mut rising, mut widest, mut ordered) = (0, 0, 0, 0);
            for later in rows.clone() {
                for earlier in rows.start..later {
                    let (x, y) = (first.values[earlier], second.values[later]);
                    (equal, rising) = (equal + i64::from(x == y), rising + i64::from(x < y));
                    let width = (later - earlier) as i64;
                    (widest, ordered) = (
                        widest.max(width * i64::from(x == y)),
                        ordered.max(width * i64::from(x >= y)),
                    );
                }
            }
            let falling = (rows.len() * rows.len().saturating_sub(1) / 2) as i64 - equal - rising;
            for (values, result) in results
                .iter_mut()
                .zip([equal, rising, falling, widest, ordered])
            {
                values[example] = result;
            }
        }
        for (function, values) in FUNCTIONS.into_iter().zip(&results) {
            sieve.offer(values, COST + cost(&pair) + frame.view.cost, || {
                let (frame, first, second) =
                    (frame.clone(), first.stream.clone(), second.stream.clone());
                move || Loop::new(&frame).paired(function, [&first, &second])
            });
        }
    }
}
