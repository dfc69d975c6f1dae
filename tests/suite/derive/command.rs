//! The flags, the output and the errors of `ojgen derive`.

use super::{SPEC, found, game, plain};
use crate::support::Folder;

const ODD: &str = "# A comment.\ntitle   =   'Odd'\n\n[input]\nformat = 'n: 1..500' # small\n\n[reference]\ncode = 'print(len([at for at in range(n) if at % 2]))'\n";

#[test]
fn a_small_range_is_exhausted_and_the_spec_keeps_its_layout() {
    for ending in ["\n", "\r\n"] {
        let spec = ODD.replace('\n', ending);
        let folder = Folder::with_spec("p", &spec);
        let result = found(&folder, "p");
        assert_eq!(
            (&result["status"], &result["agreed"]),
            (&"proved".into(), &500.into())
        );
        assert!(
            folder
                .read(SPEC)
                .starts_with(&format!("{spec}{ending}[solution]{ending}"))
        );
        assert_eq!(
            folder.ojgen_with_input(&["run", "p"], "77\n").stdout,
            "38\n"
        );
    }
}

#[test]
fn what_is_printed_can_be_pasted_into_the_spec() {
    let folder = Folder::with_spec("p", ODD);
    let ran = folder
        .ojgen(&["derive", "p", "--time", "3000s"])
        .exits(0)
        .says("proved");
    assert_eq!(folder.read(SPEC), ODD);
    folder.write(SPEC, format!("{ODD}{}", ran.stdout));
    assert_eq!(
        folder.ojgen_with_input(&["run", "p"], "500\n").stdout,
        "250\n"
    );
}

#[test]
fn a_solution_is_ignored_and_replaced_only_by_force() {
    let spec = format!("{ODD}\n[solution]\ncode = 'not even Python'\n");
    let folder = Folder::with_spec("p", &spec);
    folder
        .ojgen(&["derive", "p", "--write"])
        .exits(2)
        .says("--force");
    assert_eq!(folder.read(SPEC), spec);
    folder
        .ojgen(&["derive", "p", "--write", "--force", "--time", "3000s"])
        .exits(0);
    assert_eq!(folder.ojgen_with_input(&["run", "p"], "9\n").stdout, "4\n");
}

#[test]
fn words_and_names_of_any_kind_survive() {
    let reference = "nim_sum = 0\nfor heap in item:\n    nim_sum ^= heap * sum(1 for at in range(heap)) // max(heap, 1)\n\
        print(\"{\" + str(case) + '} say', '\"%d\\\\' if nim_sum else \"'\" * 3)";
    let folder = plain("answer: 1..9; item[answer]: 0..10**9", reference);
    found(&folder, "p");
    let ran = folder
        .ojgen_with_input(&["run", "p"], "1\n900000000\n2\n5 5\n")
        .exits(0);
    assert_eq!(ran.stdout, "{1} say \"%d\\\n{2} say '''\n");
}

#[test]
fn no_time_finds_nothing() {
    let folder = Folder::with_spec("p", &ODD.replace("500", "10**18"));
    folder
        .ojgen(&["derive", "p", "--write", "--time", "1ms"])
        .exits(1)
        .says("--time");
    assert!(!folder.read(SPEC).contains("[solution]"));
}

#[test]
fn a_broken_reference_is_blamed() {
    let folder = plain("n: 1..10**9", "print(100 // (n - 7))");
    folder
        .ojgen(&["derive", "p"])
        .exits(2)
        .says("zero")
        .says("n = 7");
    let cycle = game(
        "n: 1..10**9",
        "normal",
        "def moves(heap: int):\n    yield heap",
        "wins(n)",
    );
    cycle.ojgen(&["derive", "p"]).exits(2).says("n = 1");
    Folder::with_spec("p", "[input]\nformat = 'n: 1..9'\n")
        .ojgen(&["derive", "p"])
        .exits(2)
        .says("[reference]");
}

#[test]
fn the_cases_in_order_are_told_apart_from_the_samples() {
    let result = found(
        &plain("n: 1..10**18", "print(sum(1 for at in range(0, n, 3)))"),
        "p",
    );
    let exhaustive = result["exhaustive"].as_str().unwrap();
    let last: i64 = exhaustive
        .strip_prefix("every n from 1 to ")
        .unwrap()
        .parse()
        .unwrap();
    assert!(last > 1000, "{last}");
    let code = result["code"].as_str().unwrap();
    assert!(
        code.contains(&format!(
            "Compared without a gap: {exhaustive}.\n# Largest sampled: n = "
        )),
        "{code}"
    );
}

#[test]
fn answers_that_rest_on_a_conjecture_are_marked_and_counted() {
    let folder = Folder::with_spec("p", &ODD.replace("500", "10**18"));
    found(&folder, "p");
    folder.ojgen(&["bless", "p"]).exits(0);
    let manifest: toml::Table = folder.read("golden/p/blessed.toml").parse().unwrap();
    let cases = manifest["cases"].as_table().unwrap();
    let is_marked = |case: &&toml::Value| case.get("conjecture").is_some();
    assert!(
        cases
            .values()
            .all(|case| is_marked(&case) == (case["answered_by"].as_str() == Some("solution")))
    );
    let count = cases.values().filter(is_marked).count();
    let warning = format!(
        "{count} of the {} blessed answers of p rest on a conjecture alone",
        cases.len()
    );
    folder.ojgen(&["check", "p"]).exits(0).says(&warning);
    folder
        .ojgen(&["export", "p", "--to", "hydro", "--out", "out", "--no-check"])
        .exits(0)
        .says(&warning);
    folder.write(
        SPEC,
        folder
            .read(SPEC)
            .replace("# Conjecture:", "# Proved by induction; it also"),
    );
    folder.ojgen(&["bless", "p"]).exits(0);
    assert!(!folder.read("golden/p/blessed.toml").contains("conjecture"));
}

#[test]
fn a_sequence_that_is_not_found_is_given_as_a_query() {
    let partitions = "ways = [1] + [0] * n\nfor part in range(1, n + 1):\n    for total in range(part, n + 1):\n        \
        ways[total] += ways[total - part]\nprint(ways[n])";
    let ran = plain("n: 1..10**6", partitions)
        .ojgen(&["derive", "p", "--time", "2s"])
        .exits(1);
    let ran = ran
        .says("oeis.org")
        .says("\n1,2,3,5,7,11,15,22,30,42,56,77,");
    assert!(!ran.stdout.contains("nearest miss"), "{}", ran.stdout);
}
