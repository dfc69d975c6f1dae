//! A statement that takes its bounds from the format.

use super::UNCHECKED;
use super::pages::{assert_holds, text_of};
use crate::support::Folder;

const SPEC: &str = r#"
[input]
format = "n: 1..2e5; a[n]: 0..n; require distinct(a)"

[[subtasks]]
name = "small"
points = 30
set = { n = "1..100" }

[[subtasks]]
name = "all"
points = 70
needs = ["small"]
"#;

fn archive(statement: &str) -> Folder {
    let folder = Folder::with_spec("p", SPEC);
    folder
        .write("problems/p/statement.md", statement)
        .write("golden/p/sample-1.in", "1\n1\n")
        .write("golden/p/sample-1.out", "1\n");
    folder
}

#[test]
fn the_site_and_every_export_state_the_formats_bounds() {
    let folder = archive(
        "Read (@{bounds n}), not `@{bounds x}` or \\@{bounds y}.<!-- @{bounds z} -->\n@{constraints}\nDone.\n",
    );
    folder.edit("problems/p/problem.toml", "2e5", "3e5");
    for (format, file) in [
        ("hydro", "/p/problem.md"),
        ("kattis", "/statement/problem.en.tex"),
        ("fps", ""),
        ("oj", "/statement.md"),
    ] {
        folder
            .ojgen(&["export", "p", "--to", format, "--out", format, "--no-check"])
            .exits(0);
        let path = [
            format!("{format}{file}"),
            format!("{format}{}", file.replace("/p/", "/")),
        ];
        let text = folder.read(path.iter().find(|it| folder.path(it).exists()).unwrap());
        let expected = [
            r"Read ($1 \le n \le 3\cdot 10^{5}$)",
            r"$0 \le a_{i} \le n$",
            "all a are different",
            r"$1 \le n \le 100$",
            "needs small",
            "bounds x",
            "bounds y",
        ];
        assert_holds(&text, &expected);
    }
    folder.ojgen(&UNCHECKED).exits(0);
    let page = text_of(&folder, "pages/p").replace(' ', "");
    assert_holds(
        &page,
        &[
            "Read(1≤n≤3⋅105)",
            "small301≤n≤100all70nofurtherconstraints;needssmallDone.",
        ],
    );
    assert_eq!(page.matches("allaaredifferent").count(), 1);
}

#[test]
fn without_a_placeholder_the_page_lists_constraints_and_subtasks_itself() {
    let folder = archive("Sort.");
    folder.ojgen(&UNCHECKED).exits(0);
    let page = text_of(&folder, "pages/p").replace(' ', "");
    assert_holds(
        &page,
        &[
            "Points100",
            "0≤ai≤n",
            "SubtaskPointsConstraintssmall301≤n≤100",
        ],
    );
}

#[test]
fn a_placeholder_that_cannot_be_filled_is_an_error_at_its_place() {
    let folder = archive("");
    let refuses = |statement: &str, message: &str| {
        folder.write("problems/p/statement.md", format!("Text.\n\n{statement}"));
        let export = ["export", "p", "--to", "oj", "--out", "out", "--no-check"];
        for command in [
            &export[..],
            &["site", "--handout", "--out", "handout"],
            &["check"],
        ] {
            folder
                .ojgen(command)
                .exits(2)
                .says(message)
                .says("statement.md:3:");
        }
        folder
            .ojgen(&UNCHECKED)
            .exits(0)
            .says("1 broken")
            .says(message);
    };
    refuses("@{bounds m}", "the names are `n`, `a`");
    refuses("@{constraint}", "this is no placeholder");
    refuses("See @{constraints}.", "a line of its own");
    refuses("$@{bounds n}$", "cannot stand in a formula");
    folder.write(
        "problems/p/problem.toml",
        "[input]\nformat = 'n: 1..9'\ndraft = true",
    );
    refuses("@{bounds n}", "the format is a draft");
    refuses("@{constraints}", "the format is a draft");
    folder.write("problems/p/problem.toml", "");
    refuses("@{constraints}", "no `[input] format`");
}
