//! Random games, each as a spec and as a brute force that shares nothing with `ojgen`.
//!
//! No game is left out for being hard: some of the octal codes have no known period.

use std::collections::{BTreeSet, HashMap};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// How far the brute force goes: on one heap, on a heap that splits, and on each side of a board.
const HEAP: usize = 2_000_000;
const SPLITTING_HEAP: usize = 24_000;
const SIDE: usize = 2_000;
/// The number of random cases in each test, beside those that are taken in order.
const CASES: usize = 4_000;

/// Each case's text, and whether the first player wins it.
type Verdicts = Vec<(String, bool)>;

pub struct Game {
    pub name: String,
    pub spec: String,
    pub judge: Box<dyn FnOnce() -> Verdicts>,
}

struct Choices(ChaCha8Rng);

impl Choices {
    fn between(&mut self, least: usize, most: usize) -> usize {
        least + (self.0.next_u64() % (most - least + 1) as u64) as usize
    }

    fn toss(&mut self) -> bool {
        self.between(0, 1) == 1
    }

    fn set<T: Ord>(&mut self, size: usize, draw: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut set = BTreeSet::new();
        while set.len() < size {
            set.insert(draw(self));
        }
        set.into_iter().collect()
    }

    /// All small numbers, and random ones up to `most`.
    fn numbers(&mut self, least: usize, most: usize) -> Vec<usize> {
        (least..CASES)
            .chain((0..CASES).map(|_| self.between(least, most)))
            .collect()
    }
}

pub fn game(seed: u64, number: usize) -> Game {
    let families = [
        subtraction,
        board,
        octal,
        multipliers,
        heaps,
        range_of_takes,
        board,
        octal,
        growing_takes,
        wythoff,
        subtraction,
        multipliers,
    ];
    families[number % families.len()](Choices(ChaCha8Rng::seed_from_u64(
        seed << 32 | number as u64,
    )))
}

fn new(
    name: String,
    is_misere: bool,
    [format, rules, question]: [&str; 3],
    judge: impl FnOnce() -> Verdicts + 'static,
) -> Game {
    let play = if is_misere { "misere" } else { "normal" };
    let spec = format!(
        "[input]\nformat = 'cases until eof; {format}'\n\n[game]\nplay = '{play}'\nrules = '''\n{rules}\n'''\n\n\
         [reference]\ncode = 'print(\"first\" if {question} else \"second\")'\n"
    );
    Game {
        name: format!("{name}, {play}"),
        spec,
        judge: Box::new(judge),
    }
}

/// Whether a position is won, given the same of those that its moves lead to.
fn is_won(mut after: impl Iterator<Item = bool>, is_misere: bool) -> bool {
    match after.next() {
        None => is_misere,
        Some(first) => !first || after.any(|is_won| !is_won),
    }
}

fn heap_outcomes(takes: &[usize], is_misere: bool, most: usize) -> Vec<bool> {
    let mut won: Vec<bool> = Vec::new();
    for heap in 0..=most {
        won.push(is_won(
            takes
                .iter()
                .filter_map(|&take| Some(won[heap.checked_sub(take)?])),
            is_misere,
        ));
    }
    won
}

fn board_outcomes(steps: &[(usize, usize)], is_misere: bool) -> Vec<Vec<bool>> {
    let mut won = vec![vec![false; SIDE]; SIDE];
    for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
        let after = steps
            .iter()
            .filter_map(|&(across, down)| Some(won[x.checked_sub(across)?][y.checked_sub(down)?]));
        won[x][y] = is_won(after, is_misere);
    }
    won
}

/// The cells near a corner, the borders and the diagonal, where patterns break, and others at random.
fn cells(choices: &mut Choices) -> Vec<(usize, usize)> {
    let mut cells: Vec<_> = (0..50).flat_map(|x| (0..50).map(move |y| (x, y))).collect();
    for _ in 0..CASES {
        let (far, other, near) = (
            choices.between(20, SIDE - 1),
            choices.between(0, SIDE - 1),
            choices.between(0, 20),
        );
        cells.extend([
            (far, other),
            (far, near),
            (near, far),
            (far, far - near),
            (far - near, far),
        ]);
    }
    cells
}

/// Random sums of heaps with these Grundy values.
fn sums(choices: &mut Choices, values: &[usize]) -> Verdicts {
    let mut sums: Vec<Vec<usize>> = choices
        .numbers(1, values.len() - 1)
        .into_iter()
        .map(|heap| vec![heap])
        .collect();
    sums.extend((0..4 * CASES).map(|at| {
        (0..2 + at % 3)
            .map(|_| choices.between(1, values.len() - 1))
            .collect()
    }));
    let verdict = |heaps: Vec<usize>| {
        let text: Vec<String> = heaps.iter().map(usize::to_string).collect();
        (
            format!("{}\n{}", heaps.len(), text.join(" ")),
            heaps.iter().fold(0, |sum, &heap| sum ^ values[heap]) != 0,
        )
    };
    sums.into_iter().map(verdict).collect()
}

fn take_rules(takes: &[usize]) -> String {
    format!(
        "def moves(heap: int):\n    for take in {takes:?}:\n        if take <= heap:\n            yield heap - take"
    )
}

