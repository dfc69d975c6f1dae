//! Games of the archive, and others, are solved from their rules.

use super::{answers, found, game, outcomes, winner};
use crate::support::Folder;

/// Derives with the archive's own solution gone, then holds the result to the golden files, and to
/// that solution on the largest inputs.
#[track_caller]
fn rederives(id: &str) -> String {
    let (original, folder) = (Folder::with_problems(&[id]), Folder::with_problems(&[id]));
    let path = format!("problems/{id}/problem.toml");
    let mut spec: toml_edit::DocumentMut = folder.read(&path).parse().unwrap();
    spec.remove("solution").unwrap();
    folder.write(&path, spec.to_string());
    let result = found(&folder, id);
    let agrees = |input: &str, expected: &str| {
        let ran = folder.ojgen_with_input(&["run", id], input).exits(0);
        assert!(ran.stdout == expected, "{result:#}");
    };
    for file in std::fs::read_dir(folder.path(&format!("golden/{id}"))).unwrap() {
        let input = file.unwrap().path();
        if input.extension().is_some_and(|kind| kind == "in") {
            let [input, expected] = [input.clone(), input.with_extension("out")]
                .map(|path| std::fs::read_to_string(path).unwrap());
            agrees(&input, &expected);
        }
    }
    let largest = original
        .ojgen(&["input", id, "--max", "--seed", "1"])
        .exits(0)
        .stdout;
    agrees(
        &largest,
        &original
            .ojgen_with_input(&["run", id], &largest)
            .exits(0)
            .stdout,
    );
    result["code"].as_str().unwrap().to_owned()
}

macro_rules! rederived {
    ($($name:ident: $id:literal,)*) => {$(
        #[test]
        fn $name() {
            rederives($id);
        }
    )*};
}

rederived! {
    parity_with_an_exception: "hitwh-23",
    misere_nim: "hdu-1907",
    misere_nim_that_splits: "hdu-2509",
    a_sparse_set: "hdu-2516",
    two_parities: "hdu-2147",
    a_ring: "hdu-3951",
    classes_of_places: "hdu-3389",
    runs: "hdu-1517",
    one_lost_position: "bnu-4353",
    beatty_pairs: "hdu-1527",
    an_irrational_slope: "hdu-1525",
    a_count_of_moves: "hdu-1850",
    tabulated_grundy_values: "hdu-1848",
    periodic_plus_linear_grundy_values: "hdu-3032",
    gaps: "poj-1704",
    a_decision_tree: "cf-1194d",
}

#[test]
fn a_remainder_takes_one_line() {
    let code = rederives("hdu-2897");
    let lines: Vec<&str> = code.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(
        matches!(lines[..], [line] if line.contains("n % (p + q)")),
        "{code}"
    );
}

#[test]
fn heaps_whose_moves_come_from_the_input() {
    let rules = "def moves(heap: int):\n    for take in range(1, min(k + 2, heap) + 1):\n        yield heap - take";
    let folder = game(
        "k: 1..10**6, n: 1..100; a[n]: 0..10**9",
        "normal",
        rules,
        "wins_sum(a)",
    );
    found(&folder, "p");
    // Two heaps cancel just when their remainders are equal.
    answers(
        &folder,
        (0..200).map(|at| {
            (
                format!(
                    "5000 2\n{} 900000000",
                    900_000_000 - 1_000 * 5_003 + at - 100
                ),
                winner(at != 100),
            )
        }),
    );
}

#[test]
fn a_board_that_repeats_along_a_diagonal() {
    let steps = [(1, 3), (3, 2), (0, 2)];
    let rules = format!(
        "def moves(cell: tuple[int, int]):\n    for up, left in {steps:?}:\n        if cell[0] >= up and cell[1] >= left:\n            yield (cell[0] - up, cell[1] - left)"
    );
    let folder = game("n: 0..10**9, m: 0..10**9", "normal", &rules, "wins((n, m))");
    found(&folder, "p");
    let cells = || (0..1500usize).flat_map(|x| (0..1500usize).map(move |y| (x, y)));
    let mut won = vec![[false; 1500]; 1500];
    for (x, y) in cells() {
        won[x][y] = steps
            .iter()
            .any(|&(up, left)| x >= up && y >= left && !won[x - up][y - left]);
    }
    answers(
        &folder,
        cells()
            .step_by(499)
            .map(|(x, y)| (format!("{x} {y}"), winner(won[x][y]))),
    );
}

#[test]
fn a_subtraction_game_is_proved() {
    let rules = "def moves(heap: int):\n    for take in [2, 7, 8, 13]:\n        if take <= heap:\n            yield heap - take";
    let folder = game("n: 0..10**18", "normal", rules, "wins(n)");
    assert_eq!(found(&folder, "p")["status"], "proved");
    let won = outcomes(100_000, |_| vec![2, 7, 8, 13]);
    answers(
        &folder,
        (0..300)
            .chain(99_700..100_000)
            .map(|heap| (heap.to_string(), winner(won[heap]))),
    );
}

