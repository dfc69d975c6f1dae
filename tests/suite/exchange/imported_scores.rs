//! Imported problems score as their judges do. Each expected score follows that judge's own rule.

use super::{Files, names, package, spec};
use crate::support::Folder;

/// Writes tests whose inputs and answers are 1, 2 and so on.
fn with_tests(files: Files, tests: &[&str], extensions: [&str; 2]) -> Folder {
    let folder = package(files);
    for (number, test) in (1..).zip(tests) {
        for extension in extensions {
            folder.write(&format!("package/{test}{extension}"), format!("{number}\n"));
        }
    }
    folder
}

/// Imports the package, and scores programs that are wrong on just these tests.
#[track_caller]
fn assert_scores(folder: &Folder, expected: &[(&str, f64)]) {
    folder.ojgen(&["import", "package", "--id", "p"]).exits(0);
    for (wrong, score) in expected {
        folder.write(
            "a.py",
            format!("n = int(input()); print(0 if n in [{wrong}] else n)"),
        );
        let report = folder
            .ojgen(&["test", "a.py", "--problem", "p", "--json"])
            .json();
        assert_eq!(
            report["score"].as_f64(),
            Some(*score),
            "wrong on {wrong}: {}",
            folder.read("problems/p/problem.toml")
        );
    }
}

const IN_ANS: [&str; 2] = [".in", ".ans"];
const KATTIS_TESTS: [&str; 5] = [
    "data/sample/1",
    "data/secret/a/1",
    "data/secret/a/2",
    "data/secret/b/1",
    "data/secret/b/2",
];

#[test]
fn legacy_kattis_groups_and_shared_tests() {
    let files: Files = &[
        ("problem.yaml", "type: scoring"),
        (
            "data/testdata.yaml",
            "on_reject: continue\ngrader_flags: ignore_sample",
        ),
        (
            "data/secret/testdata.yaml",
            "grader_flags: first_error accept_if_any_accepted",
        ),
        (
            "data/secret/a/testdata.yaml",
            "on_reject: break\naccept_score: 30\ngrader_flags: min",
        ),
        ("data/secret/b/testdata.yaml", "accept_score: 10"),
        (
            "data/secret/c/testdata.yaml",
            "accept_score: 50\ngrader_flags: min",
        ),
        ("submissions/accepted/a.py", "print(input())"),
        (
            "submissions/partially_accepted/b.py",
            "print(min(int(input()), 4))",
        ),
    ];
    let folder = with_tests(files, &KATTIS_TESTS, IN_ANS);
    for extension in IN_ANS {
        std::os::unix::fs::symlink(
            format!("../b/2{extension}"),
            folder.path(&format!("package/data/secret/c/1{extension}")),
        )
        .unwrap();
    }
    assert_scores(
        &folder,
        &[("1", 100.0), ("3", 70.0), ("4", 90.0), ("5", 40.0)],
    );
    assert!(!names(&folder, "golden").contains("c-1"));
    let report = folder.ojgen(&["check", "--json"]).exits(0).json();
    let partial = report["problems"][0]["programs"]
        .as_array()
        .unwrap()
        .last()
        .unwrap();
    assert_eq!(partial["score"], 40);
}

#[test]
fn legacy_kattis_stops_at_the_first_failure_unless_told_otherwise() {
    let files: Files = &[
        ("problem.yaml", "type: scoring"),
        ("data/sample/testdata.yaml", "accept_score: 0"),
    ];
    assert_scores(
        &with_tests(files, &KATTIS_TESTS, IN_ANS),
        &[("", 4.0), ("1", 0.0), ("3", 1.0), ("5", 3.0)],
    );
}

#[test]
fn current_kattis_groups_and_stated_scores() {
    let files: Files = &[
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}",
        ),
        (
            "data/secret/a/test_group.yaml",
            "max_score: 30\nrequire_pass: sample",
        ),
        (
            "data/secret/b/test_group.yaml",
            "max_score: 70\nscore_aggregation: sum\nrequire_pass: [secret/a]",
        ),
        ("submissions/accepted/a.py", "print(input())"),
        ("submissions/rejected/b.py", "print(min(int(input()), 4))"),
        (
            "submissions/submissions.yaml",
            "rejected/{b,c}.*: {score: 65}",
        ),
    ];
    let folder = with_tests(files, &KATTIS_TESTS, IN_ANS);
    assert_scores(&folder, &[("", 100.0), ("1", 0.0), ("2", 0.0), ("4", 65.0)]);
    assert!(folder.path("problems/p/solutions/65/b.py").exists());
    folder.ojgen(&["check"]).exits(0);
}

#[test]
fn hydro_subtasks_listed_or_named() {
    let case = |name| format!("{{input: {name}.in, output: {name}.ans}}");
    let listed = format!(
        "subtasks:\n- {{id: 4, score: 20, cases: [{}]}}\n- {{type: sum, if: [4], cases: [{}, {}, {}]}}\n",
        case("a1-1"),
        case("a1-2"),
        case("a2-1"),
        case("a2-2")
    );
    let ini = "2\na1-1.in|a1-1.ans|1|30|1024000\na1-2.in|a1-2.ans|1|70\n";
    for (name, config, expected) in [
        (
            "config.yaml",
            &*listed,
            [("1", 0.0), ("2", 74.0), ("4", 73.0)],
        ),
        (
            "config.yaml",
            "time: 1s",
            [("1", 50.0), ("2, 3", 0.0), ("", 100.0)],
        ),
        ("config.ini", ini, [("1", 70.0), ("2", 30.0), ("", 100.0)]),
    ] {
        assert_scores(
            &with_tests(&[(name, config)], &["a1-1", "a1-2", "a2-1", "a2-2"], IN_ANS),
            &expected,
        );
    }
}

