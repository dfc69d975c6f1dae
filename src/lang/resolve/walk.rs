//! Follows control flow through a scope, noting where names are bound and read.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::Binding;
use super::bound::BoundNames;
use super::scopes::Resolver;
use super::webs::Reaching;
use crate::lang::syntax::{branches, handlers, imported_name, parameters, several};

impl<'a> Visitor<'a> for Resolver<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::FunctionDef(def) => {
                let id = self.add_def(def, None);
                self.bind(&def.name, def.name.range, Some(Binding::Function(id)));
            }
            Stmt::ClassDef(class) => {
                let id = self.visit_class(class, false);
                self.bind(&class.name, class.name.range, Some(Binding::Class(id)));
            }
            Stmt::Try(attempt) if !attempt.is_star => self.visit_try(attempt),
            Stmt::Raise(_) => {
                visitor::walk_stmt(self, stmt);
                self.flow = None;
            }
            Stmt::AugAssign(update) => self.visit_update(update),
            Stmt::AnnAssign(assign) => {
                assign.value.iter().for_each(|value| self.visit_expr(value));
                self.visit_expr(&assign.target);
            }
            Stmt::If(choice) => self.visit_if(choice),
            Stmt::While(it) => self.visit_loop(stmt, &it.test, &it.body, &it.orelse),
            Stmt::For(it) => {
                self.visit_expr(&it.iter);
                self.visit_loop(stmt, &it.target, &it.body, &it.orelse);
            }
            Stmt::Break(_) | Stmt::Continue(_) => self.visit_jump(stmt),
            Stmt::Return(_) => {
                visitor::walk_stmt(self, stmt);
                self.returns = self.webs.merge(self.returns.take(), self.flow.take());
            }
            Stmt::Import(import) => import.names.iter().for_each(|it| self.visit_import(it)),
            Stmt::ImportFrom(import) => self.visit_import_from(import),
            _ => visitor::walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) if name.ctx.is_store() => _ = self.bind(&name.id, name.range, None),
            Expr::Name(name) => _ = self.read(&name.id, name.range),
            Expr::Attribute(attribute) => {
                self.visit_expr(&attribute.value);
                self.attributes.push((self.part, attribute));
            }
            Expr::Named(named) => {
                // It may be skipped, by `and` or in a loop, so the old binding may still hold.
                self.visit_expr(&named.value);
                if let Expr::Name(name) = &*named.target {
                    self.rebind(name);
                }
            }
            Expr::ListComp(it) => self.visit_clauses(&it.generators, &[&it.elt]),
            Expr::SetComp(it) => self.visit_clauses(&it.generators, &[&it.elt]),
            Expr::Generator(_) | Expr::Lambda(_) if !self.names.is_consumed(self.part, expr) => {
                expr.as_generator_expr()
                    .into_iter()
                    .for_each(|it| self.visit_expr(&it.generators[0].iter));
                for def in self.implied(expr.range()) {
                    let id = self.add_def(def, None);
                    self.names.implied.insert((self.part, expr.range()), id);
                }
            }
            Expr::Generator(it) => self.visit_clauses(&it.generators, &[&it.elt]),
            Expr::DictComp(it) => {
                let results: Vec<_> = it.key.iter().chain([&it.value]).map(|it| &**it).collect();
                self.visit_clauses(&it.generators, &results);
            }
            Expr::Lambda(lambda) => {
                let (depth, deferred) = (self.layers.len(), self.deferred);
                self.deferred |= lambda.parameters.is_none();
                for param in parameters(lambda) {
                    self.bind_in_layer(param.name().as_str(), param.name().range, None);
                }
                self.visit_expr(&lambda.body);
                self.layers.truncate(depth);
                self.deferred = deferred;
            }
            _ => visitor::walk_expr(self, expr),
        }
    }
}

impl<'a> Resolver<'a> {
    fn visit_update(&mut self, update: &'a ast::StmtAugAssign) {
        self.visit_expr(&update.value);
        match &*update.target {
            Expr::Name(name) => self.rebind(name),
            target => self.visit_expr(target),
        }
    }

    fn rebind(&mut self, name: &'a ast::ExprName) {
        let old = self.read(&name.id, name.range);
        let new = self.bind(&name.id, name.range, None);
        self.webs.unite(old, new);
    }

