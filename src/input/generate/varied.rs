//! The strategy that mixes the patterns which find bugs.

use super::letters::Lettering;
use super::pattern::NumberPattern;
use crate::input::expr::Round;
use crate::input::model::{FieldId, Kind};
use crate::input::sampler::{Distribution, FieldState, Flavour, Size, Strategy, TreeForm};
use crate::input::{Format, NameRole};
use crate::interval::Interval;
use crate::random::Rng;

/// Some bugs need all fields to conspire, as an overflow does.
const SHARED_FLAVOURS: [Flavour; 9] = {
    use Flavour::*;
    [
        Highest, Highest, Lowest, Random, Random, Extreme, Path, Star, Widest,
    ]
};

/// Each means something only to some formats, and is uniform in the others.
const SPECIAL_FLAVOURS: [Flavour; 8] = {
    use Flavour::*;
    [Cycle, Chain, Lasso, Pairs, Morse, Fibonacci, Maze, Spiral]
};

const TREE_FORMS: [TreeForm; 10] = {
    use TreeForm::*;
    [
        Random,
        Random,
        Random,
        Path,
        Path,
        Star,
        Custom(caterpillar),
        Custom(binary),
        Custom(broom),
        Custom(deep),
    ]
};

pub struct Varied<'a> {
    format: &'a Format,
    constants: &'a [i64],
    flavour: Option<Flavour>,
    /// Whether fields may repeat earlier ones.
    echoes: bool,
    /// By field.
    numbers: Vec<NumberPattern>,
    lettering: Option<Lettering>,
}

impl<'a> Varied<'a> {
    pub fn new(format: &'a Format, constants: &'a [i64]) -> Self {
        Self {
            format,
            constants,
            flavour: None,
            echoes: false,
            numbers: vec![
                NumberPattern::Plain(Distribution::Uniform);
                format.grammar().fields.len()
            ],
            lettering: None,
        }
    }
}

impl Strategy for Varied<'_> {
    fn begin(&mut self, rng: &mut Rng) -> Option<Flavour> {
        self.flavour = rng.one_in(4).then(|| rng.choose(&SHARED_FLAVOURS));
        if rng.one_in(12) {
            self.flavour = Some(rng.choose(&SPECIAL_FLAVOURS));
        }
        self.echoes = rng.one_in(6);
        self.flavour
    }

    fn pattern(
        &mut self,
        id: FieldId,
        implied: Option<Distribution>,
        rng: &mut Rng,
    ) -> Distribution {
        use NumberPattern::{NearHigh, Plain};
        let (field, plan) = (
            &self.format.grammar().fields[id],
            &self.format.plan().fields[id],
        );
        let in_list = !field.lists.is_empty();
        let selects = plan.uses.selects || matches!(field.kind, Kind::Word(_));
        self.numbers[id] = match (implied, self.flavour) {
            _ if selects && in_list => NumberPattern::varied_selector(rng),
            (Some(implied), _) => Plain(implied),
            (_, Some(Flavour::Path | Flavour::Star | Flavour::Widest)) => rng.choose(&[
                Plain(Distribution::Uniform),
                Plain(Distribution::High),
                NearHigh,
            ]),
            (_, Some(flavour)) => Plain(Distribution::of(flavour)),
            _ if plan.role == NameRole::Position && rng.one_in(2) => Plain(Distribution::Uniform),
            _ if in_list => NumberPattern::varied(rng),
            _ => NumberPattern::varied_single(rng),
        };
        match self.numbers[id] {
            Plain(pattern) => pattern,
            _ => Distribution::Custom,
        }
    }

    fn number(&mut self, id: FieldId, range: Interval, round: Round, rng: &mut Rng) -> i128 {
        self.numbers[id].pick(range, round, self.constants, rng)
    }

    /// Wide ranges never give a value at or next to another by chance.
    fn echo(&mut self, earlier: &[FieldState], rng: &mut Rng) -> Option<i128> {
        if !self.echoes || earlier.is_empty() || rng.one_in(2) {
            return None;
        }
        let [one, other] = [(); 2].map(|()| earlier[rng.below(earlier.len())].last.1);
        let centre = rng.choose(&[
            one,
            one,
            one,
            one,
            -one,
            2 * one,
            one + other,
            one.saturating_mul(other),
        ]);
        Some(Interval::INT.nearest(centre) + rng.choose(&[-1, 0, 0, 0, 1]))
    }

    fn reach(&mut self, id: FieldId, range: Interval, size: Size, rng: &mut Rng) -> u64 {
        let uses = &self.format.plan().fields[id].uses;
        if uses.bounds_items && rng.one_in(3) {
            // Several items to each value, as a graph has several edges to each vertex.
            size.lengths.min(range.width() as u64) / rng.choose(&[2, 3, 4, 6])
        } else if uses.only_bounds_items && rng.one_in(2) {
            size.lengths.max(size.values)
        } else {
            size.lengths
        }
    }

    fn length(&mut self, range: Interval, rng: &mut Rng) -> i128 {
        NumberPattern::varied_length(rng).pick(range, Round::default(), self.constants, rng)
    }

    fn takes_rest_of_sum(&mut self, count: usize, rng: &mut Rng) -> bool {
        rng.one_in(2 * count)
    }

    fn letters(&mut self, length: usize, row: usize, alphabet: &[u8], rng: &mut Rng) -> Vec<u8> {
        let lettering = match (self.lettering, self.flavour) {
            (Some(lettering), _) if !rng.one_in(8) || row > 0 => lettering,
            (_, Some(Flavour::Highest)) => Lettering::constant(true),
            (_, Some(Flavour::Lowest)) => Lettering::constant(false),
            _ => Lettering::varied(rng),
        };
        self.lettering
            .insert(lettering)
            .write(length, row, alphabet, rng)
    }

    fn tree(&mut self, rng: &mut Rng) -> (TreeForm, bool) {
        let form = match self.flavour {
            Some(Flavour::Path) => TreeForm::Path,
            Some(Flavour::Star) => TreeForm::Star,
            _ => rng.choose(&TREE_FORMS),
        };
        (form, rng.one_in(3))
    }
}

fn caterpillar(vertex: usize, count: usize, rng: &mut Rng) -> usize {
    if vertex > count / 2 {
        rng.below(count / 2 + 1)
    } else {
        vertex - 1
    }
}

fn binary(vertex: usize, _: usize, _: &mut Rng) -> usize {
    (vertex - 1) / 2
}

/// A path that ends in a star.
fn broom(vertex: usize, count: usize, _: &mut Rng) -> usize {
    (vertex - 1).min(count / 2)
}

/// Each parent is among the last few vertices.
fn deep(vertex: usize, _: usize, rng: &mut Rng) -> usize {
    vertex - 1 - rng.below(vertex.min(4))
}
