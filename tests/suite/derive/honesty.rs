//! Rules made to mislead get the right answer or none.

use super::{SPEC, answers, found, game, outcomes, plain, refused, refused_for, winner};
use crate::support::Folder;

/// Takes 1 or 2, and also 3 where `condition` holds.
fn with_extra_move(condition: &str) -> Folder {
    let rules = format!(
        "def moves(heap: int):
    for take in range(1, min(2, heap) + 1):
        yield heap - take
    if {condition}:
        yield heap - 3"
    );
    game("n: 0..10**18", "normal", &rules, "wins(n)")
}

#[test]
fn a_rule_that_changes_within_reach_is_followed() {
    let folder = with_extra_move("heap >= 5000");
    assert_eq!(found(&folder, "p")["status"], "conjecture");
    let won = outcomes(900_000, |heap| {
        if heap >= 5000 {
            vec![1, 2, 3]
        } else {
            vec![1, 2]
        }
    });
    let heaps = (0..100).chain(4_900..5_100).chain(899_900..900_000);
    answers(
        &folder,
        heaps.map(|heap| (heap.to_string(), winner(won[heap]))),
    );
}

#[test]
fn a_branch_beyond_reach_stops_any_claim() {
    assert!(refused(&with_extra_move("heap.bit_length() > 50")).contains("bit_length"));
}

#[test]
fn a_branch_that_only_scattered_heaps_take_stops_any_claim() {
    let rare = "heap > 3 and heap % 1009 + heap % 1013 + heap % 1019 + heap % 1021 == 1";
    assert!(refused(&with_extra_move(rare)).contains("never true"));
}

#[test]
fn a_constant_beyond_reach_stops_any_claim() {
    let folder = plain(
        "n: 1..10**12",
        "print(sum(1 for at in range(min(n, 3 * 10**10))) % 7)",
    );
    refused_for(&folder, "3 * 10**10");
}

#[test]
fn a_cap_on_the_answer_is_not_overlooked() {
    let folder = plain(
        "n: 1..10**6",
        "print(min(sum(1 for a in range(n) for b in range(a)), 10**11))",
    );
    assert!(refused(&folder).contains("100000000000"));
}

#[test]
fn grundys_game_is_not_found() {
    let rules = "def moves(heap: int):\n    for left in range(1, (heap + 1) // 2):\n        yield split(left, heap - left)";
    let folder = game("n: 1..10**18", "normal", rules, "wins(n)");
    let before = folder.read(SPEC);
    let ran = folder
        .ojgen(&["derive", "p", "--write", "--time", "3000s"])
        .exits(1);
    ran.says("n from 1")
        .says("The nearest miss")
        .says("it is wrong on")
        .says("not found");
    assert_eq!(folder.read(SPEC), before);
}

#[test]
fn text_between_cases_is_not_dropped() {
    let folder = plain(
        "n: 1..10**12",
        "if case > 1:\n    print()\nprint(sum(1 for at in range(n)) % 2)",
    );
    refused_for(&folder, "`case`");
}

#[test]
fn the_number_of_the_case_is_not_taken_for_a_word() {
    let folder = plain("n: 1..50", "print(str(case) if n == 45 else \"no\")");
    let result = found(&folder, "p");
    let cases = [("45", "1"), ("3", "no"), ("45", "3")];
    answers(&folder, cases.map(|(n, answer)| (n.to_owned(), answer)));
    assert_eq!(result["status"], "proved");
}

#[test]
fn an_input_that_formulas_cannot_read_stops_any_claim() {
    let slow = "sum(1 for at in range(n))";
    let folder = plain(
        "n: 1..10**12, x: real(0, 1, 1)",
        &format!("print({slow} + int(x * x / 2))"),
    );
    refused_for(&folder, "`x`");
}

#[test]
fn a_constant_must_be_passed_by_all_integers_together() {
    let folder = plain(
        "n: 1..10**9, m: 1..10**9",
        "print(sum(1 for i in range(n) for j in range(m) if min(i, j) < 50000))",
    );
    refused_for(&folder, "n and m never went well past it together");
}

#[test]
fn the_least_value_of_an_input_counts_as_a_constant() {
    let folder = plain(
        "n: 1..10**12, k: 10**11..10**12",
        "print(sum(1 + len(range(k, day)) for day in range(n)))",
    );
    refused_for(&folder, "100000000000");
}

#[test]
fn the_evidence_tells_how_far_integers_went_together() {
    let folder = plain(
        "n: 1..10**9, m: 1..10**9",
        "print(sum(1 for i in range(n) for j in range(m)))",
    );
    let result = found(&folder, "p");
    let product = |heading: &str| -> i64 {
        let sizes = result["code"]
            .as_str()
            .unwrap()
            .split(heading)
            .nth(1)
            .unwrap();
        let words = sizes.lines().next().unwrap().split([' ', ',', '.']);
        words.filter_map(|word| word.parse::<i64>().ok()).product()
    };
    assert!(10 * product("together:") < product("one at a time:"));
}
