//! Finds the lambdas and lazy values that are used up where they stand, so that they need not exist.
//!
//! It goes by names alone. Where a name might be the program's own, the value is kept, which is
//! slower and never wrong.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, CmpOp, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashSet;

use crate::lang::library::signatures::{self, METHODS, Overload};
use crate::lang::source::Sources;
use crate::lang::syntax::several;
use crate::lang::unit::Part;

pub fn consumed(sources: &Sources) -> FxHashSet<(Part, TextRange)> {
    let (mut own, mut consumed) = (OwnNames::default(), FxHashSet::default());
    for source in sources.0.iter().filter(|it| it.part <= Part::Rules) {
        own.visit_body(&source.body);
    }
    for part in sources.0.iter().map(|it| it.part) {
        let none = OwnNames::default();
        let own = if part <= Part::Rules { &own } else { &none };
        Finder {
            own,
            part,
            consumed: &mut consumed,
            in_moves: false,
        }
        .visit_body(&sources.get(part).body);
    }
    consumed
}

#[derive(Default)]
struct OwnNames<'a> {
    /// Variables are left out, since one that is called `max` or `map` mostly hides nothing.
    functions: BTreeSet<&'a str>,
    attributes: BTreeSet<&'a str>,
    catches: bool,
}

impl<'a> Visitor<'a> for OwnNames<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::ClassDef(class) => {
                self.functions.insert(&class.name);
                for member in &class.body {
                    self.attributes
                        .extend(member.as_function_def_stmt().map(|it| it.name.as_str()));
                    visitor::walk_stmt(self, member);
                }
                return;
            }
            Stmt::FunctionDef(def) => _ = self.functions.insert(&def.name),
            Stmt::Try(_) => self.catches = true,
            Stmt::Assign(it) => {
                let names = it
                    .targets
                    .iter()
                    .filter_map(Expr::as_name_expr)
                    .filter(|_| it.value.is_lambda_expr());
                self.functions.extend(names.map(|it| it.id.as_str()));
            }
            _ => {}
        }
        visitor::walk_stmt(self, stmt);
    }
}

struct Finder<'a> {
    own: &'a OwnNames<'a>,
    part: Part,
    consumed: &'a mut FxHashSet<(Part, TextRange)>,
    in_moves: bool,
}

impl Finder<'_> {
    fn consume(&mut self, node: &Expr) {
        self.consumed.insert((self.part, node.range()));
    }

    fn call(&mut self, call: &ast::ExprCall) {
        let (name, is_member) = match &*call.func {
            Expr::Name(it) if !self.own.functions.contains(&*it.id) => (it.id.as_str(), false),
            Expr::Attribute(it) if !self.own.attributes.contains(&*it.attr) => {
                (it.attr.as_str(), true)
            }
            _ => return,
        };
        let is_consumed = self.consumed.contains(&(self.part, call.range()));
        let runs = |it: &&Overload| it.name == name && (is_consumed || it.result.name != "iter");
        for overload in signatures::all()
            .filter(runs)
            .filter(|it| is_member || it.namespace != METHODS)
        {
            let is_used_up = |param: &str| matches!(param, "iter" | "fn" | "used");
            let params = overload
                .positional()
                .skip((overload.namespace == METHODS).into());
            for (_, argument) in params
                .zip(&call.arguments.args)
                .filter(|it| is_used_up(it.0.name))
            {
                // Side by side, items are computed ahead of their turn, which a handler could tell.
                let is_range = crate::lang::implied::is_named(argument, "range");
                if name != "zip" || !self.own.catches || is_range {
                    self.consume(argument);
                }
            }
            for keyword in &call.arguments.keywords {
                let param = keyword
                    .arg
                    .as_ref()
                    .and_then(|name| overload.keyword(name, 0));
                if param.is_some_and(|it| is_used_up(it.name)) {
                    self.consume(&keyword.value);
                }
            }
        }
    }
}

impl Visitor<'_> for Finder<'_> {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::For(it) => self.consume(&it.iter),
            Stmt::AugAssign(it) if !it.value.is_lambda_expr() => self.consume(&it.value),
            Stmt::Assign(it)
                if let [target] = &it.targets[..]
                    && several(target).is_some() =>
            {
                self.consume(&it.value)
            }
            Stmt::Return(it) if self.in_moves => it.value.iter().for_each(|it| self.consume(it)),
            Stmt::FunctionDef(def) => {
                let outer = std::mem::replace(
                    &mut self.in_moves,
                    self.part == Part::Rules && &def.name == "moves",
                );
                visitor::walk_stmt(self, stmt);
                self.in_moves = outer;
                return;
            }
            _ => {}
        }
        visitor::walk_stmt(self, stmt);
    }

    fn visit_comprehension(&mut self, clause: &ast::Comprehension) {
        self.consume(&clause.iter);
        visitor::walk_comprehension(self, clause);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let is_consumed = self.consumed.contains(&(self.part, expr.range()));
        match expr {
            Expr::Call(call) => self.call(call),
            Expr::Starred(it) => self.consume(&it.value),
            Expr::YieldFrom(it) => self.consume(&it.value),
            Expr::Subscript(it)
                if is_consumed && crate::lang::syntax::reversed_range(expr).is_some() =>
            {
                self.consume(&it.value)
            }
            Expr::Compare(it) if let [CmpOp::In | CmpOp::NotIn] = it.ops[..] => {
                self.consume(&it.comparators[0])
            }
            _ => {}
        }
        visitor::walk_expr(self, expr);
        // The first iterable of a generator that is kept is kept with it.
        if let (Expr::Generator(it), false) = (expr, is_consumed) {
            let first = &it.generators[0].iter;
            self.consumed.retain(|(part, range)| {
                *part != self.part || !first.range().contains_range(*range)
            });
            self.visit_expr(first);
        }
    }
}
