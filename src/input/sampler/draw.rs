//! The [`ValueSource`] that makes values up.

use super::aim::{Aim, Flavour, Lengths};
use super::letters;
use super::pattern::Distribution;
use super::strategy::Strategy;
use crate::input::expr::{Env, Round};
use crate::input::limits::MAX_VALUES;
use crate::input::model::{Field, FieldId, Grammar, Kind, ListId, text_of};
use crate::input::plan::{FormatPlan, PartialBounds};
use crate::input::shape::Mark;
use crate::input::walk::{Cause, ValueSource, WalkResult, check_length, fail};
use crate::input::{Format, NameRole};
use crate::interval::Interval;
use crate::lang::Value;
use crate::random::Rng;

/// How often a round is drawn again on the first try at a case; later tries have more patience.
const ROUND_TRIES: u32 = 64;
/// The same for all rounds together, per round that succeeded.
const SPARE_TRIES_A_ROUND: u64 = 16;

pub struct Draw<'a> {
    pub grammar: &'a Grammar,
    pub plan: &'a FormatPlan,
    pub strategy: Option<Box<dyn Strategy + 'a>>,
    pub aim: Aim,
    pub rng: Rng,
    pub fields: Vec<FieldState>,
    /// The flavour that most fields follow, also where the strategy chose it.
    pub flavour: Option<Flavour>,

    /// Fixes where `once` puts its marks.
    marks_seed: u64,
    /// How often the current round has failed.
    pub round_failures: u32,
    spare_tries: u64,
    /// How many rounds the list at hand has.
    rounds: usize,
    /// The values drawn, kept or not.
    pub work: u64,
}

#[derive(Default)]
pub struct FieldState {
    pattern: Option<Distribution>,
    /// Values that were built beforehand for a shape, by round.
    pub column: Option<Vec<Value>>,
    /// The same for a pattern, where they need not be used.
    keys: Vec<i128>,
    /// The sum of its measures before the last round in which it was drawn.
    pub sum: i128,
    /// That round, and its measure.
    pub last: (usize, i128),
}

impl<'a> Draw<'a> {
    pub fn new(
        format: &'a Format,
        aim: Aim,
        mut strategy: Option<Box<dyn Strategy + 'a>>,
        seed: u64,
    ) -> Self {
        let mut rng = Rng::new(seed);
        Self {
            grammar: format.grammar(),
            plan: format.plan(),
            aim,
            fields: format
                .grammar()
                .fields
                .iter()
                .map(|_| FieldState::default())
                .collect(),
            flavour: aim.flavour.or_else(|| strategy.as_mut()?.begin(&mut rng)),
            strategy,
            marks_seed: rng.next(),
            rng,
            round_failures: 0,
            spare_tries: u64::from(patience(aim)) * 4,
            rounds: 1,
            work: 0,
        }
    }

    pub fn is_overworked(&self) -> bool {
        self.work > MAX_VALUES
    }

