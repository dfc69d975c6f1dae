//! References whose own loops show how to make them fast.

use super::{answers, found, plain, refused};
use crate::support::Folder;

#[test]
fn sums_and_extremes_of_stretches() {
    let spec = "[input]\nformat = 'n: 1..2e5, q: 1..2e5; a[n]: -9..9; repeat q { l: 0..n - 1, r: l + 1..n }'\n\
        [reference]\ncode = '''\nfor x, y in zip(l, r):\n    odd = 0\n    for k in range(x, y):\n        if a[k] % 2:\n            odd += 1\n    \
        print(sum(a[x:y]), min(a[x:y]), max(a[:y]), max(a[x:]), a[-y:].count(3), odd)\n'''\n";
    let folder = Folder::with_spec("p", spec);
    found(&folder, "p");
    let ran = folder
        .ojgen_with_input(&["run", "p"], "5 2\n3 -4 3 7 2\n0 2\n2 5\n")
        .exits(0);
    assert_eq!(ran.stdout, "-1 -4 3 7 0 1\n12 2 7 7 2 2\n");
}

#[test]
fn a_list_that_changes_is_not_tabulated() {
    let spec = "[input]\nformat = 'n: 1..2e5; a[n]: 0..9'\n[reference]\ncode = '''\nb = a\nfor i in range(n):\n    \
        print(sum(a[:i]), i)\n    if i == 100000:\n        b[0] = 7\n'''\n";
    Folder::with_spec("p", spec)
        .ojgen(&["derive", "p", "--time", "3000s"])
        .exits(1);
}

#[test]
fn a_linear_step_whose_factors_are_inputs() {
    let reference =
        "a, b = 0, 1\nfor _ in range(n):\n    a, b = b, (p * b + a + 1) % m\nprint(a, b)";
    let folder = plain("n: 1..10**18, p: 1..10**9, m: 2..10**9", reference);
    found(&folder, "p");
    let after = |n: i64, p: i64, m: i64| (0..n).fold((0, 1), |(a, b), _| (b, (p * b + a + 1) % m));
    let cases = [(1, 5, 2), (3_000_000, 999_999_999, 1_000_000_000)];
    answers(
        &folder,
        cases.map(|(n, p, m)| {
            (
                format!("{n} {p} {m}"),
                format!("{} {}", after(n, p, m).0, after(n, p, m).1),
            )
        }),
    );
}

#[test]
fn a_step_that_keeps_a_whole_number_is_no_matrix_of_remainders() {
    let reference = "a, steps = 1, 0\nfor _ in range(n):\n    a = a * 3 % (10**12 + 39)\n    steps += 1\nprint(a, steps)";
    let folder = plain("n: 1..10**18", reference);
    folder.ojgen(&["derive", "p", "--time", "3000s"]).exits(1);
}

#[test]
fn a_modulus_that_does_not_reduce_the_answer_must_be_reached() {
    let folder = plain(
        "n: 1..10**12",
        "print(sum(i % 1000000007 for i in range(n)))",
    );
    assert!(refused(&folder).contains("1000000007"));
}
