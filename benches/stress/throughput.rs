//! Races `ojgen stress` against `oj generate-input --hack` on a correct program and tiny inputs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::corpus::repository;
use crate::{Options, oj, run};

/// Whether every ratio meets its target.
pub fn race(options: &Options) -> bool {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for name in ["brute.cpp", "generator.cpp", "solution.cpp"] {
        fs::copy(
            repository("benches/stress/race").join(name),
            folder.join(name),
        )
        .unwrap();
        run::compile(folder, name);
    }
    for name in ["brute.py", "generator.py"] {
        fs::copy(
            repository("benches/stress/race").join(name),
            folder.join(name),
        )
        .unwrap();
    }
    let spec = fs::read_to_string(repository("benches/stress/race/problem.toml")).unwrap();
    fs::write(folder.join("many.toml"), &spec).unwrap();
    fs::write(
        folder.join("single.toml"),
        spec.replace("cases 1..1000", "cases 1..1"),
    )
    .unwrap();

    let peer = peer_runs_a_second(folder, ["./generator", "./brute"], options);
    // A version manager's shim would slow the peer alone.
    let asked = Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output();
    let python = String::from_utf8(asked.unwrap().stdout).unwrap();
    let commands = ["generator.py", "brute.py"].map(|it| format!("{} {it}", python.trim()));
    let python_peer = peer_runs_a_second(folder, [&commands[0], &commands[1]], options);
    let stress = |args: &[&str]| {
        let report = run::stress(folder, &[&["solution.cpp"], args].concat(), options);
        assert_eq!(report.verdict, "AC");
        (
            report.runs as f64 / report.seconds,
            report.cases as f64 / report.seconds,
        )
    };
    let (from_spec, _) = stress(&["--problem", "single.toml"]);
    let (from_programs, _) = stress(&["--against", "brute.cpp", "--generator", "generator.cpp"]);
    let (from_python, _) = stress(&["--against", "brute.py", "--generator", "generator.py"]);
    let (_, batched) = stress(&["--problem", "many.toml"]);

    println!("\nThroughput with {} workers, a second", options.jobs);
    println!(
        "{:<44}{peer:>10.0}",
        format!("oj {}: runs, of one case each", oj::VERSION)
    );
    println!(
        "{:<44}{python_peer:>10.0}",
        "the same, with the two in Python"
    );
    let mut all_met = true;
    for (what, rate, peer, target) in [
        ("runs from a spec", from_spec, peer, 10.0),
        (
            "runs with a C++ generator and reference",
            from_programs,
            peer,
            3.0,
        ),
        (
            "runs with a Python generator and reference",
            from_python,
            python_peer,
            20.0,
        ),
        ("cases, up to 1000 in a file", batched, peer, 1000.0),
    ] {
        let ratio = rate / peer;
        println!("{what:<44}{rate:>10.0}{ratio:>10.1} times (target {target})");
        all_met &= ratio >= target;
    }
    all_met
}

/// `oj` runs until it finds a failure, so its log is followed from the first attempt on.
fn peer_runs_a_second(folder: &Path, [generator, brute]: [&str; 2], options: &Options) -> f64 {
    let jobs = format!("--jobs={}", options.jobs);
    let args = [
        "generate-input",
        &jobs,
        "--hack=./solution",
        &format!("--hack-expected={brute}"),
    ];
    let mut command = oj::command(folder, &args);
    let mut child = command
        .arg(generator)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let log = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut attempts = log
        .map(Result::unwrap)
        .filter(|line| line.contains("hack..."));
    let started = attempts.next().is_some();
    let start = Instant::now();
    let runs = attempts
        .by_ref()
        .take_while(|_| start.elapsed().as_secs() < options.seconds)
        .count();
    let elapsed = start.elapsed();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(
        started && elapsed.as_secs() >= options.seconds,
        "{command:?} stopped early"
    );
    runs as f64 / elapsed.as_secs_f64()
}
