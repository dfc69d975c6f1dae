//! Sorts outputs into a few kinds, such as `WIN`, `-1`, or "some numbers".

const LONGEST: usize = 48;

/// An output with its numbers blurred, except for 0 and the sign, and without repeated words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnswerKind(Vec<u8>);

impl AnswerKind {
    pub fn of(output: &[u8]) -> Self {
        let mut words: Vec<&[u8]> = tokens(output).take(LONGEST).map(blurred).collect();
        words.sort_unstable();
        words.dedup();
        let mut kind = words.join(&b' ');
        kind.truncate(LONGEST);
        Self(kind)
    }
}

pub fn tokens(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output
        .split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

fn blurred(token: &[u8]) -> &[u8] {
    match token {
        b"0" | b"-1" => token,
        [b'-', b'0'..=b'9', ..] => b"-#",
        [b'0'..=b'9', ..] => b"#",
        _ => token,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_blur_and_special_answers_do_not() {
        assert_eq!(
            AnswerKind::of(b"Case 1: 17 4\n"),
            AnswerKind::of(b"Case 2: 905\n")
        );
        assert_ne!(AnswerKind::of(b"17\n"), AnswerKind::of(b"-1\n"));
        assert_ne!(
            AnswerKind::of(b"Case 1: Bob\n"),
            AnswerKind::of(b"Case 1: Alice\n")
        );
    }
}
