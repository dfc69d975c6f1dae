//! Statements, and the targets of assignments.

use ruff_python_ast::{self as ast, Expr, Operator, Stmt};
use ruff_text_size::Ranged;

use super::annotation::annotation;
use super::{FunctionId, Inference, Owner, Ty, VariableKey};
use crate::lang::resolve::DefId;
use crate::lang::syntax::{Arguments, branches, handlers, operator_name, several};
use crate::lang::ty::Callable;

impl<'a> Inference<'a> {
    pub(super) fn statement(&mut self, stmt: &'a Stmt) {
        for (symbol, value) in self.names.assigned_by(self.here().0, stmt) {
            let ty = self.type_of_binding(value);
            self.assign(self.key_of(self.owner, symbol), &ty);
        }
        match stmt {
            Stmt::Expr(it) => {
                (self.alternatives(&it.value).into_iter()).for_each(|it| self.discarded(it))
            }
            Stmt::Assign(it) => {
                let value = self.expr(&it.value);
                it.targets.iter().for_each(|it| self.bind(it, &value));
            }
            Stmt::AnnAssign(it) => {
                if let Some(key) = self.variable(self.owner, &*it.target) {
                    self.annotate(key, &it.annotation);
                }
                if let Some(value) = it.value.as_ref().map(|value| self.expr(value)) {
                    self.bind(&it.target, &value);
                }
            }
            Stmt::AugAssign(it) => self.update(it),
            Stmt::Delete(it) => it.targets.iter().for_each(|target| _ = self.expr(target)),
            Stmt::If(it) => branches(it)
                .filter_map(|it| it.0)
                .for_each(|it| self.condition(it)),
            Stmt::While(it) => self.condition(&it.test),
            Stmt::Assert(it) => self.condition(&it.test),
            Stmt::For(it) => {
                let item = self.each(&it.iter);
                self.bind(&it.target, &item);
            }
            Stmt::Return(it) => self.leave(it.value.as_deref()),
            Stmt::FunctionDef(it) => {
                if let Some(Callable::Def(def, _)) = self.callable(self.owner, &it.name) {
                    self.definition(def);
                }
            }
            Stmt::ClassDef(class) => {
                for def in self
                    .sources
                    .get(self.here().0)
                    .implied
                    .defs
                    .get(&class.name.range)
                    .into_iter()
                    .flatten()
                {
                    if let Some(Callable::Def(def, _)) = self.callable(self.owner, &def.name) {
                        self.definition(def);
                    }
                }
            }
            Stmt::Raise(it)
                if let Some(Expr::Call(call)) = it.exc.as_deref()
                    && let Some(class) = self.names.stateful_class(self.here().0, &call.func) =>
            {
                for object in it.exc.iter().map(|it| self.expr(it)).collect::<Vec<_>>() {
                    self.assign(VariableKey::Raised(class), &object);
                }
            }
            Stmt::Raise(it) => {
                let arguments = it
                    .exc
                    .iter()
                    .filter_map(|it| it.as_call_expr())
                    .flat_map(|it| &it.arguments.args);
                arguments.for_each(|it| self.shown(it));
            }
            Stmt::Try(it) => handlers(it).for_each(|it| self.handler(it)),
            _ => {}
        }
    }

    fn handler(&mut self, handler: &'a ast::ExceptHandlerExceptHandler) {
        let (Some(name), Some(classes), part) =
            (&handler.name, handler.type_.as_deref(), self.here().0)
        else {
            return;
        };
        for base in several(classes).unwrap_or(std::slice::from_ref(classes)) {
            if self.names.stateful_class(part, base).is_none() {
                self.bind_name(name, &Ty::Exception);
            }
            for class in self.names.caught_by(part, base) {
                let object = self.read(VariableKey::Raised(class));
                self.bind_name(name, &object);
            }
        }
    }

    fn discarded(&mut self, node: &'a Expr) {
        let generator = match self.owner {
            Owner::Function(it) if self.instances[it.0].is_generator => Some(it),
            _ => None,
        };
        match (node, generator) {
            (Expr::Yield(it), Some(function)) => {
                let item = it.value.as_ref().map_or(Ty::None, |it| self.expr(it));
                self.give(function, &item);
            }
            (Expr::YieldFrom(it), Some(function)) => {
                let item = self.each(&it.value);
                self.give(function, &item);
            }
            (Expr::Yield(it), None) => it.value.iter().for_each(|it| self.yield_move(it)),
            (Expr::YieldFrom(it), None) => self.yield_each(&it.value),
            // `(a if c else b).append(x)` is a call on each.
            (Expr::Call(call), _)
                if let Expr::Attribute(method) = &*call.func
                    && method.value.is_if_expr() =>
            {
                for receiver in self.alternatives(&method.value) {
                    let (ty, arguments) = (
                        self.expr(receiver),
                        Arguments::new(&method.attr, &call.arguments),
                    );
                    self.within(receiver, |this| this.call_method(&ty, &arguments));
                }
            }
            _ => _ = self.expr(node),
        }
    }

    /// The value of a compiled expression, in which every `str` is a whole one.
    pub(super) fn answer(&mut self, node: &'a Expr) {
        let (ty, cell) = (self.expr(node), self.site("answer"));
        self.join(&cell, &ty);
        self.widen_chars(&cell);
    }

    pub(super) fn annotate(&mut self, key: VariableKey, stated: &Expr) {
        let cell = self.cell(key);
        self.hints.push((cell, annotation(stated)));
    }

