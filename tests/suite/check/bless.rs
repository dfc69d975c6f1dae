//! What `bless` writes, and what it never touches.

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;
use std::time::Duration;

use super::{SPEC, archive};
use crate::support::Folder;

const MANIFEST: &str = "golden/sum/blessed.toml";

fn golden_files(folder: &Folder, id: &str) -> BTreeMap<String, String> {
    let files = fs::read_dir(folder.path(&format!("golden/{id}")))
        .unwrap()
        .flatten();
    let named = files.map(|file| {
        (
            file.file_name().into_string().unwrap(),
            fs::read_to_string(file.path()).unwrap(),
        )
    });
    named.filter(|(name, _)| !name.starts_with('.')).collect()
}

fn records(folder: &Folder, id: &str) -> toml::Table {
    let manifest: toml::Table = folder
        .read(&format!("golden/{id}/blessed.toml"))
        .parse()
        .unwrap();
    manifest["cases"].as_table().unwrap().clone()
}

#[test]
fn it_records_who_answered_and_a_second_run_changes_nothing() {
    let folder = archive();
    folder.edit(
        SPEC,
        "i * i for i in range(n + 1)",
        "i for i in range(n + 1) for _ in range(i)",
    );
    folder.write("golden/sum/sample-1.out", "14\r\n385  \r\n");
    folder.ojgen(&["bless"]).exits(0);
    let first = golden_files(&folder, "sum");
    assert_eq!(first["sample-1.out"], "14\r\n385  \r\n");
    let records = records(&folder, "sum");
    assert_eq!(records["edge-1"]["answered_by"].as_str(), Some("reference"));
    assert!(
        records
            .values()
            .any(|record| record["answered_by"].as_str() != Some("reference"))
    );
    for name in records.keys() {
        let sizes = first[&format!("{name}.in")]
            .split_whitespace()
            .skip(1)
            .map(|n| n.parse::<u64>().unwrap());
        let sums = sizes.map(|n| format!("{}\n", (1..=n).map(|i| i * i).sum::<u64>()));
        assert_eq!(
            first[&format!("{name}.out")],
            sums.collect::<String>(),
            "{name}"
        );
    }

    folder.ojgen(&["bless", "-j1"]).exits(0).says("unchanged");
    assert_eq!(golden_files(&folder, "sum"), first);
    folder.ojgen(&["check"]).exits(0).never_says("warning");
}

#[test]
fn it_writes_nothing_where_solution_and_reference_disagree() {
    let folder = archive();
    folder.edit(SPEC, "// 6)", "// 6 + int(n == 37))");
    folder.ojgen(&["bless"]).exits(1).says("[solution] gets WA");
    assert_eq!(golden_files(&folder, "sum").len(), 2);
}

#[test]
fn it_writes_nothing_where_the_spec_disagrees_with_a_sample() {
    let folder = archive();
    folder.write("golden/sum/sample-1.out", "14\n386\n");
    folder
        .ojgen(&["bless", "--force"])
        .exits(1)
        .says("sample-1");
    assert_eq!(golden_files(&folder, "sum").len(), 2);
    assert_eq!(folder.read("golden/sum/sample-1.out"), "14\n386\n");
}

#[test]
fn an_edited_file_is_overwritten_only_by_force() {
    let folder = archive();
    folder.ojgen(&["bless"]).exits(0);
    let blessed = golden_files(&folder, "sum");
    folder.write("golden/sum/edge-1.out", "mine\n");
    folder
        .ojgen(&["check"])
        .exits(1)
        .says("changed after it was blessed");
    folder
        .ojgen(&["bless"])
        .exits(2)
        .says("edge-1.out")
        .says("--force");
    assert_eq!(folder.read("golden/sum/edge-1.out"), "mine\n");
    folder.ojgen(&["bless", "--force"]).exits(0);
    assert_eq!(golden_files(&folder, "sum"), blessed);
}

#[test]
fn an_input_that_came_alone_gets_its_output_and_is_kept() {
    let folder = archive();
    folder.write("golden/sum/mine.in", "1\n4\n");
    folder.ojgen(&["bless"]).exits(0);
    assert_eq!(folder.read("golden/sum/mine.out"), "30\n");
    folder.write("golden/sum/mine.in", "1\n5\n");
    folder.ojgen(&["bless"]).exits(0);
    assert_eq!(folder.read("golden/sum/mine.in"), "1\n5\n");
    assert_eq!(folder.read("golden/sum/mine.out"), "55\n");
}

