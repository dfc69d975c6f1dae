//! The letters of a string under a flavour.

use super::aim::Flavour;
use crate::input::shape::pairs_in;
use crate::random::Rng;

/// `row` is the string's position in its list, of `rows`.
pub fn write(
    flavour: Flavour,
    length: usize,
    (row, rows): (usize, usize),
    alphabet: &[u8],
    rng: &mut Rng,
) -> Vec<u8> {
    // Stored recipes depend on how many numbers are drawn, also where none is needed.
    rng.next();
    rng.next();
    if let (Flavour::Maze | Flavour::Spiral, Some(terrain)) = (flavour, terrain(alphabet)) {
        return (0..length)
            .map(|at| terrain[usize::from(is_wall(flavour, (row, rows), (at, length)))])
            .collect();
    }
    let (count, last) = (alphabet.len(), alphabet.len() - 1);
    let rank = |at: usize| match flavour {
        Flavour::Highest => last - rng.below(1),
        Flavour::Lowest | Flavour::Simplest => rng.below(1),
        Flavour::Ascending => (at + row) % count,
        Flavour::Descending => last - at * count / length,
        Flavour::Halves => last * usize::from(at >= length / 2),
        Flavour::Alternating => last * ((at + row) % 2),
        Flavour::Morse => ((at.count_ones() as usize + row) % 2).min(last),
        Flavour::Fibonacci => fibonacci_letter(at).min(last),
        _ => rng.below(count),
    };
    (0..length).map(rank).map(|rank| alphabet[rank]).collect()
}

/// The Fibonacci word is where multiples of the golden ratio fall, here in fixed point.
fn fibonacci_letter(at: usize) -> usize {
    const INVERSE_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    usize::from((at as u64 + 2).wrapping_mul(INVERSE_RATIO) >= INVERSE_RATIO)
}

/// The floor and the wall of a grid with this alphabet, if it looks like a map.
pub fn terrain(alphabet: &[u8]) -> Option<[u8; 2]> {
    let first = |usual: &[u8]| usual.iter().copied().find(|it| alphabet.contains(it));
    Some([first(b".0")?, first(b"#*Xx1")?])
}

/// Whether a cell is a wall, where all the floor is one corridor: to and fro, or inward.
fn is_wall(
    flavour: Flavour,
    (row, rows): (usize, usize),
    (column, columns): (usize, usize),
) -> bool {
    if flavour == Flavour::Maze {
        return row % 2 == 1 && column != if row % 4 == 1 { columns - 1 } else { 0 };
    }
    let ring = row
        .min(column)
        .min(rows.saturating_sub(row + 1))
        .min(columns - 1 - column);
    (ring % 2 == 1) != (row == ring + 1 && column == ring)
}

/// Balanced brackets, and any other letters among them. `length` is even unless there are such.
pub fn brackets(
    flavour: Option<Flavour>,
    length: usize,
    alphabet: &[u8],
    rng: &mut Rng,
) -> Vec<u8> {
    let pairs = pairs_in(alphabet);
    let others = Vec::from_iter(
        alphabet
            .iter()
            .copied()
            .filter(|it| !pairs.as_flattened().contains(it)),
    );
    let spare = if others.is_empty() {
        0
    } else {
        length % 2 + 2 * rng.choose(&[0, length / 8, length / 3])
    };
    let (mut spare, mut opens) = (spare, (length - spare) / 2);
    let flavour = flavour.unwrap_or_else(|| {
        rng.choose(&[
            Flavour::Random,
            Flavour::Random,
            Flavour::Random,
            Flavour::Highest,
            Flavour::Lowest,
        ])
    });
    let (mut text, mut due) = (Vec::new(), Vec::new());
    while spare + opens + due.len() > 0 {
        let (depth, left) = (due.len(), 2 * opens + due.len());
        if rng.below(spare + left) < spare {
            spare -= 1;
            text.push(rng.choose(&others));
            continue;
        }
        let closes = match flavour {
            Flavour::Highest | Flavour::Halves | Flavour::Descending => opens == 0,
            Flavour::Lowest | Flavour::Simplest | Flavour::Alternating => depth > 0,
            // With these odds, every sequence is as likely as any other.
            _ => rng.below(left * (depth + 1)) < depth * (opens + depth + 1),
        };
        match due.pop_if(|_| closes) {
            Some(close) => text.push(close),
            None => {
                let [open, close] = rng.choose(&pairs);
                opens -= 1;
                text.push(open);
                due.push(close);
            }
        }
    }
    text
}
