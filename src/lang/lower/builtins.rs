//! Calls of what the table of signatures describes: its own implementations, and the dispatch to
//! the code for the rest.

use ruff_python_ast::{Expr, Operator};

use super::build::exprs;
use super::{Arg, Call, Iterable, Lowerer, Result, Ty, Typed};
use crate::lang::ir::{Builtin, ExprKind};
use crate::lang::library::signatures::{self, Overload};

impl<'a> Lowerer<'a> {
    pub fn call_provided(&mut self, namespace: &'static str, mut call: Call<'a>) -> Result<Typed> {
        let (name, overloads) = (call.name, signatures::named(namespace, call.name));
        let is_consumed =
            self.names.is_consumed(self.part(), &self.frame.range) && call.is_written();
        if namespace == signatures::METHODS {
            return self.call_method(None, call);
        } else if name != "print" {
            self.spread(&mut call, |call| {
                signatures::shortfall(&overloads, call.args.len())
            })?;
        }
        if let Some(function) = self.types.stand_in(namespace, &call, is_consumed) {
            return self.call_callable(function, call);
        }
        if let ("reversed", [Arg::Ast(node)]) = (name, &call.args[..])
            && self.types.has_method(
                &self
                    .types
                    .type_of_expr(self.frame.owner, ruff_text_size::Ranged::range(*node)),
                "__reversed__",
            )
        {
            return self
                .value(node)
                .and_then(|it| self.dunder(it, "__reversed__", Vec::new()));
        }
        match overloads.first() {
            None => return self.not_provided(namespace, name),
            Some(it) if it.result.name == "iter" => return self.only_for_loops(name),
            Some(it) if it.is_function => self.check_call(&overloads, &call, 0)?,
            Some(_) => {
                return self.refuse(
                    format!("`{name}` cannot be called here"),
                    "leave out the brackets",
                );
            }
        }
        self.compute_function(&call)?;
        match (name, &call.args[..]) {
            (
                "refuse",
                [
                    Arg::Ast(Expr::StringLiteral(message)),
                    Arg::Ast(Expr::StringLiteral(hint)),
                ],
            ) => self.refuse(message.value.to_str(), hint.value.to_str()),
            ("has_wide_text", _) => Ok(self.boolean(self.known.has_wide_text)),
            ("isinstance", [value, Arg::Ast(classes)]) => self.argument(value).and_then(|it| {
                self.is_instance(
                    it,
                    crate::lang::infer::Classes {
                        classes,
                        is_exact: false,
                    },
                )
            }),
            ("abs" | "round" | "int" | "float", [first, rest @ ..]) => {
                let first = self.argument(first)?;
                self.cases(first, &mut |this, first| {
                    let method = format!("__{name}__");
                    if !this.types.has_method(&first.ty, &method) {
                        return this.call_overload(
                            &overloads,
                            Some(first),
                            &Call {
                                args: rest.to_vec(),
                                ..call.clone()
                            },
                        );
                    }
                    let mut values = this.evaluate(Some(first), rest)?;
                    this.dunder(values.remove(0), &method, values)
                })
            }
            ("print", _) => self.print(call),
            ("len", [of]) => self.length(of),
            ("sum", _) => self.total(call, Operator::Add),
            ("prod", _) => self.total(call, Operator::Mult),
            ("min" | "max", _) => self.extreme(call),
            ("any" | "all", [items]) => self.any_or_all(items, name == "any"),
            ("sorted", _) => self.sorted(call),
            ("nlargest" | "nsmallest", _) => self.first_sorted(call),
            ("list" | "tuple" | "set" | "deque", []) => self.empty_as_inferred(),
            ("list", [items]) => self.new_list(items),
            ("tuple", [items]) => self.new_list(items).map(Typed::frozen),
            ("set" | "deque", [items]) => self.gathered(items),
            ("dict" | "Counter" | "defaultdict", _) => self.new_dict(&call),
            ("fromkeys", _) => self.dict_of_keys(&call),
            ("bool", [Arg::Ast(node)]) => self.condition(node),
            ("gcd" | "lcm", [Arg::Ast(Expr::Starred(all))]) => self.common_of_all(name, &all.value),
            ("wins" | "wins_sum" | "grundy" | "outcome" | "lead", _) => self.search(&call),
            ("setrecursionlimit" | "set_int_max_str_digits", _) => {
                self.walk.sets_recursion_limit |= name == "setrecursionlimit";
                Ok(self.nothing())
            }
            _ => {
                for (position, param) in overloads[0].params.iter().enumerate() {
                    let keyword = param.keyword.filter(|_| position == call.args.len());
                    let next = keyword.and_then(|it| call.keyword(it));
                    call.args.extend(next.map(Arg::Ast));
                }
                self.call_overload(&overloads, None, &call)
            }
        }
    }

