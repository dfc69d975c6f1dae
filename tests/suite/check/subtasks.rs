//! Subtasks and scores. Each expected score is worked out from the points in the spec.

use serde_json::json;

use crate::support::Folder;

const SPEC: &str = "problems/p/problem.toml";
const SUM: &str = r#"
[input]
format = 'n: 1..30000; a[n]: 0..10**9'
[solution]
file = "all.py"
[reference]
code = 'print(sum(a))'
[[subtasks]]
name = "short"
points = 30
set = { n = "1..10" }
[[subtasks]]
name = "bits"
points = 20.5
require = "max(a) <= 1"
set = { a = "0..1" }
[[subtasks]]
name = "all"
points = 49.5
"#;
const READ: &str = "n = int(input()); a = list(map(int, input().split()))\n";

fn blessed() -> Folder {
    let folder = Folder::with_spec(
        "p",
        &SUM.replace("file = \"all.py\"", "code = 'print(sum(a))'"),
    );
    folder.write(
        "problems/p/solutions/30/ten.py",
        format!("{READ}print(sum(a[:10]))"),
    );
    folder.write(
        "problems/p/solutions/20.5/ones.py",
        format!("{READ}print(a.count(1))"),
    );
    folder.ojgen(&["bless"]).exits(0);
    folder
}

fn scores(folder: &Folder, program: &str) -> serde_json::Value {
    let report = folder
        .ojgen(&["test", program, "--problem", "p", "--json"])
        .json();
    let parts = report["subtasks"].as_array().unwrap().iter();
    json!([
        report["score"],
        Vec::from_iter(parts.map(|it| &it["score"]))
    ])
}

/// Cases `a-1`, `a-2`, `b-1`, `b-2` and `c-1`, whose inputs and answers are 1 to 5.
fn listed(rest: &str) -> Folder {
    let folder = Folder::with_spec("p", rest);
    for (number, name) in (1..).zip(["a-1", "a-2", "b-1", "b-2", "c-1"]) {
        folder.write(&format!("golden/p/{name}.in"), format!("{number}\n"));
        folder.write(&format!("golden/p/{name}.out"), format!("{number}\n"));
    }
    folder
}

fn wrong_on(folder: &Folder, numbers: &str) -> serde_json::Value {
    folder.write(
        "a.py",
        format!("n = int(input()); print(0 if n in [{numbers}] else n)"),
    );
    scores(folder, "a.py")
}

const GROUPS: &str = r#"
subtasks = [
  { name = "a", points = 20, tests = ["a-*"] },
  { name = "b", points = 50, tests = ["b-?"], scoring = "sum", needs = ["a"] },
  { name = "c", points = 30, tests = ["c-1"], needs = ["b"] },
]
"#;

#[test]
fn each_subtask_gets_tests_and_each_solution_its_score() {
    let folder = blessed();
    let longest = folder.read("golden/p/short-max-random.in");
    assert!(longest.starts_with("10\n"), "{longest}");
    assert!(
        folder
            .read("golden/p/bits-max-highest.in")
            .starts_with("30000\n1 1 1")
    );
    assert!(folder.path("golden/p/bits-random-1.in").exists());
    let report = folder
        .ojgen(&["check", "--json"])
        .exits(0)
        .never_says("subtask")
        .json();
    let programs = report["problems"][0]["programs"].as_array().unwrap();
    assert_eq!(
        json!(Vec::from_iter(programs.iter().map(|it| &it["score"]))),
        json!([100, 100, 20.5, 30])
    );
    assert_eq!(
        scores(&folder, "problems/p/solutions/30/ten.py"),
        json!([30, [30, 0, 0]])
    );

    folder.write(
        "problems/p/solutions/30/both.py",
        format!("{READ}print(sum(a) if n <= 10 else a.count(1))"),
    );
    (folder.ojgen(&["check"]).exits(1))
        .says("both.py scores 50.5, but its folder says 30")
        .says("the subtask bits is passed by solutions/30/both.py");
}

#[test]
fn a_large_case_of_a_subtask_is_made_again_within_its_bounds() {
    let folder = Folder::with_spec(
        "p",
        &SUM.replace("file = \"all.py\"", "code = 'print(sum(a))'")
            .replace("1..10\"", "1..20000\""),
    );
    folder.ojgen(&["bless"]).exits(0);
    assert!(!folder.path("golden/p/short-max-random.in").exists());
    folder.write(
        "a.py",
        format!("{READ}print(sum(a) if n < 20000 or max(a) < 2 else 0)"),
    );
    assert_eq!(scores(&folder, "a.py"), json!([20.5, [0, 20.5, 0]]));
    folder.edit(SPEC, "1..20000", "1..19000");
    folder.ojgen(&["check"]).exits(1).says("has drifted");
}

