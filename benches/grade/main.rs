//! `ojgen grade` of a class, beside the compiler and the programs alone on the same cores.

#[path = "../support/cost.rs"]
mod cost;
#[path = "../support/memory.rs"]
mod memory;
#[path = "../support/mod.rs"]
mod support;

use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use cost::Cost;
use rayon::prelude::*;
use rustix::process::{WaitOptions, getpid, set_child_subreaper, wait};

const ENTRANTS: usize = 100;
const TESTS: u64 = 10;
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
    // So that the CPU time of ojgen's runners counts, whoever ends first.
    set_child_subreaper(Some(getpid())).unwrap();
    let (small, large) = (class(ENTRANTS / 4), class(ENTRANTS));
    let grade = |folder: &Path| Cost::least_of(1, || support::ojgen(folder, &["grade", "class"]));
    let quarter = grade(small.path());

    // One half before and one after, so that a drift in the machine's speed favours neither side.
    let folder = large.path();
    let ((before, first), cpu_before) = with_cpu_time(|| compile_and_run(folder, 0..ENTRANTS / 2));
    let (whole, cpu) = with_cpu_time(|| grade(folder));
    let ((after, second), cpu_after) =
        with_cpu_time(|| compile_and_run(folder, ENTRANTS / 2..ENTRANTS));
    let (alone, cpu_alone) = (before + after, cpu_before + cpu_after);

    let regrade = |entrant: usize| {
        let edited = folder.join(format!("class/{entrant}/sum.cpp"));
        fs::write(
            &edited,
            fs::read_to_string(&edited).unwrap() + "// edited\n",
        )
        .unwrap();
        support::seconds(&mut support::ojgen(folder, &["grade", "class"]))
    };
    let mut again = [0, 1, 2, 3, 4].map(regrade);
    again.sort_by(f64::total_cmp);
    assert_eq!(
        total(folder),
        100 * (first + second),
        "the two sides disagree"
    );

    let (ratio, share) = (whole.seconds / alone, again[2] / alone);
    println!(
        "{} workers, {ENTRANTS} entrants, 4 problems of {TESTS} tests",
        rayon::current_num_threads()
    );
    println!(
        "alone    {alone:7.2} s (halves {before:.2} and {after:.2}), {cpu_alone:.2} s of CPU time"
    );
    println!(
        "grade    {:7.2} s, {ratio:.2} times (target {TARGET_RATIO}); {cpu:.2} s of CPU time, {:.2} times",
        whole.seconds,
        cpu / cpu_alone
    );
    println!(
        "regrade  {:7.2} s, {:.1}% (target {}%); the median of five",
        again[2],
        100.0 * share,
        100.0 * TARGET_REGRADE
    );
    let growth = cost::print_growth("a quarter, all", quarter, whole);
    ExitCode::from(u8::from(
        ratio > TARGET_RATIO || share > TARGET_REGRADE || growth > 4.0 * GROWTH_MARGIN,
    ))
}

/// With the CPU seconds of all the processes that it starts.
fn with_cpu_time<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let spent = || {
        while wait(WaitOptions::empty()).is_ok() {}
        let stat = fs::read_to_string("/proc/self/stat").unwrap();
        let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
        let ticks: f64 = fields
            .skip(13)
            .take(2)
            .map(|it| it.parse::<f64>().unwrap())
            .sum();
        ticks / rustix::param::clock_ticks_per_second() as f64
    };
    let (before, result) = (spent(), work());
    (result, spent() - before)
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
fn compile_and_run(folder: &Path, entrants: Range<usize>) -> (f64, u64) {
    let built = tempfile::tempdir().unwrap();
    let all = Vec::from_iter(entrants.flat_map(|entrant| PROBLEMS.map(|(id, ..)| (entrant, id))));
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
