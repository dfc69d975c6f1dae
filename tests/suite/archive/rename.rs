//! `rename`.

use std::fs;

use crate::support::Folder;

const CONTEST: &str = "\u{feff}# the old round\r\ntitle = \"old\"\r\nproblems = [\r\n  'old', # easy\r\n  \"older\",\r\n]\r\n";

fn archive() -> Folder {
    let folder = Folder::new();
    for (id, checker) in [("old", "same.py"), ("older", "../old/same.py")] {
        let spec = format!(
            "source = {{ url = 'https://judge.example/problems/old' }}\n[output]\nchecker = '{checker}' # shared\n"
        );
        folder
            .write(&format!("problems/{id}/problem.toml"), spec)
            .write(&format!("problems/{id}/solutions/a.py"), "print(input())\n")
            .write(&format!("golden/{id}/1.in"), "7\n")
            .write(&format!("golden/{id}/1.out"), "7\n");
    }
    let same = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n";
    folder
        .write("problems/old/same.py", same)
        .write("contests/round.toml", CONTEST)
        .write("out/old/main.cpp", "// edited\n")
        .write("round/a/.ojgen-problem", "old\n");
    folder
}

fn assert_renamed(folder: &Folder) {
    assert_eq!(
        folder.read("contests/round.toml"),
        CONTEST.replace("'old'", "\"new\"")
    );
    assert_eq!(folder.read("round/a/.ojgen-problem"), "new\n");
    assert_eq!(folder.read("out/new/main.cpp"), "// edited\n");
    assert_eq!(folder.read("golden/new/1.in"), "7\n");
    assert!(
        folder
            .read("problems/older/problem.toml")
            .contains("example/problems/old'")
    );
    for id in ["new", "older"] {
        folder
            .ojgen(&["test", "problems/new/solutions/a.py", "--problem", id])
            .exits(0);
    }
}

#[test]
fn everything_that_holds_the_id_follows() {
    let folder = archive();
    folder.write(
        "problems/older/solutions/b.h",
        "#include \"../../old/b.h\"\n",
    );
    folder
        .ojgen(&["rename", "old", "new"])
        .exits(0)
        .says("b.h still has a path through `old`");
    assert_renamed(&folder);
    folder
        .ojgen(&["rename", "old", "new"])
        .exits(2)
        .says("no problem `old`");
}

#[test]
fn a_rename_that_was_stopped_is_finished() {
    for done in 1..=3 {
        let folder = archive();
        for parent in &["problems", "golden", "out"][..done] {
            fs::rename(
                folder.path(parent).join("old"),
                folder.path(parent).join("new"),
            )
            .unwrap();
        }
        folder.ojgen(&["rename", "old", "new"]).exits(0);
        assert_renamed(&folder);
    }
}

#[test]
fn a_refusal_changes_nothing() {
    for (file, new, message) in [
        ("unrelated", "older", "exists already"),
        ("unrelated", "old", "exists already"),
        ("unrelated", "../new", "cannot be a problem's id"),
        ("golden/new/1.in", "new", "exists already"),
        ("contests/broken.toml", "new", "cannot read"),
    ] {
        let folder = archive();
        folder.write(file, "problems = ['old'");
        folder.ojgen(&["rename", "old", new]).exits(2).says(message);
        assert_eq!(folder.read("contests/round.toml"), CONTEST);
        assert!(folder.path("problems/old").exists() && folder.path("golden/old").exists());
    }
}
