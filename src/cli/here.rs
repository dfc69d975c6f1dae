//! What a command means when it names no problem or no program: those of the current folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::judging::usual_cases_folder;
use crate::archive::{Entry, Problem, SPEC_FILE};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::Templates;
use crate::files::shown;
use crate::judge::{Checker, Isolation, JuryProgram};
use crate::report::terminal::{self, FAINT, paint};
use crate::spec::{GeneratorSource, Implementation, Spec};

/// A file of these languages is a program only if it speaks of `main`.
const WITH_MAIN: [&str; 8] = ["c", "cpp", "cc", "cxx", "rs", "go", "java", "kt"];

/// The problem that is named, or else that of the current folder, or of a file that has no cases of its own.
pub fn entry(named: Option<&str>, file: Option<&Path>) -> Result<Option<Entry>> {
    if let Some(name) = named {
        return Entry::by_ending(name).map(Some);
    }
    match (Entry::around(Path::new("."))?, file.and_then(Path::parent)) {
        (None, Some(folder)) if !usual_cases_folder(Path::new("")).is_dir() => {
            Entry::around(folder)
        }
        (found, _) => Ok(found),
    }
}

pub fn problem(named: Option<&str>, file: Option<&Path>) -> Result<Option<Problem>> {
    entry(named, file)?.as_ref().map(Entry::load).transpose()
}

/// That of the problem's archive, or else of the current folder.
pub fn config(problem: Option<&Problem>) -> Result<Config> {
    Config::load(problem.map_or(Path::new("."), |it| &it.entry.archive.root))
}

/// Those of the problem's archive, or else the built-in ones.
pub fn templates(problem: Option<&Problem>) -> Result<Templates> {
    problem.map_or_else(
        || Ok(Templates::built_in()),
        |it| Templates::load(&it.entry.archive.root),
    )
}

/// The file that is named, or else the program here that was saved last, `helpers` aside.
pub fn program(
    named: Option<&Path>,
    problem: Option<&Problem>,
    helpers: &[PathBuf],
) -> Result<PathBuf> {
    if let Some(file) = named {
        return Ok(file.to_owned());
    }
    let toolchain = config(problem)?.toolchain(Isolation::Plain)?;
    let of_problem = problem.map(|it| helpers_of(&it.spec)).unwrap_or_default();
    let helpers = Vec::from_iter(helpers.iter().chain(&of_problem).flat_map(fs::canonicalize));
    let is_program = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let needs_main = WITH_MAIN
            .iter()
            .any(|it| path.extension() == Some(it.as_ref()));
        let is_whole = |bytes: Vec<u8>| {
            let text = crate::files::clean_data(bytes);
            // In `ojgen gen > b.cpp`, the shell has just made that file.
            !text.is_empty() && (!needs_main || memchr::memmem::find(&text, b"main").is_some())
        };
        toolchain.knows(path)
            && !name.starts_with(['.', '#'])
            && path.is_file()
            && !path.canonicalize().is_ok_and(|it| helpers.contains(&it))
            && fs::read(path).is_ok_and(is_whole)
    };
    let folders: &[&str] = match Path::new("Cargo.toml").is_file() {
        true => &[".", "src", "src/bin"],
        false => &["."],
    };
    let files = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let mut files = Vec::from_iter(files.map(|it| {
        (
            it.path().metadata().and_then(|it| it.modified()).ok(),
            it.path(),
        )
    }));
    files.sort();
    let latest = files.into_iter().rev().map(|(_, path)| path).find(is_program).ok_or_else(|| {
        Diagnostic::error("there is no source file in this folder")
            .hint("name one, as in `ojgen test a.cpp`; `ojgen listen --lang cpp` makes a folder and a file for each problem")
    })?;
    let latest = latest.strip_prefix(".").unwrap_or(&latest).to_owned();
    let on = problem
        .map(|it| format!(" for {}", it.entry.id))
        .unwrap_or_default();
    terminal::status(paint(
        FAINT,
        crate::report::columns::cell(&format!("{}{on}", shown(&latest))),
    ));
    Ok(latest)
}

/// The programs in a problem's folder that are not for judging.
fn helpers_of(spec: &Spec) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(spec.validator.iter().map(|it| it.path.clone()));
    for generator in spec.generator.iter().chain(spec.test_generators()) {
        if let GeneratorSource::File(program) = generator {
            paths.push(program.path.clone());
        }
    }
    if let Some(Implementation::File(program)) = &spec.reference {
        paths.push(program.path.clone());
    }
    let checker = match &spec.output.checker {
        Some(Checker::Program(program)) => Some(program),
        _ => None,
    };
    for program in checker.into_iter().chain(&spec.output.interactor) {
        if let JuryProgram::Path(path) = program {
            paths.push(path.clone());
        }
    }
    paths
}

/// What `gen` and `run` work on.
pub enum Target {
    Problem(Problem),
    /// With the problem of its folder.
    File(PathBuf, Option<Problem>),
}

/// `needs_problem` is for flags that only a spec can answer.
pub fn target(name: Option<&str>, needs_problem: bool) -> Result<Target> {
    let Some(name) = name else {
        let in_own_folder =
            |it: &Problem| std::env::current_dir().is_ok_and(|here| here == it.entry.folder);
        return match problem(None, None)? {
            Some(it) if needs_problem || it.spec.solution.is_some() && in_own_folder(&it) => {
                Ok(Target::Problem(it))
            }
            None if needs_problem => {
                Err(Diagnostic::error("this is not a problem's folder")
                    .hint("give the problem's id"))
            }
            found => Ok(Target::File(program(None, found.as_ref(), &[])?, found)),
        };
    };
    let path = Path::new(name);
    let is_file = path.is_file() && path.extension().is_none_or(|it| it != "toml");
    match Entry::locate(name) {
        Ok(entry) if !is_file || entry.id == name && entry.spec_path.ends_with(SPEC_FILE) => {
            entry.load().map(Target::Problem)
        }
        Err(error) if !config(None)?.toolchain(Isolation::Plain)?.knows(path) => Err(error),
        _ if needs_problem => Err(Diagnostic::error(
            "`--stub` and `--reference` are for a problem",
        )
        .hint("give its id in place of the file")),
        _ => Ok(Target::File(path.to_owned(), problem(None, Some(path))?)),
    }
}
