//! Looks for cases with the answers that random inputs seldom give, and for the borders between
//! answers. The search is bounded by steps, so a seed always finds the same cases.

use indexmap::IndexMap;

use super::kind::AnswerKind;
use super::sizes::Sizes;
use crate::input::{Case, Format, Generator, Size, Style};
use crate::lang::Value;
use crate::oracle::{Session, Weight};
use crate::random::Rng;

/// With more kinds of answer than this, none is special.
const MOST_KINDS: usize = 12;
const DRAWS: usize = 3000;
const OFFSPRING: usize = 4000;
const BORDERS: usize = 48;
const KEPT_OF_A_WEIGHT: usize = 3;
const LONGEST: u64 = 50;
const STEPS_FOR_A_CASE: u64 = 100_000;
const STEPS_FOR_A_PHASE: u64 = 15_000_000;

/// Groups of cases worth trying: one for each rare answer, and one for the borders.
pub fn hunt(
    format: &Format,
    generator: &Generator,
    sizes: &Sizes,
    tiny: &[Case],
    session: Session,
    rng: Rng,
) -> Vec<Vec<Case>> {
    let mut rare_search = RareAnswerSearch {
        format,
        generator,
        session,
        rng,
        steps: 0,
        finds: IndexMap::new(),
    };
    rare_search.phase(tiny.len(), |rare_search, at| {
        rare_search.file_away(tiny[at].clone()).map(drop)
    });
    rare_search.phase(DRAWS, |rare_search, _| rare_search.draw(sizes));
    if !(2..=MOST_KINDS).contains(&rare_search.finds.len()) {
        return Vec::new();
    }
    let large_draws: usize = rare_search
        .finds
        .values()
        .map(|finds| finds.large_draws)
        .sum();
    let is_rare = |at: &usize| rare_search.finds[*at].large_draws * 4 <= large_draws;
    let rare: Vec<usize> = (0..rare_search.finds.len()).filter(is_rare).collect();
    rare_search.phase(OFFSPRING, |rare_search, _| {
        let kind = *rare_search.rng.pick(&rare)?;
        rare_search.breed(kind)
    });
    let mut borders = Vec::new();
    rare_search.phase(BORDERS, |rare_search, _| {
        rare_search.border().map(|sides| borders.extend(sides))
    });
    let cases_of = |&at: &usize| {
        rare_search.finds[at]
            .cases
            .iter()
            .map(|(_, case)| case.clone())
            .collect()
    };
    rare.iter()
        .map(cases_of)
        .chain([borders])
        .filter(|group| !group.is_empty())
        .collect()
}

struct RareAnswerSearch<'a> {
    format: &'a Format,
    generator: &'a Generator,
    session: Session<'a>,
    rng: Rng,
    steps: u64,
    finds: IndexMap<AnswerKind, Finds>,
}

/// The cases with one kind of answer, a few of each weight, lightest first.
#[derive(Default)]
struct Finds {
    cases: Vec<(Weight, Case)>,
    large_draws: usize,
}

impl RareAnswerSearch<'_> {
    fn phase(&mut self, rounds: usize, mut round: impl FnMut(&mut Self, usize) -> Option<()>) {
        self.steps = 0;
        for at in 0..rounds {
            if self.steps > STEPS_FOR_A_PHASE || self.finds.len() > MOST_KINDS {
                break;
            }
            round(self, at);
        }
    }

    fn kind_of(&mut self, case: &Case) -> Option<AnswerKind> {
        let peeked = self.session.peek(case, STEPS_FOR_A_CASE);
        self.steps += peeked
            .as_ref()
            .map_or(STEPS_FOR_A_CASE, |(_, steps)| *steps);
        Some(AnswerKind::of(&peeked?.0))
    }

    fn file_away(&mut self, case: Case) -> Option<&mut Finds> {
        let (kind, weight) = (self.kind_of(&case)?, Weight::of_case(&case));
        let finds = self.finds.entry(kind).or_default();
        let alike = finds.cases.iter().filter(|(other, _)| *other == weight);
        if alike.clone().count() < KEPT_OF_A_WEIGHT
            && alike.clone().all(|(_, other)| *other != case)
        {
            let at = finds
                .cases
                .partition_point(|(other, kept)| (other, kept) < (&weight, &case));
            finds.cases.insert(at, (weight, case));
        }
        Some(finds)
    }

    fn draw(&mut self, sizes: &Sizes) -> Option<()> {
        let most = Size {
            lengths: LONGEST,
            ..Size::FULL
        };
        let is_large = self.rng.one_in(2);
        let (size, style) = match is_large {
            true => (most, Style::Uniform),
            false => (sizes.draw_within(most, &mut self.rng), Style::Varied),
        };
        let case = self.generator.case(self.rng.next(), size, style).ok()?;
        self.file_away(case)?.large_draws += usize::from(is_large);
        Some(())
    }

    /// Rare answers tend to lie near each other, or along a sequence.
    fn breed(&mut self, kind: usize) -> Option<()> {
        let cases = &self.finds[kind].cases;
        let heaviest = if self.rng.one_in(4) {
            cases
        } else {
            &cases[cases.len().saturating_sub(3)..]
        };
        let (one, other) = (&self.rng.pick(heaviest)?.1, &self.rng.pick(heaviest)?.1);
        let nudge = self.rng.below(5) as i128 - 2;
        let child = match self.rng.below(6) {
            0 => combine(one, other, |a, b| a + b),
            1 => combine(one, other, |a, b| 2 * a - b),
            2 => combine(one, other, |a, _| 2 * a + nudge),
            3 => combine(one, other, |a, b| {
                (a * a).checked_div(b).unwrap_or(a) + nudge
            }),
            _ => None,
        };
        let child = child.filter(|child| self.format.accepts(child));
        let child = child.or_else(|| self.generator.mutate(one, self.rng.next()))?;
        self.file_away(child).map(drop)
    }

    /// Bisects between two cases with different answers, down to neighbours.
    fn border(&mut self) -> Option<[Case; 2]> {
        let first = self.rng.below(self.finds.len());
        let second = (first + 1 + self.rng.below(self.finds.len() - 1)) % self.finds.len();
        let mut side = |at: usize| Some(self.rng.pick(&self.finds[at].cases)?.1.clone());
        let mut sides = [side(first)?, side(second)?];
        loop {
            let middle = combine(&sides[0], &sides[1], |a, b| (a + b) >> 1)?;
            if sides.contains(&middle) || !self.format.accepts(&middle) {
                return Some(sides);
            }
            let kind = self.kind_of(&middle)?;
            sides[usize::from(self.finds.get_index_of(&kind) != Some(first))] = middle;
        }
    }
}

/// Applies `operation` to each pair of integers, in two cases that hold nothing else.
fn combine(one: &Case, other: &Case, operation: impl Fn(i128, i128) -> i128) -> Option<Case> {
    let field = |pair| match pair {
        (&Value::Int(a), &Value::Int(b)) => operation(a.into(), b.into())
            .try_into()
            .ok()
            .map(Value::Int),
        _ => None,
    };
    one.iter().zip(other).map(field).collect()
}