    /// A handler may start after any of the body's bindings, and `finally` after any at all.
    fn visit_try(&mut self, attempt: &'a ast::StmtTry) {
        let (start, before) = (self.bound_in_try.len(), self.flow.clone());
        let anywhere = |this: &mut Self| {
            let bound = this.bound_in_try[start..].iter().copied();
            bound.fold(before.clone(), |flow, it| {
                this.webs.merge(flow, Some([it].into()))
            })
        };
        self.visit_body(&attempt.body);
        let raised = anywhere(self);
        self.visit_body(&attempt.orelse);
        for handler in handlers(attempt) {
            let after = std::mem::replace(&mut self.flow, raised.clone());
            handler
                .type_
                .iter()
                .for_each(|class| self.visit_expr(class));
            handler
                .name
                .iter()
                .for_each(|name| _ = self.bind(name, name.range, None));
            self.visit_body(&handler.body);
            self.flow = self.webs.merge(after, self.flow.take());
        }
        if !attempt.finalbody.is_empty() {
            self.flow = anywhere(self);
            self.visit_body(&attempt.finalbody);
            // A jump out of the `try` goes on from here.
            if let Some((broken, continued)) = self.loops.last_mut() {
                for target in [broken, continued] {
                    *target = self.webs.merge(target.take(), self.flow.clone());
                }
            }
        }
    }

    fn visit_if(&mut self, choice: &'a ast::StmtIf) {
        let mut after: Reaching = None;
        for (test, body) in branches(choice) {
            test.iter().for_each(|test| self.visit_expr(test));
            let skipped = test.and_then(|_| self.flow.clone());
            self.visit_body(body);
            after = self
                .webs
                .merge(after, std::mem::replace(&mut self.flow, skipped));
        }
        self.flow = self.webs.merge(after, self.flow.take());
    }

    /// `head` is the test of a `while` or the target of a `for`.
    fn visit_loop(&mut self, stmt: &'a Stmt, head: &'a Expr, body: &'a [Stmt], orelse: &'a [Stmt]) {
        let bound = BoundNames::by(std::slice::from_ref(stmt)).names;
        let outer = self.loop_start;
        self.loop_start.get_or_insert(self.webs.next());
        let meetings = self.webs.open_loop(&mut self.flow, bound);
        let endless = head.as_boolean_literal_expr().is_some_and(|it| it.value);
        let exhausted = self.flow.clone().filter(|_| !endless);
        self.visit_expr(head);
        self.loops.push((None, None));
        self.visit_body(body);
        let (broken, continued) = self.loops.pop().unwrap_or_default();
        let back = self.webs.merge(self.flow.take(), continued);
        self.webs.close_loop(&meetings, &back);
        (self.flow, self.loop_start) = (exhausted, outer);
        self.visit_body(orelse);
        self.flow = self.webs.merge(self.flow.take(), broken);
    }

    fn visit_jump(&mut self, stmt: &Stmt) {
        let Some((broken, continued)) = self.loops.last_mut() else {
            return self.refuse(stmt.range(), "this is not inside a loop", super::NO_EXIT);
        };
        let target = if stmt.is_break_stmt() {
            broken
        } else {
            continued
        };
        *target = self.webs.merge(target.take(), self.flow.take());
    }

    fn visit_clauses(&mut self, clauses: &'a [ast::Comprehension], results: &[&'a Expr]) {
        let depth = self.layers.len();
        for clause in clauses {
            self.visit_expr(&clause.iter);
            self.visit_clause_target(&clause.target);
            clause.ifs.iter().for_each(|test| self.visit_expr(test));
        }
        results.iter().for_each(|result| self.visit_expr(result));
        self.layers.truncate(depth);
    }

    fn visit_clause_target(&mut self, target: &'a Expr) {
        match target {
            Expr::Name(name) => self.bind_in_layer(&name.id, name.range, None),
            _ if let Some(all) = several(target) => {
                all.iter().for_each(|it| self.visit_clause_target(it))
            }
            Expr::Starred(starred) => self.visit_clause_target(&starred.value),
            _ => self.visit_expr(target),
        }
    }

    fn visit_import(&mut self, alias: &'a ast::Alias) {
        let name = imported_name(alias);
        let module = self.module(if alias.asname.is_some() {
            &alias.name
        } else {
            name
        });
        self.bind(name, alias.range, Some(Binding::Module(module)));
    }

    fn visit_import_from(&mut self, import: &'a ast::StmtImportFrom) {
        let Some(module) = import.module.as_ref().filter(|_| import.level == 0) else {
            return self.refuse(
                import.range,
                "a relative import is not supported",
                "name the module in full",
            );
        };
        let module = self.module(module);
        for alias in &import.names {
            let node = self.bind(imported_name(alias), alias.range, None);
            if let Some(site) = self.sites.last_mut().filter(|it| it.node == node) {
                site.import = Some((module, &alias.name));
            }
        }
    }
}
