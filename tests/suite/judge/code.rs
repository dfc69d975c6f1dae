//! Checkers and interactors that are code in the spec.

use crate::support::Folder;

const SPEC: &str = "problems/p/problem.toml";

fn with_checker(format: &str, code: &str) -> Folder {
    Folder::with_spec(
        "p",
        &format!("[input]\nformat = '{format}'\n[checker]\ncode = '''\n{code}\n'''\n"),
    )
}

/// Each output's verdict and message, for one input and answer.
#[track_caller]
fn assert_rulings(folder: &Folder, [input, answer]: [&str; 2], rulings: &[(&str, &str, &str)]) {
    folder
        .write("golden/p/1.in", input)
        .write("golden/p/1.out", answer);
    for (output, verdict, message) in rulings {
        folder.write(
            "a.py",
            format!("print({}, end='')", serde_json::Value::from(*output)),
        );
        let case = folder
            .ojgen(&["test", "a.py", "--problem", "p", "--json"])
            .json()["cases"][0]
            .clone();
        assert!(
            case["verdict"] == *verdict && case["message"].as_str().unwrap_or("").contains(message),
            "{output:?}: {case}"
        );
    }
}

#[test]
fn a_checker_gets_the_inputs_names_and_reads_strictly() {
    let code = "i, j = output.int(1, n), output.int(1, n)\nassert a[i - 1] != a[j - 1], f'places {i} and {j} hold the same value'";
    let rulings = [
        ("1 3\n", "AC", ""),
        ("\u{feff}3\r\n\r\n2", "AC", ""),
        ("1 2\n", "WA", "places 1 and 2 hold the same value"),
        ("1 4\n", "WA", "at most 3"),
        ("1\n", "WA", "found its end"),
        ("1 3 1\n", "WA", "nothing more"),
        ("1 +3\n", "WA", "an integer"),
        ("1 03\n", "WA", "an integer"),
        ("1 ３\n", "WA", "an integer"),
    ];
    // The interpreter refuses the second, which CPython alone then runs.
    for start in ["", "eval('0')\n"] {
        let folder = with_checker("n: 2..9; a[n]: 1..9", &format!("{start}{code}"));
        assert_rulings(&folder, ["3\n5 5 6\n", ""], &rulings);
    }
}

#[test]
fn each_case_is_judged_and_the_judges_own_faults_are_its_own() {
    let code = "x = output.float()\nif n == 0:\n    return\nassert abs(x - answer.float()) < 0.5\nscore(1 / (n // 2) if x > 8 else 1)\nassert output.line() == f'case {case}/{cases}'";
    let folder = with_checker("cases 1..3; n: 0..9", code);
    let rulings = [
        ("7 2.1 case 2/2\n", "AC", ""),
        ("7\n2.1\ncase 2/2  \n", "AC", ""),
        (
            "7 3 case 2/2\n",
            "WA",
            "in case 2, AssertionError, at problem.toml:8",
        ),
        ("nan 2 case 2/2\n", "WA", "a number"),
    ];
    assert_rulings(&folder, ["2\n0\n4\n", "2\n"], &rulings);
    assert_rulings(
        &folder,
        ["1\n4\n", "9\n"],
        &[("9 case 1/1", "WA", "only partial points")],
    );
    assert_rulings(
        &folder,
        ["1\n4\n", "x\n"],
        &[("9 case 1/1", "JE", "a number in the answer")],
    );
    assert_rulings(
        &folder,
        ["1\n1\n", "9\n"],
        &[(
            "9 case 1/1",
            "JE",
            "ZeroDivisionError: division by zero, at problem.toml:9",
        )],
    );
    folder.edit(SPEC, "if n == 0:", "if n == 0");
    assert_rulings(&folder, ["1\n1\n", "9\n"], &[("9", "JE", "SyntaxError")]);
}

#[test]
fn the_standalone_checker_reads_every_kind_of_field() {
    let format = r#"cases until "0"; n: 0..3; repeat n { h: 0..23, ":", x: real(0, 9, 1) }; s: text(0..9, "a-z "); a[1..9 until eol]: 1..9"#;
    let folder = with_checker(
        format,
        "eval('0')\nassert output.line() == repr((n, h, x, s, a))",
    );
    let printed = "(2, [7, 8], [1.5, 2.0], 'a b', [1, 2])\n(1, [0], [0.0], '', [3])\n";
    assert_rulings(
        &folder,
        ["2\n7:1.5\n8:2.0\na b\n1 2\n1\n0:0.0\n\n3\n0\n", ""],
        &[(printed, "AC", "")],
    );
}

