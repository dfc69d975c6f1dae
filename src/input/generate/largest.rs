//! Chooses the largest inputs that are worth trying for a format.

use crate::diagnostic::Result;
use crate::input::coverage::{Bound, Extreme};
use crate::input::model::{Field, Kind, items_of};
use crate::input::sampler::{Aim, Fill, Flavour, Recipe, Sampler, terrain};
use crate::input::shape::ShapeKind;
use crate::input::{Format, Input, NameRole, Setting};
use crate::lang::Value;

/// How often a largest input that a validator rejects is made one shorter.
pub const SHORTENINGS: u64 = 3;

/// With fewer items than this, quadratic time does no harm.
const MANY_KEYS: usize = 10_000;
/// A hash modulo 2^64 collides on two Thue–Morse strings of this length.
const LONG_TEXT: i128 = 1024;

fn longest(value: &Value) -> usize {
    let items = items_of(value);
    items.first().map_or(0, longest).max(items.len())
}

pub struct Largest {
    /// Fit for a file name: `max-random`, `max-many`, `max-path`, …
    pub name: String,
    pub recipe: Recipe,
    /// Many cases where the format states no count, so that real tests may have fewer.
    pub count_is_guessed: bool,
}

impl Recipe {
    /// Whether its values are random, so that it is there for its lengths.
    pub(in crate::input) fn is_plain(&self) -> bool {
        self.values == Flavour::Random
    }

    /// The recipe and its input, with each length's bound lowered `by` this much if that can be met.
    pub fn shortened(&self, format: &Format, by: u64) -> Result<(Self, Input)> {
        let mut recipe = self.clone();
        recipe.seed = recipe.seed.wrapping_add(by);
        let unchanged = recipe.clone();
        for name in format
            .details()
            .iter()
            .filter(|_| by > 0 && format.shortfall().is_none())
        {
            let (least, most) = (name.range.0, name.range.1.saturating_sub_unsigned(by));
            let is_length = name.role == NameRole::Length || !name.alphabet.is_empty();
            if is_length
                && name.length_name.is_none()
                && (least..i64::from(i32::MAX)).contains(&most)
            {
                let was_set = (recipe.set.extract_if(.., |it| it.name() == name.name)).count() > 0;
                let least = if was_set { most } else { least };
                recipe.set.push(Setting::within(&name.name, least, most));
            }
        }
        match recipe.expand(format) {
            Err(_) if by > 0 => unchanged.expand(format).map(|input| (unchanged, input)),
            expanded => Ok((recipe, expanded?)),
        }
    }
}

impl Format {
    /// The largest files, in the flavours that differ for this format; the first is the plain one.
    /// With [`Self::edge_cases`] they reach every bound that coverage asks for.
    pub fn largest(&self, seed: u64) -> Result<Vec<Largest>> {
        let named = |name: &str, recipe: Recipe| Largest {
            name: format!("max-{name}"),
            count_is_guessed: recipe.fill == Fill::Many && !self.case_count().stated,
            recipe,
        };
        let mut plain = Recipe::new(seed, Fill::One, Flavour::Random);
        if let Some(shortfall) = self.shortfall() {
            plain.set.clone_from(&shortfall.set);
            return Ok(vec![named("random", plain)]);
        }
        let (mut coverage, input) = (self.coverage(), plain.expand(self)?);
        coverage.add(&input);
        let mut all = vec![named("random", plain.clone())];
        if self.case_count().max > self.case_count().min.max(1) {
            all.push(named(
                "many",
                Recipe::new(seed, Fill::Many, Flavour::Random),
            ));
        }
        for (name, flavour) in self.flavours().into_iter().chain(self.attacks(&input)) {
            all.push(named(name, Recipe::new(seed, Fill::One, flavour)));
        }
        // Lengths that compete, as under `n * m <= 1e6`, each get a file of their own.
        for bound in self.bounds_on_size() {
            let Bound::Field(id, Extreme::Upper) = bound else {
                continue;
            };
            let (name, most) = (self.grammar().name_of(id), self.plan().fields[id].range.hi);
            if coverage.reached.contains(&bound)
                || matches!(self.grammar().fields[id].kind, Kind::Int { bounded: false })
            {
                continue;
            }
            let set = vec![Setting::exactly(name, most)];
            let mut recipe = plain.clone();
            recipe.set = set;
            if self
                .narrowed(&recipe.set)
                .is_ok_and(|narrowed| narrowed.is_easily_met())
                && let Ok(input) = recipe.expand(self)
            {
                coverage.add(&input);
                all.push(named(&format!("long-{}", name.to_lowercase()), recipe));
            }
        }
        Ok(all)
    }

    /// Whether a few tries find a case, since finding that there is none takes long.
    fn is_easily_met(&self) -> bool {
        let mut aim = Aim::SMALLEST;
        aim.most_failures = 12;
        Sampler::new(self)
            .case(0, aim, &self.grammar().total_limits())
            .is_ok()
    }

