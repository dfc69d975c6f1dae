//! What people type from a statement is read as it is meant, or refused with its right spelling.

use crate::support::{Folder, Ran};

fn input(format: &str) -> Ran {
    Folder::new().ojgen(&["input", "--input", format])
}

#[test]
fn a_power_is_never_read_as_exclusive_or() {
    for (format, power) in [
        ("a[2^n]: 0..1", "2**n"),
        ("x: 0..2^n-1", "2**n-1"),
        ("x: 0..(2 ^ n) - 1", "2 ** n"),
        ("require n^2 <= 20", "n**2"),
        ("require (n^2) <= 20", "n**2"),
        ("require total(n ^ 2) <= 20", "n ** 2"),
        ("require k^n <= 1e18", "k**n"),
    ] {
        input(&format!("n: 1..4, k: 1..4; {format}"))
            .exits(2)
            .says("exclusive or")
            .says(&format!("write `{power}`"));
    }
    for condition in [
        "(n ^ k) > 0",
        "(n^k) > 0",
        "n ^ k != 0",
        "(n ^ 1) == k",
        "n ^ k ^ 1 > 1",
    ] {
        let ran = input(&format!(
            "n: 0..1, k: 0..3; require n != k or k > 5; require {condition}"
        ));
        assert_eq!(ran.exits(0).stdout.split(' ').count(), 2);
    }
}

#[test]
fn an_alphabet_with_two_readings_is_refused_with_the_spelling_of_each() {
    for (written, meant, literal) in [
        ("a..z", "a-z", "az."),
        ("[a-z]", "a-z", "a-z[]"),
        ("0..9A..F", "0-9A-F", "09AF."),
        ("[01]+", "01", "01+[]"),
        ("L,R,U,D", "LRUD", "LRUD,"),
        ("{0,1}", "01", "01{,}"),
        ("lowercase", "a-z", "esacrewol"),
    ] {
        let of = |alphabet: &str| input(&format!("s: str(30, \"{alphabet}\")"));
        of(written)
            .exits(2)
            .says(&format!("write {meant:?}"))
            .says(&format!("write {literal:?}"));
        of(meant).exits(0);
        of(literal).exits(0);
    }
    input("s: str(9, \"A-z\")").exits(2).says("\"A-Za-z\"");
    input("s: str(9, \"0-9+-/\")")
        .exits(2)
        .says("first or last");
    for plain in [
        "()[]", "[]", "[()]", ".#", "a-z,.", "!-~", "+*/-", "S.T", "<>,",
    ] {
        input(&format!("s: str(9, \"{plain}\")")).exits(0);
    }
}

#[test]
fn a_bound_as_a_statement_prints_it_gets_its_own_spelling() {
    for (written, plain, value) in [
        ("10⁹", "10**9", "1000000000"),
        ("2·10^5", "2*10**5", "200000"),
        ("2×10^5", "2*10**5", "200000"),
        ("3 \\cdot 10^{4}", "3*10**4", "30000"),
        ("2.5 × 10⁵", "2.5e5", "250000"),
        ("10⁹ + 7", "10**9 + 7", "1000000007"),
        ("100 000", "100000", "100000"),
        ("100,000", "100000", "100000"),
        ("1\u{a0}000\u{a0}000", "1000000", "1000000"),
    ] {
        let hint = format!("write `{plain}`");
        input(&format!("m: 1..9, n: 1..{written}"))
            .exits(2)
            .says(&hint);
        Folder::new()
            .ojgen(&[
                "input",
                "--input",
                "n: int",
                "--set",
                &format!("n=1..{written}"),
            ])
            .exits(2)
            .says(&hint);
        assert_eq!(
            input(&format!("n: {plain}..{plain}"))
                .exits(0)
                .stdout
                .trim(),
            value
        );
    }
    input("n: −10⁹..0").exits(2).says("write `-10**9`");
}
