//! Judges lag behind: emitted Rust must build on Rust 1.70.

#[allow(dead_code, clippy::duplicate_mod)]
#[path = "../conformance/program.rs"]
mod program;

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use rayon::prelude::*;
use walkdir::WalkDir;

use self::program::Program;
use super::archive::problems_with_solution_code;
use crate::support::{Folder, repository, run};

const COMPILER: &str = "OJGEN_OLDEST_RUSTC";
const USES: &str = "// uses: ";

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

fn read(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

/// The archive's problems, the conformance corpus, and what is needed to reach every helper.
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
    let main = read("templates/main.rs.tera") + "\n" + USES + "{{ uses | join(sep=' ') }}";
    archive.write("templates/main.rs.tera", main);
    // `gen` never writes this helper; only the build that looks for overflow does.
    let shift = read("templates/rust/shift_left.tera");
    let shift = format!("{{# needs: checked_shift_left #}}\n{shift}");
    archive.write("templates/rust/shift_left.tera", shift);

    let generate = |id: &String| {
        let text = archive
            .ojgen(&["gen", id, "--lang", "rust"])
            .exits(0)
            .stdout;
        archive.write(&format!("{id}.rs"), &text);
        text
    };
    let programs: Vec<String> = ids.par_iter().map(generate).collect();
    let used: BTreeSet<&str> = (programs.iter())
        .flat_map(|text| text.rsplit_once(USES).unwrap().1.split_whitespace())
        .collect();
    let helpers = repository("templates/rust");
    for file in WalkDir::new(&helpers).into_iter().map(Result::unwrap) {
        let path = file.path().strip_prefix(&helpers).unwrap();
        if let Some(name) = path.to_str().unwrap().strip_suffix(".tera") {
            assert!(used.contains(name), "use `{name}` in rare.toml");
        }
    }

    // As modules of one crate, they cost one start of the compiler.
    let module = |(at, id)| format!("#[path = \"{id}.rs\"] mod program{at};\n");
    let modules: String = ids.iter().enumerate().map(module).collect();
    archive.write("all.rs", modules);
    let flags = "--edition=2021 --crate-type=lib --emit=metadata -Awarnings all.rs";
    let mut rustc = Command::new(compiler);
    rustc.args(flags.split(' ')).current_dir(archive.root());
    run(&mut rustc, b"").exits(0);
}
