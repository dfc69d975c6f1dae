//! The files of the site.

use super::{SUM, UNCHECKED, archive};
use crate::support::Folder;

/// A page as it reads: without tags, and with single blanks.
pub fn text_of(folder: &Folder, page: &str) -> String {
    let html = folder.read(&format!("site/{page}.html"));
    let pieces = html
        .split('<')
        .filter_map(|piece| Some(piece.split_once('>')?.1));
    pieces
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ")
}

#[track_caller]
pub fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[test]
fn a_page_holds_the_statement_constraints_samples_and_code() {
    let folder = archive();
    folder
        .ojgen(&UNCHECKED)
        .exits(0)
        .says("2 problems (2 unchecked)");
    assert_holds(
        &folder.read("site/pages/sum.html"),
        &[
            "<h1>两数之和</h1>",
            "<p>输出 <math",
            "<mfrac>",
            "<msup><mn>10</mn><mrow><mn>9</mn></mrow></msup>",
            "<code>1 2\n</code>",
            "<span class=\"keyword\">fn</span> <span class=\"call\">main</span>",
            "<span class=\"type\">int</span> <span class=\"call\">main</span>",
        ],
    );
}

#[test]
fn solutions_are_shown_with_their_verdicts() {
    let folder = archive();
    let program = |sign| format!("a, b = map(int, input().split())\nprint(a {sign} b)\n");
    folder.write("problems/sum/solutions/plus.py", program('+'));
    folder.write("problems/sum/solutions/wa/minus.py", program('-'));
    std::fs::remove_dir_all(folder.path("problems/markup")).unwrap();

    folder
        .ojgen(&["site", "--out", "site"])
        .exits(0)
        .says("(1 passing)");
    let page = text_of(&folder, "pages/sum");
    assert_holds(
        &page,
        &[
            "main.cpp AC",
            "main.rs AC",
            "plus.py AC",
            "minus.py WA as intended",
            " ms ",
        ],
    );

    folder.write("problems/sum/solutions/plus.py", program('*'));
    folder
        .ojgen(&["site", "--out", "site"])
        .exits(0)
        .says("(1 failing)");
    assert_holds(&text_of(&folder, "pages/sum"), &["plus.py WA expected AC"]);
    assert_holds(&text_of(&folder, "index"), &["Club failing"]);
}

#[test]
fn a_broken_problem_says_why_and_stops_no_other() {
    let folder = archive();
    folder.write("problems/no-toml/problem.toml", "title = ");
    folder.write("problems/no-toml/statement.md", "Also here.");
    folder.write(
        "problems/bad-code/problem.toml",
        SUM.replace("b + a", "b + nowhere"),
    );
    folder.write("problems/bad-code/statement.md", "Still here.");

    let ran = folder.ojgen(&UNCHECKED).exits(0);
    ran.says("4 problems (2 broken, 2 unchecked)")
        .says("no-toml/problem.toml:1");
    assert_holds(
        &text_of(&folder, "pages/no-toml"),
        &["broken", "problem.toml:1", "Also here."],
    );
    assert_holds(
        &text_of(&folder, "pages/bad-code"),
        &["broken", "`nowhere`", "Still here."],
    );
    assert_holds(&text_of(&folder, "pages/sum"), &["main.cpp"]);
}

#[test]
fn only_its_own_files_are_replaced_or_removed() {
    let folder = archive();
    folder.write("site/pages/notes.html", "mine");
    folder.ojgen(&UNCHECKED).exits(0);
    std::fs::remove_dir_all(folder.path("problems/markup")).unwrap();
    folder.ojgen(&UNCHECKED).exits(0);
    assert!(!folder.path("site/pages/markup.html").exists());
    assert_eq!(folder.read("site/pages/notes.html"), "mine");

    for page in ["site/pages/sum.html", "site/index.html"] {
        folder.write(page, "mine");
        folder
            .ojgen(&UNCHECKED)
            .exits(2)
            .says(&format!("{page} was not made by ojgen"));
        assert_eq!(folder.read(page), "mine");
    }
}

#[test]
fn tripled_dollars_are_a_formula_except_in_code() {
    let folder = archive();
    folder.write(
        "problems/sum/statement.md",
        "Read $$$n$$$, $$$$$$m$$$$$$ and `$$$k$$$`.",
    );
    folder.ojgen(&UNCHECKED).exits(0);
    assert_holds(
        &text_of(&folder, "pages/sum"),
        &["Read n , m and $$$k$$$ ."],
    );
    assert_holds(
        &folder.read("site/pages/sum.html"),
        &["<mi>n</mi>", "<math display=\"block\"><mi>m</mi>"],
    );
}

#[test]
fn a_picture_that_cannot_be_shown_is_named() {
    let folder = archive();
    folder.write("problems/sum/statement.md", "![](plan.png)");
    let ran = folder.ojgen(&UNCHECKED).exits(0);
    ran.says(
        "the picture plan.png of problems/sum/statement.md is only a link: there is no such file",
    );
    assert_holds(
        &folder.read("site/pages/sum.html"),
        &["<a href=\"plan.png\">plan.png</a>"],
    );
}

#[test]
fn list_finds_an_id_typed_without_its_dash() {
    let folder = Folder::with_problems(&["hdu-2897", "hdu-2147"]);
    let ran = folder.ojgen(&["list", "HDU2897"]).exits(0);
    ran.says("hdu-2897").never_says("hdu-2147");
}
