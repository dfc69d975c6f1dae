//! Golden files that are not, or are no longer, those of the spec.

use crate::support::Folder;

const SPEC: &str = "problems/p/problem.toml";
const HACK: &str = "[[tests]]\nname = 'hack'\ngenerator = 'gen.py'\nargs = [5]\n";

fn blessed() -> Folder {
    let folder = Folder::with_spec(
        "p",
        &format!("input.format = 'n: 1..9'\nreference.code = 'print(n * 2)'\n{HACK}"),
    );
    folder.write("problems/p/gen.py", "import sys; print(sys.argv[1])");
    folder.write("problems/p/solutions/a.py", "print(int(input()) * 2)");
    folder.ojgen(&["bless"]).exits(0);
    folder
}

#[test]
fn a_named_test_that_is_new_changed_or_gone_fails_until_it_is_blessed() {
    let folder = blessed();
    let more = format!("{HACK}[[tests]]\nname = 'three'\nset = {{ n = 3 }}\n");
    for (file, old, new, message) in [
        (SPEC, HACK, &*more, "three has not been blessed"),
        (SPEC, "[5]", "[7]", "hack has changed"),
        (
            "problems/p/gen.py",
            "sys.argv[1]",
            "int(sys.argv[1]) + 1",
            "hack has changed",
        ),
        (SPEC, "n = 3", "n = 4", "three has changed"),
        (SPEC, "'hack'", "'attack'", "hack is still blessed"),
    ] {
        folder.edit(file, old, new);
        folder
            .ojgen(&["export", "p", "--to", "oj", "--out", "x"])
            .exits(1)
            .says(message);
        assert!(!folder.path("x").exists());
        folder.ojgen(&["bless"]).exits(0);
    }
    folder.ojgen(&["check"]).exits(0);
    assert_eq!(folder.read("golden/p/attack.out"), "16\n");
}

#[test]
fn the_golden_files_that_a_renamed_problem_left_behind_are_named() {
    let folder = blessed();
    folder.edit(SPEC, HACK, "");
    std::fs::rename(folder.path("problems/p"), folder.path("problems/q")).unwrap();
    folder
        .ojgen(&["check", "q"])
        .exits(0)
        .says("golden/p belongs to no problem");
    let report = folder
        .ojgen(&["check", "problems/q", "--json"])
        .exits(0)
        .json();
    assert_eq!(report["problems"][0]["cached"], true);
    assert!(report["warnings"][0].as_str().unwrap().contains("golden/p"));
}
