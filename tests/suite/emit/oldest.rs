//! Judges lag behind: emitted Rust must build on Rust 1.70.

#[allow(dead_code, clippy::duplicate_mod)]
#[path = "../conformance/program.rs"]
mod program;

use std::fs;
use std::process::Command;

use rayon::prelude::*;
use walkdir::WalkDir;

use self::program::Program;
use super::archive::problems_with_solution_code;
use crate::support::{Folder, repository, run};

const COMPILER: &str = "OJGEN_OLDEST_RUSTC";

/// Lines of text, read from a file whose name is given.
const LINES: &str = r#"
[input]
format = '''cases until eof
line: text(0..80, "a-z ")'''
file = "a.in"
[output]
file = "a.out"
[solution]
code = "print(line)"
"#;

fn helpers() -> Vec<String> {
    let folder = repository("templates/rust");
    let name = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(&folder).ok()?.to_str()?;
        Some(path.strip_suffix(".tera")?.to_owned())
    };
    let files = WalkDir::new(&folder).into_iter().map(Result::unwrap);
    files.filter_map(name).collect()
}

/// The conformance corpus, and what else is needed to reach all that the printer can write.
fn specs() -> Vec<(String, String)> {
    let mut specs = vec![
        ("rare".to_owned(), include_str!("rare.toml").to_owned()),
        ("lines".to_owned(), LINES.to_owned()),
    ];
    let corpus = fs::read_dir(repository("tests/suite/conformance/corpus")).unwrap();
    let corpus = corpus.map(|file| file.unwrap().path());
    for path in corpus.chain([repository("tests/suite/emit/operands.py")]) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let program = Program::parse(&fs::read_to_string(&path).unwrap());
        specs.push((name.replace('_', "-"), program.spec()));
    }
    specs
}

#[test]
#[ignore = "needs the path of Rust 1.70's rustc in OJGEN_OLDEST_RUSTC"]
fn emitted_rust_builds_on_the_oldest_compiler() {
    let compiler = std::env::var_os(COMPILER).unwrap_or_else(|| panic!("set {COMPILER}"));
    let (archive, mut ids) = (Folder::new(), problems_with_solution_code());
    archive.copy_from_repository("problems");
    for (id, spec) in specs() {
        archive.write(&format!("problems/{id}/problem.toml"), spec);
        ids.push(id);
    }
    // Whatever needs this helper then brings in every other, even those that `gen` never writes.
    let at_end = fs::read_to_string(repository("templates/rust/Input/at_end.tera")).unwrap();
    let at_end = format!("{{# needs: {} #}}\n{at_end}", helpers().join(" "));
    archive.write("templates/rust/Input/at_end.tera", at_end);
    ids.par_iter().for_each(|id| {
        let ran = archive.ojgen(&["gen", id, "--lang", "rust"]).exits(0);
        archive.write(&format!("{id}.rs"), ran.stdout);
    });
    assert!(archive.read("lines.rs").contains("fn checked_shift_left"));

    // As modules of one crate, they cost one start of the compiler.
    let module = |(at, id)| format!("#[path = \"{id}.rs\"] mod program{at};\n");
    let modules: String = ids.iter().enumerate().map(module).collect();
    archive.write("all.rs", modules);
    let flags = "--edition=2021 --crate-type=lib --emit=metadata -Awarnings all.rs";
    let mut rustc = Command::new(compiler);
    rustc.args(flags.split(' ')).current_dir(archive.root());
    run(&mut rustc, b"").exits(0);
}
