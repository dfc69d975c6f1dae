//! Reads one value of each kind, and holds it to its bounds.

use std::ops::Range;

use super::scanner::Scanner;
use super::text::quoted;
use crate::diagnostic::nearest;
use crate::input::expr::Env;
use crate::input::model::{Alphabet, Field, FieldId, Kind};
use crate::input::walk::{Cause, WalkResult, fail};
use crate::interval::Interval;
use crate::lang::Value;

use crate::input::large;

/// Names the value that is being read, only when an error needs it.
type ValueName<'a> = &'a dyn Fn() -> String;

impl<'a> Scanner<'a> {
    pub fn value(&mut self, id: FieldId, range: Interval, env: &Env) -> WalkResult<Value> {
        let (grammar, field) = (self.grammar, &self.grammar.fields[id]);
        let label = || {
            let rounds = env.rounds[..field.lists.len()].iter();
            let subscripts: String = rounds.map(|round| format!("[{}]", round.at)).collect();
            format!("`{}{subscripts}`", grammar.name_of(id))
        };
        match &field.kind {
            Kind::Int { .. } => self
                .int(field.stop, range, &label, &field.range)
                .map(Value::Int),
            Kind::Large(bounds) => {
                let token = self.integer_token(field.stop, &label, &field.range)?;
                let is_short = !self.checks_bounds || token.len() as u64 <= large::MAX_BITS;
                let value = is_short
                    .then(|| num_bigint::BigInt::parse_bytes(token, 10))
                    .flatten();
                match value.filter(|it| !self.checks_bounds || bounds.contains(it)) {
                    Some(value) => Ok(large::to_value(value)),
                    None => self.refuse(
                        format!(
                            "{} is {}, outside its bounds",
                            label(),
                            quoted(token).replace('`', "")
                        ),
                        &field.range,
                    ),
                }
            }
            Kind::Real { .. } => self.real(field, env, &label).map(Value::Float),
            Kind::Word(words) => {
                // A subtask may leave only some of them.
                let allowed = (0..)
                    .zip(words)
                    .filter(|(at, _)| (range.lo..=range.hi).contains(at));
                let allowed = allowed.map(|(_, word)| word);
                self.word(field, allowed, &label).map(Value::Str)
            }
            Kind::Token(_) if range == Interval::point(0) && field.bounds.is_exact() => {
                Ok(Value::Str(String::new()))
            }
            Kind::Token(alphabet) => {
                let token = self.token(field.stop, false, &label, &field.range)?;
                self.string(token, field, alphabet, range, &label)
            }
            Kind::Text(alphabet, lead) => match self.text_line(*lead)? {
                Some(line) => self.string(line, field, alphabet, range, &label),
                None => self.unexpected(&format!("a line for {}", label()), &field.range),
            },
        }
    }

