//! A user's Python generator, run in the interpreter with each of its random choices made by us.
//!
//! Whatever is chosen, the generator could have printed the result, so it is a valid input.

mod shrink;
mod steering;

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use steering::Theme;

use super::Size;
use crate::diagnostic::{Diagnostic, Result, Snippet};
use crate::interp::{Budget, ChoiceKind, Chooser, Executable, Process, Stop};
use crate::interval::Interval;
use crate::lang::{self, Script, Unit};
use steering::Steering;

/// About a second. A generator that needs more for large inputs is run on smaller ones.
const BUDGET: Budget = Budget {
    steps: 500_000_000,
    bytes: 1 << 30,
};
const MOST_CHOICES: usize = 4_000_000;
/// The sizes of the runs that find the sites.
const SURVEYS: [u64; 8] = [2, 3, 4, 6, 6, 9, 9, 14];
const MOST_PROBED_SITES: usize = 64;
/// How far a site's value is raised, to see whether the input grows with it.
const PROBED_REACH: i128 = 64;

#[derive(Clone, Copy, Debug)]
struct Choice {
    site: u64,
    value: i64,
    range: (i64, i64),
}

/// What is known of a place where the generator calls `random`.
#[derive(Clone, Copy)]
struct Site {
    kind: ChoiceKind,
    /// The input grows with its value.
    is_length: bool,
    /// The most choices that it made in a small run.
    count: usize,
    range: Interval,
}

pub struct SteeredGenerator {
    executable: Executable,
    sites: FxHashMap<u64, Site>,
    constants: Vec<i64>,
    full_size: Size,
    /// Whether it ran out of budget short of the lengths that it allows.
    is_cut_short: bool,
}

/// The choices that made an input.
#[derive(Clone)]
pub struct Trace {
    generator: Arc<SteeredGenerator>,
    choices: Arc<[Choice]>,
}

impl std::fmt::Debug for Trace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.choices.fmt(f)
    }
}

struct Run {
    text: Vec<u8>,
    choices: Vec<Choice>,
    steps: u64,
}

impl SteeredGenerator {
    /// `folder` holds its own modules. The error says why it cannot be steered.
    pub fn new(code: Snippet, folder: &Path, constants: &[i64]) -> Result<Arc<Self>> {
        let script = Script {
            folder: folder.to_owned(),
            is_steered: true,
            ..Script::default()
        };
        let program = lang::compile(&Unit::of_interpreted_script(code, script))?;
        let mut generator = Self {
            executable: Executable::new(&program)?,
            sites: FxHashMap::default(),
            constants: constants.to_vec(),
            full_size: Size::FULL,
            is_cut_short: false,
        };
        generator.find_sites()?;
        generator.find_lengths();
        generator.find_full_size();
        Ok(Arc::new(generator))
    }

    /// The least size that puts no limit on anything, as far as the budget goes.
    pub fn full_size(&self) -> Size {
        self.full_size
    }

    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// Nothing if the generator fails with these choices. `seed` is also its argument.
    pub fn draw(self: &Arc<Self>, seed: u64, size: Size, theme: Theme) -> Option<(Vec<u8>, Trace)> {
        let run = self.steer(Steering::new(self, seed, size, theme)).ok()?;
        Some((
            run.text,
            Trace {
                generator: Arc::clone(self),
                choices: run.choices.into(),
            },
        ))
    }

    fn steer(&self, mut steering: Steering) -> Result<Run, Stop> {
        let (text, steps) = self.run(&mut steering)?;
        Ok(Run {
            text,
            steps,
            choices: steering.choices,
        })
    }

    fn run(&self, chooser: &mut dyn Chooser) -> Result<(Vec<u8>, u64), Stop> {
        self.executable
            .run_script(Process::steered_by(chooser), BUDGET)
    }

    fn find_sites(&mut self) -> Result<()> {
        let (mut sites, mut failure) = (None, Stop::OutOfBudget);
        for (seed, reach) in (1..).zip(SURVEYS) {
            let mut steering = Steering::new(self, seed, Size::square(reach), Theme::Uniform);
            match self.run(&mut steering) {
                Ok((_, steps)) => {
                    steering.note_sites(sites.get_or_insert_default());
                    if steps > BUDGET.steps / 20 {
                        break;
                    }
                }
                Err(Stop::OutOfBudget) if sites.is_none() && seed > 2 => break,
                Err(stop) => failure = stop,
            }
        }
        self.sites = sites.ok_or_else(|| match failure {
            Stop::Error(error) => error,
            Stop::OutOfBudget => Diagnostic::error("it takes too long, even on small choices"),
        })?;
        Ok(())
    }

    fn find_lengths(&mut self) {
        let mut numbers = Vec::from_iter(self.sites.iter().map(|(id, site)| (*id, *site)));
        numbers.retain(|(_, site)| site.kind == ChoiceKind::Number && !site.is_selector());
        numbers.sort_by_key(|(id, site)| (site.count, *id));
        numbers.truncate(MOST_PROBED_SITES);
        numbers.retain(|&(id, _)| (1..=2).any(|seed| self.grows_with(id, seed).unwrap_or(false)));
        for (id, _) in numbers {
            self.sites
                .entry(id)
                .and_modify(|site| site.is_length = true);
        }
    }

    /// Whether each unit more of a site's values gives about a byte more, or better.
    fn grows_with(&self, site: u64, seed: u64) -> Option<bool> {
        let [low, high] = [0, PROBED_REACH].map(|above| {
            let theme = Theme::Probe { site, above };
            let run = self
                .steer(Steering::new(self, seed, Size::square(4), theme))
                .ok()?;
            let own = run.choices.iter().filter(|it| it.site == site);
            Some((
                run.text.len() as i128,
                own.map(|it| i128::from(it.value - it.range.0))
                    .sum::<i128>(),
            ))
        });
        let ((short, _), (long, raised)) = (low?, high?);
        Some(raised > 0 && 4 * (long - short) >= 3 * raised)
    }

    /// Bounds may depend on earlier choices, so they show only as the lengths grow.
    fn find_full_size(&mut self) {
        let mut full = Size::square(1);
        for lengths in std::iter::successors(Some(8_u64), |it| it.checked_mul(4)) {
            let size = Size {
                lengths,
                ..Size::FULL
            };
            let tries =
                (1..=2).map(|seed| self.steer(Steering::new(self, seed, size, Theme::LARGEST[0])));
            let Some(run) = tries.into_iter().find_map(Result::ok) else {
                self.is_cut_short = true;
                break;
            };
            let mut longest = 0;
            for choice in &run.choices {
                let range = Interval::between(choice.range);
                match self.sites.get(&choice.site) {
                    Some(site) if site.is_length => longest = longest.max(range.width() as u64 - 1),
                    Some(site) if site.kind != ChoiceKind::Number => {}
                    _ => full.values = full.values.max(range.width() as u64 - 1),
                }
            }
            full.lengths = longest.clamp(1, lengths);
            let growth = (longest / lengths).clamp(1, 4);
            if longest <= lengths
                || growth * run.steps > BUDGET.steps
                || growth as usize * run.choices.len() > MOST_CHOICES
            {
                self.is_cut_short = longest > lengths;
                break;
            }
        }
        self.full_size = full;
    }
}

impl Site {
    /// One of a few kinds, again and again, as the kind of a query is.
    fn is_selector(&self) -> bool {
        self.count > 1 && self.range.width() <= 4
    }
}
