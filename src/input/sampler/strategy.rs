//! The choices that a live generator makes in place of a flavour.

use super::{Distribution, FieldState, Flavour, Size, TreeForm};
use crate::input::expr::Round;
use crate::input::model::FieldId;
use crate::interval::Interval;
use crate::random::Rng;

/// One try at one case. Whatever it chooses, the sampler keeps the case valid.
pub trait Strategy {
    /// A flavour that most fields are to follow.
    fn begin(&mut self, rng: &mut Rng) -> Option<Flavour>;

    /// A field's pattern; `implied` is what that flavour asks of a field in its role.
    fn pattern(
        &mut self,
        id: FieldId,
        implied: Option<Distribution>,
        rng: &mut Rng,
    ) -> Distribution;

    /// A number for a field whose pattern is [`Distribution::Custom`].
    fn number(&mut self, id: FieldId, range: Interval, round: Round, rng: &mut Rng) -> i128;

    /// A number made from the `earlier` fields', in place of the pattern's.
    fn echo(&mut self, earlier: &[FieldState], rng: &mut Rng) -> Option<i128>;

    /// How far above its least a field that is a length may go.
    fn reach(&mut self, id: FieldId, range: Interval, size: Size, rng: &mut Rng) -> u64;

    fn length(&mut self, range: Interval, rng: &mut Rng) -> i128;

    /// Whether one of `count` items may take all that is left of their sum.
    fn takes_rest_of_sum(&mut self, count: usize, rng: &mut Rng) -> bool;

    /// `row` is the string's position in its list.
    fn letters(&mut self, length: usize, row: usize, alphabet: &[u8], rng: &mut Rng) -> Vec<u8>;

    /// The tree under a graph, and whether vertices and edges stay in the order of their making.
    fn tree(&mut self, rng: &mut Rng) -> (TreeForm, bool);
}