#[test]
fn polygon_groups() {
    let description = r#"<problem short-name="p"><judging><testset name="tests"><tests>
        <test sample="true" group="0" points="0.0"/><test group="1" points="10.0"/><test group="1" points="20.0"/>
        <test group="2" points="30.0"/><test group="2" points="40.0"/></tests><groups>
        <group name="1" points-policy="complete-group"/><group name="2" points-policy="each-test">
        <dependencies><dependency group="0"/></dependencies></group></groups></testset></judging></problem>"#;
    let tests = ["tests/01", "tests/02", "tests/03", "tests/04", "tests/05"];
    assert_scores(
        &with_tests(&[("problem.xml", description)], &tests, ["", ".a"]),
        &[("1", 30.0), ("2", 70.0), ("5", 60.0)],
    );
}

#[test]
fn luogu_limits_and_scores() {
    let entry = |name, score, id| {
        format!(
            "{name}:\n  timeLimit: 1500\n  memoryLimit: 65536\n  score: {score}\n  subtaskId: {id}\n"
        )
    };
    for (scores, expected) in [
        ([10, 20, 70], [("1", 90.0), ("3", 30.0)]),
        ([30, 30, 70], [("1", 70.0), ("3", 30.0)]),
    ] {
        let config = entry("1.in", scores[0], 1)
            + &entry("2.out", scores[1], 1)
            + &entry("3.in", scores[2], 2);
        let folder = with_tests(
            &[("config.yml", &config)],
            &["1", "2", "3"],
            [".in", ".out"],
        );
        assert_scores(&folder, &expected);
        assert_eq!(
            spec(&folder, "p")["limits"],
            toml::toml! { time = "1500ms" memory = "64MiB" }.into()
        );
    }
}

#[test]
fn uoj_subtasks() {
    let config = "use_builtin_judger on\nuse_builtin_checker rcmp6\nn_tests 4\nn_ex_tests 1\nn_sample_tests 1\n\
        input_pre a\ninput_suf in\noutput_pre a\noutput_suf ans\ntime_limit 3\nmemory_limit 512\n";
    let subtasks = "n_subtasks 3\nsubtask_end_1 1\nsubtask_score_1 10\nsubtask_end_2 3\nsubtask_score_2 30\n\
        subtask_end_3 4\nsubtask_score_3 60\nsubtask_dependence_3 many\nsubtask_dependence_3_1 1\n";
    for (more, expected) in [
        ("", [("1", 75.0), ("2, 3", 50.0)]),
        (subtasks, [("1", 30.0), ("2", 70.0)]),
    ] {
        let folder = with_tests(
            &[("problem.conf", &format!("{config}{more}"))],
            &["a1", "a2", "a3", "a4", "ex_a1"],
            IN_ANS,
        );
        assert_scores(&folder, &expected);
        assert_eq!(folder.read("golden/p/sample-1.in"), "5\n");
        let spec = spec(&folder, "p");
        assert_eq!(
            [
                spec["limits"]["time"].as_str(),
                spec["output"]["checker"].as_str()
            ],
            [Some("3s"), Some("rcmp6")]
        );
    }
}

#[test]
fn lemon_tests_and_dependencies() {
    let case = |score, inputs: &[&str], outputs: &[&str]| serde_json::json!({ "fullScore": score, "timeLimit": 1000, "memoryLimit": 512, "inputFiles": inputs, "outputFiles": outputs });
    let contest = serde_json::json!({ "tasks": [{
        "problemTitle": "回声", "sourceFileName": "echo", "inputFileName": "echo.in", "outputFileName": "echo.out",
        "standardInputCheck": true, "standardOutputCheck": true, "taskType": 0, "comparisonMode": 1,
        "testCases": [
            case(40, &["echo/1.in", "echo/2.in"], &["echo/1.ans", "echo/2.ans"]),
            case(60, &["echo/3.in", "1_lemon_SUbtaskDEPENDENCE_fLAg"], &["echo/3.ans"]),
        ],
    }] });
    let folder = with_tests(
        &[("c.cdf", &contest.to_string())],
        &["data/echo/1", "data/echo/2", "data/echo/3"],
        IN_ANS,
    );
    assert_scores(&folder, &[("", 100.0), ("2", 0.0), ("3", 40.0)]);
}

#[test]
fn an_oj_folder_keeps_subtasks_and_scored_solutions() {
    let spec = "subtasks = [{ name = 'few', points = 25, set = { n = '1..2' } }, { name = 'all', points = 75, scoring = 'sum', needs = ['few'] }]\n\
        [input]\nformat = 'n: 1..3'\n";
    let folder = Folder::with_spec("own", spec);
    for number in 1..=3 {
        folder
            .write(&format!("golden/own/{number}.in"), format!("{number}\n"))
            .write(&format!("golden/own/{number}.out"), format!("{number}\n"));
    }
    folder
        .write("problems/own/solutions/a.py", "print(input())")
        .write(
            "problems/own/solutions/75/b.py",
            "print(min(2, int(input())))",
        );
    folder
        .ojgen(&["export", "own", "--to", "oj", "--out", "package"])
        .exits(0);
    assert_scores(&folder, &[("1", 0.0), ("3", 75.0)]);
    assert!(folder.path("problems/p/solutions/75/b.py").exists());
}
