//! Ints of any size and `Number`s, each in one word.
//!
//! An int within 62 bits is itself. Anything else is a handle, inverted if it is a negative int. So
//! where a position or a count is wanted, such a word is as far out of range as its value.

use std::borrow::Cow;
use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};
use num_traits::{FromPrimitive, ToPrimitive};

use super::Heap;
use crate::interp::{Outcome, Word, float, float_word};

const LIMIT: Word = 1 << 62;

#[inline(always)]
pub fn is_small(word: Word) -> bool {
    (-LIMIT..LIMIT).contains(&word)
}

/// The handle that a word may be.
#[inline(always)]
pub fn upright(word: Word) -> Word {
    word ^ (word >> 63)
}

pub fn words_in(number: &BigInt) -> usize {
    number.iter_u64_digits().len()
}

impl Heap {
    #[inline]
    pub fn exact_word(&mut self, value: Word) -> Outcome<Word> {
        if is_small(value) {
            Ok(value)
        } else {
            self.exact(value.into())
        }
    }

    pub fn exact(&mut self, value: BigInt) -> Outcome<Word> {
        if let Some(small) = value.to_i64().filter(|&it| is_small(it)) {
            return Ok(small);
        }
        self.reserve(words_in(&value))?;
        let handle = self.sequence_of(&[])?;
        let is_negative = value.sign() == Sign::Minus;
        self.numbers
            .resize_with(self.objects.len(), BigInt::default);
        self.numbers[handle as u32 as usize] = value;
        Ok(if is_negative { !handle } else { handle })
    }

    pub fn boxed_float(&mut self, value: f64) -> Outcome<Word> {
        self.sequence_of(&[float_word(value)])
    }

    /// Of a `Number` that is a float.
    #[inline]
    pub fn float_in(&self, word: Word) -> Option<f64> {
        (word >= LIMIT).then(|| self[word].words.first().map(|&bits| float(bits)))?
    }

    pub fn integer(&self, word: Word) -> Cow<'_, BigInt> {
        match is_small(word) {
            true => Cow::Owned(word.into()),
            false => Cow::Borrowed(&self.numbers[upright(word) as u32 as usize]),
        }
    }

    /// The nearest float to a number, which may be infinite.
    pub fn nearest_float(&self, word: Word) -> f64 {
        match self.float_in(word) {
            Some(value) => value,
            None if is_small(word) => word as f64,
            None => self.integer(word).to_f64().unwrap_or(f64::NAN),
        }
    }

    /// A NaN has no order.
    pub fn compare_numbers(&self, a: Word, b: Word) -> Option<Ordering> {
        match (self.float_in(a), self.float_in(b)) {
            (None, None) if is_small(a) || is_small(b) => Some(a.cmp(&b)),
            (None, None) => {
                self.meter.spend(words_in(&self.integer(a)) / 2);
                Some(self.integer(a).cmp(&self.integer(b)))
            }
            (Some(_), None) => self.compare_numbers(b, a).map(Ordering::reverse),
            (Some(a), Some(b)) => a.partial_cmp(&b),
            (None, Some(real)) if real.is_infinite() => 0.0.partial_cmp(&real),
            (None, Some(real)) => match self.nearest_float(a).partial_cmp(&real)? {
                Ordering::Equal => Some((*self.integer(a)).cmp(&BigInt::from_f64(real)?)),
                order => Some(order),
            },
        }
    }

    /// Equal numbers give the same word.
    pub fn digest(&self, word: Word) -> Word {
        match self.float_in(word) {
            _ if is_small(word) => word,
            Some(real) if real.fract() == 0.0 && is_small(real as Word) => real as Word,
            Some(real) => match BigInt::from_f64(real).filter(|_| real.fract() == 0.0) {
                Some(whole) => digest(&whole),
                None => float_word(real),
            },
            None => digest(&self.integer(word)),
        }
    }
}

fn digest(number: &BigInt) -> Word {
    number
        .iter_u64_digits()
        .fold(0, |hash, digit| super::mix(hash, digit.cast_signed()))
        .cast_signed()
}
