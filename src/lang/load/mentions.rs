//! The names and modules that code mentions, whatever their scopes.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};

use crate::lang::resolve::BoundNames;
use crate::lang::syntax::{imported_name, several};

#[derive(Default)]
pub struct Mentions {
    pub read: BTreeSet<String>,
    /// Those that are read as the code runs, rather than by a function that it defines.
    pub read_at_once: BTreeSet<String>,
    /// In how many places each name is bound, other than by an import.
    pub bindings: BTreeMap<String, usize>,
    /// What each imported name stands for, such as `os.path`.
    pub imports: BTreeMap<String, String>,
    /// Whatever an import may mean as a module, in order.
    pub modules: Vec<String>,
    is_deferred: bool,
}

impl Mentions {
    pub fn of(body: &[Stmt]) -> Self {
        let mut mentions = Self::default();
        mentions.visit_body(body);
        mentions
    }

    /// The full name of a built-in, or of something imported.
    pub fn qualified(&self, node: &Expr) -> Option<String> {
        match node {
            Expr::Name(name) if self.bindings.contains_key(name.id.as_str()) => None,
            Expr::Name(name) => Some(
                self.imports
                    .get(name.id.as_str())
                    .map_or(name.id.to_string(), Clone::clone),
            ),
            Expr::Attribute(member) => Some(format!(
                "{}.{}",
                self.qualified(&member.value)?,
                member.attr
            )),
            _ => None,
        }
    }

    fn bind(&mut self, name: &str) {
        *self.bindings.entry(name.to_owned()).or_default() += 1;
    }

    fn note_read(&mut self, name: &str) {
        self.read.insert(name.to_owned());
        self.read_at_once
            .extend((!self.is_deferred).then(|| name.to_owned()));
    }

    fn import(&mut self, name: &str, meaning: String, module: &str) {
        if self
            .imports
            .insert(name.to_owned(), meaning.clone())
            .is_some_and(|old| old != meaning)
        {
            self.bind(name);
        }
        let ends = module
            .match_indices('.')
            .map(|it| it.0)
            .chain([module.len()]);
        self.modules
            .extend(ends.map(|end| module[..end].to_owned()));
    }

    fn deferred(&mut self, step: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_deferred, true);
        step(self);
        self.is_deferred = outer;
    }
}

impl Visitor<'_> for Mentions {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::FunctionDef(def) => {
                self.bind(&def.name);
                def.decorator_list
                    .iter()
                    .for_each(|it| self.visit_decorator(it));
                self.visit_parameters(&def.parameters);
                return self.deferred(|this| this.visit_body(&def.body));
            }
            Stmt::ClassDef(class) => self.bind(&class.name),
            Stmt::AugAssign(it) if let Expr::Name(name) = &*it.target => self.note_read(&name.id),
            Stmt::Import(import) => {
                for alias in &import.names {
                    let (name, meaning) = (
                        imported_name(alias),
                        alias.asname.as_ref().map(|_| alias.name.as_str()),
                    );
                    self.import(name, meaning.unwrap_or(name).to_owned(), &alias.name);
                }
            }
            Stmt::ImportFrom(ast::StmtImportFrom {
                module: Some(module),
                names,
                ..
            }) => {
                for alias in names {
                    let path = format!("{module}.{}", alias.name);
                    self.import(imported_name(alias), path.clone(), &path);
                }
            }
            _ => {}
        }
        visitor::walk_stmt(self, stmt);
    }

    fn visit_annotation(&mut self, _: &Expr) {}

    fn visit_parameter(&mut self, parameter: &ast::Parameter) {
        self.bind(&parameter.name);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Name(name) if name.ctx.is_store() => self.bind(&name.id),
            Expr::Name(name) => self.note_read(&name.id),
            Expr::Lambda(lambda) => {
                lambda
                    .parameters
                    .iter()
                    .for_each(|it| self.visit_parameters(it));
                self.deferred(|this| this.visit_expr(&lambda.body));
            }
            _ => visitor::walk_expr(self, expr),
        }
    }
}

/// What `import *` takes from a module.
pub fn public_names(body: &[Stmt]) -> Vec<&str> {
    let is_list = |it: &&ast::StmtAssign| {
        it.targets[0]
            .as_name_expr()
            .is_some_and(|it| it.id == "__all__")
    };
    let listed = body
        .iter()
        .filter_map(Stmt::as_assign_stmt)
        .rfind(is_list)
        .and_then(|it| several(&it.value));
    match listed {
        Some(names) => names
            .iter()
            .filter_map(|it| Some(it.as_string_literal_expr()?.value.to_str()))
            .collect(),
        None => {
            let bound = BoundNames::by(body);
            bound
                .names
                .union(&bound.global_within)
                .copied()
                .filter(|it| !it.starts_with('_'))
                .collect()
        }
    }
}

/// The blocks directly within a statement, with those of functions and classes.
pub fn suites(stmt: &mut Stmt) -> Vec<&mut ast::Suite> {
    match stmt {
        Stmt::If(it) => [&mut it.body]
            .into_iter()
            .chain(it.elif_else_clauses.iter_mut().map(|it| &mut it.body))
            .collect(),
        Stmt::While(it) => vec![&mut it.body, &mut it.orelse],
        Stmt::For(it) => vec![&mut it.body, &mut it.orelse],
        Stmt::ClassDef(it) => vec![&mut it.body],
        Stmt::FunctionDef(it) => vec![&mut it.body],
        Stmt::With(it) => vec![&mut it.body],
        Stmt::Try(it) => {
            let handlers = it
                .handlers
                .iter_mut()
                .map(|ast::ExceptHandler::ExceptHandler(it)| &mut it.body);
            handlers
                .chain([&mut it.body, &mut it.orelse, &mut it.finalbody])
                .collect()
        }
        _ => Vec::new(),
    }
}

pub fn each_statement_mut(body: &mut [Stmt], visit: &mut impl FnMut(&mut Stmt)) {
    for stmt in body {
        visit(stmt);
        suites(stmt)
            .into_iter()
            .for_each(|it| each_statement_mut(it, visit));
    }
}
