//! The four ways to run a program.

use std::path::PathBuf;
use std::process::Command;

use serde::{Deserialize, Serialize};
use similar::TextDiff;

use super::program::{Case, ID, Program, input};
use crate::support::{Folder, Ran, repository, run};

/// Enough of a compiler's message, or of a diff, to see what is wrong.
const LINES_SHOWN: usize = 30;

#[derive(Deserialize)]
pub struct Expected {
    pub printed: String,
    /// The exception that ended the run.
    pub error: Option<String>,
}

/// What CPython does with each program, all in one process.
pub fn cpython<'a>(runs: impl IntoIterator<Item = (&'a Program, [Case; 3])>) -> Vec<Expected> {
    #[derive(Serialize)]
    struct Job<'a> {
        #[serde(flatten)]
        program: &'a Program,
        cases: [Case; 3],
    }
    let jobs = runs
        .into_iter()
        .map(|(program, cases)| Job { program, cases });
    let jobs = serde_json::to_vec(&jobs.collect::<Vec<_>>()).unwrap();
    let driver = repository("tests/suite/conformance/cpython.py");
    let ran = run(
        Command::new("python3").args(["-X", "utf8"]).arg(driver),
        &jobs,
    );
    serde_json::from_value(ran.exits(0).json()).unwrap()
}

pub fn interpret(archive: &Folder, cases: &[Case]) -> Ran {
    archive.ojgen_with_input(&["run", ID], input(cases))
}

/// A language that is emitted, and its strictest build.
pub struct Backend {
    pub name: &'static str,
    source: &'static str,
    compiler: &'static str,
    /// The flag that silences warnings.
    lenient: &'static str,
}

pub const BACKENDS: [Backend; 2] = [
    Backend {
        name: "cpp",
        source: "main.cpp",
        // The checks that are left out would double the time, and a bad pointer crashes anyway.
        compiler: "g++ -std=c++98 -pedantic-errors -Wno-long-long -Wall -Wextra -Werror -O0 -pipe \
                   -fno-exceptions -fsanitize=address,undefined -fno-sanitize-recover=all \
                   -fno-sanitize=null,alignment,vptr,object-size,pointer-overflow \
                   --param asan-instrumentation-with-call-threshold=0",
        lenient: "-w",
    },
    Backend {
        name: "rust",
        source: "main.rs",
        compiler: "rustc --edition 2024 -D warnings -C overflow-checks=on -C debug-assertions=off \
                   -C panic=abort -C codegen-units=1",
        lenient: "--cap-lints=allow",
    },
];

pub struct Binary(PathBuf);

impl Backend {
    /// Emits and compiles an archive's program, or says why that failed.
    pub fn build(&self, archive: &Folder) -> Result<Binary, String> {
        self.build_from(archive, ID)
    }

    /// `source` is a problem's id or a Python file.
    pub fn build_from(&self, archive: &Folder, source: &str) -> Result<Binary, String> {
        let emitted = archive.ojgen(&["gen", source, "--lang", self.name]);
        if emitted.code != Some(0) {
            return Err(format!(
                "{} is not emitted:\n{}",
                self.name,
                head(&emitted.stderr)
            ));
        }
        archive.write(self.source, emitted.stdout);
        self.compile(archive, None)
    }

    /// After a build has failed, tries again in spite of any warnings.
    pub fn rebuild_leniently(&self, archive: &Folder) -> Option<Binary> {
        self.compile(archive, Some(self.lenient)).ok()
    }

    fn compile(&self, archive: &Folder, flag: Option<&str>) -> Result<Binary, String> {
        let mut words = self.compiler.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words.chain(flag))
            .args([self.source, "-o", self.name]);
        let compiled = run(command.current_dir(archive.root()), b"");
        match compiled.code {
            Some(0) => Ok(Binary(archive.path(self.name))),
            _ => Err(format!(
                "{} does not compile:\n{}",
                self.name,
                head(&compiled.stderr)
            )),
        }
    }
}

impl Binary {
    pub fn run(&self, cases: &[Case]) -> Ran {
        self.run_on(input(cases).as_bytes())
    }

    pub fn run_on(&self, input: &[u8]) -> Ran {
        let mut command = Command::new("timeout");
        command.arg("120").arg(&self.0);
        command.env("ASAN_OPTIONS", "detect_leaks=0");
        run(&mut command, input)
    }
}

/// How a run falls short of printing what CPython did, if it does.
pub fn difference(name: &str, ran: &Ran, expected: &str) -> Option<String> {
    if ran.code != Some(0) {
        return Some(format!(
            "{name} ends with {:?}:\n{}",
            ran.code,
            head(&ran.stderr)
        ));
    }
    (ran.stdout != expected).then(|| {
        let diff = TextDiff::from_lines(expected, &ran.stdout);
        let diff = diff
            .unified_diff()
            .context_radius(1)
            .header("CPython", name)
            .to_string();
        format!("{name} prints something else:\n{}", head(&diff))
    })
}

fn head(text: &str) -> String {
    text.split_inclusive('\n').take(LINES_SHOWN).collect()
}

/// Asserts that the interpreter and both emitted programs print what CPython does.
#[track_caller]
pub fn assert_all_agree(program: &Program) {
    let cases = super::program::cases(0);
    let expected = cpython([(program, cases)]).remove(0);
    assert_eq!(expected.error, None, "CPython raises");
    let (archive, expected) = (program.archive(), expected.printed);
    assert!(!expected.is_empty(), "the program prints nothing");
    let interpreted = interpret(&archive, &cases);
    assert_ne!(
        interpreted.code,
        Some(2),
        "refused:\n{}",
        interpreted.stderr
    );
    let mut differences = Vec::from_iter(difference("the interpreter", &interpreted, &expected));
    for backend in BACKENDS {
        differences.extend(match backend.build(&archive) {
            Ok(binary) => difference(backend.name, &binary.run(&cases), &expected),
            Err(failure) => Some(failure),
        });
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
