//! Rust's library: how code names its parts, and the names that a program must avoid.

use std::collections::{BTreeMap, BTreeSet};

use heck::{ToShoutySnakeCase, ToSnakeCase};

use crate::emit::doc::Doc;
use crate::emit::names::{NameKind, Naming};

/// The last name of a path under `std`, which is imported.
pub fn library(path: &'static str) -> Doc {
    Doc::from(path.rsplit("::").next()).importing(path)
}

pub fn use_lines(paths: BTreeSet<&str>) -> Vec<String> {
    let mut modules: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for path in paths {
        let (module, name) = path.split_at(path.rfind("::").map_or(0, |at| at + 2));
        modules.entry(module).or_default().push(name);
    }
    let line = |(module, names): (&str, Vec<&str>)| match names[..] {
        [name] => format!("use std::{module}{name};"),
        _ => format!("use std::{module}{{{}}};", names.join(", ")),
    };
    modules.into_iter().map(line).collect()
}

pub const NAMING: Naming = Naming { spell, is_reserved };

fn spell(name: &str, kind: NameKind) -> String {
    match kind {
        NameKind::Constant => name.to_shouty_snake_case(),
        NameKind::Function { .. } | NameKind::Variable => name.to_snake_case(),
    }
}

fn is_reserved(name: &str, _: NameKind) -> bool {
    KEYWORDS
        .split_whitespace()
        .chain(OWN_NAMES)
        .any(|word| word == name)
}

const KEYWORDS: &str = "
    abstract as async await become box break const continue crate do dyn else enum extern false
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self
    static struct super trait true try type typeof unsafe unsized use virtual where while yield";

/// What the main template declares.
const OWN_NAMES: [&str; 9] = [
    "Digits",
    "LARGE",
    "MARKED_PLACE",
    "PENDING",
    "cases",
    "input",
    "main",
    "out",
    "run",
];
