//! Each way in which `check` must fail.

use super::{SPEC, archive};
use crate::support::{Folder, repository};

#[test]
fn a_wrong_solution_is_caught_and_shrunk() {
    let folder = archive();
    folder.edit(SPEC, "// 6)", "// 6 + int(n == 37))");
    let ran = folder.ojgen(&["check"]).exits(1).says("[solution] gets WA");
    ran.says("37").says("17575").says("17576").says("FAILED");
}

#[test]
fn a_wrong_solution_is_caught_though_the_golden_files_agree_with_it() {
    let folder = archive();
    folder.edit(SPEC, "// 6)", "// 6 + 1)");
    folder.write("golden/sum/sample-1.out", "15\n386\n");
    folder.ojgen(&["check"]).exits(1).says("[solution] gets WA");
}

#[test]
fn an_overflow_on_the_largest_input_alone_shows_its_line() {
    let folder = archive();
    // The product passes 2**63 for n = 10**6 and for no smaller n.
    folder.edit(SPEC, "// 6)", "// 6 + n * 9223372036855 * 0)");
    folder.write(SPEC, folder.read(SPEC) + "integers = '64'\n");
    let ran = folder.ojgen(&["check"]).exits(1).says("[solution] gets RE");
    ran.says("overflow")
        .says("problem.toml:12:")
        .says("1000000");
}

#[test]
fn an_overflow_beyond_the_interpreters_reach_is_caught() {
    // The interpreter gives up within the loop, which a compiler folds away.
    let spec = "[input]\nformat = 'n: 3..3'\n[solution]\nintegers = '64'\ncode = '''\n\
                rounds = 0\nfor _ in range(n * 10**9):\n    rounds += 1\nprint(rounds << 40)\n'''";
    let folder = Folder::with_spec("shift", spec);
    folder.write("golden/shift/sample-1.in", "3\n");
    let wrapped = 3_000_000_000_i64.wrapping_shl(40);
    folder.write("golden/shift/sample-1.out", format!("{wrapped}\n"));
    folder.ojgen(&["check"]).exits(1).says("overflow in <<");
}

#[test]
fn a_changed_golden_output_is_shown_as_a_difference() {
    let folder = archive();
    folder.write("golden/sum/sample-1.out", "14\n386\n");
    let ran = folder
        .ojgen(&["check"])
        .exits(1)
        .says("golden case sample-1");
    ran.says("386").says("385").says("10");
}

#[test]
fn an_invalid_golden_input_is_shown_with_its_place() {
    let folder = archive();
    folder.write("golden/sum/sample-1.in", "2\n3\n-10\n");
    folder
        .ojgen(&["check"])
        .exits(1)
        .says("golden/sum/sample-1.in:3:1");
}

#[test]
fn a_golden_input_with_no_output_is_never_a_pass() {
    let folder = archive();
    folder.write("golden/sum/mine.in", "1\n4\n");
    folder
        .ojgen(&["check"])
        .exits(2)
        .says("mine.in has no expected output");
}

#[test]
fn a_broken_template_is_caught_however_it_is_broken() {
    let original = std::fs::read_to_string(repository("templates/main.cpp.tera")).unwrap();
    let check = |template: String| {
        let folder = archive();
        folder.write("templates/main.cpp.tera", template);
        folder.ojgen(&["check"])
    };
    check(format!("{{% if %}}{original}"))
        .exits(2)
        .says("main.cpp.tera");
    check(format!("{original}\nnonsense;"))
        .exits(1)
        .says("main.cpp does not compile")
        .says("nonsense");
    check("int main() {}\n".to_owned())
        .exits(1)
        .says("main.cpp gets WA");
}

#[test]
fn a_solution_too_slow_for_the_largest_input_fails() {
    let spec = r#"
        limits.time = "100ms"
        input.format = "n: 1..10**12"
        reference.code = "print(n % 1000003)"
        solution.code = '''
rest = 0
for _ in range(n):
    rest = (rest + 1) % 1000003
print(rest)
'''
    "#;
    Folder::with_spec("slow", spec)
        .ojgen(&["check"])
        .exits(1)
        .says("TLE")
        .says("input");
}

#[test]
fn a_problem_with_nothing_to_check_against_cannot_be_examined() {
    let folder = Folder::with_spec(
        "alone",
        "input.format = 'n: 1..9'\nsolution.code = 'print(n)'",
    );
    folder
        .ojgen(&["check"])
        .exits(2)
        .says("nothing to check against");
    Folder::with_spec("empty", "")
        .ojgen(&["check", "empty"])
        .exits(2)
        .says("nothing to check against");
}

#[test]
fn a_reference_that_crashes_is_blamed() {
    let folder = archive();
    folder.edit(SPEC, "range(n + 1)))", "range(n + 1)) + 0 // (n - 5))");
    let ran = folder.ojgen(&["check"]).exits(2);
    ran.says("the reference failed").says("problem.toml:9:");
}

/// Random values stay below 2**63 in the first, and equal or sorted ones are harmless in the second.
#[test]
fn the_largest_inputs_mix_the_two_bounds() {
    let distances = "a.sort()\nbefore = total = 0\nfor i, x in enumerate(a):\n    total += x * i - before\n    before += x\nprint(total)";
    let steps = "print(sum(abs(x - y) for x, y in zip(a, a[1:])) * 50000)";
    for (code, input) in [(distances, "max-halves"), (steps, "max-alternating")] {
        let spec = format!(
            "input.format = 'n: 1..2e5; a[n]: 0..10**9'\n\
             solution.integers = '64'\nsolution.code = {code:?}"
        );
        let folder = Folder::with_spec("p", &spec);
        folder
            .write("golden/p/sample.in", "1\n5\n")
            .write("golden/p/sample.out", "0\n");
        folder
            .ojgen(&["check"])
            .exits(1)
            .says("overflow")
            .says(input);
    }
}
