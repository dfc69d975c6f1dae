//! Methods, and the functions that work on a sorted list.

use ruff_python_ast::{Expr, Operator};

use super::{Arg, Call, Iterable, Lowerer, Ty, Typed};
use crate::diagnostic::{Result, nearest};
use crate::lang::ir::{Builtin, CompareOp};
use crate::lang::library::signatures::{self, METHODS, Overload};

fn is_method_of(overload: &Overload, ty: &Ty) -> bool {
    overload.namespace == METHODS && overload.params[0].ty.accepts(ty)
}

impl<'a> Lowerer<'a> {
    pub fn call_method(&mut self, receiver: Option<&'a Expr>, mut call: Call<'a>) -> Result<Typed> {
        let of = match receiver {
            Some(receiver) if let Some(number) = self.bits_counted(receiver, &call) => {
                let number = self.value(number).and_then(|number| self.as_int(number))?;
                return Ok(self.builtin(Builtin::BitCount, [number], Ty::Int));
            }
            Some(receiver) => self.value(receiver)?,
            None if let Some(function) = self.types.extension(&Ty::Str, call.name) => {
                return self.call_callable(function, call);
            }
            None => {
                self.check_count(&call, 1..=usize::MAX)?;
                self.argument(&call.args.remove(0))?
            }
        };
        self.call_on(of, &call)
    }

    pub fn call_on(&mut self, of: Typed, call: &Call<'a>) -> Result<Typed> {
        self.cases(of, &mut |this, of| match this.types.class_of(&of.ty) {
            Some(_) => this.call_member(of, None, call.clone()),
            None if let Some(function) = this.types.extension(&of.ty, call.name) => {
                this.call_callable(function, call.clone().with_receiver(of))
            }
            None if call.name == "format" && of.ty.is_text() => this.brace_format(&of, call),
            None => this.built_in_method(of, call.clone()),
        })
    }

    fn built_in_method(&mut self, of: Typed, mut call: Call<'a>) -> Result<Typed> {
        let mut overloads = signatures::named(METHODS, call.name);
        self.spread(&mut call, |call| {
            signatures::shortfall(&overloads, call.args.len() + 1)
        })?;
        overloads.retain(|it| is_method_of(it, &of.ty));
        let Some(first) = overloads.first() else {
            return self.no_such_method(&of.ty, call.name);
        };
        self.check_call(&overloads, &call, 1)?;
        self.compute_function(&call)?;
        match (call.name, &of.ty) {
            _ if first.result.name == "iter" => match self.types.stand_in(METHODS, &call, false) {
                Some(function) => self.call_callable(function, call.with_receiver(of)),
                None => self.only_for_loops(call.name),
            },
            ("join", _) => self.joined(of, &call.args[0]),
            ("extend", _) | ("update", Ty::Set(_)) => self.extend(of, &call.args[0]),
            ("update", _) => self.update_dict(of, &call.args[0], Operator::Add),
            ("subtract", _) => self.update_dict(of, &call.args[0], Operator::Sub),
            ("extendleft", _) => {
                let source = self.apart(|this| this.iterable(&call.args[0]))?;
                self.add_each(of, source, |this, of, item| {
                    let (of, item) = this.admit(of, item)?;
                    this.perform(Builtin::PushFront, [of, item]);
                    Ok(())
                })
            }
            ("sort", _) => {
                let reverse = self.setting(call.keyword("reverse").map(Arg::Ast))?;
                self.sort(of, call.keyword("key"), reverse)
            }
            _ if first.params.get(1).is_some_and(|it| it.ty.name == "set") => {
                self.with_another_set(of, &call)
            }
            _ => self.call_overload(&overloads, Some(of), &call),
        }
    }

