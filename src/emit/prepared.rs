//! What both printers take, and what they give.

use super::doc::{Annotations, Doc};
use super::idioms::stops_at_eof;
use crate::lang::Repeat;
use crate::lang::ir::analysis::{Ranges, Usage};
use crate::lang::ir::{Program, Stmt};

/// A program that is ready to print, and what is known of it.
pub struct Prepared {
    pub program: Program,
    pub usage: Usage,
    pub ranges: Ranges,
    pub is_stub: bool,
    pub is_script: bool,
    pub checks_shifts: bool,
}

impl Prepared {
    pub fn recurses(&self) -> bool {
        self.program
            .functions
            .iter()
            .any(|function| function.recursive)
    }

    pub fn repeat(&self) -> Repeat {
        (self.program.reading.as_ref()).map_or(Repeat::Once, |reading| reading.repeat)
    }

    /// The statements that read a case, and whether a test for the end of the file came first.
    pub fn reading(&self) -> (&[Stmt], bool) {
        let body = (self.program.reading.as_ref()).map_or(&[][..], |reading| &reading.body);
        match body.split_first() {
            Some((first, rest)) if self.repeat() == Repeat::UntilEnd && stops_at_eof(first) => {
                (rest, true)
            }
            _ => (body, false),
        }
    }
}

/// The fields are variables of the main template.
#[derive(Default)]
pub struct Sections {
    pub declarations: Doc,
    pub setup: Doc,
    pub read: Doc,
    pub code: Doc,
    pub more: Doc,
    pub case_number: String,
    pub namespaced: bool,
    pub label: &'static str,
    pub attributes: String,
}

impl Sections {
    /// The text of each document by its name, at the depth where the built-in templates put it.
    pub fn render(&self, repeat: Repeat) -> ([(&'static str, String); 5], Annotations) {
        let case_depth = 1 + usize::from(repeat != Repeat::Once);
        let docs = [
            ("declarations", &self.declarations, 0),
            ("setup", &self.setup, 1),
            ("read", &self.read, case_depth),
            ("code", &self.code, case_depth),
            ("more", &self.more, 1),
        ];
        let mut found = Annotations::default();
        let texts = docs.map(|(name, doc, depth)| (name, doc.render(depth, &mut found)));
        if repeat == Repeat::Counted {
            found.helpers.insert("Input/read_int".to_owned());
        }
        (texts, found)
    }
}
