//! SplitMix64, with sampling of our own. Stored recipes need a seed to give the same numbers
//! everywhere and for ever, so methods may be added but never changed.

use crate::interval::Interval;

pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        // Scrambled, so that neighbouring seeds do not share a stream.
        Self(Self(seed).next())
    }

    /// One of a seed's independent streams.
    pub fn stream(seed: u64, number: u64) -> Self {
        Self::new(Self::hash(seed, number))
    }

    /// A number that depends on these two alone.
    pub fn hash(seed: u64, key: u64) -> u64 {
        Self(Self::new(seed).0 ^ key).next()
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From 0 to `count - 1`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.next()) * count as u128) >> 64) as usize
    }

    pub fn up_to(&mut self, most: u64) -> u64 {
        self.within(Interval::new(0, most.into())) as u64
    }

    /// The range is not empty, and is within 64 bits.
    pub fn within(&mut self, range: Interval) -> i128 {
        range.lo + (u128::from(self.next()).wrapping_mul(range.width() as u128) >> 64) as i128
    }

    /// With each number of digits about as likely as any other.
    pub fn by_magnitude(&mut self, range: Interval) -> i128 {
        let centre = range.simplest();
        let farthest = (range.hi - centre).max(centre - range.lo);
        let bits = self.below((128 - farthest.leading_zeros()) as usize + 1);
        self.within(range.around(centre, (1 << bits) - 1))
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
