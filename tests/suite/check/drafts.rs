//! A drafted format gives reading code, and nothing else relies on it.

use crate::support::Folder;

fn imported(input: &str, output: &str, solution: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("p/sample-1.in", input)
        .write("p/sample-1.out", output);
    folder.ojgen(&["import", "p"]).exits(0);
    let spec = folder.read("problems/p/problem.toml");
    assert!(spec.contains("\ndraft = true\n"), "{spec}");
    folder.write(
        "problems/p/problem.toml",
        format!("{spec}\n[solution]\ncode = '{solution}'\n"),
    );
    folder
}

/// `check` holds the interpreter and both emitted programs to a case outside the guessed bounds.
#[test]
fn its_bounds_prove_nothing_and_bind_no_input() {
    for (sample, solution, input, output) in [
        (
            ["3\n10 21 30\n", "30\n"],
            "print(sum(x // 2 for x in a))",
            "1\n-3\n",
            "-2\n",
        ),
        (["17\n", "2\n"], "print(n % 5)", "-4000000001\n", "4\n"),
    ] {
        let folder = imported(sample[0], sample[1], solution);
        assert_eq!(
            folder
                .ojgen_with_input(&["run", "p"], input)
                .exits(0)
                .stdout,
            output
        );
        folder.write("golden/p/outside.in", input);
        folder
            .ojgen(&["bless"])
            .exits(0)
            .says("no case was made from it");
        assert_eq!(folder.read("golden/p/outside.out"), output);
        let report = folder.ojgen(&["check", "--json"]).exits(0).json();
        assert_eq!(report["problems"][0]["golden"], 2);
    }
}

#[test]
fn nothing_is_searched_proved_or_published_by_it() {
    let folder = imported("17\n", "2\n", "print(n % 5)");
    folder.write("a.py", "print(int(input()) % 5)");
    let stress = ["stress", "a.py", "--problem", "p", "--runs", "3"];
    folder.ojgen(&stress).exits(2).says("is a draft");
    folder
        .ojgen(&[&stress[..], &["--input", "n: -9..9"]].concat())
        .exits(0);
    folder.ojgen(&["derive", "p"]).exits(2).says("is a draft");
    folder
        .ojgen(&["export", "p", "--to", "kattis", "--out", "x", "--no-check"])
        .exits(0);
    assert!(!folder.path("x/input_validators/format.py").exists());
    folder.ojgen(&["site", "--out", "s", "--no-check"]).exits(0);
    assert!(!folder.read("s/pages/p.html").contains("10<sup>9</sup>"));
}

#[test]
fn a_format_that_is_no_draft_times_programs_that_nothing_can_answer_for() {
    let folder = Folder::with_spec("p", "input.format = 'n: 1..10**9'\nlimits.time = '200ms'");
    folder
        .write("golden/p/1.in", "3\n")
        .write("golden/p/1.out", "3\n");
    folder.write(
        "problems/p/solutions/a.py",
        "print(sum(1 for _ in range(int(input()))))",
    );
    folder.ojgen(&["check"]).exits(1).says("a.py gets TLE");
    folder.write(
        "problems/p/problem.toml",
        folder.read("problems/p/problem.toml") + "\ninput.draft = true",
    );
    folder.ojgen(&["check"]).exits(0);
}
