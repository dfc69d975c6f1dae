//! When two different tokens are the same number.

/// testlib adds this to every tolerance.
const TESTLIB_SLACK: f64 = 1e-15;
/// Lets an error of exactly the tolerance pass, which binary fractions would not.
const ROUNDING_SLACK: f64 = 1.0 + 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberRules {
    pub dialect: Dialect,
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Two integers are equal only if they are the same.
    Own,
    Testlib,
    /// Whatever `scanf` reads is a number.
    Kattis,
}

impl NumberRules {
    pub fn are_equal(self, expected: &[u8], found: &[u8]) -> bool {
        if self.dialect == Dialect::Own && is_integer(expected) && is_integer(found) {
            return sign_and_digits(expected) == sign_and_digits(found);
        }
        self.are_close(expected, found)
    }

    pub fn are_close(self, expected: &[u8], found: &[u8]) -> bool {
        let parse = |token| match self.dialect {
            Dialect::Kattis => decimal(token).or_else(|| hexadecimal(token)),
            _ => decimal(token),
        };
        let (Some(expected), Some(found)) = (parse(expected), parse(found)) else {
            return false;
        };
        let allowed = |tolerance: f64| match self.dialect {
            Dialect::Own => tolerance * ROUNDING_SLACK,
            Dialect::Testlib => tolerance + TESTLIB_SLACK,
            Dialect::Kattis => tolerance,
        };
        let error = (expected - found).abs();
        self.absolute.is_some_and(|it| error <= allowed(it))
            || self
                .relative
                .is_some_and(|it| error <= allowed(it) * expected.abs())
    }
}

/// A finite number in decimal notation.
pub fn decimal(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

fn is_integer(token: &[u8]) -> bool {
    let digits = token
        .strip_prefix(b"-")
        .or(token.strip_prefix(b"+"))
        .unwrap_or(token);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// An integer with no plus sign, no leading zero and no minus on 0.
pub fn is_canonical_integer(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    token == b"0" || is_integer(token) && matches!(digits.first(), Some(b'1'..=b'9'))
}

/// Whether an integer is negative, and its digits without leading zeros.
fn sign_and_digits(integer: &[u8]) -> (bool, &[u8]) {
    let start = integer
        .iter()
        .position(|digit| matches!(digit, b'1'..=b'9'));
    start.map_or((false, &[]), |start| {
        (integer[0] == b'-', &integer[start..])
    })
}

/// A number such as `-0x1.8p3`.
fn hexadecimal(token: &[u8]) -> Option<f64> {
    let text = str::from_utf8(token).ok()?.to_ascii_lowercase();
    let unsigned = text
        .strip_prefix(['+', '-'])
        .unwrap_or(&text)
        .strip_prefix("0x")?;
    let (mantissa, exponent) = unsigned.split_once('p').unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut digits = whole
        .chars()
        .chain(fraction.chars())
        .map(|c| c.to_digit(16));
    let first = f64::from(digits.next()??);
    let value = digits.try_fold(first, |sum, digit| Some(sum * 16.0 + f64::from(digit?)))?;
    let exponent = exponent
        .parse::<i32>()
        .ok()?
        .checked_sub(4 * fraction.len() as i32)?;
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    Some(sign * value * 2f64.powi(exponent)).filter(|number| number.is_finite())
}
