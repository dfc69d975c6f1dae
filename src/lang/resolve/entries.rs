//! Finds how early each function could first run, so that it need not share a variable with the
//! bindings that are dead by then. It goes by names alone, so it may say too early and never too late.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, StmtFunctionDef};

use super::DefId;
use super::webs::{Reaching, WebId};

/// A point in the scope that defines a function.
#[derive(Clone)]
pub struct Entry<'a> {
    pub flow: Reaching<'a>,
    /// Bindings from this one on may come after it.
    pub later: WebId,
}

#[derive(Default)]
pub struct Entries<'a> {
    /// A function that is absent may run at any time.
    pub found: BTreeMap<DefId, Entry<'a>>,
    /// The functions of the scope being walked that nothing can call yet, by their names.
    dormant: BTreeMap<&'a str, Vec<(DefId, &'a StmtFunctionDef)>>,
    /// The names that running code may have read by now.
    read: BTreeSet<&'a str>,
}

impl<'a> Entries<'a> {
    /// Without a name, it can be called at once.
    pub fn define(
        &mut self,
        def: DefId,
        ast: &'a StmtFunctionDef,
        name: Option<&'a str>,
        here: &dyn Fn() -> Entry<'a>,
    ) {
        match name.filter(|it| !self.read.contains(it)) {
            Some(name) => self.dormant.entry(name).or_default().push((def, ast)),
            None => self.wake(def, ast, here),
        }
    }

    pub fn note_read(&mut self, name: &'a str, here: &dyn Fn() -> Entry<'a>) {
        if self.read.insert(name) {
            for (def, ast) in self.dormant.remove(name).into_iter().flatten() {
                self.wake(def, ast, here);
            }
        }
    }

    fn wake(&mut self, def: DefId, ast: &'a StmtFunctionDef, here: &dyn Fn() -> Entry<'a>) {
        self.found.insert(def, here());
        let mut names = NamesIn(Vec::new());
        names.visit_body(&ast.body);
        names.0.into_iter().for_each(|it| self.note_read(it, here));
    }

    /// What is still dormant at the end of a scope can only be called from outside it.
    pub fn leave_scope(&mut self, here: &dyn Fn() -> Entry<'a>) {
        for (def, _) in std::mem::take(&mut self.dormant).into_values().flatten() {
            self.found.insert(def, here());
        }
        self.read.clear();
    }
}

struct NamesIn<'a>(Vec<&'a str>);

impl<'a> Visitor<'a> for NamesIn<'a> {
    fn visit_expr(&mut self, expr: &'a Expr) {
        self.0.extend(expr.as_name_expr().map(|it| it.id.as_str()));
        visitor::walk_expr(self, expr);
    }
}
