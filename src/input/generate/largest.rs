//! Chooses the largest inputs that are worth trying for a format.

use crate::diagnostic::Result;
use crate::input::coverage::{Bound, Extreme};
use crate::input::model::{Field, Kind};
use crate::input::sampler::{Aim, Fill, Flavour, Recipe, Sampler};
use crate::input::shape::ShapeKind;
use crate::input::{Format, Input, NameRole, Setting};

/// How often a largest input that a validator rejects is made one shorter.
pub const SHORTENINGS: u64 = 3;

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
        for name in format.details().iter().filter(|_| by > 0) {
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
        let plain = Recipe::new(seed, Fill::One, Flavour::Random);
        let mut coverage = self.coverage();
        coverage.add(&plain.expand(self)?);
        let mut all = vec![named("random", plain.clone())];
        if self.case_count().max > self.case_count().min.max(1) {
            all.push(named(
                "many",
                Recipe::new(seed, Fill::Many, Flavour::Random),
            ));
        }
        for (name, flavour) in self.flavours() {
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
            (has_range_lists, "widest", Flavour::Widest),
            (has_graph, "path", Flavour::Path),
            (has_graph, "star", Flavour::Star),
        ]
        .into_iter()
        .filter_map(|(applies, name, flavour)| applies.then_some((name, flavour)))
        .collect()
    }
}
