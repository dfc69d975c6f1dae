//! Whole Python programs, translated.
//!
//! With a folder as its argument, it counts how many of the programs there come out right. Without
//! one, it sets the programs in `heavy/` against PyPy, and `gen` against `g++`.

mod census;
mod speed;

use std::path::Path;
use std::process::{Command, ExitCode};

use serde_json::Value;

const TRANSLATIONS: [&str; 2] = ["main.cpp", "main.rs"];

/// Fails if a target is missed.
fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|it| !it.starts_with("--"))
        .collect();
    let is_met = match arguments.first().map(Path::new).filter(|it| it.is_dir()) {
        Some(folder) => census::count(&folder.canonicalize().unwrap()),
        None => speed::compare(&arguments),
    };
    ExitCode::from(u8::from(!is_met))
}

/// `OJGEN` names another binary to measure.
fn ojgen(folder: &Path) -> Command {
    let mut command =
        Command::new(std::env::var_os("OJGEN").unwrap_or(env!("CARGO_BIN_EXE_ojgen").into()));
    command.current_dir(folder).env(
        "OJGEN_CACHE_DIR",
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
    );
    command
}

/// Writes both translations to the folder, or gives the refusal.
fn translate(program: &Path, folder: &Path) -> Result<(), String> {
    let output = ojgen(folder)
        .args(["gen", "--out=."])
        .arg(program)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    output
        .status
        .success()
        .then_some(())
        .ok_or_else(|| said.lines().next().unwrap_or_default().to_owned())
}

/// The report of `ojgen test` on the cases in `test/`.
fn judge(program: &Path, folder: &Path, seconds: u32) -> Value {
    let mut test = ojgen(folder);
    test.args([
        "test",
        "-j1",
        "--json",
        "--compare=exact",
        "--memory-limit=2GiB",
        "--tests=test",
    ]);
    let output = test
        .arg(format!("--time-limit={seconds}s"))
        .arg(program)
        .output()
        .unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}

fn cases(report: &Value) -> &[Value] {
    report["cases"].as_array().map_or(&[], |it| it)
}
