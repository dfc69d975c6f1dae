//! FPS files, read as HUSTOJ reads them, and exported checkers, built and called as its judge does.

use std::process::Command;

use super::programs::{self, KATTIS_CHECKER, at_least_checker, with_output_keys};
use super::{contents, verdict};
use crate::support::{Folder, Ran, run};

/// `tests` has words such as `i1=10`: an input or an output, its name, and its text.
fn import(tests: &str, more: &str) -> (Folder, Ran, String) {
    let element = |word: &str| {
        let (head, text) = word.split_once('=').unwrap();
        let kind = if head.starts_with('i') {
            "input"
        } else {
            "output"
        };
        format!("<test_{kind} name=\"{}\">{text}</test_{kind}>", &head[1..])
    };
    let tests = String::from_iter(tests.split(' ').map(element));
    let folder = Folder::new();
    folder.write(
        "p.xml",
        format!("<fps><item><title>p</title>{tests}{more}</item></fps>"),
    );
    let ran = folder.ojgen(&["import", "p.xml"]).exits(0);
    let files = contents(&folder, "golden/p");
    let files = Vec::from_iter(
        files
            .iter()
            .map(|(name, text)| format!("{name}={}", text.trim())),
    );
    (folder, ran, files.join(" "))
}

#[test]
fn an_output_goes_with_the_input_of_its_name() {
    let (_, ran, files) = import("ia=1 ib=2 ic=3 oc=30 ob=20 od=40", "");
    assert_eq!(files, "b.in=2 b.out=20 c.in=3 c.out=30");
    ran.says("the test a, which has no output")
        .says("an output named d");
    assert_eq!(import("ia=1 ib=2", "").2, "");
    assert_eq!(
        import("ia=1 oa=10 ia=2 oa=20", "").2,
        "a-2.in=2 a-2.out=20 a.in=1 a.out=10"
    );
}

#[test]
fn without_names_an_output_is_never_guessed() {
    assert_eq!(
        import("i=1 i=2 o=10 o=20", "").2,
        "1.in=1 1.out=10 2.in=2 2.out=20"
    );
    assert_eq!(
        import("i=1 i=2 o=20 i=3 o=30", "").2,
        "2.in=2 2.out=20 3.in=3 3.out=30"
    );
    let (_, ran, files) = import("i=1 i=2 i=3 o=20 o=30", "");
    assert_eq!(files, "");
    ran.says("not as many as the inputs");
    let sample = "<sample_input>2</sample_input><sample_output>20</sample_output>";
    assert_eq!(import("i=1 i=2", sample).2, "sample-1.in=2 sample-1.out=20");
}

#[test]
fn a_checkers_tests_need_no_output() {
    let divisor = "<spj language=\"C\"><![CDATA[#include <stdio.h>\nint main(int c, char **v) { int n, d = 0;\n\
        fscanf(fopen(v[1], \"r\"), \"%d\", &n); fscanf(fopen(v[3], \"r\"), \"%d\", &d); return !(d > 0 && n % d == 0); }]]></spj>";
    for tests in ["i1=10 i2=15", "i=10 i=15"] {
        let (folder, _, files) = import(tests, divisor);
        assert_eq!(files, "1.in=10 1.out= 2.in=15 2.out=");
        folder
            .write("five.py", "print(5)")
            .write("two.py", "print(2)");
        assert_eq!(
            ["five.py", "two.py"].map(|it| verdict(&folder, "p", it)),
            ["AC", "WA"]
        );
    }
}

/// Saves an element as HUSTOJ's import does, and builds it as its judge does.
fn build(folder: &Folder, id: &str, element: &str) {
    let _ = std::fs::remove_file(folder.path("p.xml"));
    folder
        .ojgen(&["export", id, "--to", "fps", "--out", "p.xml", "--no-check"])
        .exits(0)
        .never_says("can build");
    let save = "import sys, xml.etree.ElementTree as T\n\
        e = T.parse('p.xml').find('item/' + sys.argv[1])\n\
        name = 'spj.cc' if e.get('language') == 'C++' or e.tag == 'interactor' else 'spj.c'\n\
        open(name, 'w').write(e.text)\n\
        print('g++' if name == 'spj.cc' else 'gcc', '-o spj', name)";
    let command = run_in(folder, "python3", &["-c", save, element], "").exits(0);
    run_in(folder, "sh", &["-c", &command.stdout], "").exits(0);
}

fn run_in(folder: &Folder, program: &str, args: &[&str], input: &str) -> Ran {
    run(
        Command::new(program).args(args).current_dir(folder.root()),
        input.as_bytes(),
    )
}