    pub(super) fn definition(&mut self, def: DefId) {
        for (at, param) in self.names.defs[def.0].ast.parameters.iter().enumerate() {
            if let Some(default) = param.default().map(|it| self.expr(it)) {
                self.assign(VariableKey::Default(self.owner, def, at), &default);
            }
        }
    }

    fn leave(&mut self, value: Option<&'a Expr>) {
        match self.owner {
            Owner::Function(it) if self.is_moves(it) => {
                value.into_iter().for_each(|it| self.yield_each(it))
            }
            Owner::Function(it) if self.instances[it.0].is_generator => {}
            Owner::Function(function) => {
                let ty = value.map_or(Ty::None, |value| self.expr(value));
                self.give(function, &ty);
            }
            Owner::Top(_) => {}
        }
    }

    pub(super) fn give(&mut self, function: FunctionId, ty: &Ty) {
        let result = self.instances[function.0].result.clone();
        self.join(&result, ty);
    }

    pub(super) fn assign(&mut self, key: VariableKey, value: &Ty) {
        let site = (self.here().0, self.range.start().to_u32());
        self.bindings.entry(key).or_default().insert(site);
        self.pass(key, value);
    }

    pub(super) fn pass(&mut self, key: VariableKey, ty: &Ty) {
        let cell = self.cell(key);
        self.join(&cell, ty);
    }

    pub(super) fn bind_name(&mut self, name: &impl Ranged, value: &Ty) {
        if let Some(key) = self.variable(self.owner, name) {
            self.within(name, |this| this.assign(key, value));
        }
    }

    pub(super) fn bind(&mut self, target: &'a Expr, value: &Ty) {
        self.within(target, |this| match (target, several(target)) {
            (_, Some(targets)) => this.unpack(targets, value),
            _ if this.variable(this.owner, target).is_some() => this.bind_name(target, value),
            (Expr::Subscript(item), _) => {
                let (of, index) = (this.expr(&item.value), this.expr(&item.slice));
                of.members()
                    .iter()
                    .for_each(|of| this.store(of, (&item.slice, &index), value));
            }
            (Expr::Attribute(field), _) => {
                let of = this.expr(&field.value);
                of.members()
                    .iter()
                    .for_each(|of| this.set_attribute(of, &field.attr, value));
            }
            _ => {}
        });
    }

    fn unpack(&mut self, targets: &'a [Expr], value: &Ty) {
        let star = targets.iter().position(Expr::is_starred_expr);
        for member in value.members() {
            let count = match member {
                Ty::Tuple(fields) if star.is_some() => fields.len(),
                _ => targets.len(),
            };
            let mut parts = self.unpacked(member, count);
            if let Some(at) = star.filter(|_| parts.len() + 1 >= targets.len()) {
                let rest: Vec<_> = parts
                    .drain(at..at + parts.len() + 1 - targets.len())
                    .collect();
                let item = self.within(&targets[at], |this| this.site("T"));
                rest.iter().for_each(|it| _ = self.join(&item, it));
                self.exprs
                    .insert((self.owner, targets[at].range()), Ty::list(item.clone()));
                parts.insert(at, Ty::list(item));
            }
            for (target, ty) in targets.iter().zip(parts) {
                self.bind(target.as_starred_expr().map_or(target, |it| &it.value), &ty);
            }
        }
    }

    pub(super) fn unpacked(&mut self, ty: &Ty, count: usize) -> Vec<Ty> {
        match ty {
            Ty::Tuple(fields) => fields.iter().map(|it| self.cells.read(it)).collect(),
            _ => vec![self.item(ty); count],
        }
    }

    fn store(&mut self, of: &Ty, (slice, index): (&Expr, &Ty), value: &Ty) {
        match (of, slice) {
            (Ty::List(item), Expr::Slice(_)) => self.copy_items(value, item),
            (Ty::List(item) | Ty::Deque(item) | Ty::Dict(_, item, _), _) => {
                self.look_up(of, index);
                self.join(item, value);
            }
            _ => _ = self.dunder(of, "__setitem__", vec![index.clone(), value.clone()]),
        }
    }

    fn update(&mut self, update: &'a ast::StmtAugAssign) {
        let (old, operand) = (self.expr(&update.target), self.expr(&update.value));
        for old in old.members() {
            match (old, update.op) {
                (Ty::List(item) | Ty::Deque(item), Operator::Add) => {
                    self.copy_items(&operand, item)
                }
                (Ty::Set(_), Operator::BitOr) => {
                    let item = self.item(&operand);
                    self.look_up(old, &item);
                }
                (Ty::Set(_), _) if matches!(operand, Ty::Set(_)) => _ = self.join(old, &operand),
                (Ty::Unknown | Ty::List(_) | Ty::Set(_), _) => {}
                (Ty::Dict(..), op)
                    if let Some(function) =
                        self.extension(old, &format!("__i{}__", operator_name(op))) =>
                {
                    self.call_value(
                        &Ty::Function(function),
                        Arguments::ready(vec![old.clone(), operand.clone()]),
                    );
                }
                (_, op) => {
                    let own = self.dunder(
                        old,
                        &format!("__i{}__", operator_name(op)),
                        vec![operand.clone()],
                    );
                    let new = own
                        .unwrap_or_else(|| self.arithmetic(op, old, &operand, Some(&update.value)));
                    self.bind(&update.target, &new);
                }
            }
        }
    }
}
