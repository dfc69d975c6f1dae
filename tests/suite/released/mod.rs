//! What users stored with a release opens whole. `archive/` was written by commit 73023ba, and has
//! every kind of recipe; never bless it again.

use crate::support::Folder;

fn archive() -> Folder {
    let folder = Folder::new();
    folder.copy("tests/suite/released/archive", "");
    folder
}

#[test]
fn every_stored_case_of_version_1_passes() {
    let folder = archive();
    let ids = ["cases", "edges", "imported", "lists", "made", "words"];
    let manifests = String::from_iter(
        ids.iter()
            .filter(|id| **id != "imported")
            .map(|id| folder.read(&format!("golden/{id}/blessed.toml"))),
    );
    let fills = ["random", "one", "many", "full"].map(|it| format!("fill = \"{it}\""));
    let values = [
        "random",
        "highest",
        "lowest",
        "ascending",
        "descending",
        "widest",
        "path",
        "star",
    ]
    .map(|it| format!("values = \"{it}\""));
    for kind in fills.iter().chain(&values).map(String::as_str).chain([
        "set = [",
        ".generator]",
        "added_by_hand",
    ]) {
        assert!(manifests.contains(kind), "{kind}");
    }
    let report = folder.ojgen(&["check", "--json"]).exits(0).json();
    let golden = report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| problem["golden"].as_u64().unwrap());
    assert_eq!(Vec::from_iter(golden), [12, 11, 1, 17, 10, 12]);
    folder.ojgen(&["bless", "cases", "lists", "made"]).exits(0);
}

#[test]
fn a_draft_that_version_1_imported_is_still_a_draft() {
    let folder = archive();
    let spec = "problems/imported/problem.toml";
    folder.write(
        spec,
        folder.read(spec) + "\n[solution]\ncode = 'print(sum(x // 2 for x in a))'\n",
    );
    folder
        .write("golden/imported/negative.in", "1\n-3\n")
        .write("golden/imported/negative.out", "-2\n");
    folder
        .ojgen(&["check", "imported"])
        .exits(0)
        .says("is a draft");
    folder.edit(spec, "[input]", "[input]\ndraft = false");
    folder
        .ojgen(&["check", "imported"])
        .exits(1)
        .says("outside 1..");
}