#[test]
fn sums_and_dependencies() {
    let folder = listed(GROUPS);
    assert_eq!(wrong_on(&folder, ""), json!([100, [20, 50, 30]]));
    assert_eq!(wrong_on(&folder, "4"), json!([45, [20, 25, 0]]));
    assert_eq!(wrong_on(&folder, "1"), json!([0, [0, 0, 0]]));
    assert_eq!(wrong_on(&folder, "5"), json!([70, [20, 50, 0]]));
    folder
        .ojgen(&["test", "a.py", "--problem", "p"])
        .exits(1)
        .says("score: 70 of 100");
    folder
        .ojgen(&["test", "a.py", "--problem", "p", "--case", "a-1"])
        .exits(0)
        .never_says("score");
    folder.write(
        "problems/p/solutions/45/a.py",
        "n = int(input()); print(n * (n != 3))",
    );
    folder.ojgen(&["check"]).exits(0);
}

#[test]
fn words_strings_reals_and_cases_narrow_too() {
    let spec = r#"
subtasks = [
  { name = "word", points = 1, set = { op = "add" } },
  { name = "text", points = 2, set = { s = "1..2" } },
  { name = "real", points = 4, set = { x = "0..0.5" } },
  { name = "few", points = 8, set = { cases = 1 } },
]
[input]
format = 'cases 1..5; op: word("add", "mul"), s: str(1..9, "a-z"), x: real(0, 1, 1)'
"#;
    let folder = Folder::with_spec("p", spec);
    let inputs = [
        "2\nadd abc 0.9\nadd abc 0.9\n",
        "2\nmul a 0.9\nadd a 0.9\n",
        "2\nmul abc 0.1\nmul a 0.5\n",
        "1\nmul abc 0.9\n",
    ];
    for (number, input) in inputs.iter().enumerate() {
        folder
            .write(&format!("golden/p/{number}.in"), input)
            .write(&format!("golden/p/{number}.out"), "1\n");
    }
    for (number, input) in inputs.iter().enumerate() {
        folder.write("a.py", format!("print(int(open(0).read() == {input:?}))"));
        assert_eq!(scores(&folder, "a.py")[0], 1 << number);
    }
}

#[test]
fn every_kind_of_checker_gives_partial_credit() {
    let kattis =
        |file, score| format!("open(sys.argv[3] + '{file}', 'w').write('{score}'); exit(42)");
    let says = |message, code| format!("print('{message}', file=sys.stderr); exit({code})");
    for (keys, checker, verdict, score) in [
        ("", says("points 0.25", 7), "WA", 10),
        ("", says("points 25 of them", 7), "WA", 10),
        ("", says("partially correct (50) half", 0), "WA", 20),
        ("full_points = 8", says("points 2", 7), "WA", 10),
        ("full_points = 8", says("points 8", 7), "AC", 40),
        ("protocol = 'hydro'", says("points 1", 7), "AC", 40),
        ("protocol = 'hydro'", says("no", 0), "WA", 0),
        (
            "protocol = 'kattis'",
            kattis("score_multiplier.txt", "0.75"),
            "WA",
            30,
        ),
        ("protocol = 'kattis'", kattis("score.txt", "12"), "WA", 12),
        ("protocol = 'kattis'", kattis("score.txt", "40"), "AC", 40),
        (
            "protocol = 'kattis'\nfull_points = 8",
            kattis("score.txt", "2"),
            "WA",
            10,
        ),
        (
            "protocol = 'kattis'\nfull_points = 0",
            kattis("score.txt", "0"),
            "AC",
            40,
        ),
        (
            "protocol = 'lemon'",
            "open(sys.argv[5], 'w').write(str(int(sys.argv[4]) // 2))".to_owned(),
            "WA",
            20,
        ),
    ] {
        let folder = listed(&format!(
            "subtasks = [{{ name = 'all', points = 40 }}]\n[output]\nchecker = 'c.py'\n{keys}"
        ));
        folder
            .write("problems/p/c.py", format!("import sys\n{checker}"))
            .write("a.py", "print(input())");
        let report = folder
            .ojgen(&["test", "a.py", "--problem", "p", "--json"])
            .json();
        assert_eq!(
            (&report["verdict"], &report["score"]),
            (&json!(verdict), &json!(score)),
            "{checker}"
        );
    }
    let code = "subtasks = [{ name = 'all', points = 30, scoring = 'sum' }]\n[input]\nformat = 'n: 1..5'\n[checker]\ncode = 'score(output.int() / 5)'";
    assert_eq!(wrong_on(&listed(code), ""), json!([18, [18]]));
}

