//! What entrants get: `site --handout`, and a contest's booklet.

use std::collections::BTreeMap;
use std::io::Read;
use std::process::Command;

use super::pages::{assert_holds, text_of};
use crate::support::{Folder, Ran, run};

/// All that entrants must not see holds the word `secret`.
const GAME: &str = r#"
title = "Stones"
tags = ["secret-tag"]
source = { judge = "secret judge", url = "https://example.org/secret" }
input.format = "n: 1..100  # secret"
game.rules = '''
def moves(secret: int):
    if secret > 0:
        yield secret - 1
'''
reference.code = "print(int(wins(n)))  # secret"
solution.code = "secret = n % 2; print(secret)"
checker.code = "assert output.int() == answer.int(), 'secret'"
"#;

const GUESS: &str = r#"
title = "Guess"
input.format = "secret: 1..9"
interactor.code = "assert output.int() == secret"
"#;

fn contest() -> Folder {
    let folder = Folder::with_spec("stones", GAME);
    folder
        .write(
            "problems/stones/statement.md",
            "Take one.<!-- secret -->\n\n[//]: # (secret)\n\n$$n % secret\n$$\n",
        )
        .write("problems/stones/solutions/secret.py", "print('secret')\n")
        .write("golden/stones/sample-1.in", "3\n")
        .write("golden/stones/sample-1.out", "1\n")
        .write("golden/stones/secret.in", "77\n")
        .write("golden/stones/secret.out", "secret\n")
        .write("problems/guess/problem.toml", GUESS)
        .write("problems/guess/statement.md", "Guess it.\n")
        .write("golden/guess/sample-1.in", "secret\n")
        .write("golden/guess/sample-1.out", "secret\n")
        .write("golden/guess/sample-1.interaction", ">5\n<yes\n")
        .write("problems/next-week/problem.toml", "title = 'secret'")
        .write(
            "contests/day.toml",
            "title = 'Spring <Cup>'\nproblems = ['stones', 'guess']",
        );
    folder
}

fn without_browser(folder: &Folder, flags: &[&str]) -> Ran {
    let mut command = folder.command(&[&["site", "--out", "site"], flags].concat());
    run(command.env("OJGEN_BROWSER", "no-such-browser"), b"")
}

