//! Problems whose answer is a number.

use super::{answers, found, plain};

#[test]
fn a_polynomial_whose_numerator_would_overflow() {
    let triples = "print(sum(1 for a in range(n) for b in range(a) for c in range(b)))";
    let folder = plain("n: 1..3 * 10**6", triples);
    found(&folder, "p");
    answers(
        &folder,
        [1, 3, 1000, 3_000_000].map(|n: i128| (n.to_string(), n * (n - 1) * (n - 2) / 6)),
    );
}

#[test]
fn a_quasi_polynomial() {
    let ways_to_pay =
        "print(sum(1 for fives in range(n // 5 + 1) for twos in range((n - 5 * fives) // 2 + 1)))";
    let folder = plain("n: 0..10**9", ways_to_pay);
    found(&folder, "p");
    let ways = |n: i64| {
        (0..=n / 5)
            .map(|fives| (n - 5 * fives) / 2 + 1)
            .sum::<i64>()
    };
    answers(
        &folder,
        (0..12)
            .chain(3_000_000..3_000_012)
            .map(|n| (n.to_string(), ways(n))),
    );
}

#[test]
fn a_recurrence_modulo_a_prime() {
    let dice = "MOD = 10**9 + 7
ways = [1]
for total in range(1, n + 1):
    ways.append(sum(ways[max(0, total - 6):]) % MOD)
print(f\"Case #{case}: {ways[n]}\")";
    let folder = plain("n: 1..10**18", dice);
    found(&folder, "p");
    let mut ways = vec![1u64];
    for total in 1..=3_000_000usize {
        ways.push(ways[total.saturating_sub(6)..].iter().sum::<u64>() % 1_000_000_007);
    }
    let cases = [1, 8, 2_999_999, 3_000_000].into_iter().zip(1..);
    answers(
        &folder,
        cases.map(|(n, case)| (n.to_string(), format!("Case #{case}: {}", ways[n]))),
    );
}

#[test]
fn a_self_similar_sequence() {
    let josephus = "survivor = 0\nfor size in range(2, n + 1):\n    survivor = (survivor + 2) % size\nprint(survivor + 1)";
    let folder = plain("n: 1..10**18", josephus);
    found(&folder, "p");
    answers(
        &folder,
        [1, 41, 1 << 50, 10i64.pow(18)].map(|n| (n.to_string(), 2 * (n - (1 << n.ilog2())) + 1)),
    );
}

#[test]
fn a_formula_in_two_integers() {
    let rectangles = "print(sum(1 for a in range(n + 1) for b in range(a) for c in range(m + 1) for d in range(c)))";
    let folder = plain("n: 1..10**4, m: 1..10**4", rectangles);
    found(&folder, "p");
    answers(
        &folder,
        [(1, 1), (2, 9_999), (10_000, 10_000)]
            .map(|(n, m): (i64, i64)| (format!("{n} {m}"), n * (n + 1) * m * (m + 1) / 4)),
    );
}

#[test]
fn a_count_of_letters() {
    let reference = "turns = 0\nwhile \"b\" in s:\n    s = s[s.find(\"b\") + 1:]\n    turns += 1\nprint(\"odd\" if turns % 2 else \"even\")";
    let folder = plain("s: str(1..10**5, \"abc\")", reference);
    found(&folder, "p");
    answers(
        &folder,
        [("cab".repeat(30_001), "odd"), ("bb".repeat(40_000), "even")],
    );
}

#[test]
fn a_power_of_one_input_to_another() {
    let folder = plain(
        "n: 1..10**9, k: 1..10**9",
        "ways = 1\nfor i in range(n):\n    ways = ways * k % 1000000007\nprint(ways)",
    );
    let result = found(&folder, "p");
    assert!(result["code"].as_str().unwrap().contains("pow(k, n, MOD)"));
    let power = |n: i64, k: i64| (0..n).fold(1, |ways, _| ways * k % 1_000_000_007);
    answers(
        &folder,
        [(1, 1), (10, 2), (5_000_000, 999_999_937)].map(|(n, k)| (format!("{n} {k}"), power(n, k))),
    );
}

#[test]
fn a_polynomial_on_each_side_of_the_diagonal() {
    let folder = plain(
        "n: 1..10**5, m: 1..10**5",
        "print(sum(1 for s in range(min(n, m)) for x in range(n - s) for y in range(m - s)))",
    );
    found(&folder, "p");
    let squares = |n: i64, m: i64| (0..n.min(m)).map(|s| (n - s) * (m - s)).sum::<i64>();
    answers(
        &folder,
        [(3, 100_000), (100_000, 99_999), (70_000, 70_000)]
            .map(|(n, m)| (format!("{n} {m}"), squares(n, m))),
    );
}

#[test]
fn integers_at_the_ends_of_64_bits() {
    let folder = plain("n: int", "print(n % 3)");
    found(&folder, "p");
    answers(
        &folder,
        [i64::MIN, -1, i64::MAX].map(|n| (n.to_string(), n.rem_euclid(3))),
    );
}