/// The checker gives ten times the number that is printed, and the right number is the input.
fn with_points(subtasks: &str, role: &str) -> Folder {
    let (reference, tells) = match role {
        "interactor" => ("", "print(open(sys.argv[1]).read(), flush=True)"),
        _ => ("[reference]\ncode = 'print(n)'", ""),
    };
    let folder = listed(&format!(
        "{subtasks}\n[input]\nformat = 'n: 1..9'\n{reference}\n[output]\n{role} = 'c.py'\nprotocol = 'kattis'"
    ));
    let checker = format!(
        "import sys\n{tells}\nword = sys.stdin.readline().strip()\nif not word.isdigit(): exit(43)\n\
         open(sys.argv[3] + 'score.txt', 'w').write(word + '0')\nexit(42)"
    );
    folder
        .write("problems/p/c.py", checker)
        .write("right.py", "print(input())")
        .write("less.py", "print(int(input()) - 1)")
        .write("class/a/p.py", "print(int(input()) - 1)")
        .write("own/1.in", "7\n")
        .write("own/1.out", "7\n");
    folder
}

const BY_INPUT: &str = r#"
subtasks = [
  { name = "1", points = 10, tests = ["a-1"] },
  { name = "2", points = 20, tests = ["a-2"] },
  { name = "3", points = 30, tests = ["b-1"] },
  { name = "4", points = 40, tests = ["b-2"] },
  { name = "5", points = 50, tests = ["c-1"] },
]
"#;

#[test]
fn too_few_points_in_score_txt_are_wrong_under_every_command() {
    // The second has no subtasks, so the worst test decides, and on `1` that gets nothing.
    for (subtasks, total) in [(BY_INPUT, 100), ("", 0)] {
        let folder = with_points(subtasks, "checker");
        for flags in [
            &["test"][..],
            &["test", "--case", "b-2"],
            &["test", "--tests", "own"],
            &["stress", "--runs", "5"],
        ] {
            let run = |program| folder.ojgen(&[flags, &[program, "--problem", "p"]].concat());
            run("right.py").exits(0);
            run("less.py").exits(1).says("the checker gives only");
        }
        let report = folder.ojgen(&["grade", "class", "--json"]).json();
        assert_eq!(report["entrants"][0]["total"], total);
        folder.write("problems/p/solutions/a.py", folder.read("right.py"));
        folder.ojgen(&["check"]).exits(0);
        folder.write("problems/p/solutions/a.py", folder.read("less.py"));
        folder
            .ojgen(&["check"])
            .exits(1)
            .says("the checker gives only");
    }
}

#[test]
fn a_sample_outside_the_subtasks_needs_no_points() {
    let folder = with_points(
        "subtasks = [{ name = 'a', points = 10, tests = ['a-1'] }]",
        "checker",
    );
    folder
        .write("golden/p/sample-1.in", "9\n")
        .write("golden/p/sample-1.out", "9\n");
    folder.write("zero.py", "print(0)");
    let test = |case| folder.ojgen(&["test", "zero.py", "--problem", "p", "--case", case]);
    test("sample-1").exits(0);
    test("b-1").exits(1).says("0 of 10");
}

#[test]
fn a_regrade_weighs_points_by_what_the_tests_are_worth_now() {
    let folder = with_points(BY_INPUT, "checker");
    folder.write("class/a/p.py", "print(input())");
    let verdict = || {
        folder.ojgen(&["grade", "class", "--json"]).json()["entrants"][0]["problems"][0]["verdict"]
            .clone()
    };
    assert_eq!(verdict(), "AC");
    folder.edit(SPEC, "points = 50", "points = 60");
    assert_eq!(verdict(), "WA");
}

#[test]
fn an_interactors_points_are_no_pass_where_their_full_number_is_unknown() {
    let folder = with_points(BY_INPUT, "interactor");
    let test = |program, flags: [&str; 2]| {
        folder.ojgen(&["test", program, "--problem", "p", flags[0], flags[1]])
    };
    test("right.py", ["--case", "b-2"]).exits(0);
    test("less.py", ["--case", "b-2"]).exits(1).says("30 of 40");
    test("less.py", ["--tests", "own"])
        .exits(2)
        .says("full_points");
    folder.edit(SPEC, BY_INPUT, "subtasks = [{ name = 'all', points = 70 }]");
    test("right.py", ["--tests", "own"]).exits(0);
    test("less.py", ["--tests", "own"])
        .exits(1)
        .says("60 of 70");
}

#[test]
fn an_interactors_credit_needs_a_solution_that_ends_well() {
    let folder =
        listed("subtasks = [{ name = 'all', points = 30 }]\n[output]\ninteractor = 'i.py'");
    folder.write(
        "problems/p/i.py",
        "import sys\ninput(); print('points 0.5', file=sys.stderr); exit(7)",
    );
    for (program, score) in [
        ("print(1)", 15),
        (
            "import time\nprint(1, flush=True); time.sleep(0.2); exit(3)",
            0,
        ),
    ] {
        folder.write("a.py", program);
        assert_eq!(scores(&folder, "a.py")[0], score);
    }
}

