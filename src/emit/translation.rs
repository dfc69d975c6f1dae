//! Turns a whole Python file into a standalone C++ or Rust program.

use std::path::Path;

use super::render::{Page, render};
use super::{Language, Templates, prepare_program};
use crate::diagnostic::{Result, Snippet};
use crate::files;
use crate::lang::{self, Integers, Script, Unit};
use crate::spec::Spec;

/// For a program that recurses. Only the part that it uses is memory.
const STACK_MIB: u64 = 512;
/// A little over the language's own limit, so that the message is the language's.
const MAX_BYTES: u64 = 4 << 20;

#[derive(Clone, Copy)]
pub struct Translation<'a> {
    pub path: &'a Path,
    /// The problem that it solves, whose format then bounds what it reads.
    pub spec: Option<&'a Spec>,
    pub integers: Integers,
    pub has_wide_input: bool,
    /// The Python goes in a comment.
    pub with_source: bool,
    /// It stops wherever CPython would raise an exception, and names the line.
    pub is_checked: bool,
}

impl<'a> Translation<'a> {
    /// Nothing unless it is a Python file.
    pub fn of(path: &'a Path, spec: Option<&'a Spec>) -> Option<Self> {
        let is_python = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("py"))
            && !path.is_dir();
        is_python.then_some(Self {
            path,
            spec,
            integers: Integers::Exact,
            has_wide_input: false,
            with_source: false,
            is_checked: false,
        })
    }

    pub fn source(&self, language: Language, templates: &Templates) -> Result<String> {
        let name = files::shown(self.path);
        let text = files::decode_text(files::read_bytes(self.path, MAX_BYTES)?, &name)?;
        let script = Script {
            folder: self.path.parent().unwrap_or(Path::new("")).to_owned(),
            is_checked: self.is_checked,
            has_wide_text: self.has_wide_input,
            is_steered: false,
        };
        let unit = Unit {
            integers: self.integers,
            ..Unit::of_script(Snippet::standalone(&name, &text), script)
        };
        let file_name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let page = Page {
            original: if self.with_source { &text } else { "" },
            ..match self.spec {
                // It opens no file, or else it is refused.
                Some(spec) => Page {
                    files: [None; 2],
                    ..Page::of(spec)
                },
                None => Page {
                    title: format!("Translated from {file_name}"),
                    stack_mib: STACK_MIB,
                    ..Page::default()
                },
            }
        };
        lang::on_large_stack(|| {
            let prepared = prepare_program(
                &unit,
                self.spec.and_then(Spec::trusted_format),
                language,
                false,
            )?;
            render(&page, &prepared, language, templates)
        })
    }
}