    /// The flavours that break particular algorithms. `plain` shows how long each field can be.
    fn attacks(&self, plain: &Input) -> Vec<(&'static str, Flavour)> {
        let (grammar, plan) = (self.grammar(), self.plan());
        let has = |test: &dyn Fn(usize, &Field, usize) -> bool| {
            let length = |field: &Field| {
                plain
                    .cases
                    .first()
                    .map_or(0, |case| longest(&case[field.slot]))
            };
            grammar
                .fields
                .iter()
                .enumerate()
                .any(|(id, field)| test(id, field, length(field)))
        };
        let shape_of = |id: usize| plan.groups.iter().find(|it| it.fields.contains(&id));
        let has_permutation = has(&|id, _, _| shape_of(id).is_some_and(|it| it.first.is_some()));
        let has_successors = has(&|id, field, length| {
            let is_alone = field.lists.last().is_some_and(|&it| {
                grammar.lists[it].is_array() || grammar.lists[it].fields.len() == 1
            });
            let is_position =
                plan.fields[id].role == NameRole::Position && !field.is_bounded_by_index();
            is_alone && is_position && length > 2 && shape_of(id).is_none()
        });
        let has_keys = has(&|id, field, length| {
            let is_number =
                matches!(field.kind, Kind::Int { .. }) && plan.fields[id].role == NameRole::Value;
            let is_weight = id >= 2 && plan.begins_weighted_edge(grammar, id - 2);
            is_number
                && !is_weight
                && length >= MANY_KEYS
                && plan.fields[id].range.hi >= MANY_KEYS as i128
                && shape_of(id).is_none()
        });
        let letters = |field: &Field| {
            field
                .kind
                .alphabet()
                .map(|it| it.letters.clone())
                .unwrap_or_default()
        };
        let has_map = has(&|_, field, _| {
            !field.lists.is_empty() && field.bounds.is_exact() && terrain(&letters(field)).is_some()
        });
        let has_text = !has_map
            && has(&|id, field, _| {
                letters(field).len() > 1
                    && plan.fields[id].range.hi >= LONG_TEXT
                    && !plan.fields[id].is_balanced
            });
        let has_weights =
            has(&|id, _, length| plan.begins_weighted_edge(grammar, id) && length >= MANY_KEYS);
        [
            (has_successors || has_permutation, "cycle", Flavour::Cycle),
            (has_successors, "chain", Flavour::Chain),
            (has_successors, "lasso", Flavour::Lasso),
            (has_successors || has_permutation, "pairs", Flavour::Pairs),
            (has_keys, "anti-unordered", Flavour::Buckets),
            (has_keys, "anti-dict", Flavour::Dict),
            (has_keys, "anti-set", Flavour::Set),
            (has_text, "thue-morse", Flavour::Morse),
            (has_text, "fibonacci", Flavour::Fibonacci),
            (has_map, "maze", Flavour::Maze),
            (has_map, "spiral", Flavour::Spiral),
            (has_weights, "relaxing", Flavour::Relaxing),
        ]
        .into_iter()
        .filter_map(|(applies, name, flavour)| applies.then_some((name, flavour)))
        .collect()
    }

    fn flavours(&self) -> Vec<(&'static str, Flavour)> {
        let (grammar, plan) = (self.grammar(), self.plan());
        let fields = || grammar.fields.iter().zip(&plan.fields);
        let has_letters = fields().any(|(field, _)| field.kind.alphabet().is_some());
        let varying =
            || fields().filter(|(field, plan)| !plan.is_length(field) && !plan.uses.selects);
        let has_values = has_letters || varying().next().is_some();
        let has_value_lists =
            varying().any(|(field, plan)| !field.lists.is_empty() && plan.role == NameRole::Value);
        let has_sequences =
            has_value_lists || plan.groups.iter().any(|group| group.fields.len() == 1);
        let has_data =
            has_letters || (0..grammar.fields.len()).any(|id| plan.is_item_of_data(grammar, id));
        let has_parents = grammar.fields.iter().any(Field::is_bounded_by_index);
        let is_vertex = |id: usize| {
            let field = &grammar.fields[id];
            plan.fields[id].role == NameRole::Position
                && !field.lists.is_empty()
                && !plan.fields[id].uses.starts_range
        };
        let has_pairs = (1..grammar.fields.len()).any(|id| is_vertex(id - 1) && is_vertex(id));
        let has_graph = has_parents
            || has_pairs
            || plan
                .groups
                .iter()
                .any(|group| group.has(ShapeKind::is_graph));
        let has_range_lists =
            fields().any(|(field, plan)| !field.lists.is_empty() && plan.uses.starts_range);
        [
            (has_values, "highest", Flavour::Highest),
            (has_values, "lowest", Flavour::Lowest),
            (
                has_sequences || has_letters,
                "ascending",
                Flavour::Ascending,
            ),
            (has_sequences, "descending", Flavour::Descending),
            (has_data, "halves", Flavour::Halves),
            (has_data, "alternating", Flavour::Alternating),
            (has_data, "extremes", Flavour::Extreme),
            (has_range_lists, "widest", Flavour::Widest),
            (has_graph, "path", Flavour::Path),
            (has_graph, "star", Flavour::Star),
        ]
        .into_iter()
        .filter_map(|(applies, name, flavour)| applies.then_some((name, flavour)))
        .collect()
    }
}