#[test]
fn a_checker_that_reads_no_answer_needs_no_reference() {
    let folder = with_checker(
        "n: 2..1000",
        "a, b = output.ints(2, 1, n)\nassert a + b == n, 'wrong answer'",
    );
    folder.write("problems/p/solutions/a.cpp", "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n / 2 << ' ' << n - n / 2; }");
    folder.ojgen(&["check"]).exits(0);
    folder.ojgen(&["bless"]).exits(0);
    folder.ojgen(&["check"]).exits(0);
    folder.ojgen(&["site", "--out", "site"]).exits(0);
    assert!(folder.read("site/pages/p.html").contains("[checker]"));
    folder.edit("problems/p/solutions/a.cpp", "n - n / 2", "n / 2");
    folder.ojgen(&["check"]).exits(1);
    let report = folder
        .ojgen(&[
            "stress",
            "problems/p/solutions/a.cpp",
            "--problem",
            "p",
            "--json",
        ])
        .exits(1)
        .json();
    assert_eq!(report["counterexample"]["input"], "3\n");
    folder.edit(SPEC, "'wrong answer'", "answer.word()");
    folder
        .ojgen(&["stress", "problems/p/solutions/a.cpp", "--problem", "p"])
        .exits(2)
        .says("nothing to compare");
}

#[test]
fn an_interactor_talks_case_by_case() {
    let spec = "[input]\nformat = 'cases 1..3; n: 1..9'\n[interactor]\ncode = '''\nif case == 1:\n    print(cases)\nprint(n)\nassert output.int() == 2 * n, 'not twice'\n'''";
    let folder = Folder::with_spec("p", spec);
    folder.write("golden/p/1.in", "2\n3\n4\n");
    let talk =
        "import sys\nfor _ in range(int(input())):\n    print(2 * int(input()), flush=True)\n";
    for (program, code, message) in [
        (format!("{talk}sys.stdin.read()"), 0, "AC"),
        (format!("{talk}print('bye')"), 1, "nothing more"),
        (
            talk.replace("2 * int(input())", "6 + 0 * int(input())"),
            1,
            "in case 2, not twice",
        ),
        ("pass".to_owned(), 1, "WA"),
    ] {
        folder.write("a.py", program);
        folder
            .ojgen(&["test", "a.py", "--problem", "p"])
            .exits(code)
            .says(message);
    }
}

#[test]
fn what_does_not_fit_together_is_refused() {
    let refusals = [
        ("[checker]\ncode = 'pass'", "no `[input] format`"),
        (
            "input.format = 'answer: 1..2'\n[checker]\ncode = 'pass'",
            "the name `answer`",
        ),
        (
            "input.format = 'n: 1..2'\noutput.checker = 'wcmp'\n[checker]\ncode = 'pass'",
            "another checker",
        ),
        (
            "input.format = 'n: 1..2'\noutput.protocol = 'kattis'\n[interactor]\ncode = 'pass'",
            "not for code",
        ),
        (
            "input.generator = 'problem.toml'\n[generator]\ncode = 'pass'",
            "a [generator] too",
        ),
    ];
    for (spec, message) in refusals {
        Folder::with_spec("p", spec)
            .ojgen(&["check", "p"])
            .exits(2)
            .says(message)
            .says("problem.toml:");
    }
}

#[test]
fn exports_give_the_same_verdicts_when_imported() {
    for format in ["kattis", "hydro", "fps"] {
        let folder = Folder::with_problems(&["cses-1640"]);
        folder
            .ojgen(&[
                "export",
                "cses-1640",
                "--to",
                format,
                "--out",
                "package",
                "--no-check",
            ])
            .exits(0);
        let other = Folder::new();
        other
            .ojgen(&[
                "import",
                folder.path("package").to_str().unwrap(),
                "--id",
                "p",
            ])
            .exits(0);
        other.write("a.py", "n, x = map(int, input().split())\na = sorted((int(v), i + 1) for i, v in enumerate(input().split()))\ni, j = 0, n - 1\n\
            while i < j and a[i][0] + a[j][0] != x:\n    i, j = (i + 1, j) if a[i][0] + a[j][0] < x else (i, j - 1)\nprint(*([a[j][1], a[i][1]] if i < j else ['IMPOSSIBLE']))\n");
        other
            .ojgen(&["test", "a.py", "--problem", "p", "--time-limit", "20s"])
            .exits(0);
        other.edit("a.py", "a[j][1], a[i][1]", "a[i][1], a[i][1]");
        other
            .ojgen(&["test", "a.py", "--problem", "p", "--time-limit", "20s"])
            .exits(1)
            .says("the two positions are the same");
    }
}
