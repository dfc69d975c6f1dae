//! Real problems of the benchmark: what is derived must agree with their known solutions.

use std::path::Path;

use super::SPEC;
use crate::support::Folder;

fn spec(name: &str) -> toml_edit::DocumentMut {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/derive/problems/{name}.toml"));
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

/// The code that is derived, if any, once it has agreed on the largest input and the named tests.
#[track_caller]
fn derived(name: &str, time: &str) -> Option<String> {
    let mut spec = spec(name);
    let known = Folder::with_spec("p", &spec.to_string());
    spec.remove("solution").unwrap();
    let tests = spec.remove("tests");
    let folder = Folder::with_spec("p", &spec.to_string());
    let result = folder
        .ojgen(&["derive", "p", "--write", "--json", "--time", time])
        .json();
    if result["found"] == false {
        return None;
    }
    let named = tests
        .iter()
        .flat_map(|tests| tests.as_array_of_tables().unwrap())
        .map(|test| {
            let settings = test["set"].as_inline_table().unwrap().iter();
            Vec::from_iter(
                settings.map(|(name, value)| format!("--set={name}={}", value.to_string().trim())),
            )
        });
    for flags in named.chain([vec!["--max".to_owned()], vec!["--seed=7".to_owned()]]) {
        let arguments = Vec::from_iter(
            ["input", "p"]
                .into_iter()
                .chain(flags.iter().map(String::as_str)),
        );
        let input = known.ojgen(&arguments).exits(0).stdout;
        let [expected, actual] =
            [&known, &folder].map(|it| it.ojgen_with_input(&["run", "p"], &input).exits(0).stdout);
        assert!(expected == actual, "{flags:?}\n{}", folder.read(SPEC));
    }
    Some(format!(
        "{}{}",
        result["setup"].as_str().unwrap(),
        result["code"].as_str().unwrap()
    ))
}

macro_rules! found {
    ($($test:ident: $name:literal has $text:literal,)*) => {$(
        #[test]
        fn $test() {
            let code = derived($name, "3000s").expect("nothing was found");
            assert!(code.contains($text), "{code}");
        }
    )*};
}

found! {
    a_product_of_ceilings: "tuning/cf-1a" has "(n + a - 1) // a",
    a_loop_that_is_always_left_by_break: "tuning/cf-1409a" has "(abs(a - b) + 9) // 10",
    a_threshold_for_each_remainder: "tuning/cf-1526b" has "x >= 111 * (x % 11)",
    any_item: "tuning/cf-841b" has "any(",
    powers_from_few_cases: "tuning/luogu-p3197" has "pow(m - 1, n - 1, MOD)",
    a_binomial: "tuning/cf-1288c" has "choose(",
    polynomial_coefficients: "tuning/cf-1091d" has "TERMS",
    a_multiplicative_function: "tuning/cses-1713" has "prod(e + 1 ",
    a_sum_over_quotients: "tuning/atcoder-abc172d" has "quotient_runs",
    a_recursion_on_bits: "tuning/cses-1146" has "n // 2",
    a_range_as_two_prefixes: "tuning/atcoder-abc121d" has "prefix(b) ^ prefix(a - 1)",
    one_pass: "tuning/luogu-p1115" has "max(run, 0) + x",
    weights_by_rank: "tuning/atcoder-abc186d" has "sorted(a)",
    pairs_by_key: "tuning/cses-1661" has "equal_pairs",
    pairs_by_a_fenwick_tree: "tuning/luogu-p1908" has "Fenwick",
    a_fold_over_subtrees: "tuning/atcoder-dp-p" has "% MOD",
    a_tree_that_is_asked_about_until_it_is_long: "tuning/cf-982c" has "size % 2",
    a_min_that_an_invariant_settles: "games/hdu-2516-b" has "SPECIAL",
    a_guard_that_an_invariant_settles: "games/hdu-2147-b" has "% 2",
    a_pseudoprime_by_a_matrix_power: "late/perrin" has "repeated(",
}

macro_rules! never_wrong {
    ($($test:ident: $name:literal,)*) => {$(
        #[test]
        fn $test() {
            // The misleading formula comes early, and giving up takes the whole search.
            derived($name, "15s");
        }
    )*};
}

never_wrong! {
    a_threshold_in_the_number_of_digits: "late/atcoder-abc195c",
    small_trees_do_not_show_how_a_count_grows: "tuning/cf-1905b",
    small_trees_do_not_show_a_parity: "late/merged-paths-parity",
    many_answers_do_not_vouch_for_a_small_count: "late/merged-paths-times",
    exceptions_that_thin_out: "late/leetcode-507",
    a_period_that_keeps_growing: "late/cf-1855b",
    a_count_of_coincidences_is_no_invariant: "late/taxicab",
    digits_that_are_cut_off_late: "late/matching-ends",
    four_answers_vouch_for_no_long_formula: "tuning/cf-1433e",
    rounding_that_builds_up: "late/shallit-sequence",
}
