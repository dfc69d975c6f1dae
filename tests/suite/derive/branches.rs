//! A branch that the tests took only one way stops a claim, unless it cannot go the other.

use super::{answers, found, game, plain, refused_for, winner};
use crate::support::Folder;

/// Adds up `term` for each `i` up to `n`, which is out of reach long before its bound.
fn total_of(term: &str) -> Folder {
    let reference =
        format!("total = 0\nfor i in range(1, n + 1):\n    total += {term}\nprint(total)");
    plain("n: 1..10**15", &reference)
}

#[test]
fn a_condition_that_always_held() {
    refused_for(&total_of("1 if i.bit_length() <= 40 else 0"), "never false");
}

#[test]
fn each_link_of_a_chain_is_a_condition() {
    refused_for(&total_of("1 if 1 < len(str(i)) < 13 else 0"), "never false");
}

#[test]
fn a_max_that_always_took_one_side() {
    refused_for(&total_of("max(1, i.bit_length() - 40)"), "sides");
}

#[test]
fn a_quotient_that_was_always_zero() {
    refused_for(&total_of("1 + i.bit_length() // 40"), "divisor");
}

#[test]
fn a_loop_that_never_ran() {
    refused_for(
        &total_of("1 + sum(1 for bit in range(40, i.bit_length()))"),
        "never ran",
    );
}

#[test]
fn a_value_that_never_changed() {
    for term in [
        "([1] * 40 + [2] * 30)[i.bit_length()]",
        "len(str(i).zfill(12))",
        "1 + int(i ** 0.1 / 20)",
        "1 + str(i).count(\"7777777777\")",
        "1 + (\"7777777777\" in str(i))",
    ] {
        refused_for(&total_of(term), "never changed");
    }
}

#[test]
fn a_value_that_changed_does_not_block() {
    let folder = total_of("[0, 2, 1][i % 3] + (i & 1)");
    found(&folder, "p");
    answers(
        &folder,
        [("600000000000000".to_owned(), 900_000_000_000_000_i64)],
    );
}

#[test]
fn a_side_that_empties_a_loop_counts_as_taken() {
    let folder = total_of("sum(1 for at in range(i % 5, min(i % 5 + 1, 2)))");
    found(&folder, "p");
    answers(&folder, [("500000000000".to_owned(), 200_000_000_000_i64)]);
}

#[test]
fn a_running_total_against_a_constant_above_every_bound() {
    let reference = "total = 0
for x in a:
    for _ in range(x):
        if total < 5 * 10**9:
            total += 1
print(\"Odd\" if total % 2 else \"Even\")";
    refused_for(
        &plain("n: 1..10**5; a[n]: 1..10**5", reference),
        "never false",
    );
}

#[test]
fn a_window_at_a_product_of_constants_is_seen() {
    refused_for(
        &total_of("2 if 150 <= i // 1000 < 160 and i % 7 == i % 11 else 1"),
        "may recur",
    );
}

#[test]
fn guards_that_the_bounds_settle_do_not_block() {
    let rules = "def moves(cell: tuple[int, int]):
    row, column = cell
    if row < 1:
        return
    for up, left in [(0, 1), (0, 2)]:
        if row > up and column > left:
            for kept in range(column - left, column - left + 1):
                yield (max(row, 1), min(kept, column))";
    let folder = game(
        "n: 1..10**9, m: 1..10**9",
        "normal",
        rules,
        "n > 0 and wins((n, m))",
    );
    found(&folder, "p");
    answers(
        &folder,
        (999_999_990..1_000_000_000).map(|m| (format!("7 {m}"), winner(m % 3 != 1))),
    );
}
