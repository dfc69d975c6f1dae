//! `ojgen grade` of a class, beside the compiler and the programs alone on the same cores.

#[path = "../support/cost.rs"]
mod cost;
#[path = "../support/memory.rs"]
mod memory;
#[path = "../support/mod.rs"]
mod support;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use cost::Cost;
use rayon::prelude::*;

const ENTRANTS: usize = 100;
const TESTS: u64 = 10;
const ROUNDS: usize = 3;
const TARGET_RATIO: f64 = 1.15;
const TARGET_REGRADE: f64 = 0.03;
/// Beyond the growth of the class, for noise.
const GROWTH_MARGIN: f64 = 1.25;

/// The flags that ojgen builds with, so that neither side links faster than the other.
const CPP: &str =
    "-std=gnu++20 -O2 -DONLINE_JUDGE -static -fuse-ld=gold -pipe -fno-lto -Wl,--build-id=none";

/// An id, the body of a loop over the input's numbers `x`, and the same in Rust.
type Problem = (&'static str, &'static str, fn(i64, i64) -> i64);
const PROBLEMS: [Problem; 4] = [
    ("sum", "r += x", |r, x| r + x),
    ("largest", "r = x > r ? x : r", i64::max),
    ("odd", "r += x % 2", |r, x| r + x % 2),
    ("hash", "r = (r * 31 + x) % 1000003", |r, x| {
        (r * 31 + x) % 1_000_003
    }),
];

/// Fails if a target is missed.
fn main() -> ExitCode {
    let (small, large) = (class(ENTRANTS / 4), class(ENTRANTS));
    let (small, large) = (small.path(), large.path());
    let cold = |folder: &Path| {
        Cost::least_of(1, || {
            fs::remove_dir_all(folder.join(".cache")).ok();
            support::ojgen(folder, &["grade", "class"])
        })
    };
    let (mut alone, mut quarter, mut whole, mut again) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        quarter.push(cold(small));
        let (seconds, accepted) = compile_and_run(large);
        alone.push(seconds);
        whole.push(cold(large));
        let edited = large.join("class/1/sum.cpp");
        fs::write(
            &edited,
            fs::read_to_string(&edited).unwrap() + "// edited\n",
        )
        .unwrap();
        again.push(support::seconds(&mut support::ojgen(
            large,
            &["grade", "class"],
        )));
        assert_eq!(total(large), 100 * accepted, "the two sides disagree");
        println!(
            "round {}: alone {seconds:.2} s, grade {:.2} s, regrade {:.3} s",
            round + 1,
            whole[round].seconds,
            again[round]
        );
    }
    let ratio = median(
        (0..ROUNDS)
            .map(|at| whole[at].seconds / alone[at])
            .collect(),
    );
    let share = median((0..ROUNDS).map(|at| again[at] / alone[at]).collect());
    println!(
        "\n{} workers, {ENTRANTS} entrants, 4 problems of {TESTS} tests; medians of {ROUNDS} rounds",
        rayon::current_num_threads()
    );
    println!("grade takes {ratio:.2} times as long as the programs alone (target {TARGET_RATIO})");
    println!(
        "a regrade after one edit takes {:.1}% of that (target {}%)",
        100.0 * share,
        100.0 * TARGET_REGRADE
    );
    let least = |costs: Vec<Cost>| {
        costs
            .into_iter()
            .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
            .unwrap()
    };
    let growth = cost::print_growth("4 times the class", least(quarter), least(whole));
    ExitCode::from(u8::from(
        ratio > TARGET_RATIO || share > TARGET_REGRADE || growth > 4.0 * GROWTH_MARGIN,
    ))
}

/// No two sources are the same. Of each twenty, one does not compile and three overflow or are wrong.
fn class(entrants: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: String, text: String| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    for (index, (id, body, step)) in PROBLEMS.into_iter().enumerate() {
        write(format!("problems/{id}/problem.toml"), String::new());
        for test in 0..TESTS {
            // From 3 numbers to 59,049.
            let numbers = Vec::from_iter(
                (1..=3_i64.pow(test as u32 + 1)).map(|at| at * at * 7919 % 1_000_000_007),
            );
            let input = String::from_iter(numbers.iter().map(|x| format!("{x}\n")));
            write(format!("golden/{id}/{test}.in"), input);
            write(
                format!("golden/{id}/{test}.out"),
                format!("{}\n", numbers.into_iter().fold(0, step)),
            );
        }
        for entrant in 0..entrants {
            let start = match (entrant + 7 * index) % 20 {
                19 => "long long r = undeclared",
                16..19 => "short r = 0",
                _ => "long long r = 0",
            };
            let source = format!(
                "// entrant {entrant}\n#include <cstdio>\n#include <vector>\nint main() {{\n\
                 std::vector<long long> a;\nfor (long long x; std::scanf(\"%lld\", &x) == 1;) a.push_back(x);\n\
                 {start};\nfor (long long x : a) {body};\nstd::printf(\"%lld\\n\", (long long)r);\n}}\n"
            );
            write(format!("class/{entrant}/{id}.cpp"), source);
        }
    }
    folder
}

/// The seconds, and the number of accepted programs. As in `grade`, a wrong answer ends a program's turn.
fn compile_and_run(folder: &Path) -> (f64, u64) {
    let built = tempfile::tempdir().unwrap();
    let all =
        Vec::from_iter((0..ENTRANTS).flat_map(|entrant| PROBLEMS.map(|(id, ..)| (entrant, id))));
    let is_accepted = |&&(entrant, id): &&(usize, &str)| {
        let program: PathBuf = built.path().join(format!("{entrant}-{id}"));
        let mut compile = Command::new("g++");
        compile
            .args(CPP.split(' '))
            .arg(folder.join(format!("class/{entrant}/{id}.cpp")));
        let passes = |test| {
            let path = |extension| folder.join(format!("golden/{id}/{test}.{extension}"));
            let output = Command::new(&program)
                .stdin(File::open(path("in")).unwrap())
                .output();
            output.unwrap().stdout == fs::read(path("out")).unwrap()
        };
        compile
            .arg("-o")
            .arg(&program)
            .output()
            .unwrap()
            .status
            .success()
            && (0..TESTS).all(passes)
    };
    let start = Instant::now();
    let accepted = all.par_iter().with_max_len(1).filter(is_accepted).count();
    (start.elapsed().as_secs_f64(), accepted as u64)
}

fn total(folder: &Path) -> u64 {
    let output = support::ojgen(folder, &["grade", "class", "--json"])
        .output()
        .unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let rows = report["entrants"].as_array().unwrap();
    rows.iter().map(|row| row["total"].as_u64().unwrap()).sum()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