/// HUSTOJ takes exit 0 for accepted, and 1 for a wrong answer.
fn exits(folder: &Folder, id: &str, outputs: &[&str]) -> Vec<i32> {
    let [input, answer] = ["in", "out"].map(|it| format!("golden/{id}/sample-1.{it}"));
    let exit = |output: &&str| {
        folder.write("user.out", output);
        run_in(folder, "./spj", &[&input, &answer, "user.out"], "")
            .code
            .unwrap()
    };
    outputs.iter().map(exit).collect()
}

#[test]
fn hustoj_gets_our_verdicts_from_every_kind_of_checker() {
    let in_c = "#include <stdio.h>\nint main(int c, char **v) { int given = 0, wanted;\n\
        fscanf(fopen(v[2], \"r\"), \"%d\", &given); fscanf(fopen(v[3], \"r\"), \"%d\", &wanted);\n\
        if (given < wanted) fputs(\"wrong answer too small\", stderr); return 0; }\n";
    for (keys, file, source) in [
        ("checker = 'c.py'", "c.py", &*at_least_checker(2, 3)),
        (
            "checker = 'c.py'\nprotocol = 'hustoj'",
            "c.py",
            &at_least_checker(3, 2),
        ),
        (
            "checker = 'c.py'\nprotocol = 'kattis'",
            "c.py",
            KATTIS_CHECKER,
        ),
        ("checker = 'c.c'", "c.c", in_c),
        (
            "[checker]\ncode = 'assert output.int() >= answer.int(), \"小??/\"'",
            "unused",
            "",
        ),
    ] {
        let folder = with_output_keys(keys);
        folder.write(&format!("problems/sum/{file}"), source);
        build(&folder, "sum", "spj");
        assert_eq!(exits(&folder, "sum", &["5", "6", "2"]), [0, 0, 1], "{keys}");
    }
    // The tolerance is a share of the answer, so the two files cannot be swapped.
    let folder = with_output_keys("relative_tolerance = 0.5");
    build(&folder, "sum", "spj");
    assert_eq!(exits(&folder, "sum", &["2.6", "9.0"]), [0, 1]);
}

#[test]
fn a_checker_can_be_exported_again_after_an_import() {
    let folder = programs::with_checker();
    build(&folder, "split", "spj");
    assert_eq!(exits(&folder, "split", &["2 3", "0 5", "2"]), [0, 1, 1]);
    folder
        .ojgen(&[
            "export",
            "split",
            "--to",
            "hydro",
            "--out",
            "h",
            "--no-check",
        ])
        .exits(0);
    folder.ojgen(&["import", "h", "--id", "again"]).exits(0);
    build(&folder, "again", "spj");
    assert_eq!(exits(&folder, "again", &["2 3", "0 5", "2"]), [0, 1, 1]);
}

#[test]
fn an_interactor_finds_the_answer_that_hustoj_does_not_name() {
    let folder = with_output_keys("interactor = 'i.py'");
    let interactor = "import sys\nsys.exit(input() != open(sys.argv[3]).read().strip())\n";
    folder.write("problems/sum/i.py", interactor);
    build(&folder, "sum", "interactor");
    for (said, code) in [("5\n", 0), ("6\n", 1)] {
        run_in(
            &folder,
            "./spj",
            &["golden/sum/sample-1.in", "user.out"],
            said,
        )
        .exits(code);
    }
}

#[test]
fn bytes_of_a_legacy_encoding_are_kept_or_refused() {
    let comment = encoding_rs::GBK.encode("// 求和\n").0;
    let folder = with_output_keys("checker = 'c.cpp'");
    folder
        .write("problems/sum/h.h", &comment)
        .write("problems/sum/c.cpp", "#include \"h.h\"\nint main() {}\n");
    let export = |to| folder.ojgen(&["export", "sum", "--to", to, "--out", to, "--no-check"]);
    export("fps").exits(2).says("the checker is not UTF-8");
    for (to, path) in [
        ("hydro", "hydro/sum/testdata/checker.cc.cc20"),
        ("kattis", "kattis/output_validator/c.cpp"),
    ] {
        export(to).exits(0);
        let bytes = std::fs::read(folder.path(path)).unwrap();
        assert!(
            bytes.windows(comment.len()).any(|it| *it == *comment),
            "{to}"
        );
    }
}

#[test]
fn a_bad_item_or_file_stops_no_other() {
    let item =
        |title, time| format!("<item><title>{title}</title><time_limit>{time}</time_limit></item>");
    let set = format!("<fps>{}{}</fps>", item("bad", "soon"), item("good", "1"));
    let folder = super::package(&[("a.xml", "<fps><item>"), ("b.xml", &set)]);
    folder
        .ojgen(&["import", "package"])
        .exits(2)
        .says("item 1 of")
        .says("a.xml");
    assert_eq!(
        super::names(&folder, "problems").split('/').next(),
        Some("good")
    );
}
