//! Numbers that one pass over a list, a string or a tree can compute.
//!
//! A [`view`] lays a case out as rows. [`streams`] are built from its columns by [`operator`]s, the
//! cheapest first, and each is reduced to a [`Feature`]; so are the [`pairs`] of rows and the
//! folds over [`subtrees`]. A [`Sieve`] keeps the cheap features, and those that look like the answer.

mod code;
mod operator;
mod pairs;
mod sieve;
mod streams;
mod subtrees;
mod view;

use std::sync::Arc;

use rayon::prelude::*;

pub use sieve::{Feature, Target};

use super::lab::Lab;
use crate::lang::Value;
use sieve::Sieve;
use view::Frame;

/// The features that are kept for each view whatever they look like.
const CHEAP_FEATURES: usize = 6_000;

/// The features of all views, the cheapest first. A main view tries this many streams.
pub fn features(lab: &Lab, cases: &[&[Value]], target: &Target, streams: usize) -> Vec<Feature> {
    let frames = |views: Vec<view::View>| -> Vec<Arc<Frame>> {
        views
            .into_par_iter()
            .filter_map(|view| Frame::new(lab, view, cases).map(Arc::new))
            .collect()
    };
    let mut all = frames(view::of_trees(lab));
    // A list of parents is a list too, but the ends of edges mean nothing in their order.
    if !all.iter().any(|frame| frame.view.is_of_edges) {
        all.extend(frames(view::of_sequences(lab)));
    }
    let of_frame = |frame: &Arc<Frame>| {
        let mut sieve = Sieve::new(target, CHEAP_FEATURES);
        let most = if frame.view.is_main {
            streams
        } else {
            streams / 6
        };
        let may_go_on = || lab.reference.may_go_on();
        let stored = streams::enumerate(frame, most, &mut sieve, &may_go_on);
        sieve.make_room(2 * CHEAP_FEATURES);
        pairs::enumerate(frame, &stored, most, &mut sieve, &may_go_on);
        subtrees::enumerate(frame, &mut sieve);
        sieve.features
    };
    let mut features: Vec<Feature> = all
        .par_iter()
        .with_max_len(1)
        .flat_map_iter(of_frame)
        .collect();
    features.sort_by_key(|feature| feature.cost);
    let mut seen = rustc_hash::FxHashSet::default();
    features.retain(|feature| seen.insert(sieve::hash(&feature.values)));
    features
}
