//! The ways in which the letters of a string follow one another.

use crate::random::Rng;

/// One for a whole case, so that its strings share their letters and their period.
#[derive(Clone, Copy, Debug)]
pub struct Lettering {
    form: StringForm,
    /// How many of the alphabet's letters are used, at most.
    letters: usize,
    /// Whether they are taken from its end first.
    from_end: bool,
    seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum StringForm {
    Random,
    /// The first letter, but for that many in sixteen.
    Sparse(usize),
    Periodic(usize),
    /// Periodic, but for one letter.
    Flawed(usize),
    /// The start of one word that is made of its own prefixes, so that borders nest.
    Bordered,
    /// Through the letters in turn, from one further on in each row.
    Cycling,
    Palindrome,
    Sorted,
    Runs,
    /// Every other row is a wall with a gap at alternate ends: one long corridor.
    Winding,
}

impl Lettering {
    /// The alphabet's first letter throughout, or its last.
    pub fn constant(from_end: bool) -> Self {
        Self {
            form: StringForm::Random,
            letters: 1,
            from_end,
            seed: 0,
        }
    }

    pub fn varied(rng: &mut Rng) -> Self {
        let longest = rng.choose(&[4, 14]);
        let period = 1 + rng.below(longest);
        let form = match rng.below(19) {
            0..5 => StringForm::Random,
            5..8 => StringForm::Sparse(1 + rng.below(7)),
            8..11 => StringForm::Periodic(period),
            11..13 => StringForm::Flawed(period),
            13..16 => StringForm::Bordered,
            _ => rng.choose(&[
                StringForm::Cycling,
                StringForm::Palindrome,
                StringForm::Sorted,
                StringForm::Runs,
                StringForm::Winding,
            ]),
        };
        let letters = rng.choose(&[1, 2, 2, 2, 2, 3, 3, usize::MAX, usize::MAX, usize::MAX]);
        Self {
            form,
            letters,
            from_end: rng.one_in(3),
            seed: rng.next(),
        }
    }

    /// `row` is the string's position in its list.
    pub fn write(self, length: usize, row: usize, alphabet: &[u8], rng: &mut Rng) -> Vec<u8> {
        let count = self.letters.min(alphabet.len());
        let letter = |rank: usize| match self.from_end {
            true => alphabet[alphabet.len() - 1 - rank % count],
            false => alphabet[rank % count],
        };
        let periodic =
            |at: usize, period| Rng::hash(self.seed, (at % period) as u64) as u8 as usize;
        let (flaw, mut run) = (rng.below(length.max(1)), 0);
        let flaw = rng.choose(&[0, length.saturating_sub(1), flaw]);
        let bordered = match self.form {
            StringForm::Bordered => bordered_word(length, self.seed),
            _ => Vec::new(),
        };
        let mut rank = |at: usize| match self.form {
            StringForm::Random | StringForm::Palindrome => rng.below(count),
            StringForm::Sparse(density) if rng.below(16) < density => {
                1 + rng.below(count.max(2) - 1)
            }
            StringForm::Sparse(_) => 0,
            StringForm::Periodic(period) => periodic(at, period),
            StringForm::Flawed(period) => periodic(at, period) + usize::from(at == flaw),
            StringForm::Bordered => bordered[at].into(),
            StringForm::Cycling => at + row,
            StringForm::Sorted => at * count / length,
            StringForm::Runs => {
                run += usize::from(rng.one_in(4));
                run
            }
            StringForm::Winding => {
                usize::from(row % 2 == 1 && at != if row % 4 == 1 { length - 1 } else { 0 })
            }
        };
        let mut text: Vec<u8> = (0..length).map(|at| letter(rank(at))).collect();
        if self.form == StringForm::Palindrome {
            (0..length / 2).for_each(|at| text[length - 1 - at] = text[at]);
        }
        text
    }
}

/// At least `length` ranks of a word that depends on the seed alone.
fn bordered_word(length: usize, seed: u64) -> Vec<u8> {
    let mut rng = Rng::new(seed);
    let mut word = vec![0; 1 + rng.below(2)];
    word.push(1);
    while word.len() < length {
        word.extend_from_within(..=rng.below(word.len()));
    }
    word
}