#[test]
fn a_large_case_is_a_recipe_whose_drift_is_reported() {
    let spec = "input.format = 'n: 1..30000; a[n]: 1..10**9'\nreference.code = 'print(sum(a))'\nsolution.code = 'print(sum(a))'";
    let folder = Folder::with_spec("big", spec);
    folder.ojgen(&["bless"]).exits(0);
    assert!(
        golden_files(&folder, "big")
            .values()
            .all(|text| text.len() <= 64 << 10)
    );
    assert!(
        records(&folder, "big")
            .values()
            .any(|record| record.get("recipe").is_some())
    );
    folder.ojgen(&["check"]).exits(0);
    folder.write(
        "a.py",
        "input()\nprint(sum(map(int, input().split()[:29999])))",
    );
    folder
        .ojgen(&["test", "a.py", "--problem", "big"])
        .exits(1)
        .says("max-");

    folder.edit("problems/big/problem.toml", "30000", "30001");
    folder.ojgen(&["check"]).exits(1).says("has drifted");
    folder.ojgen(&["bless"]).exits(0);
    folder.ojgen(&["check"]).exits(0);
}

#[test]
fn named_tests_are_made_and_go_when_the_spec_drops_them() {
    let tests = r#"
[[tests]]
name = "teens"
seed = 5
set = { n = "13..19" }

[[tests]]
name = "scripted"
generator = "gen.py"
args = [7, "8"]
"#;
    let folder = archive();
    folder.write(SPEC, folder.read(SPEC) + tests);
    folder.write(
        "problems/sum/gen.py",
        "import sys\nprint(2, *sys.argv[1:], sep='\\n')",
    );
    folder.ojgen(&["bless"]).exits(0);
    let teens = folder.read("golden/sum/teens.in");
    assert!(
        teens
            .lines()
            .skip(1)
            .all(|n| (13..=19).contains(&n.parse().unwrap())),
        "{teens}"
    );
    assert_eq!(folder.read("golden/sum/scripted.out"), "140\n204\n");

    let before = golden_files(&folder, "sum");
    folder.write("problems/sum/gen.py", "print('1\\n-1')");
    folder
        .ojgen(&["bless"])
        .exits(2)
        .says("made an invalid input");
    folder.write("problems/sum/gen.py", "raise SystemExit(3)");
    folder.ojgen(&["bless"]).exits(2).says("the generator");
    assert_eq!(golden_files(&folder, "sum"), before);

    folder.edit(SPEC, tests, "");
    folder.ojgen(&["bless"]).exits(0);
    assert!(!folder.path("golden/sum/teens.in").exists());
}

#[test]
fn a_stopped_bless_is_reported_and_the_next_one_finishes_it() {
    let folder = archive();
    folder.ojgen(&["bless"]).exits(0);
    let blessed = golden_files(&folder, "sum");
    fs::rename(
        folder.path(MANIFEST),
        folder.path("golden/sum/blessed.toml.pending"),
    )
    .unwrap();
    fs::remove_file(folder.path("golden/sum/edge-1.out")).unwrap();
    folder.ojgen(&["check"]).exits(2).says("incomplete");
    folder.ojgen(&["bless"]).exits(0);
    assert_eq!(golden_files(&folder, "sum"), blessed);

    fs::remove_file(folder.path("golden/sum/edge-1.out")).unwrap();
    folder.ojgen(&["check"]).exits(2).says("incomplete");
}

