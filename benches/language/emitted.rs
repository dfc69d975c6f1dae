//! CPU time and peak memory on the largest inputs, as `ojgen test` measures them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::problems::Measured;
use crate::{geometric_mean, ojgen, output, repository};

const TARGET_TIME: f64 = 1.1;
const TARGET_MEMORY: f64 = 1.6;
/// The programs take turns this often, so that a slow spell of the machine touches all alike.
const ROUNDS: usize = 5;
const RUNS_IN_A_ROUND: usize = 3;

#[derive(Clone, Copy)]
struct Cost {
    cpu_ms: f64,
    memory_mib: f64,
}

/// Says whether both languages meet both targets.
pub fn compare(problems: &[&Measured], scratch: &Path) -> bool {
    println!(
        "Largest inputs: least CPU ms and MiB of {} runs",
        ROUNDS * RUNS_IN_A_ROUND
    );
    println!(
        "{:22}{:>16}{:>16}{:>16}",
        "", "by hand", "emitted C++", "emitted Rust"
    );
    let mut rows = Vec::new();
    for problem in problems {
        let costs = measure(problem.id, &scratch.join(problem.id));
        let cells = costs.map(|cost| format!("{:10.1}{:6.1}", cost.cpu_ms, cost.memory_mib));
        println!("{:22}{}", problem.id, cells.concat());
        rows.push(costs);
    }
    let meets_targets = [(1, "C++"), (2, "Rust")].map(|(column, language)| {
        let ratio = |of: fn(Cost) -> f64| {
            geometric_mean(rows.iter().map(|row| of(row[column]) / of(row[0])))
        };
        let (time, memory) = (ratio(|cost| cost.cpu_ms), ratio(|cost| cost.memory_mib));
        println!(
            "{language}: {time:.2} times the time (target {TARGET_TIME}), \
             {memory:.2} times the memory (target {TARGET_MEMORY})"
        );
        time <= TARGET_TIME && memory <= TARGET_MEMORY
    });
    meets_targets == [true; 2]
}

/// Of the hand-written program, the emitted C++ and the emitted Rust.
fn measure(id: &str, folder: &Path) -> [Cost; 3] {
    let tests = write_tests(id, folder);
    output(ojgen(&["gen", id, "--out"]).arg(folder));
    let by_hand = repository().join(format!("problems/{id}/solutions/by_hand.cpp"));
    let programs = [by_hand, folder.join("main.cpp"), folder.join("main.rs")];
    let mut least = [Cost {
        cpu_ms: f64::MAX,
        memory_mib: f64::MAX,
    }; 3];
    for _ in 0..ROUNDS {
        for (program, least) in programs.iter().zip(&mut least) {
            let mut test = ojgen(&["test", "-j1", "--json", "--time-limit=10s", "--tests"]);
            let report: serde_json::Value =
                serde_json::from_slice(&output(test.arg(&tests).arg(program))).unwrap();
            for case in report["cases"].as_array().unwrap() {
                least.cpu_ms = least.cpu_ms.min(case["cpu_ms"].as_f64().unwrap());
                least.memory_mib = least
                    .memory_mib
                    .min(case["memory_kib"].as_f64().unwrap() / 1024.0);
            }
        }
    }
    least
}

/// One largest input, several times over, with the interpreter's answer to it.
fn write_tests(id: &str, folder: &Path) -> PathBuf {
    let tests = folder.join("tests");
    fs::create_dir_all(&tests).unwrap();
    let input = output(&mut ojgen(&["input", id, "--max", "--seed=1"]));
    fs::write(tests.join("0.in"), &input).unwrap();
    let answer = output(ojgen(&["run", id]).stdin(File::open(tests.join("0.in")).unwrap()));
    for run in 0..RUNS_IN_A_ROUND {
        fs::write(tests.join(format!("{run}.in")), &input).unwrap();
        fs::write(tests.join(format!("{run}.out")), &answer).unwrap();
    }
    tests
}
