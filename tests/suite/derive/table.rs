//! `ojgen table`.

use super::{game, plain};
use crate::support::Folder;

/// The cells of the line that has this heading.
fn row(table: &str, head: &str) -> String {
    let mut lines = table
        .lines()
        .skip(2)
        .map(|line| Vec::from_iter(line.split_whitespace()));
    lines.find(|words| words.first() == Some(&head)).unwrap()[1..].concat()
}

#[test]
fn a_grid_with_its_periods() {
    let folder = Folder::with_problems(&["hdu-2147"]);
    let ran = folder.ojgen(&["table", "hdu-2147"]).exits(0);
    let ran = ran
        .says("# What a pity!")
        .says("period 2 in n, from 1")
        .says("period 2 in m");
    assert_eq!(row(&ran.stdout, "3"), "#.".repeat(12));
    assert_eq!(row(&ran.stdout, "4"), ".".repeat(24));
}

#[test]
fn fixed_inputs_leave_a_row_that_breaks_at_its_period() {
    let folder = Folder::with_problems(&["hdu-2897"]);
    let ran = folder
        .ojgen(&["table", "hdu-2897", "--set", "p=2", "--set", "q=5"])
        .exits(0);
    let ran = ran.says("with p = 2, q = 5").says("period 7 in n");
    assert_eq!(row(&ran.stdout, "29"), "##.....".repeat(4));
}

#[test]
fn grundy_values() {
    let folder = Folder::with_problems(&["kayles", "hdu-1907"]);
    let ran = folder
        .ojgen(&["table", "kayles", "--grundy", "--size", "200"])
        .exits(0);
    let ran = ran.says("period 12 in heap, from 71");
    assert!(row(&ran.stdout, "0").starts_with("012314321426"));
    folder
        .ojgen(&["table", "hdu-1907", "--grundy"])
        .exits(2)
        .says("normal play");
}

#[test]
fn cells_beyond_the_reference_are_marked() {
    let folder = plain(
        "n: 1..100",
        "print(sum(1 for at in range(2**min(n, 60))) % 3)",
    );
    let ran = folder
        .ojgen(&["table", "p"])
        .exits(0)
        .says("beyond the reference");
    let cells = row(&ran.stdout, "1");
    assert!(
        cells.starts_with("2121") && cells.ends_with("???"),
        "{cells}"
    );
}

#[test]
fn the_picture_has_every_cell_and_keeps_text_as_text() {
    let folder = plain(
        "n: 1..5, m: 1..7",
        "print(\"<script>\" if n == m else \"a & b\")",
    );
    folder.ojgen(&["table", "p", "--svg", "out/p.svg"]).exits(0);
    let svg = folder.read("out/p.svg");
    assert_eq!(svg.matches("<rect").count(), 5 * 7 + 2);
    assert!(
        svg.contains("&lt;script&gt;") && svg.contains("a &amp; b") && !svg.contains("<script")
    );
}

#[test]
fn an_input_with_nothing_to_vary() {
    plain("s: str(1..5, \"ab\")", "print(s)")
        .ojgen(&["table", "p"])
        .exits(2)
        .says("no integer");
}

#[test]
fn inputs_that_are_set_are_the_ones_shown() {
    let rules = "def moves(heap: int):\n    for take in range(1, min(3, heap) + 1):\n        yield heap - take";
    let folder = game("n: 1..10**12", "normal", rules, "wins(n)");
    let table = |setting: &str| folder.ojgen(&["table", "p", "--set", setting]).exits(0);
    assert_eq!(row(&table("n=8").says(". second").stdout, "8"), ".");
    let beyond = table("n=900000000..900000004").says("beyond the reference");
    assert_eq!(row(&beyond.stdout, "900000000"), "?????");
}

#[test]
fn an_axis_may_end_at_the_largest_integer() {
    let folder = plain("n: 2**63 - 2..2**63 - 1", "print(n % 10)");
    let ran = folder.ojgen(&["table", "p"]).exits(0);
    assert_eq!(row(&ran.stdout, "9223372036854775806"), "67");
}

#[test]
fn what_stays_fixed_is_not_so_plain_as_to_hide_the_pattern() {
    let stones = plain(
        "n: 1..10**9, m: 1..10**9, a: 1..10**9",
        "print(len(range(0, n, a)) * len(range(0, m, a)))",
    );
    let ran = stones.ojgen(&["table", "p"]).exits(0).says("with a = 3");
    assert!(row(&ran.stdout, "4").starts_with("222444666"));
    let items = plain("n: 1..100; a[n]: 1..100", "print(max(a) - min(a))");
    items
        .ojgen(&["table", "p"])
        .exits(0)
        .says("n = 4, a[0] = 3, a[1] = 5");
}
