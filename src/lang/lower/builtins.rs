//! Calls of what the table of signatures describes: its own implementations, and the dispatch to
//! the code for the rest.

use ruff_python_ast::{Expr, Operator};

use super::build::exprs;
use super::{Arg, Call, Iterable, Lowerer, Result, Ty, Typed};
use crate::lang::ir::{Builtin, ExprKind};
use crate::lang::library::signatures::{self, Overload};

impl<'a> Lowerer<'a> {
    pub fn call_provided(
        &mut self,
        function: &'a Expr,
        namespace: &'static str,
        mut call: Call<'a>,
    ) -> Result<Typed> {
        let (name, overloads) = (call.name, signatures::named(namespace, call.name));
        match overloads.first() {
            None => return self.within(function, |this| this.not_provided(namespace, name)),
            Some(it) if it.result.name == "iter" => return self.only_for_loops(name),
            Some(it) if it.is_function => self.check_call(&overloads, &call, 0)?,
            Some(_) => {
                let hint = "leave out the brackets";
                return self.refuse(format!("`{name}` cannot be called here"), hint);
            }
        }
        match (name, &call.args[..]) {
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
            ("wins" | "wins_sum" | "grundy", _) => self.search(&call),
            ("setrecursionlimit", _) => Ok(self.nothing()),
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
            match param.name {
                "int" => value = self.as_int(value)?,
                "float" => value = self.as_float(value)?,
                "str" => value = self.as_str(value)?,
                "T" => (values[0], value) = self.admit(first, value)?,
                "K" => (values[0], value) = self.admit_key(first, value)?,
                _ if param.accepts(&value.ty) => {}
                "char" => return self.mismatch(&value, "a str"),
                "real" => return self.mismatch(&value, "a number"),
                _ => return self.mismatch(&value, "a list"),
            }
            match param.name {
                "heap" | "sorted" => self.check_ordered(&value.ty)?,
                "seq" => self.check_equatable(&value.ty)?,
                _ => {}
            }
            if matches!(param.name, "row" | "seq" | "sorted") {
                value = self.as_sequence(value)?;
            } else if at == 0 && overload.change.is_some() {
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
        let ty = overload.result.scalar().unwrap_or_else(|| {
            let item = values[0].ty.item().filter(|_| overload.result.name == "T");
            item.unwrap_or(&values[0].ty).clone()
        });
        let result = self.node(ExprKind::Builtin(op, exprs(values)), ty);
        if result.ty != Ty::None {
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
            ("bool", _) => Ok(self.truth(first)),
            ("str", _) => self.text_of(first),
            ("repr", _) => self.repr(first),
            ("copy", _) => Ok(self.copied(first)),
            ("remove", [item]) => self.remove(first, item.clone()),
            ("find", [needle]) => {
                Ok(self.builtin(Builtin::Find, [first, needle.clone(), self.int(0)], Ty::Int))
            }
            ("get", [key, default]) => self.get(first, key.clone(), default.clone()),
            ("pop", [key, default]) => self.pop_or(first, key.clone(), default.clone()),
            ("setdefault", [key, default]) => self.entry(first, key.clone(), default.clone()),
            // As a `key=` or in `map`, `None` could only lead to an error.
            ("get", [key]) if matches!(call.args[0], Arg::Ready(_)) => {
                Ok(self.index(first, key.clone()))
            }
            ("get" | "setdefault", _) => self.refuse(
                "this may give `None`",
                "give a default too, or test `key in table`",
            ),
            (name, [item, bounds @ ..])
                if name.starts_with("bisect") || name.starts_with("insort") =>
            {
                self.bisect(name, first, item.clone(), bounds)
            }
            (name, _) => self.on_numbers(name, first, &rest),
        }
    }

    fn length(&mut self, of: &Arg<'a>) -> Result<Typed> {
        match self.iterable_or_tuple(of)? {
            Iterable::Range(bounds) => self.range_len(bounds),
            Iterable::Items(of) if matches!(of.ty, Ty::Tuple(_)) => {
                let count = self.int(of.ty.parts().len() as i64);
                self.discard(of);
                Ok(count)
            }
            Iterable::Items(of) | Iterable::View(of, _) => Ok(self.len(of)),
            _ => self.refuse(
                "this has no length",
                "count with `sum(1 for ...)`, or make it a list",
            ),
        }
    }
}
