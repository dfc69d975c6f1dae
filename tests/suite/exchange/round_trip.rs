//! An export that is imported again has the same tests, limits and verdicts, in every format.

use super::programs::{self, KATTIS_CHECKER, at_least_checker};
use super::{contents, spec, verdict};
use crate::support::Folder;

const FORMATS: [&str; 5] = ["kattis", "kattis-legacy", "hydro", "fps", "oj"];

/// `programs` are paths from the problem's folder, each with the verdict that it must get.
#[track_caller]
fn assert_round_trips(folder: &Folder, id: &str, limits: [&str; 2], programs: &[(&str, &str)]) {
    for (index, format) in FORMATS.into_iter().enumerate() {
        // Zips and folders in turn.
        let out = format!("package{index}{}", if index % 2 == 0 { ".zip" } else { "" });
        folder
            .ojgen(&["export", id, "--to", format, "--out", &out, "--no-check"])
            .exits(0);
        folder.ojgen(&["import", &out, "--id", format]).exits(0);
        let golden = |id: &str| contents(folder, &format!("golden/{id}"));
        assert_eq!(golden(format), golden(id), "{format}");
        let copy = spec(folder, format);
        assert_eq!(
            ["time", "memory"].map(|key| copy["limits"][key].as_str().unwrap()),
            limits,
            "{format}"
        );
        assert_eq!(copy["title"], spec(folder, id)["title"], "{format}");
        for (program, expected) in programs {
            let program = format!("problems/{id}/{program}");
            assert_eq!(
                verdict(folder, format, &program),
                *expected,
                "{program} in {format}"
            );
        }
    }
}

#[test]
fn a_testlib_checker_and_the_emitted_solutions() {
    let folder = programs::with_checker();
    let verdicts = [
        ("solutions/halves.py", "AC"),
        ("solutions/wa/zero.py", "WA"),
    ];
    assert_round_trips(&folder, "split", ["1500ms", "512MiB"], &verdicts);
    for format in FORMATS {
        let solutions = contents(&folder, &format!("problems/{format}/solutions"));
        for extension in [".cpp", ".rs"] {
            let is_in_it = |name: &String| name.replace(".cc", ".cpp").ends_with(extension);
            assert!(solutions.keys().any(is_in_it), "{format} lacks {extension}");
        }
    }
    folder.ojgen(&[&["check"], &FORMATS[..]].concat()).exits(0);
}

#[test]
fn an_interactor() {
    let verdicts = [
        ("solutions/halving.py", "AC"),
        ("solutions/wa/counting.py", "WA"),
    ];
    assert_round_trips(
        &programs::with_interactor(),
        "guess",
        ["2s", "512MiB"],
        &verdicts,
    );
}

#[test]
fn checkers_of_the_other_protocols() {
    for (protocol, checker) in [
        ("kattis", KATTIS_CHECKER),
        ("hustoj", &at_least_checker(3, 2)),
    ] {
        let folder =
            programs::with_output_keys(&format!("checker = 'c.py'\nprotocol = '{protocol}'"));
        folder.write("problems/sum/c.py", checker);
        folder
            .write("problems/sum/six.py", "print(6)\n")
            .write("problems/sum/two.py", "print(2)\n");
        assert_round_trips(
            &folder,
            "sum",
            ["2s", "256MiB"],
            &[("six.py", "AC"), ("two.py", "WA")],
        );
    }
}

#[test]
fn tokens_and_lines_stay_apart() {
    for (compare, indented) in [("tokens", "AC"), ("lines", "WA")] {
        let folder = programs::with_output_keys(&format!("compare = '{compare}'"));
        folder
            .write("problems/sum/indented.py", "print(' 5')\n")
            .write("problems/sum/padded.py", "print('5 ')\n");
        assert_round_trips(
            &folder,
            "sum",
            ["2s", "256MiB"],
            &[("indented.py", indented), ("padded.py", "AC")],
        );
    }
}

#[test]
fn text_stays_text() {
    let title = r#"title = "yes: */ {{x}} \"q\" \\input{y} %d ??/ <script> ]]> &amp; ''' #数""#;
    let folder = programs::with_output_keys("");
    folder.edit("problems/sum/problem.toml", "title = \"Sum\"", title);
    folder
        .write("golden/sum/odd.in", "1 1\n")
        .write("golden/sum/odd.out", "]]> </test_output> &lt; ```\n");
    assert_round_trips(&folder, "sum", ["2s", "256MiB"], &[]);
    let tex = folder.read("package1/problem_statement/problem.en.tex");
    assert!(
        tex.starts_with(r#"\problemname{yes: */ \{\{x\}\} "q" \textbackslash{}input\{y\} \%d"#),
        "{tex}"
    );
    assert!(!folder.read("package3").contains("<script>"));
}

#[test]
fn samples_keep_their_names_and_may_be_empty() {
    let folder = programs::with_output_keys("");
    folder.edit(
        "problems/sum/problem.toml",
        "a: 0",
        "cases 0..1 until eof; a: 0",
    );
    for (name, input, output) in [
        ("sample-2", "", "0\n"),
        ("sample-3", "0 0\n", ""),
        ("sample-big", "9 9\n", "18\n"),
    ] {
        folder.write(&format!("golden/sum/{name}.in"), input);
        folder.write(&format!("golden/sum/{name}.out"), output);
    }
    assert_round_trips(&folder, "sum", ["2s", "256MiB"], &[]);
}

#[test]
fn an_exact_answer_may_lack_its_last_line_end() {
    let folder = programs::with_output_keys("compare = 'exact'");
    folder.write("golden/sum/sample-1.out", "5");
    folder
        .write("problems/sum/bare.py", "print(5, end='')\n")
        .write("problems/sum/ended.py", "print(5)\n");
    assert_round_trips(
        &folder,
        "sum",
        ["2s", "256MiB"],
        &[("bare.py", "AC"), ("ended.py", "WA")],
    );
}
