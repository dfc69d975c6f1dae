//! What `check` warns of, without failing.

use super::archive;
use crate::support::Folder;

#[test]
fn thin_golden_files_are_pointed_out() {
    let spec = "input.format = 'n: 1..500'\nreference.code = 'print(\"EVEN\" if n % 2 == 0 else \"ODD\")'\nsolution.code = 'print(\"ODD\" if n & 1 else \"EVEN\")'";
    let folder = Folder::with_spec("parity", spec);
    for name in ["sample-1", "again"] {
        folder.write(&format!("golden/parity/{name}.in"), "1\n");
        folder.write(&format!("golden/parity/{name}.out"), "ODD\n");
    }
    folder
        .write("golden/gone/1.in", "1\n")
        .write("problems/notes.txt", "")
        .write("golden/parity/1.txt", "");
    for round in ["ok", "cached"] {
        (folder.ojgen(&["check"]).exits(0).says(round))
            .says("500")
            .says("no golden case gives the answer `EVEN`")
            .says("sample-1 and again have the same input")
            .says("golden/gone belongs to no problem")
            .says("problems/notes.txt belongs to no problem")
            .says("1.txt belongs to no golden case");
    }
}

#[test]
fn a_problem_whose_answers_are_nearly_all_the_same_is_pointed_out() {
    let code = "'print(\"YES\" if n * n % 1000000007 == 123456 * 654321 % 1000000007 else \"NO\")'";
    let spec =
        format!("input.format = 'n: 1..10**9'\nreference.code = {code}\nsolution.code = {code}");
    Folder::with_spec("root", &spec)
        .ojgen(&["check"])
        .exits(0)
        .says("the same answer, `NO`");
}

#[test]
fn a_solution_near_the_time_limit_is_pointed_out() {
    let folder = Folder::with_spec("burn", "limits.time = '2s'");
    folder
        .write("golden/burn/1.in", "")
        .write("golden/burn/1.out", "");
    folder.write(
        "problems/burn/solutions/burn.py",
        "import time\nwhile time.process_time() < 1.1: pass",
    );
    folder
        .ojgen(&["check"])
        .exits(0)
        .says("over half the time limit");
}

#[test]
fn a_solution_that_needs_a_deep_stack_is_pointed_out() {
    let spec = r#"
input.format = "n: 1..10**6"
reference.code = "print(n * (n + 1) // 2)"
solution.code = '''
def total(k: int) -> int:
    if k == 0:
        return 0
    kept = [k]
    return total(k - 1) + kept[k % len(kept)]
print(total(n))
'''
"#;
    Folder::with_spec("deep", spec)
        .ojgen(&["check"])
        .exits(0)
        .says("main.cpp needs more than 8 MiB of stack");
}

#[test]
fn a_wrong_solution_that_the_golden_files_let_through_is_pointed_out() {
    let folder = archive();
    let program = "for _ in range(int(input())):\n    n = int(input())\n    print(max(1, n * (n + 1) * (2 * n + 1) // 6))";
    folder.write("problems/sum/solutions/wa/zero.py", program);
    folder
        .ojgen(&["check"])
        .exits(0)
        .says("the golden files let solutions/wa/zero.py through");
}

#[test]
fn a_golden_input_that_is_not_in_the_strict_layout_is_pointed_out() {
    let folder = Folder::with_spec("p", "input.format = 'n: -1..1, x: real(-9, 9, 2)'");
    folder.write("golden/p/1.out", "");
    for (input, is_strict) in [
        ("0 0.00\n", true),
        ("-1 -0.50\n", true),
        ("0  1\n", false),
        ("-0 1\n", false),
        ("0 -0.00\n", false),
        ("0 01.5\n", false),
    ] {
        folder.write("golden/p/1.in", input);
        let ran = folder.ojgen(&["check"]).exits(0);
        assert_eq!(
            ran.stderr.contains("1.in is not in the strict layout"),
            !is_strict,
            "{input}"
        );
        folder
            .ojgen(&["validate", "p", "--strict"])
            .exits((!is_strict).into());
    }
}
