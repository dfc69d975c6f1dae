//! Writes routines into a solution, and terms into routines.

use std::collections::{BTreeMap, BTreeSet};

use super::{Printer, fresh};
use crate::derive::term::routine::words;
use crate::derive::term::{Routine, Term};

impl Term {
    /// As text for a routine, with `names` for its inputs.
    pub fn template(&self, names: &[impl AsRef<str>]) -> String {
        let names = Vec::from_iter(names.iter().map(|name| name.as_ref().to_owned()));
        let mut printer = Printer::new(&0.into(), &names, &[], &BTreeSet::new());
        printer.library = None;
        printer.expression(&self.simplified())
    }
}

impl Printer<'_> {
    /// What the solution calls something of the library.
    pub fn library(&mut self, name: &str) -> String {
        match &mut self.library {
            Some(library) => library.take(name, &mut |wanted| fresh(&mut self.taken, wanted)),
            None => format!("@{name}"),
        }
    }

    /// Writes what the routine runs first, and gives its value.
    pub(super) fn routine(&mut self, term: &Term, routine: &Routine, arguments: &[Term]) -> String {
        if let Some(library) = &mut self.library {
            for &(constant, least) in &routine.constants {
                library.raise(constant, least);
            }
        }
        let mut own = BTreeMap::new();
        let mut fill = |printer: &mut Self, text: &str| -> String {
            let filled = |word: &str| match word.split_at_checked(1) {
                Some(("@", name)) => printer.library(name),
                Some(("$", name)) => match name.parse::<usize>() {
                    Ok(argument) => printer.number(&arguments[argument]),
                    Err(_) => printer.variable(name, routine.keeps(name).then_some(&mut own)),
                },
                _ => word.to_owned(),
            };
            words(text).map(filled).collect()
        };
        if !routine.setup.is_empty() {
            let setup = fill(self, &routine.setup);
            self.definitions.push(setup);
        }
        for line in &routine.lines {
            let line = fill(self, line);
            self.lines.push(line);
        }
        let value = fill(self, &routine.value);
        let is_loop = value.contains(" for ") && self.library.is_some();
        match is_loop && self.repeated.contains(term) {
            true => self.assign("total", &value),
            false => value,
        }
    }

    fn variable(&mut self, wanted: &str, own: Option<&mut BTreeMap<String, String>>) -> String {
        if self.library.is_none() {
            return format!("${wanted}");
        }
        let names = own.unwrap_or(&mut self.scratch);
        // An input is often called `x`, and its items read badly as `x_2`.
        let preferred = if wanted == "x" && self.inputs.iter().any(|it| it == "x") {
            "item"
        } else {
            wanted
        };
        (names.entry(wanted.to_owned()))
            .or_insert_with(|| fresh(&mut self.taken, preferred))
            .clone()
    }
}