/// The periods are those published by Gangolli and Plambeck, and in Winning Ways.
#[test]
fn octal_games_get_their_published_periods() {
    for (digits, period) in [
        ("1, 5, 6", "period 349 from heap 3479"),
        ("3, 5, 6", "period 142 from heap 7315"),
    ] {
        let rules = format!(
            "def moves(heap: int):
    for take, digit in enumerate([{digits}], 1):
        if digit & 1 and heap == take or digit & 2 and heap > take:
            yield heap - take
        if digit & 4:
            for left in range(1, heap - take):
                yield split(left, heap - take - left)"
        );
        let result = found(
            &game("n: 1..9; a[n]: 1..10**18", "normal", &rules, "wins_sum(a)"),
            "p",
        );
        assert_eq!(result["status"], "proved");
        assert!(
            result["code"].as_str().unwrap().contains(period),
            "{}",
            result["code"]
        );
    }
}

#[test]
fn rules_that_differ_for_the_two_players() {
    let rules = "def moves(position: tuple[bool, int]):\n    is_left, heap = position\n    \
        for take in [1, 4] if is_left else [2, 3]:\n        if take <= heap:\n            yield (not is_left, heap - take)";
    let folder = game("n: 1..10**9", "normal", rules, "wins((True, n))");
    found(&folder, "p");
    let mut won: Vec<[bool; 2]> = Vec::new();
    for heap in 0..500 {
        let wins = |takes: [usize; 2], other: usize| {
            takes
                .iter()
                .any(|&take| take <= heap && !won[heap - take][other])
        };
        won.push([wins([1, 4], 1), wins([2, 3], 0)]);
    }
    answers(
        &folder,
        (1..500).map(|heap| (heap.to_string(), winner(won[heap][0]))),
    );
}

fn valued(format: &str, rules: &str, answer: &str) -> Folder {
    let spec = format!(
        "[input]\nformat = 'cases until eof; {format}'\n[game]\nrules = '''\n{rules}\n'''\n[reference]\ncode = 'print({answer})'\n"
    );
    Folder::with_spec("p", &spec)
}

/// Whoever is to move at a multiple of 3 would lose, and passes for ever instead.
#[test]
fn a_game_that_can_go_on_for_ever_is_drawn() {
    let rules = "def moves(heap: int):\n    for take in range(1, min(2, heap) + 1):\n        yield heap - take\n    \
        if heap > 0 and heap % 3 == 0:\n        yield heap";
    let folder = valued(
        "n: 0..10**9",
        rules,
        "[\"lost\", \"drawn\", \"won\"][outcome(n) + 1]",
    );
    found(&folder, "p");
    let cases = [
        (0, "lost"),
        (1, "won"),
        (2, "won"),
        (3, "drawn"),
        (4, "drawn"),
        (1_000_000_000, "drawn"),
    ];
    answers(
        &folder,
        cases.map(|(heap, result)| (heap.to_string(), result)),
    );
}

/// Each player takes the largest card that is left.
#[test]
fn a_game_that_is_played_for_points() {
    let rules = "def moves(cards: list[int]):\n    for i in range(len(cards)):\n        yield cards[:i] + cards[i + 1:]\n\
        def points(before: list[int], after: list[int]) -> int:\n    return sum(before) - sum(after)";
    let folder = valued("n: 1..10**5; a[n]: 1..10**9", rules, "lead(a)");
    found(&folder, "p");
    let many = Vec::from_iter((1..=1001).map(|card| (card * 7).to_string())).join(" ");
    answers(
        &folder,
        [
            ("3\n2 7 4".to_owned(), 5),
            (format!("1001\n{many}"), 7 * 501),
        ],
    );
}

/// Its losing pairs have an irrational offset, which a fraction fits for the first 119 of them.
#[test]
fn misere_wythoff_with_unequal_takes() {
    let rules = "def moves(heaps: tuple[int, int]):
    x, y = heaps
    for left in range(y):
        yield (x, left)
    for left in range(x):
        yield (left, y)
        for take in range(max(1, x - left - 1), min(x - left + 2, y + 1)):
            yield (left, y - take)";
    let folder = game("a: 0..10**9, b: 0..10**9", "misere", rules, "wins((a, b))");
    found(&folder, "p");
    // Row by row, the lost cell is the first that has no move to an earlier one.
    let mut lost: Vec<(i64, i64)> = Vec::new();
    for x in 0..700 {
        let has_move = |y: i64| {
            let reaches = |&(a, b): &(i64, i64)| b == y || b < y && (x - a - (y - b)).abs() < 2;
            x + y == 0 || lost.iter().any(reaches)
        };
        let y = (0..).find(|&y| !has_move(y)).unwrap();
        lost.push((x, y));
    }
    let near = lost
        .iter()
        .flat_map(|&(x, y)| [(x, y), (x, y + 1), (x, y + 2)]);
    answers(
        &folder,
        near.map(|(x, y)| (format!("{x} {y}"), winner(!lost.contains(&(x, y))))),
    );
}
