//! The letters of a string under a flavour.

use super::aim::Flavour;
use crate::random::Rng;

/// `row` is the string's position in its list.
pub fn write(
    flavour: Flavour,
    length: usize,
    row: usize,
    alphabet: &[u8],
    rng: &mut Rng,
) -> Vec<u8> {
    // Stored recipes depend on how many numbers are drawn, also where none is needed.
    rng.next();
    rng.next();
    let (count, last) = (alphabet.len(), alphabet.len() - 1);
    let rank = |at: usize| match flavour {
        Flavour::Highest => last - rng.below(1),
        Flavour::Lowest | Flavour::Simplest => rng.below(1),
        Flavour::Ascending => (at + row) % count,
        Flavour::Descending => last - at * count / length,
        Flavour::Halves => last * usize::from(at >= length / 2),
        Flavour::Alternating => last * ((at + row) % 2),
        _ => rng.below(count),
    };
    (0..length).map(rank).map(|rank| alphabet[rank]).collect()
}
