//! Makes a generator's choices: small or large, at their bounds, repeated, sorted.

use rustc_hash::FxHashMap;

use super::{Choice, MOST_CHOICES, Site, SteeredGenerator};
use crate::input::Size;
use crate::input::expr::Round;
use crate::input::generate::NumberPattern;
use crate::input::sampler::Distribution::{self, Ascending, Descending, Ends, High, Low, Uniform};
use crate::interp::{ChoiceKind, Chooser};
use crate::interval::Interval;
use crate::random::Rng;

/// A range no wider than this is a set of alternatives, which no size narrows.
const FEW: i128 = 16;
/// Two lengths whose product is greater are not the sides of a table.
const LARGEST_TABLE: usize = 2_000_000;

#[derive(Clone, Copy)]
pub enum Theme {
    /// A mix of the patterns that find bugs, chosen by the seed.
    Varied,
    Uniform,
    /// The greatest lengths, with these values and these alternatives.
    Largest(Distribution, Distribution),
    /// Uniform, but for one site, whose values are that far above their least.
    Probe {
        site: u64,
        above: i128,
    },
}

impl Theme {
    pub const LARGEST: [Self; 11] = [
        Self::Largest(Uniform, Uniform),
        Self::Largest(High, Uniform),
        Self::Largest(Low, Uniform),
        Self::Largest(Ascending, Uniform),
        Self::Largest(Descending, Uniform),
        Self::Largest(Ends, Uniform),
        Self::Largest(Uniform, Low),
        Self::Largest(High, Low),
        Self::Largest(Uniform, High),
        Self::Largest(Uniform, Ascending),
        Self::Largest(Uniform, Descending),
    ];
}

pub struct Steering<'a> {
    generator: &'a SteeredGenerator,
    seed: u64,
    size: Size,
    theme: Theme,
    /// Some bugs need all values to conspire, as an overflow does.
    shared: Option<Distribution>,
    /// Whether numbers may repeat earlier ones.
    echoes: bool,
    states: FxHashMap<u64, SiteState>,
    /// The last length, and the sum of them all.
    length: usize,
    volume: usize,
    pub(super) choices: Vec<Choice>,
}

/// Each site has its own stream, so that one can be changed and the others stay.
struct SiteState {
    rng: Rng,
    pattern: NumberPattern,
    is_narrowed: bool,
    seen: Site,
}

impl<'a> Steering<'a> {
    pub fn new(generator: &'a SteeredGenerator, seed: u64, size: Size, theme: Theme) -> Self {
        let (mut rng, is_varied) = (Rng::new(seed), matches!(theme, Theme::Varied));
        Self {
            generator,
            seed,
            size,
            theme,
            shared: (is_varied && rng.one_in(4))
                .then(|| rng.choose(&[High, High, Low, Ends, Uniform, Uniform])),
            echoes: is_varied && rng.one_in(6),
            states: FxHashMap::default(),
            length: 1,
            volume: 0,
            choices: Vec::new(),
        }
    }

    pub(super) fn note_sites(&self, sites: &mut FxHashMap<u64, Site>) {
        for (&id, SiteState { seen, .. }) in &self.states {
            let site = sites.entry(id).or_insert(*seen);
            (site.count, site.range) = (site.count.max(seen.count), site.range.hull(seen.range));
        }
    }