    pub fn partial(&self) -> PartialBounds<'a> {
        PartialBounds::new(self.grammar, self.plan)
    }

    pub fn pattern(&mut self, id: FieldId) -> Distribution {
        if self.round_failures > 1 {
            use Distribution::{High, Low, Magnitude, Uniform};
            return self
                .rng
                .choose(&[Uniform, Uniform, Uniform, Magnitude, Low, High]);
        }
        let pattern = self.fields[id]
            .pattern
            .unwrap_or_else(|| self.choose_pattern(id));
        *self.fields[id].pattern.insert(pattern)
    }

    /// A number by the field's pattern.
    pub fn number(
        &mut self,
        id: FieldId,
        pattern: Distribution,
        range: Interval,
        round: Round,
    ) -> i128 {
        match (pattern, &mut self.strategy) {
            (Distribution::Custom, Some(strategy)) => {
                strategy.number(id, range, round, &mut self.rng)
            }
            (Distribution::Colliding(table), _) => {
                let keys = &mut self.fields[id].keys;
                if round.at == 0 {
                    *keys = table.keys(range, round.count);
                }
                let key = keys.get(round.at).copied().filter(|it| range.contains(*it));
                key.unwrap_or_else(|| self.rng.within(range))
            }
            _ => pattern.pick(range, round, &mut self.rng),
        }
    }

    fn choose_pattern(&mut self, id: FieldId) -> Distribution {
        let implied = self
            .flavour
            .and_then(|flavour| self.implied_pattern(id, flavour));
        match &mut self.strategy {
            Some(strategy) => strategy.pattern(id, implied, &mut self.rng),
            None => implied
                .or(self.flavour.map(Distribution::of))
                .unwrap_or(Distribution::Uniform),
        }
    }

    /// What a flavour asks of a field whose role is special under it.
    fn implied_pattern(&mut self, id: FieldId, flavour: Flavour) -> Option<Distribution> {
        let (field, plan) = (&self.grammar.fields[id], &self.plan.fields[id]);
        let (in_list, is_position) = (!field.lists.is_empty(), plan.role == NameRole::Position);
        let is_parent = field.is_bounded_by_index();
        let selects = plan.uses.selects || matches!(field.kind, Kind::Word(_));
        Some(match flavour {
            _ if selects && in_list => Distribution::Uniform,
            Flavour::Extreme if selects && self.rng.one_in(2) => Distribution::Uniform,
            _ if plan.uses.lifts_length && self.aim.lengths == Lengths::Most => Distribution::High,
            Flavour::Topped | Flavour::Halves | Flavour::Alternating if !in_list => {
                Distribution::High
            }
            Flavour::Halves | Flavour::Alternating
                if !self.plan.is_item_of_data(self.grammar, id) =>
            {
                Distribution::Uniform
            }
            Flavour::Cycle | Flavour::Chain | Flavour::Lasso | Flavour::Pairs
                if !in_list
                    || !is_position && !self.plan.groups.iter().any(|it| it.fields == [id]) =>
            {
                Distribution::Uniform
            }
            Flavour::Buckets | Flavour::Dict | Flavour::Set
                if !in_list || plan.role != NameRole::Value =>
            {
                Distribution::Uniform
            }
            Flavour::Widest if plan.uses.starts_range => Distribution::Low,
            Flavour::Widest if is_position || !field.bounds.lo.node.names().is_empty() => {
                Distribution::High
            }
            Flavour::Path if is_parent => Distribution::High,
            Flavour::Star if is_parent => Distribution::Low,
            Flavour::Path | Flavour::Star if is_position && in_list => {
                match (flavour, self.follows_position(id)) {
                    (Flavour::Star, false) => Distribution::Low,
                    (_, follows) => Distribution::Counting(follows.into()),
                }
            }
            _ => return None,
        })
    }

    /// Whether the field is the second end of an edge.
    fn follows_position(&self, id: FieldId) -> bool {
        let in_same_list =
            |other: FieldId| self.grammar.fields[other].lists == self.grammar.fields[id].lists;
        id > 0 && in_same_list(id - 1) && self.plan.fields[id - 1].role == NameRole::Position
    }

    /// A value of that measure. With `at_random`, a string's letters follow no pattern.
    pub fn value(
        &mut self,
        id: FieldId,
        measure: i128,
        row: usize,
        at_random: bool,
    ) -> WalkResult<Value> {
        let field = &self.grammar.fields[id];
        let Some(alphabet) = field.kind.alphabet() else {
            return Ok(field.kind.value(measure));
        };
        check_length(measure, field)?;
        self.work += measure as u64 / 8;
        let marks = &self.plan.fields[id].marks;
        let is_plain = |letter: &u8| {
            !marks
                .iter()
                .any(|mark| matches!(mark.0, Mark::Letter(marked) if marked == *letter))
        };
        let plain: Vec<u8> = alphabet
            .letters
            .iter()
            .copied()
            .filter(|_| !marks.is_empty())
            .filter(is_plain)
            .collect();
        let letters = if plain.is_empty() {
            &alphabet.letters
        } else {
            &plain
        };
        let (length, rng) = (measure as usize, &mut self.rng);
        let (place, is_aimed) = (
            (row, self.rounds),
            self.flavour.is_some_and(Flavour::is_lettering),
        );
        Ok(Value::Str(text_of(
            match (&mut self.strategy, self.flavour) {
                _ if self.plan.fields[id].is_balanced => {
                    letters::brackets(self.flavour.filter(|_| !at_random), length, letters, rng)
                }
                (Some(strategy), _) if !at_random && !is_aimed => {
                    strategy.letters(length, row, letters, rng)
                }
                (_, Some(flavour)) if !at_random => {
                    letters::write(flavour, length, place, letters, rng)
                }
                _ => letters::write(Flavour::Random, length, place, letters, rng),
            },
        )))
    }

    /// Puts in what `once` wants here, and keeps out of a word what it wants elsewhere.
    fn mark(&mut self, id: FieldId, value: &mut String, env: &Env) {
        let (field, marks) = (&self.grammar.fields[id], &self.plan.fields[id].marks);
        let is_marked = |word: &String| {
            marks
                .iter()
                .any(|mark| matches!(&mark.0, Mark::Word(marked) if marked == word))
        };
        if let (Kind::Word(words), true) = (&field.kind, is_marked(value)) {
            let plain: Vec<&String> = words.iter().filter(|word| !is_marked(word)).collect();
            if !plain.is_empty() {
                value.clone_from(self.rng.choose(&plain));
            }
        }
        for (number, (mark, depth)) in marks.iter().enumerate() {
            let outer = env.rounds[..*depth]
                .iter()
                .fold(number as u64, |key, round| Rng::hash(key, round.at as u64));
            let mut places = Rng::new(Rng::hash(self.marks_seed, outer));
            // The far corners make the longest ways.
            let in_corner = number < 2
                && self.flavour != Some(Flavour::Random)
                && (self.marks_seed.is_multiple_of(4) || self.flavour == Some(Flavour::Maze));
            let mut place = |count: usize| {
                if in_corner {
                    number * (count - 1)
                } else {
                    places.below(count)
                }
            };
            if value.is_empty()
                || !env.rounds[*depth..field.lists.len()]
                    .iter()
                    .all(|round| round.at == place(round.count))
            {
                continue;
            }
            match mark {
                Mark::Word(word) => value.clone_from(word),
                &Mark::Letter(letter) => {
                    let at = place(value.len());
                    value.replace_range(at..=at, char::from(letter).encode_utf8(&mut [0; 4]));
                }
            }
        }
    }

    /// The value that a shape has built for this round, unless the round keeps failing with it.
    fn built(&self, id: FieldId, round: Round) -> Option<Value> {
        let column = self.fields[id]
            .column
            .as_ref()
            .filter(|_| self.round_failures < ROUND_TRIES / 2)?;
        column.get(round.at).cloned()
    }
}

