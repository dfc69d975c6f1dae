//! Finds how large inputs can be made, where a condition only holds by chance or is slow to test.

use std::ops::Range;

use super::Generator;
use crate::diagnostic::Diagnostic;
use crate::input::model::{Grammar, Item};
use crate::input::sampler::{Aim, Flavour, Lengths, Sampler, Size};
use crate::input::{Format, NameRole, Setting};

/// Up to this length a try costs nothing, and a failure may be a matter of parity.
const SHORT: u64 = 64;
const TRIES_WHEN_SHORT: u64 = 120;
const TRIES: u64 = 12;

#[derive(Debug)]
pub struct Shortfall {
    /// How far above their least the lengths can go.
    pub reach: u64,
    /// The same, as bounds.
    pub set: Vec<Setting>,
    pub warning: Diagnostic,
}

impl Format {
    /// Nothing if the greatest lengths can be had.
    pub fn shortfall(&self) -> Option<&Shortfall> {
        self.0
            .shortfall
            .get_or_init(|| self.find_shortfall())
            .as_ref()
    }

    fn find_shortfall(&self) -> Option<Shortfall> {
        let mut conditions = Vec::new();
        conditions_on_wholes(self.grammar(), &self.grammar().body, &mut conditions);
        conditions.first()?;
        let generator = Generator::new(self, &[]).ok()?;
        let (full, mut reach, mut lengths) = (generator.full_size().lengths, None, 1);
        let obstacle = loop {
            let aim = Aim::new(
                Size {
                    lengths,
                    ..Size::FULL
                },
                Lengths::Nearly(2),
                Some(Flavour::Random),
            );
            let tries = if lengths <= SHORT {
                TRIES_WHEN_SHORT
            } else {
                TRIES
            };
            match Sampler::new(self).obstacle(aim, tries, &generator.allowances) {
                None if lengths >= full => return None,
                None => reach = Some(lengths),
                Some(obstacle) if lengths >= full.min(SHORT) || obstacle.is_final() => {
                    break obstacle;
                }
                Some(_) => {}
            }
            lengths = full.min(if lengths < SHORT {
                lengths + lengths.div_ceil(2)
            } else {
                lengths.saturating_mul(4)
            });
        };
        conditions
            .iter()
            .find(|it| it.contains(&obstacle.range.start))?;
        let (reach, why) = match obstacle.is_final() {
            true => (reach? / 4, "is too slow to test on longer ones"),
            false => (reach?, "hardly ever holds by chance on longer ones"),
        };
        let (mut set, mut facts) = (Vec::new(), Vec::new());
        for name in self.details().iter().filter(|it| it.length_name.is_none()) {
            let (least, most) = (name.range.0, name.range.0.saturating_add_unsigned(reach));
            if (name.role == NameRole::Length || !name.alphabet.is_empty()) && most < name.range.1 {
                set.push(Setting::within(&name.name, least, most));
                let shown = if name.alphabet.is_empty() {
                    name.name.clone()
                } else {
                    format!("len({})", name.name)
                };
                facts.push(format!("{shown} = {most} of {}", name.range.1));
            }
        }
        facts.first()?;
        let cases = self.case_count();
        let fewest = cases.min.max(1) as i128;
        set.extend((cases.max > 1).then(|| Setting::exactly("cases", fewest)));
        let message = format!(
            "inputs only go up to {}, since this condition {why}",
            facts.join(" and ")
        );
        let warning = Diagnostic::warning(message).at(self
            .grammar()
            .error(&obstacle.range, "")
            .place()?
            .clone());
        let hint = "say it with bounds or a shape; or write a generator in Python, which is steered and shrunk too";
        Some(Shortfall {
            reach,
            set,
            warning: warning.hint(hint),
        })
    }
}

/// The places of the conditions that speak of a list or a string.
fn conditions_on_wholes(grammar: &Grammar, items: &[Item], found: &mut Vec<Range<usize>>) {
    for item in items {
        match item {
            Item::Require(condition) => {
                let mut names = condition.node.names().into_iter();
                let is_whole = names
                    .any(|it| it.rank > 0 || grammar.fields[it.field].kind.alphabet().is_some());
                found.extend(is_whole.then(|| condition.range.clone()));
            }
            &Item::List(id) => conditions_on_wholes(grammar, &grammar.lists[id].body, found),
            Item::Branch(branch) => branch
                .arms
                .iter()
                .for_each(|arm| conditions_on_wholes(grammar, &arm.body, found)),
            _ => {}
        }
    }
}
