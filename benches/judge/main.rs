//! `ojgen test` beside `oj test` and a shell loop, on the same C++ with the same workers.
//!
//! `cargo bench --bench judge [-- tiny|large|rebuild|watch]`. The first run installs `oj` from PyPI.

#[path = "../support/oj.rs"]
mod oj;
#[path = "../support/mod.rs"]
mod support;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use support::{ojgen, seconds};
use tempfile::TempDir;
use walkdir::WalkDir;

const ROUNDS: usize = 5;
const TINY_CASES: usize = 500;
const LARGE_CASES: usize = 10;
/// Lines of ten bytes each.
const LARGE_LINES: usize = 2_000_000;
const FLAGS: [&str; 3] = ["-std=gnu++20", "-O2", "-DONLINE_JUDGE"];

const SUM: &str = r#"#include <iostream>
int main() { long long a, b; std::cin >> a >> b; std::cout << a + b << '\n'; }
"#;
const MANY_LINES: &str = r#"#include <cstdio>
int main() {
    long long lines, x;
    if (scanf("%lld %lld", &lines, &x) != 2) return 1;
    while (lines--) printf("%lld\n", 100000000 + (x = x * 48271 % 899999963));
}
"#;
const WITH_EVERY_HEADER: &str = r#"#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<long long> a(2);
    for (auto &x : a) cin >> x;
    sort(a.begin(), a.end());
    map<long long, int> count;
    for (auto x : a) count[x]++;
    cout << count.size() << '\n';
}
"#;

struct Setup {
    folder: TempDir,
    workers: usize,
}

fn main() {
    let parts: [(&str, fn()); 4] = [
        ("tiny", tiny),
        ("large", large),
        ("rebuild", rebuild),
        ("watch", watch),
    ];
    let named: Vec<String> = std::env::args()
        .skip(1)
        .filter(|it| !it.starts_with('-'))
        .collect();
    for (name, part) in parts {
        if named.is_empty() || named.iter().any(|it| it == name) {
            part();
        }
    }
}

