//! Exports with subtasks, and of whole contests.

use std::io::Read;
use std::process::Command;

use serde_json::json;

use super::programs::with_output_keys;
use super::{hydro, names};
use crate::support::{Folder, run};

const SUBTASKS: &str = "
[[subtasks]]
name = 'small'
points = 20
tests = ['small-*']
[[subtasks]]
name = 'medium'
points = 30
tests = ['medium-*']
scoring = 'sum'
needs = ['small']
[[subtasks]]
name = 'large'
points = 50
tests = ['large-*', 'medium-1']
needs = ['small']
";
const TESTS: [(&str, u32); 8] = [
    ("sample-1", 5),
    ("small-1", 1),
    ("small-2", 2),
    ("medium-1", 10),
    ("medium-2", 20),
    ("large-1", 100),
    ("large-2", 200),
    ("extra", 7),
];
const HALF_FOR_NEGATIVE: &str =
    "[checker]\ncode = '''\nx = output.int()\nassert abs(x) == n\nif x < 0:\n    score(0.5)\n'''";

/// `echo`: print the number. Under a checker, its negative earns half. Each partly right solution
/// is given with what it prints, and with its score as the subtasks' rules make it.
pub fn scored(is_partial: bool) -> (Folder, Vec<(&'static str, f64)>) {
    let checker = if is_partial { HALF_FOR_NEGATIVE } else { "" };
    let spec = format!(
        "title = 'Echo'\n[limits]\nmemory = '512MiB'\n[input]\nformat = 'n: 1..200'\n{checker}\n{SUBTASKS}"
    );
    let folder = Folder::with_spec("echo", &spec);
    for (name, n) in TESTS {
        for extension in ["in", "out"] {
            folder.write(&format!("golden/echo/{name}.{extension}"), format!("{n}\n"));
        }
    }
    let mut solutions: Vec<(_, f64)> =
        vec![("n if n < 15 else 0", 35.0), ("n if n != 20 else 0", 85.0)];
    if is_partial {
        solutions = vec![("n if n < 20 else -n", 67.5), ("n if n != 2 else -n", 10.0)];
    }
    let source = |printed| format!("n = int(input())\nprint({printed})\n");
    folder.write("problems/echo/solutions/right.py", source("n"));
    for (printed, score) in &solutions {
        folder.write(
            &format!("problems/echo/solutions/{score}/p{}.py", score.floor()),
            source(printed),
        );
    }
    (folder, solutions)
}

#[test]
fn scores_and_partly_right_solutions_survive_a_round_trip() {
    for is_partial in [false, true] {
        let (folder, solutions) = scored(is_partial);
        for format in ["kattis", "kattis-legacy", "hydro"] {
            folder
                .ojgen(&[
                    "export",
                    "echo",
                    "--to",
                    format,
                    "--out",
                    format,
                    "--no-check",
                ])
                .exits(0);
            folder.ojgen(&["import", format, "--id", format]).exits(0);
            for (_, score) in &solutions {
                let program = format!("problems/{format}/solutions/{score}/p{}.py", score.floor());
                let ran = folder.ojgen(&["test", &program, "--problem", format, "--json"]);
                assert_eq!(ran.json()["score"].as_f64(), Some(*score), "{program}");
            }
        }
    }
}

#[test]
fn other_formats_list_the_scores_as_lost() {
    let (folder, _) = scored(false);
    for format in ["fps", "oj"] {
        let ran = folder.ojgen(&[
            "export",
            "echo",
            "--to",
            format,
            "--out",
            format,
            "--no-check",
        ]);
        ran.exits(0).says("not carried over: subtasks and scores");
    }
}

#[test]
fn a_current_kattis_group_requires_only_earlier_pass_fail_ones() {
    let (folder, _) = scored(true);
    folder
        .ojgen(&["export", "echo", "--to", "kattis", "--out", "out"])
        .exits(0);
    let settings = |group: &str| folder.read(&format!("out/data/secret/{group}test_group.yaml"));
    assert_eq!(settings(""), "max_score: 100\n");
    assert_eq!(
        settings("1-small/"),
        "max_score: 20\nscore_aggregation: min\n"
    );
    assert!(
        settings("2-small-passed/").starts_with("max_score: 0\nscore_aggregation: pass-fail\n")
    );
    assert_eq!(
        settings("3-medium/"),
        "max_score: 30\nscore_aggregation: sum\nrequire_pass: [\"secret/2-small-passed\"]\n"
    );
    let yaml = folder.read("out/submissions/submissions.yaml");
    assert!(
        yaml.contains("\"partially_accepted/p67.py\":\n  score: 67.5\n"),
        "{yaml}"
    );
}

/// Each checker ends as its output says, which is `CODE MESSAGE`; a Kattis one writes the message to `FILE`.
#[test]
fn every_wrapper_gives_the_credit_that_ojgen_does() {
    let python = "import sys\nis_kattis = sys.argv[3].endswith('/')\n\
        code, message = (sys.stdin if is_kattis else open(sys.argv[AT])).read().split(' ', 1)\n\
        name, text = message.split(' ', 1) if is_kattis else ('', message)\n\
        (open(sys.argv[3] + name, 'w') if is_kattis else sys.stderr).write(text)\nsys.exit(int(code))\n";
    let c = "#include <stdio.h>\n#include <string.h>\nint main(int c, char **v) { int code; char name[99], text[99], path[999];\n\
        if (v[3][strlen(v[3]) - 1] != '/') { fscanf(fopen(v[AT], \"r\"), \"%d %[^\\n]\", &code, text); fputs(text, stderr); return code; }\n\
        scanf(\"%d %s %s\", &code, name, text); sprintf(path, \"%s%s\", v[3], name); fputs(text, fopen(path, \"w\")); return code; }\n";
    let testlib = [
        ("0 fine", 40),
        ("0 wrong answer x", 0),
        ("7 points 0.25", 10),
        ("7 points 50", 20),
        ("0 partially correct (75)", 30),
        ("2 x", 0),
    ];
    let hydro = [
        ("1 ok", 40),
        ("0 fine", 0),
        ("0 points 0.25", 10),
        ("7 points 1", 40),
    ];
    let kattis = [
        ("42 note 1", 40),
        ("43 note 1", 0),
        ("42 score_multiplier.txt 0.25", 10),
        ("42 score.txt 30", 30),
    ];
    let hustoj = [("0 x", 40), ("5 x", 0)];
    for (protocol, endings) in [
        ("testlib", &testlib[..]),
        ("hydro", &hydro),
        ("kattis", &kattis),
        ("hustoj", &hustoj),
    ] {
        for (file, source) in [("c.py", python), ("c.c", c)] {
            let keys = format!(
                "checker = '{file}'\nprotocol = '{protocol}'\n[[subtasks]]\nname = 'all'\npoints = 40"
            );
            let folder = with_output_keys(&keys);
            let comment = if file == "c.c" { "//" } else { "#" };
            let source = source.replace("AT", if protocol == "hustoj" { "3" } else { "2" });
            folder.write(
                &format!("problems/sum/{file}"),
                format!("{source}{comment} gives points\n"),
            );
            for to in ["hydro", "kattis-legacy"] {
                folder
                    .ojgen(&["export", "sum", "--to", to, "--out", to, "--no-check"])
                    .exits(0);
            }
            let shell = |line: &str| {
                run(
                    Command::new("sh")
                        .args(["-c", line])
                        .current_dir(folder.root()),
                    b"",
                )
            };
            let validator = "kattis-legacy/output_validators/validator";
            shell(&format!("{validator}/build")).exits(0);
            let mut bridge = "python3 hydro/sum/testdata/checker.py.py3";
            if file == "c.c" {
                shell("gcc --std=c99 -o bridge hydro/sum/testdata/checker.c").exits(0);
                bridge = "./bridge";
            }
            for (ending, score) in endings {
                folder
                    .write("output", ending)
                    .write("a.py", format!("print(end={ending:?})"));
                let ours = folder
                    .ojgen(&["test", "a.py", "--problem", "sum", "--json"])
                    .json()["score"]
                    .as_f64();
                let said = shell(&format!("{bridge} /dev/null output /dev/null")).stderr;
                let on_hydro = match Vec::from_iter(said.split(' '))[..] {
                    ["ok", ..] => 40.0,
                    ["points", share, ..] => 40.0 * share.parse::<f64>().unwrap(),
                    _ => 0.0,
                };
                let paid = shell(&format!(
                    "rm -rf f; mkdir f; {validator}/run /dev/null /dev/null f/ ojgen_worth=40 ojgen_pays=40 < output\n\
                     case $? in 42) cat f/score.txt ;; 43) echo 0 ;; esac"
                ));
                let found = [ours, Some(on_hydro), paid.stdout.trim().parse().ok()];
                assert_eq!(
                    found,
                    [Some(f64::from(*score)); 3],
                    "{file} as {protocol}: {ending}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs Node, and Hydro's packages in target/hydro"]
fn hydro_reads_the_subtasks() {
    let (folder, _) = scored(true);
    let read = hydro::as_read(&folder, "echo");
    let brief = |it: &serde_json::Value| {
        let scores = it["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| &case["score"]);
        json!([
            it["id"],
            it["type"],
            it["score"],
            it["if"],
            Vec::from_iter(scores)
        ])
    };
    assert_eq!(
        json!(Vec::from_iter(
            read["subtasks"].as_array().unwrap().iter().map(brief)
        )),
        json!([
            [1, "min", 20, [], [20, 20]],
            [2, "sum", 30, [1], [15, 15]],
            [3, "min", 50, [1], [50, 50, 50]],
            [4, "sum", 0, [], [0, 0]]
        ])
    );
    let said = hydro::rulings(&folder, &read, &["-1"]);
    assert!(said[0].starts_with("points 0.5 "), "{said:?}");
}

/// `sum-2`, and then a problem with subtasks or without.
pub fn contest(is_scored: bool) -> Folder {
    let (folder, _) = scored(true);
    if !is_scored {
        folder.write("problems/echo/problem.toml", "title = 'Echo'");
        for score in ["67.5", "10"] {
            std::fs::remove_dir_all(folder.path("problems/echo/solutions").join(score)).unwrap();
        }
    }
    folder
        .write(
            "problems/sum-2/problem.toml",
            "title = 'Sum: \"two\"'\n[limits]\ntime = '1500ms'",
        )
        .write("problems/sum-2/solutions/sum.py", super::programs::SUM)
        .write("golden/sum-2/1.in", "2 3\n")
        .write("golden/sum-2/1.out", "5\n")
        .write(
            "contests/week.toml",
            "title = 'Week: 1'\nproblems = ['sum-2', 'echo']",
        );
    folder
}

fn unzipped(folder: &Folder, zip: &str, name: &str) -> Option<String> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.path(zip)).unwrap()).unwrap();
    let mut text = String::new();
    zip.by_name(name).ok()?.read_to_string(&mut text).unwrap();
    Some(text)
}

#[test]
fn a_contest_has_what_domjudge_imports() {
    for is_scored in [false, true] {
        let folder = contest(is_scored);
        folder
            .ojgen(&[
                "export",
                "--contest",
                "week",
                "--to",
                "kattis",
                "--out",
                "out",
            ])
            .exits(0)
            .says("contest's times");
        assert_eq!(
            names(&folder, "out"),
            "contest.yaml echo.zip problems.yaml sum2.zip"
        );
        let yaml = |text: &str| serde_norway::from_str::<serde_json::Value>(text).unwrap();
        let heading = yaml(&folder.read("out/contest.yaml"));
        assert_eq!(
            [&heading["id"], &heading["name"], &heading["duration"]],
            ["week", "Week: 1", "5:00:00"]
        );
        assert_eq!(
            heading["scoreboard_type"],
            if is_scored { "score" } else { "pass-fail" }
        );
        assert_eq!(
            yaml(&folder.read("out/problems.yaml")),
            json!([{"id": "sum2", "label": "A", "name": "Sum: \"two\"", "time_limit": 1.5}, {"id": "echo", "label": "B", "name": "Echo", "time_limit": 2}])
        );
        let read = |name| unzipped(&folder, "out/sum2.zip", name);
        assert!(
            read("problem.html")
                .unwrap()
                .contains("<h1>Sum: &quot;two&quot;</h1>")
        );
        let problem = yaml(&read("problem.yaml").unwrap());
        match is_scored {
            true => assert_eq!(
                [&problem["type"], &problem["validator_flags"]],
                ["scoring", "case_sensitive"]
            ),
            // DOMjudge would not pass on `case_sensitive`.
            false => assert!(read("output_validator/compare.cpp").is_some()),
        }
    }
}

#[test]
fn a_contest_keeps_its_order_in_one_package_or_is_not_written() {
    let folder = contest(true);
    let export = |to, out| folder.ojgen(&["export", "--contest", "week", "--to", to, "--out", out]);
    export("hydro", "week.zip").exits(0);
    let config = |name: &str| {
        unzipped(&folder, "week.zip", &format!("{name}/testdata/config.yaml")).unwrap()
    };
    assert!(
        config("1-sum-2").contains("score: 100\n    type: min")
            && config("2-echo").contains("if: [1]")
    );
    export("fps", "week.xml").exits(0);
    let xml = folder.read("week.xml");
    assert!(xml.find("Sum: ").unwrap() < xml.find("Echo").unwrap());
    folder.write("golden/sum-2/1.out", "6\n");
    export("hydro", "again.zip")
        .exits(1)
        .says("week does not pass `check`");
    assert!(!folder.path("again.zip").exists());
}
