//! What the targets in `fuzz/` call, since the modules that they try are private.

use std::fs;
use std::path::Path;

use crate::archive::Archive;
use crate::diagnostic::{Result, Snippet, SourceFile};
use crate::emit::{self, Language, Templates};
use crate::input::{Format, Generator, Layout, Style};
use crate::interp::Executable;
use crate::judge::{Comparison, Dialect, NumberRules, Spacing};
use crate::spec::{Code, Role, Spec};
use crate::{exchange, files, lang};

const SEPARATOR: u8 = b'~';
/// Larger inputs would only slow the fuzzer down.
const SIZES_TRIED: usize = 4;

pub fn format(data: &[u8]) {
    let Some(format) = parse_format(data) else {
        return;
    };
    format.constraints();
    let Some(generator) = refusable(Generator::new(&format, &[])) else {
        return;
    };
    for (seed, size) in (0..).zip(generator.full_size().steps()).take(SIZES_TRIED) {
        if let Some(input) = refusable(generator.input(seed, size, Style::Varied, 3)) {
            certain(format.read(&format.write(&input), "generated", Layout::Strict));
        }
    }
}

pub fn reader(data: &[u8]) {
    let (format, text) = split(data, SEPARATOR);
    let Some(format) = parse_format(format) else {
        return;
    };
    refusable(format.read(text, "fuzzed", Layout::Strict));
    if let Some(input) = refusable(format.read(text, "fuzzed", Layout::Lenient)) {
        let written = format.write(&input);
        let again = certain(format.read(&written, "written", Layout::Lenient));
        assert_eq!(format.write(&again), written);
    }
}

pub fn spec(data: &[u8]) {
    let text = refusable(files::decode_text(data.to_vec(), "fuzzed"));
    let Some(spec) = text.and_then(|text| refusable(parse_spec(&text))) else {
        return;
    };
    for code in [Role::Reference, Role::Solution]
        .into_iter()
        .filter_map(|role| spec.code(role))
    {
        translate(&spec, code);
    }
}

pub fn code(data: &[u8]) {
    let spec = certain(parse_spec("[input]\nformat = 'n: 0..9'"));
    let code = Snippet::standalone("fuzzed", &String::from_utf8_lossy(data));
    translate(
        &spec,
        &Code {
            setup: None,
            code,
            integers: Default::default(),
        },
    );
}

pub fn program(data: &[u8]) {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("main.py");
    fs::write(&path, data).unwrap();
    let plain = emit::Translation::of(&path, None).unwrap();
    // Only the front end may refuse, so it is all or none.
    if refusable(plain.source(Language::Cpp, &Templates::built_in())).is_some() {
        certain(plain.source(Language::Rust, &Templates::built_in()));
        refusable(
            emit::Translation {
                is_checked: true,
                ..plain
            }
            .source(Language::Cpp, &Templates::built_in()),
        );
    }
}

pub fn compare(data: &[u8]) {
    let (expected, found) = split(data, SEPARATOR);
    let accepts = |spacing, numbers| {
        let comparison = Comparison {
            spacing,
            ignore_case: false,
            skips_mark: false,
            numbers,
        };
        let difference = comparison
            .first_difference(&mut { expected }, &mut { found })
            .unwrap();
        difference
            .map(|it| (it.describe(), it.advice(&comparison)))
            .is_none()
    };
    let have_same_tokens = tokens(expected) == tokens(found);
    assert_eq!(accepts(Spacing::Exact, None), expected == found);
    assert_eq!(accepts(Spacing::Free, None), have_same_tokens);
    for spacing in [
        Spacing::LineBreaks,
        Spacing::InsideLines,
        Spacing::WholeLines,
    ] {
        let accepted = accepts(spacing, None);
        assert!(if accepted {
            have_same_tokens
        } else {
            expected != found
        });
    }
    for dialect in [Dialect::Own, Dialect::Testlib, Dialect::Kattis] {
        let numbers = NumberRules {
            dialect,
            absolute: Some(1e-6),
            relative: Some(1e-6),
        };
        let accepted = accepts(Spacing::Free, Some(numbers));
        assert!(!accepted || tokens(expected).len() == tokens(found).len());
    }
}

pub fn import(data: &[u8]) {
    let scratch = tempfile::tempdir().unwrap();
    let package = scratch.path().join("package");
    if data.starts_with(b"PK") {
        fs::write(&package, data).unwrap();
    } else {
        unpack(data, &package);
    }
    let archive = Archive {
        root: scratch.path().join("archive"),
    };
    if refusable(exchange::import(&archive, &package, None, |_| {})).is_some() {
        for entry in certain(archive.entries()) {
            certain(entry.load());
        }
    }
}

/// Whatever the type checker accepts, the interpreter and both back ends must take.
fn translate(spec: &Spec, code: &Code) {
    if let Some(program) = refusable(spec.unit(code).and_then(|unit| lang::compile(&unit))) {
        certain(Executable::new(&program));
        for language in Language::ALL {
            certain(emit::source_of(
                spec,
                code,
                language,
                &Templates::built_in(),
            ));
        }
    }
}

/// Names are kept to plain ones, so that every file lands inside `folder`.
fn unpack(data: &[u8], folder: &Path) {
    for (name, content) in data
        .split(|&byte| byte == SEPARATOR)
        .map(|file| split(file, b'\n'))
    {
        let name = String::from_utf8_lossy(name);
        if name.split('/').all(files::is_plain_name) {
            let path = folder.join(&*name);
            // One name may be given to both a file and a folder.
            fs::create_dir_all(path.parent().unwrap())
                .and_then(|()| fs::write(path, content))
                .ok();
        }
    }
}

fn parse_format(data: &[u8]) -> Option<Format> {
    refusable(Format::parse(&Snippet::standalone(
        "fuzzed",
        &String::from_utf8_lossy(data),
    )))
}

fn parse_spec(text: &str) -> Result<Spec> {
    Spec::parse(
        SourceFile::new("fuzzed", text),
        Path::new("no-such-folder"),
        "fuzzed",
    )
}

fn split(data: &[u8], separator: u8) -> (&[u8], &[u8]) {
    memchr::memchr(separator, data).map_or((data, &[]), |at| (&data[..at], &data[at + 1..]))
}

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    let pieces = text.split(|byte| b" \t\n\r\x0b\x0c".contains(byte));
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// A refusal is fine, but drawing it must not fail either.
fn refusable<T>(result: Result<T>) -> Option<T> {
    result.map_err(|error| error.to_string()).ok()
}

#[track_caller]
fn certain<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}