fn subtraction(mut choices: Choices) -> Game {
    let (size, is_misere) = (choices.between(2, 5), choices.toss());
    let takes = choices.set(size, |choices| choices.between(1, 24));
    let rules = take_rules(&takes);
    new(
        format!("subtraction {takes:?}"),
        is_misere,
        ["n: 0..10**18", &rules, "wins(n)"],
        move || {
            let won = heap_outcomes(&takes, is_misere, HEAP);
            choices
                .numbers(0, HEAP)
                .into_iter()
                .map(|heap| (heap.to_string(), won[heap]))
                .collect()
        },
    )
}

fn heaps(mut choices: Choices) -> Game {
    let (size, is_misere) = (choices.between(2, 4), choices.toss());
    let takes = choices.set(size, |choices| choices.between(1, 9));
    let rules = take_rules(&takes);
    new(
        format!("heaps {takes:?}"),
        is_misere,
        ["n: 1..100; a[n]: 0..10**9", &rules, "wins_sum(a)"],
        move || {
            if is_misere {
                let steps: Vec<_> = takes
                    .iter()
                    .flat_map(|&take| [(take, 0), (0, take)])
                    .collect();
                let won = board_outcomes(&steps, true);
                return cells(&mut choices)
                    .into_iter()
                    .map(|(x, y)| (format!("2\n{x} {y}"), won[x][y]))
                    .collect();
            }
            let mut values: Vec<usize> = Vec::new();
            for heap in 0..=HEAP {
                let is_reached = |value: &usize| {
                    takes
                        .iter()
                        .any(|&take| take <= heap && values[heap - take] == *value)
                };
                values.push((0..=takes.len()).find(|value| !is_reached(value)).unwrap());
            }
            sums(&mut choices, &values)
        },
    )
}

