//! Brute forces that reach only short lists.

use super::{answers, found, plain, refused_for};

/// Ten equal items and one other cannot be ordered so, but every shorter list of two values can.
/// The search finishes long lists only where it succeeds.
#[test]
fn long_cases_of_one_answer_do_not_vouch_for_the_other() {
    let reference = "def can(placed: list[int], left: list[int]) -> bool:
    if not left:
        return all(len(set(placed[i:i + 5])) > 1 for i in range(n - 4))
    return any(can(placed + [left[i]], left[:i] + left[i + 1:]) for i in range(len(left)))
print('YES' if can([], a) else 'NO')";
    refused_for(
        &plain("n: 1..1000; a[n]: 1..10**9", reference),
        "too few where n is 12 or more",
    );
}

#[test]
fn short_lists_are_enough_for_answers_of_many_values() {
    let reference = "def best(left: list[int]) -> int:
    rests = [best(left[:i] + left[i + 1:]) + x * len(left) for i, x in enumerate(left)]
    return max(rests, default=0)
print(best(a))";
    let folder = plain("n: 1..1000; a[n]: 1..10**6", reference);
    found(&folder, "p");
    let falling = Vec::from_iter((1..=100).rev().map(|item| item.to_string())).join(" ");
    let squares: i64 = (1..=100).map(|item| item * item).sum();
    answers(&folder, [(format!("100\n{falling}"), squares)]);
}
