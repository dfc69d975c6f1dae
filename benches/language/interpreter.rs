//! `ojgen run --reference` and CPython on the same references, each as a whole process.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::problems::Measured;
use crate::{geometric_mean, ojgen, output, repository};

const TARGET: f64 = 4.0;
const ROUNDS: usize = 3;

const PYTHON_READING: &str = "\
import sys
from itertools import islice
tokens = iter(sys.stdin.read().split())
def number():
    return int(next(tokens))
def columns(rows, width):
    flat = list(map(int, islice(tokens, rows * width)))
    return [flat[column::width] for column in range(width)]
";

/// Says whether the interpreter meets its target.
pub fn compare(problems: &[&Measured], scratch: &Path) -> bool {
    println!("\nReferences: least CPU seconds of {ROUNDS} runs");
    println!("{:22}{:>10}{:>10}", "", "CPython", "ojgen");
    let speedups = problems.iter().map(|problem| {
        let [cpython, ours] = measure(problem, scratch);
        println!(
            "{:22}{cpython:10.3}{ours:10.3}{:8.1} times",
            problem.id,
            cpython / ours
        );
        cpython / ours
    });
    let speedup = geometric_mean(speedups);
    println!("the interpreter is {speedup:.1} times as fast as CPython (target {TARGET})");
    speedup >= TARGET
}

fn measure(problem: &Measured, scratch: &Path) -> [f64; 2] {
    let (input, script) = (scratch.join("input"), scratch.join("reference.py"));
    let sizes = problem
        .reference_sizes
        .iter()
        .map(|size| format!("--set={size}"));
    fs::write(
        &input,
        output(ojgen(&["input", problem.id, "--max", "--seed=1"]).args(sizes)),
    )
    .unwrap();
    fs::write(&script, python_program(problem)).unwrap();

    // A launcher such as pyenv's would add its own time.
    let python =
        output(Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]));
    let mut cpython = Command::new(String::from_utf8(python).unwrap());
    cpython.arg(script);
    let mut commands = [cpython, ojgen(&["run", problem.id, "--reference"])];
    let mut least = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        let [theirs, ours] = [0, 1].map(|side| {
            let before = children_seconds();
            let printed = output(commands[side].stdin(File::open(&input).unwrap()));
            least[side] = least[side].min(children_seconds() - before);
            printed
        });
        assert!(theirs == ours, "the answers to {} differ", problem.id);
    }
    // The clock ticks in hundredths, so a run that took none is counted as one.
    least.map(|seconds| seconds.max(0.01))
}

/// The reference runs inside a function, where CPython's variables are fastest.
fn python_program(problem: &Measured) -> String {
    let spec =
        fs::read_to_string(repository().join(format!("problems/{}/problem.toml", problem.id)));
    let spec: toml::Table = spec.unwrap().parse().unwrap();
    let part = |key| {
        spec["reference"]
            .get(key)
            .and_then(toml::Value::as_str)
            .unwrap_or("")
    };
    let lines = [part("setup"), problem.reader, part("code")]
        .into_iter()
        .flat_map(str::lines);
    let body: String = lines.map(|line| format!("    {line}\n")).collect();
    format!("{PYTHON_READING}def main():\n{body}main()\n")
}

/// The CPU time of all the children that have ended.
fn children_seconds() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let after_name = stat.rsplit_once(") ").unwrap().1.split(' ');
    let ticks: f64 = after_name
        .skip(13)
        .take(2)
        .map(|field| field.parse::<f64>().unwrap())
        .sum();
    ticks / rustix::param::clock_ticks_per_second() as f64
}
