//! Finds the names that statements bind in their own scope.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};

use crate::lang::syntax::imported_name;

#[derive(Default)]
pub struct BoundNames<'a> {
    pub names: BTreeSet<&'a str>,
    pub global: BTreeSet<&'a str>,
    pub nonlocal: BTreeSet<&'a str>,
    /// Declared `global` by the functions within.
    pub global_within: BTreeSet<&'a str>,
}

impl<'a> BoundNames<'a> {
    pub fn by(body: &'a [Stmt]) -> Self {
        let mut bound = Self::default();
        bound.visit_body(body);
        bound
    }
}

impl<'a> Visitor<'a> for BoundNames<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        let texts = |names: &'a [ast::Identifier]| names.iter().map(ast::Identifier::as_str);
        match stmt {
            Stmt::FunctionDef(def) => {
                self.names.insert(def.name.as_str());
                let inner = Self::by(&def.body);
                self.global_within
                    .extend(inner.global.iter().chain(&inner.global_within));
            }
            Stmt::ClassDef(class) => {
                self.names.insert(class.name.as_str());
                self.global_within
                    .extend(Self::by(&class.body).global_within);
            }
            Stmt::Global(global) => self.global.extend(texts(&global.names)),
            Stmt::Nonlocal(nonlocal) => self.nonlocal.extend(texts(&nonlocal.names)),

            _ => visitor::walk_stmt(self, stmt),
        }
    }

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(clause) = handler;
        self.names
            .extend(clause.name.as_ref().map(ast::Identifier::as_str));
        visitor::walk_except_handler(self, handler);
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        self.names.insert(imported_name(alias));
    }

    /// Its targets are its own; only `:=` binds outside it.
    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        self.visit_expr(&clause.iter);
        clause.ifs.iter().for_each(|test| self.visit_expr(test));
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) if name.ctx.is_store() => {
                self.names.insert(name.id.as_str());
            }
            _ => visitor::walk_expr(self, expr),
        }
    }
}
