//! What the tokens in one position of a shape have been like.

use super::shape::FieldPosition;

/// Ordered so that each kind can read the tokens of those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TokenKind {
    #[default]
    Integer,
    Real,
    Word,
}

#[derive(Clone, Debug, Default)]
pub struct Column {
    pub tokens: usize,
    pub kind: TokenKind,
    /// Numbers, which are suspect among words.
    pub numeric: usize,
    /// The least and the greatest number, rounded outwards.
    pub range: Option<(i64, i64)>,
    pub decimal_places: usize,
    pub longest: usize,
    /// A bit for each ASCII character met.
    pub alphabet: u128,
    /// The fields whose value was the length of every token.
    pub as_long_as: Vec<FieldPosition>,
}

impl Column {
    /// `earlier` holds the integers that this case has read.
    pub fn add(&mut self, token: &str, earlier: &[(FieldPosition, i64)]) {
        let is_length =
            |&&(_, value): &&(FieldPosition, i64)| usize::try_from(value) == Ok(token.len());
        let mut lengths = earlier.iter().filter(is_length).map(|&(field, _)| field);
        if self.tokens == 0 {
            self.as_long_as = lengths.by_ref().collect();
        } else {
            self.as_long_as
                .retain(|&kept| lengths.clone().any(|field| field == kept));
        }
        self.tokens += 1;
        self.longest = self.longest.max(token.len());
        for byte in token.bytes().filter(u8::is_ascii) {
            self.alphabet |= 1 << byte;
        }
        if let Some(value) = integer(token) {
            self.add_number(TokenKind::Integer, value, value);
        } else if let Some((value, places)) = real(token) {
            self.decimal_places = self.decimal_places.max(places);
            self.add_number(TokenKind::Real, value.floor() as i64, value.ceil() as i64);
        } else {
            self.kind = TokenKind::Word;
        }
    }

    /// Whether numbers stand among words that are more than digits.
    pub fn is_mixed(&self) -> bool {
        self.kind == TokenKind::Word && self.numeric > 0 && !self.is_spelled_from("0123456789")
    }

    pub fn is_spelled_from(&self, characters: &str) -> bool {
        let allowed = characters.bytes().fold(0, |set, byte| set | 1u128 << byte);
        self.alphabet & !allowed == 0
    }

    fn add_number(&mut self, kind: TokenKind, low: i64, high: i64) {
        let (least, greatest) = self.range.unwrap_or((low, high));
        self.range = Some((least.min(low), greatest.max(high)));
        self.kind = self.kind.max(kind);
        self.numeric += 1;
    }
}

/// A token such as `007` is a string of digits, not a number.
pub fn integer(token: &str) -> Option<i64> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    let is_plain = token == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
    token.parse().ok().filter(|_| is_plain)
}

fn real(token: &str) -> Option<(f64, usize)> {
    let (whole, fraction) = token.strip_prefix('-').unwrap_or(token).split_once('.')?;
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let value = token.parse().ok()?;
    (is_digits(whole) && is_digits(fraction)).then_some((value, fraction.len()))
}