    /// Evaluates the arguments in order, and converts them as the overload that they fit says.
    pub fn call_overload(
        &mut self,
        overloads: &[&Overload],
        receiver: Option<Typed>,
        call: &Call<'a>,
    ) -> Result<Typed> {
        self.check_arity(call, 0..=super::MAX_DEPTH)?;
        let mut values = self.evaluate(receiver, &call.args)?;
        let types = || values.iter().map(|it| &it.ty);
        let fitting = overloads.iter().find(|it| it.fits(types()));
        let given = values.len();
        let closest = overloads.iter().find(|it| it.arity().contains(&given));
        let overload = *fitting.or(closest).unwrap_or(&overloads[0]);
        for (at, param) in overload.positional().take(given).enumerate() {
            let (first, mut value) = (values[0].clone(), values[at].clone());
            if !param.is_generic() {
                value = self.narrowed(value, |it| param.accepts(it));
            }
            match param.name {
                "int" | "whole" => value = self.as_int(value)?,
                "float" => value = self.as_float(value)?,
                "str" => value = self.as_str(value)?,
                "T" => (values[0], value) = self.admit(first, value)?,
                "K" => (values[0], value) = self.admit_key(first, value)?,
                _ if param.accepts(&value.ty) => {}
                "char" => return self.mismatch(&value, "a str"),
                "real" => return self.mismatch(&value, "a number"),
                _ => return self.mismatch(&value, "a list"),
            }

            if matches!(param.name, "row" | "seq" | "sorted") {
                value = self.as_sequence(value)?;
            } else if at == 0 && overload.changes {
                value = self.changeable(value);
            }
            values[at] = value;
        }
        let Some(op) = overload.primitive else {
            return match overload.definition {
                Some(function) => self.library(function, values),
                None => self.operation(call, values),
            };
        };
        self.check_system(op)?;
        // `chr(0x430 + k)` says as much as a literal does.
        if op == Builtin::Chr && self.part() <= super::Part::Rules {
            let terms = match &values[0].expr.kind {
                ExprKind::Binary(crate::lang::ir::BinaryOp::Add, a, b) => vec![&**a, b],
                _ => vec![&values[0].expr],
            };
            self.learnt.has_wide_text |= terms.iter().any(|it| it.as_int() > Some(127));
        }
        if values.first().is_some_and(|it| self.is_table(&it.ty)) {
            return match op {
                Builtin::Clear => self.on_table("clear", values),
                _ => self.on_member(op, values.remove(0), values.remove(0)),
            };
        }
        if let Some(function) = values
            .first()
            .and_then(|it| self.instead_of_primitive(op, &it.ty))
        {
            return self.library(function, values);
        }
        let ty = overload.result.scalar().unwrap_or_else(|| {
            let item = values[0].ty.item().filter(|_| overload.result.name == "T");
            item.unwrap_or(&values[0].ty).clone()
        });
        let kind = ExprKind::Builtin(op, exprs(values));
        let result = if overload.result.name == "None" {
            self.call_node(kind, ty)
        } else {
            self.node(kind, ty)
        };
        if overload.result.name != "None" {
            return Ok(result);
        }
        Ok(self.discard(result))
    }

    /// An overload that has no implementation in the table, on converted arguments.
    fn operation(&mut self, call: &Call<'a>, values: Vec<Typed>) -> Result<Typed> {
        let mut rest = values.into_iter();
        let Some(first) = rest.next() else {
            let ty = self.inferred(Ty::Int);
            let one = (call.name == "lcm").then(|| self.int(1));
            return Ok(one.unwrap_or_else(|| self.placeholder(&ty)));
        };
        let rest: Vec<_> = rest.collect();
        match (call.name, &rest[..]) {
            ("bool", _) => self.truth(first),
            ("iter", _) => self.iterator(first),
            ("next", _) => self.next(first, rest.first().cloned()),
            ("format", _) => self.format_call(first, rest.first()),
            ("str", _) => self.text_of(first),
            ("repr", _) => self.repr(first),
            ("copy", _) => self.shallow_copy(first),
            ("deepcopy", _) => self.deep_copy(first),
            ("id", _) => self.address(first),
            ("__getitem__", [index]) => self.item(first, index.clone()),
            ("pop", []) if self.needs_order(&first)? => self.on_table("pop", vec![first]),
            ("pop", []) => Ok(self.placeholder(first.ty.parts()[0])),
            ("remove", [item]) => self.remove(first, item.clone()),
            ("find", [needle]) => self.find([first, needle.clone(), self.int(0)]),
            ("find_at", [needle, start]) => self.find([first, needle.clone(), start.clone()]),
            ("get", [key, default]) => self.get(first, key.clone(), default.clone()),
            ("pop", [key, default]) => self.pop_or(first, key.clone(), default.clone()),
            ("setdefault", [key, default]) => self.entry(first, key.clone(), default.clone()),
            ("get", [key]) => self.get_or_none(first, key.clone()),
            ("setdefault", [key]) => self.entry(first, key.clone(), self.none()),
            (name, [item, bounds @ ..])
                if name.starts_with("bisect") || name.starts_with("insort") =>
            {
                self.bisect(name, first, item.clone(), bounds)
            }
            (name, _) => self.on_numbers(name, first, &rest),
        }
    }

    fn length(&mut self, of: &Arg<'a>) -> Result<Typed> {
        if !matches!(of, Arg::Ast(node) if self.is_lazy(node)) {
            return self
                .argument(of)
                .and_then(|it| self.cases(it, &mut Self::length_of));
        }
        match self.iterable(of)? {
            Iterable::Range(bounds) => self.range_len(bounds),
            Iterable::View(of, _) => Ok(self.len(of)),
            _ => self.refuse(
                "this has no length",
                "count with `sum(1 for ...)`, or make it a list",
            ),
        }
    }

    fn length_of(&mut self, of: Typed) -> Result<Typed> {
        match &of.ty {
            Ty::Object(..) => self.dunder(of, "__len__", Vec::new()),
            Ty::Tuple(fields) => {
                let count = self.int(fields.len() as i64);
                self.discard(of);
                Ok(count)
            }
            ty if ty.is_collection() || ty.is_text() || ty.is_tuple() => {
                self.as_sequence(of).map(|it| self.len(it))
            }
            _ => self.mismatch(&of, "a collection or a str"),
        }
    }
}
