//! The imports, tables and functions that a solution may need, of which it gets only those it uses.

use std::collections::BTreeMap;

use super::routine::words;

/// Definitions are set apart by two empty lines. The first piece is for the linters alone.
const TEXT: &str = include_str!("library.py");

const IMPORTS: [(&str, &str); 11] = [
    ("bisect", "bisect_left"),
    ("collections", "Counter"),
    ("functools", "cache"),
    ("itertools", "accumulate"),
    ("math", "comb"),
    ("math", "factorial"),
    ("math", "gcd"),
    ("math", "isqrt"),
    ("math", "prod"),
    ("operator", "xor"),
    ("typing", "Callable"),
];

/// What a solution uses, with the name that each has there.
#[derive(Default)]
pub struct Library {
    names: BTreeMap<String, String>,
    constants: BTreeMap<&'static str, i64>,
}

fn definitions() -> impl Iterator<Item = (&'static str, &'static str)> {
    TEXT.split("\n\n\n").skip(1).filter_map(|text| {
        let head = text.lines().find(|line| !line.starts_with('#'))?;
        Some((
            words(head.trim_start_matches("def ")).next()?,
            text.trim_end(),
        ))
    })
}

fn is_defined(name: &str) -> bool {
    IMPORTS.iter().any(|it| it.1 == name) || definitions().any(|it| it.0 == name)
}

impl Library {
    /// Takes a definition, and those that it needs.
    pub fn take(&mut self, name: &str, fresh: &mut dyn FnMut(&str) -> String) -> String {
        if !self.names.contains_key(name) {
            self.names.insert(name.to_owned(), fresh(name));
            for (_, text) in definitions().filter(|it| it.0 == name) {
                let code = text.lines().filter(|line| !line.starts_with('#'));
                for needed in code.flat_map(words).filter(|word| is_defined(word)) {
                    self.take(needed, fresh);
                }
            }
        }
        self.names[name].clone()
    }

    pub fn raise(&mut self, constant: &'static str, least: i64) {
        let value = self.constants.entry(constant).or_insert(least);
        *value = least.max(*value);
    }

    /// Paragraphs of code.
    pub fn text(&self) -> Vec<String> {
        let import = |name: &str| {
            Some(match self.names.get(name)? {
                same if same == name => name.to_owned(),
                other => format!("{name} as {other}"),
            })
        };
        let from = |alike: &[(&str, &str)]| {
            let names = Vec::from_iter(alike.iter().filter_map(|it| import(it.1)));
            (!names.is_empty()).then(|| format!("from {} import {}", alike[0].0, names.join(", ")))
        };
        let imports =
            Vec::from_iter(IMPORTS.chunk_by(|a, b| a.0 == b.0).filter_map(from)).join("\n");
        let renamed = |word: &'static str| self.names.get(word).map_or(word, String::as_str);
        let used = definitions().filter(|it| self.names.contains_key(it.0));
        let written = used.map(|(name, text)| match self.constants.get(name) {
            Some(&value) => format!("{} = {}", renamed(name), spelled(value)),
            None => words(text).map(renamed).collect(),
        });
        let all = [imports].into_iter().chain(written);
        all.filter(|text| !text.is_empty()).collect()
    }
}

/// As `10**9 + 7`, where that is shorter.
fn spelled(value: i64) -> String {
    let digits = value.max(1).ilog10();
    match value - 10i64.pow(digits) {
        0 if digits >= 5 => format!("10**{digits}"),
        rest @ 1..100 if digits >= 8 => format!("10**{digits} + {rest}"),
        _ => value.to_string(),
    }
}
