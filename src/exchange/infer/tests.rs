//! Samples in, drafts out. A `/` stands for a line break.

use super::draft;
use crate::exchange::package::PackageTest;

fn drafted(samples: &[(&str, &str)]) -> Option<String> {
    let lines = |text: &str| format!("{}\n", text.replace('/', "\n"));
    let test = |(input, answer): &(&str, &str)| PackageTest {
        name: "1".to_owned(),
        is_sample: true,
        subtasks: Vec::new(),
        maker: None,
        input: lines(input).into(),
        answer: lines(answer).into(),
    };
    let text = draft(&Vec::from_iter(samples.iter().map(test)))?;
    Some(text.trim_end().replace('\n', "; "))
}

#[track_caller]
fn assert_draft(samples: &[(&str, &str)], expected: &str) {
    assert_eq!(drafted(samples).as_deref(), Some(expected));
}

#[test]
fn the_output_tells_cases_from_rows() {
    let input = "3/10 20/30 40/50 60";
    assert_draft(
        &[(input, "a/b/c")],
        "cases 1..100; n: 1..10**9, m: 1..10**9",
    );
    assert_draft(
        &[(input, "a")],
        "n: 1..10**5; repeat n { u: 1..10**9, v: 1..10**9 }",
    );
}

#[test]
fn cases_end_with_the_file_or_a_mark() {
    assert_draft(&[("8/9/7", "a/b/c")], "cases until eof; n: 1..10**9");
    assert_draft(&[("8/9/7/-1", "a/b/c")], "cases until \"-1\"; n: 1..10**9");
    assert_draft(&[("8", "Case #1: a")], "cases until eof; n: 1..10**9");
}

#[test]
fn a_second_sample_settles_which_value_is_the_length() {
    let samples = [("3 3/-7 8 9", "1"), ("9 4/1 2 3 4", "1")];
    assert_draft(&samples, "n: 1..10**9, m: 1..10**5; a[m]: -10**9..10**9");
}

#[test]
fn lengths_may_be_one_less_or_zero() {
    let samples = [("5/1 1 2 2", "1"), ("1/", "1")];
    assert_draft(&samples, "n: 1..10**5; a[n - 1]: 1..10**9");
}

#[test]
fn grids_tables_and_ragged_rows() {
    let sides = "n: 1..1000, m: 1..1000";
    let grid = format!("{sides}; repeat n {{ s: str(m, \"#.\") }}");
    assert_draft(&[("3 3/..#/#../...", "1")], &grid);
    let bits = format!("{sides}; repeat n {{ s: str(m, \"01\") }}");
    assert_draft(&[("3 4/1011/1000/1111", "1")], &bits);
    let table = format!("{sides}; repeat n {{ a[m]: 0..10**9 }}");
    assert_draft(&[("2 4/9 0 7 6/5 6 7 8", "1")], &table);
    let ragged = "n: 1..1000; repeat n { k: 0..1000, a[k]: 1..10**9 }";
    assert_draft(&[("4/2 7 7/0/3 9 9 9/2 8 8", "1")], ragged);
}

#[test]
fn commands_become_branches() {
    assert_draft(
        &[("5/add 7 1.25/top/add 8 -2.5/top/top", "7/8/8")],
        "n: 1..10**5; repeat n { kind: word(\"add\", \"top\"), \
         if kind == \"add\" { u: 1..10**9, v: real(-10**9, 10**9, 2) } }",
    );
}

#[test]
fn quotes_and_dashes_in_an_alphabet_stay_characters() {
    assert_draft(&[("a-\"\\z", "1")], r#"s: str(1..10**5, "-\"\\a-z")"#);
}

#[test]
fn samples_with_nothing_in_common_give_no_draft() {
    assert_eq!(drafted(&[("1 2/3", "1"), ("7/8/9/4 5 6/11 12", "1")]), None);
    assert_eq!(drafted(&[("", "hello")]), None);
}

#[test]
fn rows_of_vertices_are_edges() {
    let tree = "n: 1..10**5; repeat n - 1 { u: 1..n, v: 1..n }; require tree(n, u, v)";
    assert_draft(&[("3/1 2/2 3", "1/2/3")], tree);
    assert_draft(
        &[("2/3/1 2/2 3/4/1 2/1 3/1 4", "1/2")],
        &format!("cases 1..100; {tree}"),
    );
    let graph = "n: 1..10**5, m: 1..10**5; repeat m { u: 1..n, v: 1..n }";
    assert_draft(&[("3 2/1 2/2 3", "1/2/3")], graph);
    assert_draft(
        &[("3 4/0 1/1 2/2 0/0 2", "1")],
        &graph.replace("1..n", "0..n - 1"),
    );
    // With a cycle they are no tree, and past n no edges.
    assert_draft(
        &[("4/1 2/2 3/3 1", "1"), ("2/1 2", "1")],
        "n: 1..10**5; repeat n - 1 { u: 1..10**9, v: 1..10**9 }",
    );
    assert_draft(
        &[("3 2/1 2/2 9", "1")],
        "n: 1..10**9, m: 1..10**5; repeat m { u: 1..10**9, v: 1..10**9 }",
    );
}

#[test]
fn a_lone_sample_may_hold_one_case() {
    let counted = "cases 1..100; n: 1..10**5; a[n]: 1..10**9";
    assert_draft(&[("1/3/7 8 9", "Yes/9 8 7")], counted);
    assert_draft(&[("1/3/7 8 9", "24")], counted);
}
