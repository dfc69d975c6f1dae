//! CPU time and peak memory beside PyPy, and the time of `gen` beside that of `g++`.
//!
//! Each `heavy/NAME.py` reads what `inputs.py NAME` prints.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::{TRANSLATIONS, cases, judge, translate};

const TARGET_SPEEDUP: f64 = 3.0;
const TARGET_SHARE_OF_COMPILING: f64 = 0.1;
const ROUNDS: usize = 3;

fn heavy() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/programs/heavy")
}

/// `picked` are names of programs; none means all.
pub fn compare(picked: &[String]) -> bool {
    let mut paths: Vec<_> = fs::read_dir(heavy())
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    paths.retain(|it| {
        picked.is_empty() || picked.iter().any(|name| it.file_stem().unwrap() == &**name)
    });
    paths.sort();
    println!(
        "Least CPU ms and MiB of {ROUNDS} runs\n{:22}{:>16}{:>16}{:>16}",
        "", "PyPy", "C++", "Rust"
    );
    let rows: Vec<_> = paths.iter().map(|path| measure(path)).collect();
    let beats_pypy = [(1, "C++"), (2, "Rust")].map(|(column, language)| {
        let speedups: Vec<f64> = rows.iter().map(|row| row[0].0 / row[column].0).collect();
        let mean = (speedups.iter().map(|it| it.ln()).sum::<f64>() / rows.len() as f64).exp();
        let least = speedups.iter().copied().fold(f64::MAX, f64::min);
        let memory = rows.iter().map(|row| row[column].1 / row[0].1).fold(0.0, f64::max);
        println!("{language}: {mean:.1} times as fast (target {TARGET_SPEEDUP}), at least {least:.1}; at most {memory:.2} times the memory");
        mean >= TARGET_SPEEDUP && least >= 1.0 && memory < 1.0
    });
    (!picked.is_empty() || translates_quickly(&paths)) && beats_pypy == [true; 2]
}

fn measure(path: &Path) -> [(f64, f64); 3] {
    let (name, scratch) = (
        path.file_stem().unwrap().to_str().unwrap(),
        tempfile::tempdir().unwrap(),
    );
    let (folder, input) = (scratch.path(), scratch.path().join("test/1.in"));
    fs::create_dir(folder.join("test")).unwrap();
    fs::write(
        &input,
        Command::new("python3")
            .arg(heavy().with_file_name("inputs.py"))
            .arg(name)
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap();
    let answer = Command::new("pypy3")
        .arg(path)
        .stdin(fs::File::open(&input).unwrap())
        .output()
        .unwrap();
    fs::write(input.with_extension("out"), answer.stdout).unwrap();
    fs::write(
        folder.join("ojgen.toml"),
        "[languages.pypy]\nextensions = [\"py\"]\nrun = [\"pypy3\", \"{source}\"]\n",
    )
    .unwrap();
    translate(path, folder).unwrap();
    let mut least = [(f64::MAX, f64::MAX); 3];
    for _ in 0..ROUNDS {
        for (program, least) in [path]
            .into_iter()
            .chain(TRANSLATIONS.map(Path::new))
            .zip(&mut least)
        {
            let report = judge(program, folder, 60);
            assert!(
                report["verdict"] == "AC",
                "{name}: {} gets {}",
                program.display(),
                report["verdict"]
            );
            let figure = |field: &str| cases(&report)[0][field].as_f64().unwrap();
            *least = (
                least.0.min(figure("cpu_ms")),
                least.1.min(figure("memory_kib") / 1024.0),
            );
        }
    }
    println!(
        "{name:22}{}",
        String::from_iter(least.iter().map(|(ms, mib)| format!("{ms:10.0}{mib:6.0}")))
    );
    least
}

/// On programs made of the heavy ones, each as a function.
fn translates_quickly(paths: &[PathBuf]) -> bool {
    let scratch = tempfile::tempdir().unwrap();
    let seconds = |program: &str, args: &[&str]| {
        let once = |_| {
            let start = Instant::now();
            let output = Command::new(program)
                .args(args)
                .current_dir(scratch.path())
                .output()
                .unwrap();
            assert!(
                output.status.success(),
                "{}",
                String::from_utf8_lossy(&output.stderr)
            );
            start.elapsed().as_secs_f64()
        };
        (0..ROUNDS).map(once).fold(f64::MAX, f64::min)
    };
    let [large, usual] = [3000, 300].map(|lines| {
        let mut text = String::new();
        for (number, path) in paths.iter().cycle().enumerate() {
            let body = fs::read_to_string(path).unwrap();
            if text.lines().count() >= lines {
                break;
            } else if !body.contains("global ") {
                text += &format!(
                    "def part{number}():\n    {}\npart{number}()\n",
                    body.replace('\n', "\n    ")
                );
            }
        }
        fs::write(scratch.path().join("a.py"), text).unwrap();
        seconds(
            env!("CARGO_BIN_EXE_ojgen"),
            &["gen", "a.py", "--lang=cpp", "--out=."],
        )
    });
    let share = usual / seconds("g++", &["-O2", "main.cpp"]);
    println!(
        "gen on 300 lines: {usual:.3} s, {share:.3} of the time of g++ (target {TARGET_SHARE_OF_COMPILING})"
    );
    println!("gen on 3,000 lines: {:.1} times as long", large / usual);
    share < TARGET_SHARE_OF_COMPILING
}