fn tiny() {
    let setup = Setup::new(SUM, (0..TINY_CASES).map(|case| format!("{case} 7\n")));
    let compared = setup.shell(r#"./a < "$input" | cmp -s - "${input%.in}.out""#);
    let [ours, oj, shell] = best_of([setup.ojgen(), setup.oj(), compared]);
    println!(
        "{TINY_CASES} tiny cases, {} workers, isolation on",
        setup.workers
    );
    println!("  ojgen test  {ours:7.3} s");
    println!(
        "  oj test     {oj:7.3} s  {:5.1} times ojgen (target: at least 18)",
        oj / ours
    );
    println!(
        "  shell loop  {shell:7.3} s  {:5.1} times ojgen",
        shell / ours
    );
}

fn large() {
    let setup = Setup::new(
        MANY_LINES,
        (1..=LARGE_CASES).map(|seed| format!("{LARGE_LINES} {seed}\n")),
    );
    let alone = setup.shell(r#"./a < "$input" > /dev/null"#);
    let stored = setup.shell(r#"./a < "$input" > "${input##*/}.got""#);
    let compared = setup.shell(r#"./a < "$input" | cmp -s - "${input%.in}.out""#);
    let [alone, stored, ours, oj, shell] =
        best_of([alone, stored, setup.ojgen(), setup.oj(), compared]);
    let (our_memory, oj_memory) = (peak_megabytes(setup.ojgen()), peak_megabytes(setup.oj()));
    let over = |time: f64| 100.0 * (time / alone - 1.0);
    println!("{LARGE_CASES} outputs of 20 MB, {} workers", setup.workers);
    println!("  the program alone  {alone:7.3} s");
    println!(
        "  writing to a file  {stored:7.3} s  {:+5.0}%",
        over(stored)
    );
    println!(
        "  ojgen test         {ours:7.3} s  {:+5.0}%  {our_memory:4.0} MB (targets: 10%, 30 MB)",
        over(ours)
    );
    println!(
        "  oj test            {oj:7.3} s  {:+5.0}%  {oj_memory:4.0} MB",
        over(oj)
    );
    println!("  shell loop         {shell:7.3} s  {:+5.0}%", over(shell));
}

fn rebuild() {
    let setup = Setup::new(WITH_EVERY_HEADER, ["1 2\n".to_owned()].into_iter());
    let started = Instant::now();
    let is_header = |entry: walkdir::DirEntry| entry.file_name() == "stdc++.h.gch";
    while !WalkDir::new(setup.root())
        .into_iter()
        .flatten()
        .any(is_header)
    {
        assert!(
            started.elapsed() < Duration::from_secs(300),
            "no header was precompiled"
        );
        std::thread::sleep(Duration::from_millis(200));
    }
    let (mut ours, mut plain) = (f64::MAX, f64::MAX);
    for round in 0..ROUNDS {
        fs::write(
            setup.root().join("a.cpp"),
            format!("{WITH_EVERY_HEADER}int edit{round};\n"),
        )
        .unwrap();
        ours = ours.min(seconds(&mut setup.ojgen()));
        plain = plain.min(seconds(&mut setup.compiler()));
    }
    println!("an edited source with <bits/stdc++.h>");
    println!("  ojgen test  {ours:7.3} s  (builds and judges)");
    println!(
        "  g++         {plain:7.3} s  {:5.1} times ojgen (target: at least 3)",
        plain / ours
    );
}

/// On a source whose header is not precompiled, so that ojgen has no head start.
fn watch() {
    let setup = Setup::new(SUM, (0..3).map(|case| format!("{case} 7\n")));
    let mut command = setup.ojgen();
    command
        .arg("--watch")
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut watching = command.spawn().unwrap();
    let mut lines = BufReader::new(watching.stdout.take().unwrap()).lines();
    let mut verdict = || assert!(lines.any(|line| line.unwrap().starts_with("AC: 3 of 3")));
    verdict();
    let (mut ours, mut plain) = (f64::MAX, f64::MAX);
    for round in 0..4 * ROUNDS {
        plain = plain.min(seconds(&mut setup.compiler()));
        let saved = Instant::now();
        fs::write(
            setup.root().join("a.cpp"),
            format!("{SUM}int edit{round};\n"),
        )
        .unwrap();
        verdict();
        ours = ours.min(saved.elapsed().as_secs_f64());
    }
    watching.kill().unwrap();
    watching.wait().unwrap();
    println!("from a save to the verdict on three cases, with <iostream>");
    println!("  g++                 {plain:7.3} s");
    println!(
        "  ojgen test --watch  {ours:7.3} s  {:+5.1}% (target: at most +5%)",
        100.0 * (ours / plain - 1.0)
    );
}

impl Setup {
    /// The source, built both ways, with these inputs and its own outputs for them.
    fn new(source: &str, inputs: impl Iterator<Item = String>) -> Self {
        let workers = std::thread::available_parallelism().unwrap().get();
        let setup = Self {
            folder: TempDir::new().unwrap(),
            workers,
        };
        let root = setup.root();
        fs::create_dir(root.join("test")).unwrap();
        fs::write(root.join("a.cpp"), source).unwrap();
        seconds(&mut setup.compiler());
        for (case, input) in inputs.enumerate() {
            let path = root.join(format!("test/{case}.in"));
            fs::write(&path, input).unwrap();
            let mut program = Command::new(root.join("a"));
            program
                .stdin(File::open(&path).unwrap())
                .stdout(File::create(path.with_extension("out")).unwrap());
            assert!(program.status().unwrap().success());
        }
        seconds(&mut setup.ojgen());
        setup
    }

    fn root(&self) -> &Path {
        self.folder.path()
    }

    fn compiler(&self) -> Command {
        let mut command = Command::new("g++");
        command
            .args(FLAGS)
            .args(["a.cpp", "-o", "a"])
            .current_dir(self.root());
        command
    }

    fn ojgen(&self) -> Command {
        ojgen(
            self.root(),
            &[
                "test",
                "a.cpp",
                "--time-limit",
                "20s",
                "-j",
                &self.workers.to_string(),
            ],
        )
    }

    fn oj(&self) -> Command {
        oj::command(
            self.root(),
            &["test", "-c", "./a", "-j", &self.workers.to_string()],
        )
    }

    /// One loop for each worker, over its share of the inputs.
    fn shell(&self, step: &str) -> Command {
        let workers = self.workers;
        let script = format!(
            r#"inputs=(test/*.in)
            for ((worker = 0; worker < {workers}; worker++)); do
                for ((i = worker; i < ${{#inputs[@]}}; i += {workers})); do input=${{inputs[i]}}; {step} || exit; done &
                loops+=($!)
            done
            for loop in "${{loops[@]}}"; do wait "$loop" || exit; done"#
        );
        let mut command = Command::new("bash");
        command.args(["-c", &script]).current_dir(self.root());
        command
    }
}

/// The commands take turns, so that a slow spell of the machine hits them all.
fn best_of<const N: usize>(mut commands: [Command; N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..ROUNDS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            *best = best.min(seconds(command));
        }
    }
    best
}

/// The peak resident size of the command's own process, which `/proc` keeps for as long as it runs.
fn peak_megabytes(mut command: Command) -> f64 {
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut peak = f64::NAN;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kibibytes = line.and_then(|it| it.split_whitespace().next()?.parse::<f64>().ok());
        peak = kibibytes.map_or(peak, |it| it * 1024.0 / 1e6);
        std::thread::sleep(Duration::from_millis(2));
    }
    peak
}