    /// The number in `bin(number).count("1")`.
    fn bits_counted(&self, receiver: &'a Expr, call: &Call<'a>) -> Option<&'a Expr> {
        let digits = receiver.as_call_expr()?;
        let is_binary = self.provided(&digits.func) == Some("bin");
        match (call.name, &call.args[..], &digits.arguments.args[..]) {
            ("count", [Arg::Ast(Expr::StringLiteral(digit))], [number]) if is_binary => {
                (digit.value.to_str() == "1").then_some(number)
            }
            _ => None,
        }
    }

    fn no_such_method<T>(&self, ty: &Ty, name: &str) -> Result<T> {
        let known = signatures::names(|it| is_method_of(it, ty) && !it.name.starts_with("__"));
        let hint = match (name, ty, nearest(name, known.iter().copied())) {
            (_, Ty::None, _) => "a function must `return` what it gives".to_owned(),
            _ if ty.is_real() => "a float has no methods here; for an int, divide with `//` or convert with `int(...)`".to_owned(),
            (.., Some(near)) => format!("did you mean `{near}`?"),
            _ => format!("the methods are {}", known.join(", ")),
        };
        self.refuse(format!("`.{name}` is not supported on {ty}"), hint)
    }

    pub fn remove(&mut self, of: Typed, item: Typed) -> Result<Typed> {
        let of = self.reusable(of);
        if let Ty::Set(_) = of.ty {
            let item = self.reusable(item);
            let present = self.on_member(Builtin::Contains, of.clone(), item.clone())?;
            self.check(present, "KeyError", "the item to remove is not in the set");
            return self.on_member(Builtin::Discard, of, item);
        }

        let at = self.library("index_of", vec![of.clone(), item])?;
        let at = self.named("at", at);
        let removed = match of.ty {
            Ty::Deque(_) => self.library("remove_from_queue", vec![of, at])?,
            _ => self.remove_at(of, at)?,
        };
        Ok(self.discard(removed))
    }

    fn with_another_set(&mut self, set: Typed, call: &Call<'a>) -> Result<Typed> {
        let kind = set.ty.clone();
        let is_set = matches!(call.args[0], Arg::Ast(node) if self.types.type_of_expr(self.frame.owner, ruff_text_size::Ranged::range(node)) == kind);
        if self.is_table(&kind) && !is_set {
            return self.with_items_of(set, call.name, &call.args[0]);
        }
        let (set, other) = self.then(set, |this| match this.iterable(&call.args[0])? {
            Iterable::Items(of) | Iterable::Table(of) if matches!(of.ty, Ty::Set(_)) => Ok(of),
            source => this.collect(source, kind),
        })?;
        self.set_method(call.name, set, other)
    }

    pub fn set_method(&mut self, name: &str, set: Typed, other: Typed) -> Result<Typed> {
        match name {
            "issubset" => self.compare(CompareOp::Le, set, other),
            "issuperset" => self.compare(CompareOp::Ge, set, other),
            "isdisjoint" => self.on_sets("is_disjoint", set, other),
            name => self.on_sets(name, set, other),
        }
    }

    /// Any of the functions of `bisect`.
    pub fn bisect(
        &mut self,
        name: &str,
        mut list: Typed,
        mut item: Typed,
        bounds: &[Typed],
    ) -> Result<Typed> {
        let inserts = name.starts_with("insort");
        let is_plain = self.has_plain_order(&list.ty);
        if inserts || bounds.len() == 1 || !is_plain {
            list = self.changeable(list);
            (list, item) = (self.reusable(list), self.reusable(item));
        }
        let (op, function) = match name.ends_with("left") {
            true => (Builtin::BisectLeft, "bisect_left"),
            false => (Builtin::BisectRight, "bisect_right"),
        };
        let both = [list.clone(), item.clone()];
        let at = match bounds {
            [] if is_plain => self.builtin(op, both, Ty::Int),
            _ => {
                let start = Vec::from_iter(bounds.is_empty().then(|| self.int(0)));
                let all = [&both, &start[..], bounds, &[self.len(list.clone())]].concat();
                self.library(function, all[..4].to_vec())?
            }
        };
        if !inserts {
            return Ok(at);
        }
        let at = self.named("at", at);
        Ok(self.perform(Builtin::Insert, [list, at, item]))
    }
}
