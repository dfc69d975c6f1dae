//! Exports pass the formats' own tools, which must be on `PATH`.

use std::process::Command;

use super::programs;
use crate::support::{Folder, Ran, run};

/// Any warning fails, and neither answer validators nor a list of keywords is part of the format.
const BAPCTOOLS_SETTINGS: &str = "ignore_warning:
- No dedicated answer validators found.
- found keyword probability. Did you mean probabilities?
- found keyword dp. Did you mean dp?
- found keyword interactive. Did you mean interactive?
- found keyword sorting. Did you mean sorting?
- found keyword two-pointers. Did you mean sliding window?
";

/// Checkers and interactors, as programs and as code; comparison by lines, and with a tolerance.
fn problems() -> [(Folder, &'static str); 6] {
    let from_archive = |id| (Folder::with_problems(&[id]), id);
    let [checker, interactor, lines, tolerance] =
        ["cses-1640", "heavy-coin", "hdu-1907", "cses-1725"].map(from_archive);
    [
        (programs::with_checker(), "split"),
        (programs::with_interactor(), "guess"),
        checker,
        interactor,
        lines,
        tolerance,
    ]
}

fn examine(folder: &Folder, program: &str, args: &[&str]) -> Ran {
    let mut command = Command::new(program);
    command.args(args).current_dir(folder.path("package"));
    // BAPCtools remembers there where it has seen each problem, and objects to a second place.
    command.env("XDG_CONFIG_HOME", folder.path(".config"));
    run(command.env("TMPDIR", folder.root()), b"")
}

#[test]
#[ignore = "needs problemtools (verifyproblem), PyPy and LaTeX"]
fn verifyproblem_finds_no_error() {
    for (folder, id) in problems() {
        folder
            .ojgen(&["export", id, "--to", "kattis-legacy", "--out", "package"])
            .exits(0);
        examine(&folder, "verifyproblem", &["."])
            .says("tested: 0 errors")
            .exits(0);
    }
}

#[test]
#[ignore = "needs problemtools (verifyproblem) and PyPy"]
fn problemtools_gives_our_scores() {
    for is_partial in [false, true] {
        let (folder, solutions) = super::scores::scored(is_partial);
        folder
            .ojgen(&[
                "export",
                "echo",
                "--to",
                "kattis-legacy",
                "--out",
                "package",
            ])
            .exits(0);
        let parts = [
            ".",
            "-p",
            "config",
            "data",
            "submissions",
            "validators",
            "graders",
        ];
        let ran = examine(&folder, "verifyproblem", &parts)
            .says("tested: 0 errors")
            .exits(0);
        for (_, score) in solutions {
            let line = ran
                .stdout
                .lines()
                .find(|it| it.contains(&format!("p{}.py", score.floor())) && it.contains("OK"));
            assert!(
                line.is_some_and(|it| it.contains(&format!("AC ({score:.0})"))),
                "{}",
                ran.stdout
            );
        }
    }
}

#[test]
#[ignore = "needs PyPy"]
fn under_pypy_checker_code_may_recurse_deeply() {
    for depth in [
        "def depth(k):\n    return 0 if k == 0 else depth(k - 1) + 1",
        "depth = lambda k: 0 if k == 0 else depth(k - 1) + 1",
    ] {
        let code = format!("{depth}\nassert output.int() == depth(n)");
        let spec = format!("[input]\nformat = 'n: 1..50000'\n[checker]\ncode = '''\n{code}'''");
        let folder = Folder::with_spec("p", &spec);
        let (input, answer) = ("golden/p/1.in", "golden/p/1.out");
        folder.write(input, "50000\n").write(answer, "50000\n");
        folder
            .ojgen(&["export", "p", "--to", "hydro", "--out", "h", "--no-check"])
            .exits(0);
        let mut pypy = Command::new("pypy3");
        pypy.args(["h/p/testdata/checker.py.py3", input, answer, answer]);
        run(pypy.current_dir(folder.root()), b"")
            .exits(0)
            .says("ok");
    }
}

#[test]
#[ignore = "needs bapctools (bt) and PyPy"]
fn bapctools_finds_no_error() {
    for (folder, id) in problems() {
        folder
            .ojgen(&["export", id, "--to", "kattis", "--out", "package"])
            .exits(0);
        folder.write(".bapctools.yaml", BAPCTOOLS_SETTINGS);
        for command in ["validate", "run"] {
            examine(&folder, "bt", &[command, "--no-bar"]).exits(0);
        }
    }
}

#[test]
#[ignore = "needs online-judge-tools (oj)"]
fn oj_gives_our_verdicts() {
    let folder = programs::with_checker();
    folder
        .ojgen(&["export", "split", "--to", "oj", "--out", "package"])
        .exits(0);
    for (solution, code) in [("halves.py", 0), ("wa/zero.py", 1)] {
        let command = format!("python3 solutions/{solution}");
        examine(&folder, "sh", &["test.sh", "-c", &command])
            .exits(code)
            .says("2 cases");
    }
}
