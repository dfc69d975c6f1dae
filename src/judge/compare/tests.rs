//! The streaming comparison beside a plain one that holds both texts whole.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::*;

const SPACINGS: [Spacing; 5] = [
    Spacing::Free,
    Spacing::LineBreaks,
    Spacing::InsideLines,
    Spacing::WholeLines,
    Spacing::Exact,
];

fn strict(spacing: Spacing) -> Comparison {
    Comparison {
        spacing,
        ignore_case: false,
        numbers: None,
        skips_mark: false,
    }
}

fn within(dialect: Dialect, error: f64) -> Comparison {
    let numbers = NumberRules {
        dialect,
        absolute: Some(error),
        relative: Some(error),
    };
    Comparison {
        numbers: Some(numbers),
        ..strict(Spacing::Free)
    }
}

fn difference(comparison: Comparison, expected: &str, found: &str) -> Option<String> {
    let difference = comparison.first_difference(&mut expected.as_bytes(), &mut found.as_bytes());
    difference.unwrap().map(|it| it.describe())
}

/// The text with all that the rule ignores taken out.
fn normal_form(comparison: Comparison, text: &str) -> String {
    let by_line = |change: fn(&str) -> String| {
        let lines: Vec<String> = text.split('\n').map(change).collect();
        lines.join("\n").trim_end().to_owned()
    };
    let tokens = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = match comparison.spacing {
        Spacing::Free => tokens(text),
        Spacing::LineBreaks => by_line(tokens),
        Spacing::InsideLines => by_line(|line| line.trim_end().to_owned()),
        Spacing::WholeLines | Spacing::Exact => text.to_owned(),
    };
    let text = if comparison.ignore_case {
        text.to_lowercase()
    } else {
        text
    };
    let as_number = |piece: &str| match piece.trim_end().parse::<f64>() {
        Ok(number) if comparison.numbers.is_some() => {
            format!("{number}{}", &piece[piece.trim_end().len()..])
        }
        _ => piece.to_owned(),
    };
    text.split_inclusive(char::is_whitespace)
        .map(as_number)
        .collect()
}

#[test]
fn agrees_with_normal_forms_on_random_texts() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut accepted = 0;
    for round in 0..60_000 {
        let mut letter = || ["a", "A", "1", "0", ".", " ", " ", "\n", "\n", "\t"][below(10)];
        let expected: Vec<&str> = (0..round % 7).map(|_| letter()).collect();
        let (mut found, added) = (expected.clone(), [letter(), letter()]);
        for letter in added {
            let at = below(found.len() + 1);
            let end = (at + below(2)).min(found.len());
            found.splice(at..end, (below(2) == 0).then_some(letter));
        }
        let (expected, found) = (expected.concat(), found.concat());
        let comparison = Comparison {
            spacing: [
                Spacing::Free,
                Spacing::LineBreaks,
                Spacing::InsideLines,
                Spacing::Exact,
            ][below(4)],
            ignore_case: below(2) == 0,
            skips_mark: false,
            numbers: within(Dialect::Own, 0.0).numbers.filter(|_| below(2) == 0),
        };
        let should_agree = normal_form(comparison, &expected) == normal_form(comparison, &found);
        let said = difference(comparison, &expected, &found);
        assert_eq!(
            said.is_none(),
            should_agree,
            "{expected:?} {found:?} {comparison:?} {said:?}"
        );
        accepted += usize::from(should_agree && expected != found);
    }
    assert!(
        accepted > 5000,
        "only {accepted} different texts were equal"
    );
}

#[test]
fn a_difference_far_into_a_text_is_placed() {
    for spacing in SPACINGS {
        let start = "12 345\n".repeat(100_000) + &"6 ".repeat(300_000);
        let said = difference(
            strict(spacing),
            &format!("{start}78 9\n"),
            &format!("{start}79 9\n"),
        );
        assert_eq!(
            said.unwrap(),
            "line 100001, token 300001: expected `78`, found `79`"
        );
    }
}

#[test]
fn tokens_and_gaps_may_be_longer_than_the_buffer() {
    let (long, gap) = ("7".repeat(700_000), " ".repeat(700_000));
    assert_eq!(
        difference(
            strict(Spacing::Free),
            &format!("{long} 1"),
            &format!("{gap}{long}{gap}1{gap}")
        ),
        None
    );
    assert!(
        difference(
            within(Dialect::Own, 0.1),
            &format!("{long}1.0"),
            &format!("{long}1.00")
        )
        .is_some()
    );
    assert!(difference(strict(Spacing::InsideLines), "1\n", &format!("1{gap}2")).is_some());
}

#[test]
fn whole_lines_forgive_only_what_follows_the_last() {
    for (found, is_equal) in [
        ("a b", true),
        ("a b\n \n", true),
        ("a b \n", false),
        ("a b\r\n", true),
        ("a b \r\n", false),
        ("a\r\nb\n", false),
        ("a  b\n", false),
    ] {
        assert_eq!(
            difference(strict(Spacing::WholeLines), "a b\n", found).is_none(),
            is_equal,
            "{found:?}"
        );
    }
}

#[test]
fn numbers_under_a_tolerance() {
    let (big, near) = ("123456789012345678", "123456789012345679");
    for (expected, found, own, kattis) in [
        ("0", "-0.0", true, true),
        ("1000.0", "1e3", true, true),
        ("1000", "0.1e4", true, true),
        ("1000", "1000.0000001", true, true),
        ("2", "1.999999939", true, true),
        ("2", "1.99999", false, false),
        ("1000000000", "1000000001", false, true),
        ("-7", "-007", true, true),
        (big, near, false, true),
        ("1e9", "1000000900", true, true),
        ("1e9", "1000001100", false, false),
        ("0.5", "0.5000009", true, true),
        ("0.5", "0.5000011", false, false),
        ("12.0", "0x1.8p3", false, true),
        ("1.0", "nan", false, false),
        ("1e308", "inf", false, false),
        ("1e308", "1e999", false, false),
        ("0.0", "zero", false, false),
        ("0", ".", false, false),
        ("1.0", "1.0x", false, false),
    ] {
        let agrees = |dialect| difference(within(dialect, 1e-6), expected, found).is_none();
        assert_eq!(
            (agrees(Dialect::Own), agrees(Dialect::Kattis)),
            (own, kattis),
            "{expected} {found}"
        );
    }
}