    fn start(&self, id: u64, kind: ChoiceKind, range: Interval) -> SiteState {
        use NumberPattern::Plain;
        let (mut rng, site) = (Rng::stream(self.seed, id), self.generator.sites.get(&id));
        let repeats = site.is_none_or(|it| it.count > 1);
        let selects = kind == ChoiceKind::Pick || site.is_some_and(Site::is_selector);
        let pattern = match (self.theme, self.shared) {
            (Theme::Uniform | Theme::Probe { .. }, _) => Plain(Uniform),
            (Theme::Largest(_, alternatives), _) if selects => Plain(alternatives),
            (Theme::Largest(Low, _), _) => Plain(Low),
            (Theme::Largest(values, _), _) => Plain(if repeats { values } else { High }),
            _ if selects && rng.one_in(8) => Plain(rng.choose(&[Low, High])),
            _ if selects => NumberPattern::varied_selector(&mut rng),
            (_, Some(shared)) => Plain(shared),
            _ if repeats && range.width() <= 2 * self.length as i128 && rng.one_in(2) => {
                Plain(Uniform)
            }
            _ if repeats => NumberPattern::varied(&mut rng),
            _ => NumberPattern::varied_single(&mut rng),
        };
        SiteState {
            is_narrowed: rng.one_in(4),
            rng,
            pattern,
            seen: Site {
                kind,
                is_length: false,
                count: 0,
                range,
            },
        }
    }

    fn note_length(&mut self, length: i128) {
        let length = length.clamp(1, MOST_CHOICES as i128) as usize;
        let table = Some(length * self.length).filter(|it| *it <= LARGEST_TABLE);
        self.volume += length + table.unwrap_or(0);
        self.length = length;
    }
}

impl Chooser for Steering<'_> {
    fn restart(&mut self) {
        *self = Self::new(self.generator, self.seed, self.size, self.theme);
    }

    fn choose(&mut self, id: u64, kind: ChoiceKind, range: Interval) -> Option<i64> {
        if !self.states.contains_key(&id) {
            self.states.insert(id, self.start(id, kind, range));
        }
        let (site, state) = (self.generator.sites.get(&id), self.states.get_mut(&id)?);
        let (rng, at, constants) = (&mut state.rng, state.seen.count, &self.generator.constants);
        (state.seen.count, state.seen.range) = (at + 1, state.seen.range.hull(range));
        // More choices than the lengths explain: a loop is waiting for one that the pattern never gives.
        let patience = 64 + 2 * (self.volume + site.map_or(0, |it| it.count));
        if self.choices.len() == MOST_CHOICES || site.is_some() && at > 200 * patience {
            return None;
        }
        let (is_length, is_stalled) = (site.is_some_and(|it| it.is_length), at > patience);
        let value = match self.theme {
            _ if kind == ChoiceKind::Seed => range.nearest(self.seed.into()),
            Theme::Probe { site, above } if site == id => range.nearest(range.lo + above),
            _ if is_length => {
                let reach = i128::from(self.size.lengths) + (at / patience) as i128;
                let window = range.around(range.lo, reach);
                match self.theme {
                    Theme::Largest(..) if !is_stalled => window.hi,
                    Theme::Varied => NumberPattern::varied_length(rng).pick(
                        window,
                        Round::default(),
                        constants,
                        rng,
                    ),
                    _ => rng.within(window),
                }
            }
            _ if is_stalled => rng.within(range),
            _ => {
                // What was never probed may be a length.
                let reach = if site.is_some() {
                    self.size.values
                } else {
                    self.size.values.min(self.size.lengths)
                };
                let is_position =
                    range.width() <= FEW.max(2 * self.length as i128) && !state.is_narrowed;
                let window = match kind == ChoiceKind::Pick || is_position && site.is_some() {
                    true => range,
                    false => range.around(0, reach.into()),
                };
                let echo = (self.echoes && kind == ChoiceKind::Number && rng.one_in(2))
                    .then(|| rng.pick(&self.choices));
                let echo = echo
                    .flatten()
                    .map(|it| i128::from(it.value) + rng.choose(&[-1, 0, 0, 0, 1]));
                let count = if self.volume == 0 {
                    site.map_or(1, |it| it.count)
                } else {
                    self.length
                };
                let round = Round {
                    at: at % count,
                    count,
                    index: 0,
                };
                echo.filter(|it| window.contains(*it))
                    .unwrap_or_else(|| state.pattern.pick(window, round, constants, rng))
            }
        };
        if is_length {
            self.note_length(value);
        }
        self.choices.push(Choice {
            site: id,
            value: value as i64,
            range: range.ends(),
        });
        Some(value as i64)
    }
}