pub fn round_of(field: &Field, env: &Env) -> Round {
    match field.lists.len() {
        0 => Round {
            at: 0,
            count: 1,
            index: 0,
        },
        depth => env.rounds[depth - 1],
    }
}

fn patience(aim: Aim) -> u32 {
    ROUND_TRIES << (aim.failures / 3).min(8)
}

impl ValueSource for Draw<'_> {
    fn field(&mut self, id: FieldId, range: Interval, env: &Env) -> WalkResult<Value> {
        let field = &self.grammar.fields[id];
        let round = round_of(field, env);
        (self.rounds, self.work) = (round.count, self.work + 1);
        let mut value = match self.built(id, round) {
            Some(value)
                if field
                    .kind
                    .measure(&value)
                    .is_some_and(|measure| range.contains(measure)) =>
            {
                value
            }
            Some(_) => return fail(&field.range, Cause::NoValue(range)),
            None => {
                let mut measure = self.measure(id, range, env)?;
                // Brackets alone come in pairs, and an odd length gives one fewer.
                if self.plan.fields[id].is_balanced && measure == range.lo && measure < range.hi {
                    measure += measure % 2;
                }
                self.value(id, measure, round.at, self.round_failures > 0)?
            }
        };
        if let Value::Str(text) = &mut value {
            if !range.contains(text.len() as i128) && self.plan.fields[id].is_balanced {
                return fail(&field.range, Cause::NoValue(range));
            }
            self.mark(id, text, env);
        }
        Ok(value)
    }

    fn open_length(&mut self, id: ListId, range: Interval, env: &Env) -> WalkResult<Option<usize>> {
        let range = Some(self.counts_for_shapes(id, env).meet(range))
            .filter(|met| !met.is_empty())
            .unwrap_or(range);
        Ok(Some(self.length(range, self.aim.size.lengths) as usize))
    }

    fn begin_list(&mut self, id: ListId, count: usize, env: &Env) -> WalkResult {
        self.build_columns(id, count, env)
    }

    fn retry(&mut self, id: ListId, failures: u32, env: &Env) -> bool {
        self.round_failures = failures;
        self.spare_tries = self.spare_tries.saturating_sub(1);
        self.exchange_row(id, env.rounds[self.grammar.lists[id].depth]);
        failures < patience(self.aim) && self.spare_tries > 0 && !self.is_overworked()
    }

    fn end_round(&mut self) {
        self.round_failures = 0;
        self.spare_tries += SPARE_TRIES_A_ROUND << (self.aim.failures / 3).min(6);
    }
}
