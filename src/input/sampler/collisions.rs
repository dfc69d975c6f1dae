//! Keys that make a hash table slow: first some that collide, then the worst of them again and again.

use crate::interval::Interval;

/// The numbers of buckets that libstdc++'s tables grow through.
const BUCKETS: [usize; 10] = [
    541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061,
];
/// How many slots a CPython set tries in a row, before it jumps.
const SET_RUN: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// `std::unordered_map` and `std::unordered_set`.
    Buckets,
    /// CPython's.
    Dict,
    Set,
}

impl Table {
    /// `count` keys; none if the range is too narrow.
    pub fn keys(self, range: Interval, count: usize) -> Vec<i128> {
        let range = range.meet(Interval::NATURAL);
        let (first, repeated) = match self {
            _ if range.is_empty() => return Vec::new(),
            Self::Buckets => one_bucket(range, count),
            Self::Dict | Self::Set => self.one_probe_sequence(range, count),
        };
        first
            .iter()
            .chain(repeated.iter().cycle())
            .take(count)
            .copied()
            .collect()
    }

    /// How many slots it has after that many keys.
    fn size(self, keys: usize) -> usize {
        let mut slots = 8_usize;
        loop {
            let room = if self == Self::Dict {
                slots * 2 / 3
            } else {
                (slots - 1) * 3 / 5 - 1
            };
            if keys <= room {
                return slots;
            }
            slots *= if self == Self::Set && room < 50_000 {
                4
            } else {
                2
            };
        }
    }

    /// Fills every slot that the search for one key looks at, and then gives that key.
    fn one_probe_sequence(self, range: Interval, count: usize) -> (Vec<i128>, Vec<i128>) {
        let mut blockers = count / 2;
        while blockers > 0 && self.size(blockers + 1) as i128 >= range.width() {
            blockers /= 2;
        }
        let slots = self.size(blockers + 1);
        let key_at = |slot: usize| range.lo + (slot as i128 - range.lo).rem_euclid(slots as i128);
        let victim = range.lo + slots as i128;
        let (mut perturb, mut keys, mut is_taken) =
            (victim as usize, Vec::new(), vec![false; slots]);
        let mut slot = perturb % slots;
        while keys.len() < blockers {
            let run = if self == Self::Set && slot + SET_RUN <= slots {
                SET_RUN
            } else {
                1
            };
            keys.extend(
                (slot..slot + run)
                    .filter(|&it| !std::mem::replace(&mut is_taken[it], true))
                    .map(key_at),
            );
            perturb >>= 5;
            slot = (5 * slot + 1 + perturb) % slots;
        }
        keys.truncate(blockers);
        (keys, vec![victim])
    }
}

/// Enough other keys to make the table grow to some number of buckets, and then multiples of that.
fn one_bucket(range: Interval, count: usize) -> (Vec<i128>, Vec<i128>) {
    let plans = BUCKETS.windows(2).map(|pair| {
        let (before, buckets) = (pair[0], pair[1]);
        let fitting = (range.width() / buckets as i128).min(buckets as i128) as usize;
        let chain = fitting.min(count / 2);
        let fillers = (before + 1).saturating_sub(chain);
        (
            chain * count.saturating_sub(fillers + chain / 2),
            buckets as i128,
            chain,
            fillers,
        )
    });
    let (_, buckets, chain, fillers) = plans.max().unwrap_or_default();
    let fillers = (range.lo..)
        .filter(|it| (it - range.lo) % buckets != 0)
        .take(fillers);
    (
        fillers.collect(),
        (0..chain as i128)
            .map(|it| range.lo + it * buckets)
            .collect(),
    )
}
