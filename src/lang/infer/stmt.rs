//! Statements, and the targets of assignments.

use ruff_python_ast::{self as ast, Expr, Operator, Stmt};
use ruff_text_size::Ranged;

use super::effects::Evaluated;
use super::{FlowTarget, FunctionId, Inference, Owner, Ty, VariableKey, VariableUse};
use crate::lang::ir::analysis::effects::ChangeKind;
use crate::lang::resolve::Binding;
use crate::lang::syntax::{Arguments, branches, several};

impl<'a> Inference<'a> {
    pub(super) fn statement(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::Expr(it) => {
                (self.alternatives(&it.value).into_iter()).for_each(|it| self.discarded(it))
            }
            Stmt::Assign(it) => {
                let value = self.operand(&it.value);
                it.targets.iter().for_each(|it| self.bind(it, &value));
            }
            Stmt::AnnAssign(it) => {
                let stated = self.annotation(&it.annotation);
                let name = it.target.as_name_expr();
                if let Some(key) = name.and_then(|name| self.variable(self.owner, name)) {
                    self.annotate(key, stated);
                }
                if let Some(value) = it.value.as_ref().map(|value| self.operand(value)) {
                    self.bind(&it.target, &value);
                }
            }
            Stmt::AugAssign(it) => self.update(it),
            Stmt::Delete(it) => {
                for target in &it.targets {
                    self.expr(target);
                    if let Expr::Subscript(item) = target {
                        self.change(&self.places(&item.value), ChangeKind::Reshape);
                    }
                }
            }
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
            Stmt::FunctionDef(it) => self.definition(it),
            _ => {}
        }
    }

    fn discarded(&mut self, node: &'a Expr) {
        match node {
            Expr::Yield(it) => it.value.iter().for_each(|it| self.yield_move(it)),
            Expr::YieldFrom(it) => self.yield_each(&it.value),
            // `(a if c else b).append(x)` is a call on each.
            Expr::Call(call)
                if let Expr::Attribute(method) = &*call.func
                    && method.value.is_if_expr() =>
            {
                for receiver in self.alternatives(&method.value) {
                    let arguments = Arguments::new(&method.attr, &call.arguments);
                    self.within(receiver, |this| this.call_method(Some(receiver), arguments));
                }
            }
            _ => _ = self.expr(node),
        }
    }

    /// The value of a compiled expression, in which every `str` is a whole one.
    pub(super) fn answer(&mut self, node: &'a Expr) {
        let (ty, cell) = (self.expr(node), self.site("answer"));
        self.flow(&ty, &cell, FlowTarget::Unnamed);
        self.widen_chars(&cell);
    }

    fn annotate(&mut self, key: VariableKey, stated: Ty) {
        let cell = self.cell(key);
        self.state(cell, stated, FlowTarget::Variable(self.name_of(key)));
    }

    fn definition(&mut self, def: &'a ast::StmtFunctionDef) {
        let Some(Binding::Function(id)) = self.names.binding(self.here().0, &def.name) else {
            return;
        };
        let function = self.instance(id);
        let keys = self.instances[function.0].params.clone();
        for (at, (param, key)) in def.parameters.iter().zip(keys).enumerate() {
            if let Some(stated) = param.annotation().map(|it| self.annotation(it)) {
                self.annotate(key, stated);
            }
            if let Some(default) = param.default().map(|it| self.operand(it)) {
                self.assign(VariableKey::Default(function, at), &default);
            }
        }
        let stated = def.returns.as_ref().map(|it| self.annotation(it));
        if let Some(stated) = stated.filter(|_| !self.is_moves(function)) {
            let result = self.instances[function.0].result.clone();
            self.state(result, stated, FlowTarget::Result(def.name.to_string()));
        }
        if !def.decorator_list.is_empty() {
            self.note(VariableUse::Rebind(VariableKey::Memo(function)));
        }
    }

    fn leave(&mut self, value: Option<&'a Expr>) {
        match self.owner {
            Owner::Function(it) if self.is_moves(it) => {
                value.into_iter().for_each(|it| self.yield_each(it))
            }
            Owner::Function(function) => {
                let ty = value.map_or(Ty::None, |value| self.expr(value));
                self.give(function, &ty);
            }
            Owner::Top(_) => {}
        }
    }

    pub(super) fn give(&mut self, function: FunctionId, ty: &Ty) {
        let name = self.def(function).name.to_string();
        let result = self.instances[function.0].result.clone();
        self.flow(ty, &result, FlowTarget::Result(name));
    }

    pub(super) fn assign(&mut self, key: VariableKey, value: &Evaluated) {
        let site = (self.here().0, self.range.start().to_u32());
        self.bindings.entry(key).or_default().insert(site);
        self.note_binding(key, value);
        self.pass(key, &value.ty);
    }

    pub(super) fn pass(&mut self, key: VariableKey, ty: &Ty) {
        let cell = self.cell(key);
        self.flow(ty, &cell, FlowTarget::Variable(self.name_of(key)));
    }

    pub(super) fn bind_name(&mut self, name: &impl Ranged, value: &Evaluated) {
        if let Some(key) = self.variable(self.owner, name) {
            self.within(name, |this| this.assign(key, value));
        }
    }

    pub(super) fn bind(&mut self, target: &'a Expr, value: &Evaluated) {
        self.within(target, |this| match (target, several(target)) {
            (_, Some(targets)) => {
                for (target, ty) in targets.iter().zip(this.unpacked(&value.ty, targets.len())) {
                    this.bind(target, &value.part(ty));
                }
            }
            (Expr::Name(name), _) => this.bind_name(name, value),
            (Expr::Subscript(item), _) => {
                let (of, index) = (this.operand(&item.value), this.expr(&item.slice));
                this.store(&of, (&item.slice, &index), &value.ty);
            }
            _ => {}
        });
    }

    pub(super) fn unpacked(&mut self, ty: &Ty, count: usize) -> Vec<Ty> {
        match ty.present() {
            Ty::Tuple(fields) => fields.iter().map(|it| self.cells.read(it)).collect(),
            _ => vec![self.item(ty); count],
        }
    }

    fn store(&mut self, of: &Evaluated, (slice, index): (&Expr, &Ty), value: &Ty) {
        match (of.ty.present(), slice) {
            (Ty::List(item), Expr::Slice(_)) => {
                self.copy_items(value, item, &of.ty);
                self.change(&of.places, ChangeKind::Reshape);
            }
            (Ty::List(item) | Ty::Deque(item) | Ty::Dict(_, item, _), _) => {
                self.within(slice, |this| this.look_up(&of.ty, index));
                self.flow(value, item, FlowTarget::Item(of.ty.clone()));
                self.change(&of.places, ChangeKind::Store);
            }
            _ => {}
        }
    }

    fn update(&mut self, update: &'a ast::StmtAugAssign) {
        let (old, operand) = (self.operand(&update.target), self.expr(&update.value));
        match (old.ty.present(), update.op) {
            (Ty::Unknown, _) => return,
            (Ty::List(item) | Ty::Deque(item), Operator::Add)
            | (Ty::Set(item), Operator::BitOr) => {
                self.copy_items(&operand, item, &old.ty);
            }
            (Ty::Set(_), _) => _ = self.join(&old.ty, &operand),
            (Ty::List(_), _) => {}
            _ => {
                let new = self.arithmetic(update.op, &old.ty, &operand, Some(&update.value));
                return self.bind(&update.target, &Evaluated::fresh(new));
            }
        }
        self.change(&old.places, ChangeKind::Reshape);
    }
}
