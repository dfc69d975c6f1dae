//! `check` and `bless`.

mod bless;
mod drafts;
mod failures;
mod helpers;
mod incremental;
mod mutation;
mod programs;
mod shards;
mod stale;
mod subtasks;
mod warnings;

use crate::support::Folder;

pub const SPEC: &str = "problems/sum/problem.toml";

/// A sum of squares by hand, and by its formula.
pub const SUM_OF_SQUARES: &str = r#"
[input]
format = '''
cases 1..20
n: 0..10**6
'''

[reference]
code = 'print(sum(i * i for i in range(n + 1)))'

[solution]
code = 'print(n * (n + 1) * (2 * n + 1) // 6)'
"#;

/// An archive whose one problem, `sum`, has a sample.
pub fn archive() -> Folder {
    let folder = Folder::with_spec("sum", SUM_OF_SQUARES);
    folder.write("golden/sum/sample-1.in", "2\n3\n10\n");
    folder.write("golden/sum/sample-1.out", "14\n385\n");
    folder
}

#[test]
fn a_new_problem_passes_in_an_empty_folder() {
    let folder = Folder::new();
    folder.ojgen(&["new", "demo"]).exits(0);
    let report = folder.ojgen(&["check", "--json"]).exits(0).json();
    let problem = &report["problems"][0];
    assert_eq!(report["ok"], true);
    assert_eq!(problem["id"], "demo");
    assert!(problem["compared"].as_u64().unwrap() > 100, "{problem}");
    assert!(problem["skipped"].as_u64().unwrap() > 0, "{problem}");
    assert_eq!(problem["warnings"], serde_json::json!([]));
    for (program, name) in ["main.cpp", "main.rs"].into_iter().enumerate() {
        assert_eq!(problem["programs"][program]["name"], name);
        assert_eq!(problem["programs"][program]["verdict"], "AC");
    }
}

#[test]
fn one_broken_problem_does_not_stop_the_others() {
    let folder = archive();
    folder.write("problems/broken/problem.toml", "title = ");
    let ran = folder.ojgen(&["check", "--json", "--junit", "report.xml"]);
    let report = ran.exits(2).says("problems/broken/problem.toml:1:").json();
    assert_eq!(report["ok"], false);
    assert_eq!(report["problems"][0]["state"], "broken");
    assert_eq!(report["problems"][1]["ok"], true);
    let junit = folder.read("report.xml");
    assert!(
        junit.contains(r#"tests="2""#) && junit.contains(r#"errors="1""#),
        "{junit}"
    );
}

#[test]
fn a_problem_is_found_by_id_or_path_from_anywhere_in_the_archive() {
    let folder = archive();
    for args in [
        &["check", "sum"][..],
        &["check", "problems/sum/"],
        &["check", SPEC],
        &["-C", "golden/sum", "check", "sum"],
        &["-C", "problems/sum", "check", "."],
    ] {
        let report = folder.ojgen(&[args, &["--json"]].concat()).exits(0).json();
        assert_eq!(report["problems"][0]["golden"], 1, "{args:?}");
    }
    folder
        .ojgen(&["check", "sun"])
        .exits(2)
        .says("did you mean `sum`?");
    Folder::new()
        .ojgen(&["check"])
        .exits(2)
        .says("ojgen new demo");
}
