//! Advice for the usual causes of a compile error.

use super::sources::SourceFiles;
use crate::files::{clean_data, odd_character};
use crate::process::{Isolation, looks_forbidden};

const SANDBOX: &str = "builds run in the sandbox, which hides test data and lets them write only to their own folder; \
    `readable` and `writable` under `[languages.NAME]` in ojgen.toml allow more";

const MISSING_CRATE: [&str; 4] = [
    "E0463",
    "unlinked crate",
    "undeclared crate",
    "missing crate",
];
const NO_CRATE: &str = "a crate is named in a Cargo.toml above the source, or in ojgen.toml: \
    `crates = { proconio = \"0.5\" }` under `[languages.rust]`";
/// Words of a compiler, and what they mostly mean.
const SUSPECTS: [(&str, &str); 15] = [
    (
        "error: atcoder/",
        "add the folder that holds `atcoder/` to `flags` under `[languages.cpp]` in ojgen.toml, as \"-Iac-library\"",
    ),
    (
        "__int64",
        "`__int64` and `%I64d` exist only on Windows; write `long long` and `%lld`",
    ),
    (
        "scanf_s",
        "`scanf_s` exists only in Visual C++; write `scanf`",
    ),
    (
        "stdafx.h",
        "`stdafx.h` belongs to a Visual Studio project; remove that line",
    ),
    (
        "windows.h",
        "this header exists only on Windows; remove it, and what needs it",
    ),
    (
        "conio.h",
        "this header exists only on Windows; remove it, and what needs it",
    ),
    (
        "testlib.h: No such",
        "put `testlib.h` beside the source; stock checkers such as `wcmp` need none",
    ),
    (
        "bits/stdc++.h' file not found",
        "only GCC has this header; set `tool` under `[languages.cpp]` in ojgen.toml to a real g++",
    ),
    (
        "must return ‘int’",
        "write `int main()`, or `signed main()` after `#define int long long`",
    ),
    (
        "‘gets’",
        "`gets` is no longer in the language; use `fgets` or `std::getline`",
    ),
    (
        "relocation truncated",
        "the global arrays take over 2 GiB; make them smaller",
    ),
    (
        "redeclared as different kind",
        "the standard library has this name too, as it has `y1` and `index`; rename yours",
    ),
    (
        "is ambiguous",
        "`using namespace std` may bring in the same name, as it does `size` and `data`; rename yours",
    ),
    (
        "Missing parentheses in call to 'print'",
        "this is Python 2, and ojgen runs Python 3",
    ),
    (
        "Rust 2024",
        "set `flags = [\"--edition=2024\", \"-O\"]` under `[languages.rust]` in ojgen.toml",
    ),
];
const UNDECLARED: [&str; 3] = [
    "was not declared",
    "is not a member of ‘std’",
    "in namespace ‘std’ does not name",
];
const STRAY_CHARACTER: [&str; 6] = [
    "stray",
    "extended character",
    "unknown start of token",
    "invalid non-printable character",
    "invalid character",
    "illegal character",
];
/// Names that programs often use without their header, because another compiler brought it along.
const HEADERS: [(&str, &str); 9] = [
    ("utility", "swap pair make_pair move"),
    (
        "algorithm",
        "sort min max reverse unique lower_bound upper_bound next_permutation fill",
    ),
    ("cstring", "memset memcpy strlen strcmp strcpy"),
    ("cstdio", "printf scanf puts getchar"),
    ("cmath", "sqrt pow fabs floor ceil"),
    ("climits", "INT_MAX INT_MIN LLONG_MAX LLONG_MIN"),
    ("numeric", "accumulate iota gcd"),
    ("iostream", "cin cout cerr endl"),
    ("vector", "vector"),
];

pub fn for_failure(output: &str, sources: &SourceFiles, isolation: Isolation) -> Option<String> {
    let errors = || {
        output
            .lines()
            .filter(|line| line.to_lowercase().contains("error") || line.contains("relocation"))
    };
    let stray = || {
        errors().find(|line| STRAY_CHARACTER.iter().any(|sign| line.contains(sign)))?;
        odd_character_in(sources)
    };
    let suspect = |line: &str| SUSPECTS.iter().find(|(sign, _)| line.contains(sign));
    let advice = |line: &str| {
        suspect(line)
            .map(|(_, hint)| (*hint).to_owned())
            .or_else(|| missing_header(line))
    };
    let is_confined = isolation == Isolation::Sandbox && looks_forbidden(output);
    (is_confined.then(|| SANDBOX.to_owned()))
        .or_else(stray)
        .or_else(|| errors().find_map(advice))
        .or_else(|| {
            MISSING_CRATE
                .iter()
                .any(|it| output.contains(it))
                .then(|| NO_CRATE.to_owned())
        })
        .or_else(|| legacy_encoding(sources))
}

fn missing_header(line: &str) -> Option<String> {
    UNDECLARED.iter().find(|sign| line.contains(**sign))?;
    let name = line.split_once('‘')?.1.split_once('’')?.0;
    let (header, _) = HEADERS
        .iter()
        .find(|(_, names)| names.split(' ').any(|it| it == name))?;
    Some(format!(
        "`{name}` needs `#include <{header}>`, which some compilers bring along unasked"
    ))
}

fn legacy_encoding(sources: &SourceFiles) -> Option<String> {
    sources.files.iter().find_map(|file| {
        let bytes = clean_data(file.bytes.clone());
        let valid = &bytes[..str::from_utf8(&bytes)
            .err()
            .filter(|_| !bytes.contains(&0))?
            .valid_up_to()];
        let line = 1 + memchr::memchr_iter(b'\n', valid).count();
        Some(format!(
            "line {line} of {} is not UTF-8; it may be GBK or Shift-JIS, so save the file as UTF-8",
            file.name
        ))
    })
}

fn odd_character_in(sources: &SourceFiles) -> Option<String> {
    sources.files.iter().find_map(|file| {
        (1..).zip(file.text().lines()).find_map(|(number, line)| {
            let code = line.split("//").next()?;
            let what = code.chars().find_map(odd_character)?;
            Some(format!(
                "line {number} of {} holds {what}; type it again with plain characters",
                file.name
            ))
        })
    })
}
