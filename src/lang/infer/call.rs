//! Calls of the program's functions, and of values.

use ruff_python_ast::{self as ast, Expr};

use super::instances::InstanceKey;
use super::{Inference, Part, VariableKey};
use crate::lang::library::signatures::METHODS;
use crate::lang::resolve::Callee;
use crate::lang::syntax::{Arguments, CallArg, parameters};
use crate::lang::ty::{Callable, Ty};

pub type Given<'a> = Arguments<'a, Ty>;

impl<'a> Inference<'a> {
    pub(super) fn call(&mut self, function: &'a Expr, call: Given<'a>) -> Ty {
        match self.names.callee(self.here().0, function) {
            Callee::Provided(namespace, name) => self.call_provided(namespace, call.named(name)),
            Callee::Method(None, name) if let Some(function) = self.extension(&Ty::Str, name) => {
                self.call_value(&Ty::Function(function), call)
            }
            Callee::Method(None, name) => self.call_provided(METHODS, call.named(name)),
            Callee::Method(Some(receiver), name) => {
                let receiver = self.expr(receiver);
                self.call_method(&receiver, &call.named(name))
            }
            Callee::Super(name) => self.super_call(call.named(name)),
            Callee::CacheClear(_) => Ty::None,
            Callee::Lambda(lambda) => {
                for (param, value) in parameters(lambda).zip(self.operands(&call)) {
                    self.bind_name(param.name(), &value);
                }
                self.expr(&lambda.body)
            }
            Callee::Value => {
                let callee = self.name_or_expr(function);
                self.call_value(&callee, call)
            }
        }
    }

    /// A function that a built-in is given has the type of its result, so its own is not recorded.
    fn name_or_expr(&mut self, node: &'a Expr) -> Ty {
        self.within(node, |this| this.dispatch(node))
    }

    pub(super) fn call_method(&mut self, receiver: &Ty, call: &Given<'a>) -> Ty {
        self.over(receiver, |this, member| match this.class_of(member) {
            Some(_) => this.call_member(member, None, call.clone()),
            None if let Some(function) = this.extension(member, call.name) => this.call_value(
                &Ty::Function(function),
                call.clone().with_receiver(member.clone()),
            ),
            None => this.call_provided(METHODS, call.clone().with_receiver(member.clone())),
        })
    }

    pub(super) fn call_value(&mut self, callee: &Ty, call: Given<'a>) -> Ty {
        self.over(callee, |this, member| match member {
            &Ty::Function(Callable::Def(def, parent)) => {
                this.call_def(InstanceKey::new(def, parent), call.clone())
            }
            &Ty::Function(Callable::Class(class, parent)) => {
                this.construct(class, parent, call.clone())
            }
            &Ty::Function(Callable::Provided(namespace, name)) => {
                this.call_provided(namespace, call.clone().named(name))
            }
            Ty::Bound(receiver, name) => {
                this.call_method(receiver, &call.clone().named(this.attribute_name(name)))
            }
            Ty::Object(..) if this.has_method(member, "__call__") => {
                this.call_member(member, None, call.clone().named("__call__"))
            }
            _ => Ty::Unknown,
        })
    }

    /// Calls a function that was given as an argument.
    pub(super) fn apply(&mut self, function: &CallArg<'a, Ty>, values: Vec<Ty>) -> Ty {
        let call = Arguments::ready(values);
        match function {
            CallArg::Ast(node) if node.is_none_literal_expr() => {
                self.operands(&call).pop().unwrap_or(Ty::Unknown)
            }
            CallArg::Ast(node) => self.typed(node, |this| this.call(node, call)),
            CallArg::Ready(callee) => self.call_value(callee, call),
        }
    }

    pub(super) fn argument(&mut self, argument: &CallArg<'a, Ty>) -> Ty {
        match argument {
            CallArg::Ast(node) => self.expr(node),
            CallArg::Ready(value) => value.clone(),
        }
    }

    pub(super) fn operands(&mut self, call: &Given<'a>) -> Vec<Ty> {
        call.args.iter().map(|it| self.argument(it)).collect()
    }

    /// Replaces a `*` argument by its fields, or by as many items as `count` says. Says whether
    /// the arguments are now known.
    pub(super) fn spread(
        &mut self,
        call: &mut Given<'a>,
        count: impl Fn(&Given<'a>) -> Option<usize>,
    ) -> bool {
        while let Some((at, all)) = call.starred() {
            let parts = match (self.expr(all), count(call)) {
                (Ty::Unknown, _) => return false,
                (Ty::Tuple(fields), _) => fields.iter().map(|it| self.cells.read(it)).collect(),
                (all, Some(count)) => vec![self.item(&all); count],
                (_, None) => break,
            };
            call.args
                .splice(at..=at, parts.into_iter().map(CallArg::Ready));
        }
        true
    }

    pub(super) fn call_def(&mut self, key: InstanceKey, mut call: Given<'a>) -> Ty {
        let (def, parent) = (key.def, key.parent);
        let params: &ast::Parameters = &self.names.defs[def.0].ast.parameters;
        if !self.spread(&mut call, |call| call.shortfall(params)) {
            return Ty::Unknown;
        }
        if let Some((at, all, count)) = call.straddling(params) {
            let item = self.each(all);
            call.args.splice(at..at, vec![CallArg::Ready(item); count]);
        }
        let rest = call.gathered(params).map(|rest| {
            let item = self.site("args");
            for argument in &rest {
                match (argument, self.argument(argument)) {
                    (CallArg::Ast(Expr::Starred(_)), all) => self.copy_items(&all, &item),
                    (_, ty) => _ = self.join(&item, &ty),
                }
            }
            Ty::row(self.cells.read(&item))
        });
        let positions = call.match_with(params);
        let mut given = self.operands(&call);
        // Lowering lists a lazy value that was taken for the argument of a built-in method.
        for (at, ty) in given.iter_mut().enumerate() {
            if let (Ty::Iterator(item), CallArg::Ast(node)) = (&*ty, &call.args[at]) {
                let cell = self.within(*node, |this| this.site("listed"));
                *ty = Ty::list(self.join(&cell, item));
            }
        }
        if self.is_typed_by_arguments(def) {
            let types: Vec<_> = given.iter().map(|it| self.cells.expanded(it)).collect();
            if types.iter().any(|ty| ty.holds(&|it| *it == Ty::Unknown)) {
                return Ty::Unknown;
            }
            let function = self.library_instance(def, types);
            return self.call_instance(function, &[]);
        }
        let function = self
            .instance_for(self.with_operands(self.key_at((self.owner, self.range), key), &given));
        self.lists_moves |= self.is_moves(function) && self.here().0 != Part::Search;
        let mut values = Vec::new();
        for (at, (param, position)) in params.iter().zip(positions).enumerate() {
            values.push(match (position, &rest) {
                (_, Some(rest)) if param.is_variadic() => rest.clone(),
                (Some(position), _) => given[position].clone(),
                (None, _) => self.default(VariableKey::Default(parent, def, at), param.default()),
            });
        }
        self.call_instance(function, &values)
    }

    /// The library's own definitions never run, and its defaults are literals.
    fn default(&mut self, key: VariableKey, node: Option<&'a Expr>) -> Ty {
        let owner = self.owner_of(key);
        match node.filter(|_| self.part(owner).is_python()) {
            Some(node) => {
                let user = std::mem::replace(&mut self.owner, owner);
                let ty = self.expr(node);
                self.owner = user;
                ty
            }
            None => self.read(key),
        }
    }
}