    fn token(
        &mut self,
        stop: Option<u8>,
        is_number: bool,
        label: ValueName,
        asked: &Range<usize>,
    ) -> WalkResult<&'a [u8]> {
        self.begin_token()?;
        match self.text.token(stop, is_number) {
            [] => self.unexpected(&label(), asked),
            token => Ok(token),
        }
    }

    fn integer_token(
        &mut self,
        stop: Option<u8>,
        label: ValueName,
        asked: &Range<usize>,
    ) -> WalkResult<&'a [u8]> {
        let token = self.token(stop, true, label, asked)?;
        let digits = without_sign(token);
        if !is_digits(digits) {
            return self.refuse(
                format!(
                    "expected an integer for {}, found {}",
                    label(),
                    quoted(token)
                ),
                asked,
            );
        }
        let may_pad = stop.is_some() || self.after_punctuation;
        let is_negative_zero = token[0] == b'-' && digits.iter().all(|&digit| digit == b'0');
        if self.is_strict
            && (token[0] == b'+' || is_negative_zero || (!may_pad && is_padded(digits)))
        {
            return self.refuse(
                format!("{} is not written plainly: {}", label(), quoted(token)),
                asked,
            );
        }
        Ok(token)
    }

    pub fn int(
        &mut self,
        stop: Option<u8>,
        range: Interval,
        label: ValueName,
        asked: &Range<usize>,
    ) -> WalkResult<i64> {
        let token = self.integer_token(stop, label, asked)?;
        let magnitude = (without_sign(token).iter()).try_fold(0u64, |sum, digit| {
            sum.checked_mul(10)?.checked_add((digit - b'0').into())
        });
        let value = magnitude
            .map(i128::from)
            .map(|size| if token[0] == b'-' { -size } else { size });
        let range = if self.checks_bounds {
            range
        } else {
            Interval::INT
        };
        match value.filter(|&value| range.contains(value)) {
            Some(value) => Ok(value as i64),
            None => self.refuse(
                format!(
                    "{} is {}, outside {}..{}",
                    label(),
                    quoted(token).replace('`', ""),
                    range.lo,
                    range.hi
                ),
                asked,
            ),
        }
    }

    fn real(&mut self, field: &Field, env: &Env, label: ValueName) -> WalkResult<f64> {
        let token = self.token(field.stop, true, label, &field.range)?;
        let is_decimal = match self.is_strict {
            true => {
                token[0] != b'+'
                    && without_sign(token)
                        .splitn(2, |&byte| byte == b'.')
                        .all(is_digits)
            }
            false => token
                .iter()
                .all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte)),
        };
        let parsed = String::from_utf8_lossy(token).parse().ok();
        let Some(value) = parsed.filter(|value: &f64| is_decimal && value.is_finite()) else {
            return self.refuse(
                format!(
                    "expected a decimal for {}, found {}",
                    label(),
                    quoted(token)
                ),
                &field.range,
            );
        };
        let whole = without_sign(token)
            .split(|&byte| byte == b'.')
            .next()
            .unwrap_or_default();
        let may_pad = field.stop.is_some() || self.after_punctuation;
        if self.is_strict && (value == 0.0 && token[0] == b'-' || !may_pad && is_padded(whole)) {
            return self.refuse(
                format!("{} is not written plainly: {}", label(), quoted(token)),
                &field.range,
            );
        }
        let bound = |node| {
            env.real(node)
                .or_else(|fault| fail(&field.range, Cause::Fault(fault)))
        };
        let (lo, hi) = (bound(&field.bounds.lo.node)?, bound(&field.bounds.hi.node)?);
        match !self.checks_bounds || (lo..=hi).contains(&value) {
            true => Ok(value),
            false => self.refuse(
                format!("{} is {value}, outside {lo} to {hi}", label()),
                &field.range,
            ),
        }
    }

    fn word<'w>(
        &mut self,
        field: &Field,
        words: impl Iterator<Item = &'w String> + Clone,
        label: ValueName,
    ) -> WalkResult<String> {
        let token = self.token(field.stop, false, label, &field.range)?;
        let word = String::from_utf8_lossy(token).into_owned();
        if !self.checks_bounds || words.clone().any(|it| *it == word) {
            return Ok(word);
        }
        let near = (word.len() < 100)
            .then(|| nearest(&word, words.map(String::as_str)))
            .flatten();
        let guess = near.map_or(String::new(), |near| format!("; `{near}` is"));
        self.refuse(
            format!(
                "{} is {}, which is not among the words{guess}",
                label(),
                quoted(token)
            ),
            &field.range,
        )
    }

    fn string(
        &self,
        bytes: &[u8],
        field: &Field,
        alphabet: &Alphabet,
        range: Interval,
        label: ValueName,
    ) -> WalkResult<Value> {
        if self.checks_bounds {
            if let Some(at) = bytes.iter().position(|&byte| !alphabet.contains(byte)) {
                let shown = String::from_utf8_lossy(&bytes[at..bytes.len().min(at + 4)]);
                let stray = shown.chars().next().unwrap_or_default();
                let message = format!(
                    "{} holds {stray:?}, which is not in {:?}",
                    label(),
                    alphabet.written
                );
                let start = self.text.last.start + at;
                return self.refuse_at(start..start + 1, message, &field.range);
            }
            if !range.contains(bytes.len() as i128) {
                let message = format!(
                    "{} has {} characters, and must have {range}",
                    label(),
                    bytes.len()
                );
                return self.refuse(message, &field.range);
            }
        }
        Ok(Value::Str(String::from_utf8_lossy(bytes).into_owned()))
    }
}

fn without_sign(token: &[u8]) -> &[u8] {
    match token {
        [b'-' | b'+', rest @ ..] => rest,
        _ => token,
    }
}

fn is_digits(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().all(u8::is_ascii_digit)
}

fn is_padded(digits: &[u8]) -> bool {
    matches!(digits, [b'0', _, ..])
}
