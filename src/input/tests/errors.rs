//! Mistakes in a format are refused at their place, with a hint.

use super::format;
use crate::diagnostic::{Diagnostic, Snippet};
use crate::input::{Format, Recipe};

#[track_caller]
fn assert_points_at(error: &Diagnostic, text: &str, marked: &str, says: &str) {
    let shown = error.to_string();
    assert_eq!(
        &text[error.place().expect(text).span.range()],
        marked,
        "{shown}"
    );
    assert!(shown.contains(says) && shown.contains("help:"), "{shown}");
}

#[test]
fn slips_in_a_format() {
    for (text, marked, says) in [
        ("n: 1..10^9", "10^9", "write `10**9`"),
        ("n: 1..2*10^5", "2*10^5", "write `2*10**5`"),
        ("n: 1 <= n <= 9", "1 <= n <= 9", "neither bounds nor a type"),
        ("n: 9..1", "9..1", "lower bound first"),
        ("n 1..9", "1", "expected `:`"),
        ("n, m: 1..9", ",", "bounds of its own"),
        ("n: 1..9 m: 1..9", "m", "not an expression"),
        ("n:\u{a0}1..9", "\u{a0}", "a no-break space"),
        ("n\u{ff1a}1..9", "\u{ff1a}", "a full-width character"),
        ("n: 1..m, m: 1..9", "m", "`m` has not been read here"),
        ("rows: 1..9; a[row]: 1..9", "row", "did you mean `rows`?"),
        ("n: 1..9, n: 1..9", "n", "already in use"),
        ("from: 1..9", "from", "reserved word"),
        ("m: 1..9, n: m..10**19", "10**19", "64 bits"),
        ("n: 1..10**19, m: 1..n", "n", "64 bits"),
        ("n: 1..9**9**9", "9**9**9", "too large"),
        ("n: 1..1 // 0", "1 // 0", "divides by zero"),
        ("x: 0.5..1.5", "0.5", "real(lo, hi, places)"),
        ("s: strr(3, \"a\")", "strr(3, \"a\")", "did you mean `str`?"),
        ("s: str(3, \"z-a\")", "\"z-a\"", "runs backwards"),
        ("s: str(3, \"a \")", "\"a \"", "text("),
        ("s: str(0..3, \"a\")", "0", "empty token"),
        ("s: str(3, \"a)", "\"", "never closed"),
        (
            "s: str(1..3, \"a:\"), \":\"",
            "s: str(1..3, \"a:\")",
            "cannot be told",
        ),
        (
            "s: text(1..3, \"a\"), n: 1..9",
            "n: 1..9",
            "nothing of the line is left",
        ),
        ("a[2][2]: 1..9", "[", "repeat n { a[m]"),
        ("a[1..9]: 1..9", "]", "expected `until`"),
        ("repeat 2 { x: 1..9", "{", "never closed"),
        ("x: 1..9 }", "}", "closes nothing"),
        ("repeat 2 { }", "repeat 2", "reads no field"),
        ("n: 1..9; cases 1..9", "cases", "first line"),
        ("cases 1..9", "cases 1..9", "hold nothing"),
        ("cases until \"0 0\"; n: 1..9", "\"0 0\"", "do not match"),
        ("cases until m < 0; n: 1..9; m: 1..9", "m < 0", "first line"),
        (
            "cases 1..9; a[1..9 until eof]: 1..9",
            "a[1..9 until eof]",
            "cases after it",
        ),
        (
            "a[1..9 until eof]: 1..9; n: 1..9",
            "a[1..9 until eof]",
            "nothing is left",
        ),
        (
            "t: 0..1, if t { x: 1..9 } else { x[2]: 1..9 }",
            "x[2]: 1..9",
            "one type",
        ),
        ("n: 1..9; require total(n) >= 2", "total(n)", "upper bound"),
        (
            "repeat 2 { x: 1..9; require distinct(x) }",
            "x",
            "after the `}`",
        ),
        ("a[2]: 1..9; require tree(a)", "tree(a)", "tree(n, u, v)"),
        (
            "a[2]: 1..9; require not distinct(a)",
            "distinct(a)",
            "a condition of its own",
        ),
        (
            "g: str(2, \".#\"); require once(g, \"S\")",
            "\"S\"",
            "alphabet",
        ),
    ] {
        assert_points_at(
            &Format::parse(&Snippet::standalone("format", text)).expect_err(text),
            text,
            marked,
            says,
        );
    }
}

#[test]
fn what_cannot_be_generated_names_the_condition() {
    for (text, marked, says) in [
        ("n: 1..9; require n > 9", "n > 9", "no valid input"),
        (
            "n: 1..9, m: 1..9; require n * m == 11 * 13",
            "n * m == 11 * 13",
            "no valid input",
        ),
        (
            "n: 5..9; a[n]: 1..4; require distinct(a)",
            "distinct(a)",
            "no valid input",
        ),
        (
            "n: 5..9, m: 1..3; repeat m { u: 1..n, v: 1..n }; require connected(n, u, v)",
            "connected(n, u, v)",
            "no valid",
        ),
        (
            "cases 5..9; n: 3..9; require total(n) <= 10",
            "total(n) <= 10",
            "no valid input",
        ),
        ("a[10**18]: 1..9", "a[10**18]", "more than 20000000 values"),
        (
            "n: 1..10**18; s: str(n, \"a\")",
            "s: str(n, \"a\")",
            "more than 20000000 values",
        ),
        (
            "n: 1..1e5; repeat n { a[n]: 1..9 }",
            "repeat n",
            "more than 20000000 values",
        ),
    ] {
        let error = Recipe::largest(0, Vec::new())
            .expand(&format(text))
            .map(drop)
            .expect_err(text);
        assert_points_at(&error, text, marked, says);
    }
}

#[test]
fn size_and_depth_are_limited() {
    let fields: Vec<_> = (0..300).map(|number| format!("x{number}: 1..9")).collect();
    for (text, says) in [
        (
            format!("n: 1..{}1{}", "(".repeat(5000), ")".repeat(5000)),
            "too long or too deep",
        ),
        (
            format!("n: 1..{}1", "-".repeat(5000)),
            "too long or too deep",
        ),
        ("repeat 1 { ".repeat(100), "nest more than"),
        (fields.join(", "), "more than 256 fields"),
        ("#".repeat(100_000), "longer than"),
    ] {
        let error = Format::parse(&Snippet::standalone("format", &text)).expect_err(says);
        assert!(error.message().contains(says), "{error}");
    }
}