#[test]
fn a_subtask_without_tests_gives_no_points_and_a_warning() {
    let folder = listed(&GROUPS.replace("c-1", "d-*").replace("b-?", "a-*"));
    folder.write("problems/p/solutions/a.py", "print(input())");
    (folder.ojgen(&["check"]).exits(0))
        .says("the subtask c has no tests of its own: no golden case")
        .says("the subtask b has no tests of its own: each")
        .says("belong to no subtask, and so cost no points: b-1, b-2, c-1");
    let ran = folder
        .ojgen(&[
            "test",
            "problems/p/solutions/a.py",
            "--problem",
            "p",
            "--json",
        ])
        .says("there is no score");
    assert!(ran.json().get("score").is_none());
}

#[test]
fn mistakes_in_a_subtask_are_named_at_their_place() {
    for (old, new, message) in [
        ("n = \"1..10\"", "m = 3", "the format has no `m`"),
        ("n = \"1..10\"", "n = 0", "allows no such value"),
        ("max(a) <= 1", "max(b) <= 1", "problem.toml:15:16"),
        ("max(a) <= 1", "n > 1; k: 1..2", "adds a field"),
        ("points = 30", "points = -1", "from 0 to"),
        (
            "points = 30",
            "points = 30\nneeds = ['al']",
            "did you mean `all`",
        ),
        (
            "points = 30",
            "points = 30\nneeds = ['short']",
            "needs itself",
        ),
        (
            "points = 30",
            "points = 30\ntests = ['a']",
            "both lists its tests",
        ),
        ("\"bits\"", "\"Short\"", "two subtasks"),
    ] {
        let folder = Folder::with_spec("p", &SUM.replace(old, new));
        folder.write("problems/p/all.py", "");
        folder.ojgen(&["check"]).exits(2).says(message);
    }
}

#[test]
fn without_subtasks_a_number_is_a_programs_name() {
    let folder = listed("");
    folder.write(
        "problems/p/solutions/1907/main.py",
        "from echo import line\nprint(line)",
    );
    folder.write("problems/p/solutions/1907/echo.py", "line = input()");
    folder.ojgen(&["check"]).exits(0).says("1/1");
}

#[test]
fn a_program_in_never_wa_may_crash_or_pass() {
    let folder = listed("");
    folder.write("problems/p/solutions/never_wa/a.py", "print(input())");
    folder.write(
        "problems/p/solutions/never_wa/b.py",
        "n = int(input()); assert n > 1; print(n)",
    );
    folder.ojgen(&["check"]).exits(0);
    folder.edit(
        "problems/p/solutions/never_wa/b.py",
        "print(n)",
        "print(min(n, 4))",
    );
    folder
        .ojgen(&["check"])
        .exits(1)
        .says("b.py gets WA on the golden case c-1");
}

#[test]
fn invalid_inputs_and_rejected_outputs_test_the_judges_side() {
    let folder = listed(
        "[input]\nformat = 'n: 1..5'\n[reference]\ncode = 'print(n)'\n[output]\ntolerance = 0.1",
    );
    folder.write("problems/p/solutions/a.py", "print(input())");
    folder
        .write("problems/p/invalid/large.in", "6\n")
        .write("problems/p/invalid/blank.in", "5 \n");
    folder.write("problems/p/rejected/c-1.out", "4.4\n");
    folder
        .write("problems/p/rejected/own.in", "3\n")
        .write("problems/p/rejected/own.out", "2\n");
    folder.ojgen(&["check"]).exits(0);
    folder
        .write("problems/p/invalid/large.in", "5\n")
        .write("problems/p/rejected/c-1.out", "4.6\n");
    folder.write("problems/p/rejected/own.out", "3\n");
    (folder.ojgen(&["check"]).exits(1))
        .says("large.in must be invalid")
        .says("c-1.out must be rejected")
        .says("own.out must be rejected");
}

#[test]
fn the_matrix_has_each_program_on_each_case() {
    let folder = listed(&format!("{GROUPS}[limits]\ntime = '300ms'"));
    folder.write("problems/p/solutions/a.py", "print(input())");
    folder.write(
        "problems/p/solutions/70/slow.py",
        "n = input()\nwhile n == '5': pass\nprint(n)",
    );
    let report = folder.ojgen(&["matrix", "p", "--json"]).exits(0).json();
    let slow = &report["programs"][1];
    let verdicts = Vec::from_iter(
        slow["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["verdict"]),
    );
    assert_eq!(
        json!([verdicts, slow["score"]]),
        json!([["AC", "AC", "AC", "AC", "TLE"], 70])
    );
    let [low, limit, high] = ["slowest_accepted_ms", "time_limit_ms", "quickest_slow_ms"]
        .map(|key| report[key].as_f64().unwrap());
    assert!(low < limit && limit < high, "{report}");
}