fn octal(mut choices: Choices) -> Game {
    let mut digits: Vec<usize> = (0..choices.between(1, 2))
        .map(|_| choices.between(0, 7))
        .collect();
    digits.push(choices.between(1, 7));
    let rules = format!(
        "def moves(heap: int):
    for take, digit in enumerate({digits:?}, 1):
        rest = heap - take
        if digit & 1 and rest == 0 or digit & 2 and rest > 0:
            yield rest
        if digit & 4:
            for left in range(1, rest // 2 + 1):
                yield split(left, rest - left)"
    );
    let code: String = digits.iter().map(usize::to_string).collect();
    new(
        format!("octal 0.{code}"),
        false,
        ["n: 1..100; a[n]: 1..10**9", &rules, "wins_sum(a)"],
        move || {
            let (mut values, mut reached_from) = (vec![0], vec![0; 4 * SPLITTING_HEAP]);
            for heap in 1..=SPLITTING_HEAP {
                for (rest, digit) in (0..heap).rev().zip(&digits) {
                    if digit & (if rest == 0 { 1 } else { 2 }) != 0 {
                        reached_from[values[rest]] = heap;
                    }
                    for left in 1..=(if digit & 4 != 0 { rest / 2 } else { 0 }) {
                        reached_from[values[left] ^ values[rest - left]] = heap;
                    }
                }
                values.push(reached_from.iter().position(|&from| from != heap).unwrap());
            }
            sums(&mut choices, &values)
        },
    )
}

fn board(mut choices: Choices) -> Game {
    let (size, is_misere) = (choices.between(2, 4), choices.toss());
    let steps: Vec<_> = choices
        .set(size, |choices| choices.between(1, 15))
        .into_iter()
        .map(|step| (step / 4, step % 4))
        .collect();
    let rules = format!(
        "def moves(cell: tuple[int, int]):
    row, column = cell
    for up, left in {steps:?}:
        if row > up and column > left:
            yield (row - up, column - left)"
    );
    new(
        format!("board {steps:?}"),
        is_misere,
        ["n: 1..10**9, m: 1..10**9", &rules, "wins((n, m))"],
        move || {
            let won = board_outcomes(&steps, is_misere);
            cells(&mut choices)
                .into_iter()
                .map(|(x, y)| (format!("{} {}", x + 1, y + 1), won[x][y]))
                .collect()
        },
    )
}

fn multipliers(mut choices: Choices) -> Game {
    fn search(
        product: usize,
        goal: usize,
        factors: &[usize],
        is_misere: bool,
        known: &mut HashMap<usize, bool>,
    ) -> bool {
        if let Some(&is_won) = known.get(&product) {
            return is_won;
        }
        let after = factors.iter().filter(|_| product < goal);
        let result = is_won(
            after.map(|factor| search(product * factor, goal, factors, is_misere, known)),
            is_misere,
        );
        known.insert(product, result);
        result
    }
    let (least, is_misere) = (choices.between(2, 4), choices.toss());
    let factors = match choices.toss() {
        true => (least..=least + choices.between(1, 7)).collect(),
        false => choices.set(least.min(3), |choices| choices.between(2, 9)),
    };
    let rules = format!(
        "def moves(product: int):\n    if product < n:\n        for factor in {factors:?}:\n            yield product * factor"
    );
    new(
        format!("multipliers {factors:?}"),
        is_misere,
        ["n: 2..10**12", &rules, "wins(1)"],
        move || {
            // The winner can change only just past a product of the factors.
            let mut goals: Vec<usize> = (2..1000).collect();
            for _ in 0..200 {
                let (mut product, most) = (1, 10usize.pow(choices.between(3, 11) as u32));
                while product < most {
                    product *= factors[choices.between(0, factors.len() - 1)];
                }
                goals.extend(
                    [product, product + 1]
                        .into_iter()
                        .filter(|&goal| goal <= 10usize.pow(12)),
                );
            }
            goals
                .into_iter()
                .map(|goal| {
                    (
                        goal.to_string(),
                        search(1, goal, &factors, is_misere, &mut HashMap::new()),
                    )
                })
                .collect()
        },
    )
}

/// A move takes at most some multiple of the one before; the first takes anything but all.
fn growing_takes(mut choices: Choices) -> Game {
    let factor = choices.between(1, 4);
    let rules = format!(
        "def moves(position: tuple[int, int]):
    stones, most = position
    for take in range(1, most + 1):
        yield (stones - take, min({factor} * take, stones - take))"
    );
    new(
        format!("growing takes by {factor}"),
        false,
        ["n: 2..10**15", &rules, "wins((n, n - 1))"],
        move || {
            let mut least_winning = vec![usize::MAX];
            for heap in 1..=HEAP {
                least_winning.push(
                    (1..=heap)
                        .find(|take| least_winning[heap - take] > factor * take)
                        .unwrap(),
                );
            }
            let lost = (2..=HEAP).filter(|&heap| least_winning[heap] == heap);
            let heaps = choices.numbers(2, HEAP).into_iter().chain(lost);
            heaps
                .map(|heap| (heap.to_string(), least_winning[heap] < heap))
                .collect()
        },
    )
}

/// The least and the most that a move takes are inputs, in some order with the heap.
fn range_of_takes(mut choices: Choices) -> Game {
    let (is_misere, place, extra) = (choices.toss(), choices.between(0, 2), choices.between(0, 1));
    let mut fields = vec!["p: 1..10**6", "q: p..10**6"];
    fields.insert(place, "n: 1..10**18");
    let rules = format!(
        "def moves(heap: int):\n    for take in range(p, min(q + {extra}, heap) + 1):\n        yield heap - take"
    );
    new(
        format!("takes p to q + {extra}, n at {place}"),
        is_misere,
        [&fields.join(", "), &rules, "wins(n)"],
        move || {
            let mut verdicts = Vec::new();
            for round in 1..=40 {
                let p = choices.between(1, round * round);
                let q = p + choices.between(0, round * round / 2);
                let won = heap_outcomes(&Vec::from_iter(p..=q + extra), is_misere, 50_000);
                for heap in (0..500).map(|_| choices.between(1, 50_000)) {
                    let mut numbers = vec![p.to_string(), q.to_string()];
                    numbers.insert(place, heap.to_string());
                    verdicts.push((numbers.join(" "), won[heap]));
                }
            }
            verdicts
        },
    )
}

/// A move takes from one heap, or from both in amounts that differ by less than `reach`.
fn wythoff(mut choices: Choices) -> Game {
    let (reach, is_misere) = (choices.between(1, 3), choices.toss());
    let rules = format!(
        "def moves(heaps: tuple[int, int]):
    x, y = heaps
    for left in range(y):
        yield (x, left)
    for left in range(x):
        yield (left, y)
        for take in range(max(1, x - left - {reach} + 1), min(x - left + {reach}, y + 1)):
            yield (left, y - take)"
    );
    new(
        format!("wythoff within {reach}"),
        is_misere,
        ["a: 0..10**9, b: 0..10**9", &rules, "wins((a, b))"],
        move || {
            let side = 5 * SIDE;
            let mut lost: Vec<(usize, usize)> = Vec::new();
            let mut has_lost_column = vec![false; side];
            // For each diagonal, the column of its first lost cell.
            let mut first_lost = vec![usize::MAX; 2 * side + 2 * reach];
            for x in 0..side {
                let is_lost = |&y: &usize| {
                    let diagonals = &first_lost[side + y - x + 1..side + y - x + 2 * reach];
                    !(has_lost_column[y]
                        || is_misere && x + y == 0
                        || diagonals.iter().any(|&column| column < y))
                };
                if let Some(y) = (0..side).find(is_lost) {
                    let diagonal = &mut first_lost[side + y - x + reach];
                    (has_lost_column[y], *diagonal) = (true, y.min(*diagonal));
                    lost.push((x, y));
                }
            }
            let beside = lost
                .iter()
                .flat_map(|&(x, y)| [(x, y), (x, y + 1), (x + 1, y), (x + 1, y + 1)]);
            let all = cells(&mut choices)
                .into_iter()
                .chain(beside.filter(|&(x, y)| x.max(y) < side));
            all.map(|(x, y)| (format!("{x} {y}"), lost.binary_search(&(x, y)).is_err()))
                .collect()
        },
    )
}