fn unzipped(folder: &Folder) -> BTreeMap<String, String> {
    let file = std::fs::File::open(folder.path("site/samples.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let count = zip.len();
    let read = |index| {
        let (mut member, mut text) = (zip.by_index(index).unwrap(), String::new());
        member.read_to_string(&mut text).unwrap();
        (member.enclosed_name().unwrap().display().to_string(), text)
    };
    (0..count).map(read).collect()
}

#[test]
fn a_handout_holds_nothing_secret_even_over_a_full_site() {
    let folder = contest();
    without_browser(&folder, &["--no-check"]).exits(0);
    assert_holds(
        &folder.read("site/pages/stones.html"),
        &["secret-tag", "Who wins"],
    );
    // As a kill in the middle of a write leaves it.
    folder.write("site/pages/.ojgen-x", folder.read("site/pages/stones.html"));

    (without_browser(&folder, &["--handout", "--contest", "day"]).exits(0))
        .says("no PDF was made")
        .never_says("holds more");
    let mut names = Vec::new();
    for file in walkdir::WalkDir::new(folder.path("site"))
        .sort_by_file_name()
        .into_iter()
        .flatten()
    {
        let text =
            String::from_utf8_lossy(&std::fs::read(file.path()).unwrap_or_default()).into_owned();
        let told =
            ["secret", "Who wins", "unchecked\"", "next-week"].map(|word| text.contains(word));
        assert_eq!(told, [false; 4], "{}", file.path().display());
        names.push(file.file_name().to_string_lossy().into_owned());
    }
    assert_eq!(
        names.join(" "),
        "site booklet.html index.html ojgen.css ojgen.js pages guess.html stones.html samples.zip"
    );
    assert_holds(
        &text_of(&folder, "pages/stones"),
        &["A Stones", "Take one.", "Input Copy 3", "Time 2s"],
    );
    assert_holds(
        &text_of(&folder, "pages/guess"),
        &["B Guess", "you: 5 judge: yes"],
    );
    let samples = [
        ("A/sample-1.in", "3\n"),
        ("A/sample-1.out", "1\n"),
        ("B/sample-1.interaction", ">5\n<yes\n"),
    ];
    assert_eq!(
        unzipped(&folder),
        samples
            .map(|(name, text)| (name.to_owned(), text.to_owned()))
            .into()
    );
}

#[test]
fn a_contest_has_its_order_its_letters_and_a_booklet() {
    let folder = contest();
    without_browser(&folder, &["--no-check", "--contest", "day"])
        .exits(0)
        .says("site/booklet.html");
    let index = text_of(&folder, "index");
    assert!(index.find("A Stones").unwrap() < index.find("B Guess").unwrap());
    let booklet = text_of(&folder, "booklet");
    assert_holds(
        &booklet,
        &[
            "Spring &lt;Cup&gt; 2 problems",
            "A Stones stones 2s 256MiB B Guess",
            "Take one.",
        ],
    );
    assert!(!booklet.contains("secret"));

    // The booklet of another day must not pass for this one's.
    without_browser(&folder, &["--no-check"]).exits(0);
    assert!(
        !folder.path("site/booklet.html").exists() && !folder.path("site/samples.zip").exists()
    );
}

#[test]
fn a_broken_problem_stops_a_handout_and_shows_nothing_of_its_spec() {
    let folder = contest();
    folder.edit("problems/stones/problem.toml", "1..100", "1..");
    without_browser(&folder, &["--handout"])
        .exits(2)
        .says("stones/problem.toml");
    assert!(
        !folder.path("site/index.html").exists() && !folder.path("site/pages/guess.html").exists()
    );
    without_browser(&folder, &["--no-check", "--contest", "day"])
        .exits(0)
        .says("no booklet was made");
}

#[test]
fn other_files_in_the_folder_are_named_and_left_alone() {
    let folder = contest();
    folder
        .write("site/answers.txt", "mine")
        .write("site/booklet.pdf", "mine");
    let ran = without_browser(&folder, &["--handout"]).exits(0);
    ran.says("holds more than the hand-out: answers.txt, booklet.pdf");
    assert_eq!(folder.read("site/booklet.pdf"), "mine");
    assert!(unzipped(&folder).contains_key("stones/sample-1.in"));
    folder.write("site/samples.zip", "mine");
    without_browser(&folder, &["--handout"])
        .exits(2)
        .says("samples.zip was not made by ojgen");
}

#[test]
#[ignore = "needs Chromium and poppler-utils"]
fn the_pdf_has_a_cover_and_a_page_for_each_problem_and_can_itself_be_a_picture() {
    let folder = contest();
    let handout = ["site", "--handout", "--contest", "day", "--out", "a b#"];
    folder.ojgen(&handout).exits(0).says("a b#/booklet.pdf");
    let pdf = folder.path("a b#/booklet.pdf");
    let text = run(Command::new("pdftotext").arg(&pdf).arg("-"), b"")
        .exits(0)
        .stdout;
    let pages = Vec::from_iter(text.split_terminator('\x0c'));
    assert_eq!(pages.len(), 3, "{text}");
    for (page, expected) in pages.iter().zip(["Spring <Cup>", "Take one.", "Guess it."]) {
        assert_holds(page, &[expected]);
    }

    std::fs::copy(pdf, folder.path("problems/guess/plan.pdf")).unwrap();
    folder.write("problems/guess/statement.md", "![](plan.pdf)");
    folder.ojgen(&handout).exits(0).never_says("warning");
    assert_holds(
        &folder.read("a b#/pages/guess.html"),
        &["<img src=\"data:image/svg+xml;base64,"],
    );
}
