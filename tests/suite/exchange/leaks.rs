//! An export ships nothing that is known to be wrong, and shows nothing that is meant to be hidden.

use walkdir::WalkDir;

use crate::support::Folder;

const FORMATS: [&str; 5] = ["kattis", "kattis-legacy", "hydro", "fps", "oj"];

fn doubling(expected: &str) -> Folder {
    let folder = Folder::with_spec(
        "p",
        "input.format = 'n: 1..4'\nreference.code = 'print(n * 2)'",
    );
    folder
        .write("golden/p/sample-1.in", "4\n")
        .write("golden/p/sample-1.out", expected);
    folder.write("problems/p/solutions/a.py", "print(int(input()) * 2)");
    folder
}

/// The text of the exported files whose path holds `part`.
fn exported(folder: &Folder, format: &str, part: &str) -> String {
    if !folder.path(format).exists() {
        folder
            .ojgen(&["export", "p", "--to", format, "--out", format])
            .exits(0);
    }
    let files = WalkDir::new(folder.path(format))
        .into_iter()
        .flatten()
        .map(walkdir::DirEntry::into_path);
    let wanted = files.filter(|path| path.to_str().unwrap().contains(part));
    wanted.flat_map(std::fs::read_to_string).collect()
}

#[test]
fn a_problem_that_fails_check_is_not_exported() {
    let export = ["export", "p", "--to", "hydro", "--out", "x"];
    let (wrong_answer, wrong_program) = (doubling("9\n"), doubling("8\n"));
    wrong_program.write("problems/p/solutions/b.py", "print(8)");
    for folder in [wrong_answer, wrong_program] {
        folder
            .ojgen(&export)
            .exits(1)
            .says("gets WA")
            .says("was not exported");
        assert!(!folder.path("x").exists());
        folder
            .ojgen(&[&export[..], &["--no-check"]].concat())
            .exits(0);
    }
}

#[test]
fn a_statements_comments_are_in_no_export() {
    let folder = doubling("8\n");
    let statement = "<!-- secret -->\n# Double\n\nDouble <!-- secret --> [it][used], as in `<!-- code -->`.\n\n\
        <!--\nsecret\n\n![secret](secret.png)\n-->\n\n[//]: # (secret)\n\n[//]: # (secret again)\n\n\
        [used]: https://example.org/shown\n\n    <!-- indented -->\n\n- last <!-- secret\n  too --> words\n";
    folder
        .write("problems/p/statement.md", statement)
        .write("problems/p/secret.png", "");
    for format in FORMATS {
        let text = exported(&folder, format, "").replace("data/secret", "");
        assert!(!text.contains("secret"), "{format}:\n{text}");
        assert!(
            ["- code -", "indented --", "words"]
                .iter()
                .all(|kept| text.contains(kept)),
            "{format}:\n{text}"
        );
    }
    assert!(exported(&folder, "hydro", "problem.md").contains("[used]: https://example.org/shown"));
}

#[test]
fn an_interactive_problem_shows_its_dialogue_and_never_its_secret() {
    let folder = Folder::with_spec("p", "output.interactor = 'ask.py'");
    folder.write(
        "problems/p/ask.py",
        "import sys\nprint('ready', flush=True)\nsys.exit(sys.stdin.readline() != 'go\\n')",
    );
    folder.write("golden/p/sample-1.in", "4711\n");
    let page = || {
        folder
            .ojgen(&["site", "--out", "site", "--no-check"])
            .exits(0);
        folder.read("site/pages/p.html")
    };
    assert!(!page().contains("4711"));
    folder.write("golden/p/sample-1.interaction", "<ready\n>go\n");
    for shown in [
        page(),
        exported(&folder, "hydro", "problem.md"),
        exported(&folder, "fps", "")
            .split("<test_input")
            .next()
            .unwrap()
            .to_owned(),
    ] {
        assert!(
            shown.contains("judge: ready\nyou:   go") && !shown.contains("4711"),
            "{shown}"
        );
    }
    for (format, downloads) in [("kattis", "go\nready\n"), ("kattis-legacy", "")] {
        assert_eq!(
            exported(&folder, format, "data/sample"),
            format!("<ready\n>go\n{downloads}")
        );
        folder
            .ojgen(&["import", format, "--id", &format!("back-{format}")])
            .exits(0);
        assert_eq!(
            folder.read(&format!("golden/back-{format}/sample-1.interaction")),
            "<ready\n>go\n"
        );
    }
}