/// The kill comes as soon as the first file changes, and then ever later.
#[test]
fn killing_it_leaves_all_old_or_all_new_or_incomplete() {
    let tests = (1..=150).map(|seed| format!("[[tests]]\nname = 't{seed}'\nseed = {seed}\n"));
    let spec = format!(
        "input.format = 'n: 1..10**6'\nreference.code = 'print(n + 1)'\n{}",
        tests.collect::<String>()
    );
    let blessed = |spec: &str| {
        let folder = Folder::with_spec("sum", spec);
        folder.ojgen(&["bless"]).exits(0);
        (golden_files(&folder, "sum"), folder)
    };
    let changed = spec.replace("n + 1", "n + 2");
    let (new, _) = blessed(&changed);
    for delay in [0, 1, 3, 10] {
        let (old, folder) = blessed(&spec);
        folder.write(SPEC, &changed);
        let mut bless = folder
            .command(&["bless", "--force"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while !folder.path("golden/sum/blessed.toml.pending").exists()
            && bless.try_wait().unwrap().is_none()
        {
            std::thread::yield_now();
        }
        std::thread::sleep(Duration::from_millis(delay));
        bless.kill().unwrap();
        bless.wait().unwrap();
        let left = golden_files(&folder, "sum");
        if left != old && left != new {
            folder.ojgen(&["check"]).exits(2).says("incomplete");
        }
        folder.ojgen(&["bless", "--force"]).exits(0);
        assert_eq!(golden_files(&folder, "sum"), new);
    }
}

#[test]
fn a_deleted_input_is_written_again() {
    let folder = archive();
    folder.ojgen(&["bless"]).exits(0);
    let input = folder.read("golden/sum/edge-1.in");
    std::fs::remove_file(folder.path("golden/sum/edge-1.in")).unwrap();
    folder.ojgen(&["bless"]).exits(0);
    assert_eq!(folder.read("golden/sum/edge-1.in"), input);
}

#[test]
fn a_solution_that_meets_only_its_own_answers_has_not_passed() {
    let folder = Folder::with_spec("p", "input.format = 'n: 1..9'\nsolution.code = 'print(n)'");
    folder.ojgen(&["bless"]).exits(0);
    folder
        .ojgen(&["check"])
        .exits(2)
        .says("only its own answers");
    folder
        .ojgen(&["export", "p", "--to", "oj", "--out", "x"])
        .exits(0);
    folder.write("problems/p/solutions/echo.py", "print(input())");
    folder.ojgen(&["check"]).exits(0);
}

#[test]
fn it_changes_the_answer_to_an_old_input_only_by_force() {
    let spec = "input.format = 'n: 1..10**9'\nreference.code = 'print(sum(range(n + 1)))'\nsolution.file = 'sum.c'\n\
        tests = [{ name = 'odd', set = { n = 987654321 } }]";
    let program = |sum: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ long n; scanf(\"%ld\", &n); printf(\"%ld\\n\", {sum}); }}"
        )
    };
    let folder = Folder::with_spec("p", spec);
    folder.write("problems/p/sum.c", program("n * (n + 1) / 2"));
    folder.ojgen(&["bless"]).exits(0);
    let right = golden_files(&folder, "p");
    folder.write("problems/p/sum.c", program("(long)(n * (n + 1) / 2.0)"));
    folder
        .ojgen(&["bless"])
        .exits(1)
        .says("would change: line 1, token 1: expected `")
        .says("--force");
    assert_eq!(golden_files(&folder, "p"), right);
    folder.ojgen(&["bless", "--force"]).exits(0);
    assert_ne!(golden_files(&folder, "p"), right);
}

#[test]
fn an_old_answer_counts_also_as_a_hash_and_for_a_case_that_is_dropped() {
    let spec = "input.format = 'n: 1..30000; a[n]: 10**8..10**9'\nreference.code = 'print(n)'\n";
    let named = "[[tests]]\nname = 'odd'\nset = { n = 4711 }\n";
    let folder = Folder::with_spec("p", &format!("{spec}{named}"));
    folder.ojgen(&["bless"]).exits(0);
    let blessed = golden_files(&folder, "p");
    let rebless = |answer: &str| {
        folder.write("problems/p/problem.toml", spec.replace("print(n)", answer));
        folder.ojgen(&["bless"])
    };
    rebless("print(n + (n == 4711))")
        .exits(1)
        .says("case odd would change")
        .never_says("max-");
    rebless("print(n % 30000)")
        .exits(1)
        .says("case max-random would change");
    assert_eq!(golden_files(&folder, "p"), blessed);
}

#[test]
fn an_answer_that_the_judge_takes_as_the_same_keeps_its_bytes() {
    let folder = Folder::with_spec(
        "p",
        "input.format = 'n: 1..9'\nreference.code = 'print(n, n)'",
    );
    folder.ojgen(&["bless"]).exits(0);
    folder.edit("problems/p/problem.toml", "n, n", "n, n, sep=\"  \"");
    folder.ojgen(&["bless"]).exits(0).says("unchanged");
}

#[test]
fn a_program_that_overflows_gives_no_golden_answer() {
    let program = |sum: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%ld\\n\", (long)({sum})); }}"
        )
    };
    let folder = Folder::with_spec(
        "p",
        "input.format = 'n: 1..10**6'\nreference.file = 'brute.c'\nsolution.file = 'fast.c'",
    );
    folder
        .write("problems/p/brute.c", program("n * n"))
        .write("problems/p/fast.c", program("n * n + 0"));
    for command in ["bless", "check"] {
        folder
            .ojgen(&[command])
            .exits(1)
            .says("signed integer overflow")
            .says("fast.c:2");
    }
    folder.write("problems/p/fast.c", program("1L * n * n"));
    folder
        .ojgen(&["bless"])
        .exits(0)
        .says("brute.c is not believed");
    assert_eq!(folder.read("golden/p/max-highest.out"), "1000000000000\n");
    folder.write("problems/p/solutions/a.c", program("n * 1L * n"));
    folder.ojgen(&["check"]).exits(0).says("brute.c:2");
}
