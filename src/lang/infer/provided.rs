//! Calls of what the table of signatures describes.

use ruff_python_ast::comparable::ComparableExpr;
use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{Expr, Operator};

use super::call::Given;
use super::{Factory, Inference};
use crate::lang::library::signatures::{self, BUILTINS, METHODS, Overload, TypeExpr};
use crate::lang::syntax::{CallArg, MAX_FIELDS, constant};
use crate::lang::ty::{Callable, Missing, Ty};

fn syntax<'a>(argument: &CallArg<'a, Ty>) -> Option<&'a Expr> {
    match argument {
        CallArg::Ast(node) => Some(node),
        CallArg::Ready(_) => None,
    }
}

impl<'a> Inference<'a> {
    pub(super) fn call_provided(&mut self, namespace: &str, mut call: Given<'a>) -> Ty {
        let nodes: Vec<_> = call.args.iter().filter_map(syntax).collect();
        match (namespace, call.name, &nodes[..]) {
            (BUILTINS, "print", _) => {
                let settings = call.keywords.iter().map(|it| it.1);
                settings.chain(nodes).for_each(|it| self.shown(it));
                return Ty::None;
            }
            (BUILTINS, "bool", [node]) => self.condition(node),
            (BUILTINS, "any" | "all", [Expr::Generator(it)])
                if self.names.is_consumed(self.here().0, it) =>
            {
                self.clauses(&it.generators);
                self.condition(&it.elt);
            }
            _ => {
                let is_consumed = self.names.is_consumed(self.here().0, &self.range)
                    && (namespace == METHODS || call.is_written());
                let overloads = signatures::named(namespace, call.name);
                if !self.spread(&mut call, |call| {
                    signatures::shortfall(&overloads, call.args.len())
                }) {
                    return Ty::Unknown;
                }
                if let Some(function) = self.stand_in(namespace, &call, is_consumed) {
                    return self.call_value(&Ty::Function(function), call);
                }
                let values = self.operands(&call);
                call.keywords
                    .iter()
                    .filter(|it| it.0 != "key" && it.0 != "func")
                    .for_each(|it| _ = self.expr(it.1));
                return self.computed(namespace, call, &values);
            }
        }
        Ty::Bool
    }

    /// The library's function or class that takes the place of a call that cannot become a loop.
    pub fn stand_in<V>(
        &self,
        namespace: &str,
        call: &crate::lang::syntax::Arguments<'a, V>,
        is_consumed: bool,
    ) -> Option<Callable> {
        let is_lazy = signatures::named(namespace, call.name)
            .iter()
            .any(|it| it.result.name == "iter");
        let name = match (call.name, call.starred(), call.args.len()) {
            ("zip" | "product" | "max" | "min", Some(_), 1) => format!("{}_of_all", call.name),
            ("zip" | "product", _, count) if !is_consumed => format!("kept_{}{count}", call.name),
            ("map", _, 3) => "kept_map2".to_owned(),
            (name, ..) if is_lazy && !is_consumed => format!("kept_{name}"),
            _ => return None,
        };
        self.library_function(&name)
    }

    /// The results that the table cannot express.
    fn computed(&mut self, namespace: &str, mut call: Given<'a>, values: &[Ty]) -> Ty {
        let second = call.args.get(1).cloned();
        match (call.name, values) {
            ("format", _) => Ty::Str,
            _ if namespace == METHODS => self.tabled(namespace, &call, values),
            ("tuple", []) => Ty::row(self.site("T")),
            ("pow", [a, b]) if namespace == BUILTINS => {
                self.arithmetic(Operator::Pow, a, b, second.as_ref().and_then(syntax))
            }
            ("divmod", [a, b]) => Ty::Tuple(vec![self.arithmetic(Operator::Mod, a, b, None); 2]),
            ("sum" | "prod", [items, rest @ ..]) => {
                let op = if call.name == "sum" {
                    Operator::Add
                } else {
                    Operator::Mult
                };
                let start = call.keyword("start").map(|it| self.expr(it));
                let start = match rest.first().cloned().or(start) {
                    Some(start) if !start.is_integer() => start,
                    _ => Ty::Int,
                };
                let (total, item) = (self.site("T"), self.item(items));
                self.join(&total, &start);
                let last = self.cells.read(&total);
                let next = self.arithmetic(op, &last, &item, None);
                self.join(&total, &next);
                self.cells.read(&total)
            }
            ("zip" | "product", [_, _, ..]) => {
                let repeat = call.keyword("repeat").and_then(constant).flatten();
                let count =
                    values.len() * repeat.unwrap_or(1).clamp(1, MAX_FIELDS as i128) as usize;
                let fields = values.iter().cycle().take(count);
                Ty::iterator(Ty::Tuple(fields.map(|it| self.item(it)).collect()))
            }
            ("accumulate", [items, ..]) => {
                let (total, item) = (self.site("T"), self.item(items));
                let initial = call.keyword("initial").map(|it| self.expr(it));
                self.join(&total, initial.as_ref().unwrap_or(&item));
                let last = self.cells.read(&total);
                let next = match second.or(call.keyword("func").map(CallArg::Ast)) {
                    Some(function) => self.apply(&function, vec![last, item]),
                    None => self.arithmetic(Operator::Add, &last, &item, None),
                };
                Ty::iterator(self.join(&total, &next))
            }
            ("iter", [items]) => self.over(items, |this, member| {
                let walk = this
                    .library_function("kept_iter")
                    .map_or(Ty::Unknown, Ty::Function);
                let call = Given::ready(vec![member.clone()]);
                this.iterator_of(member)
                    .unwrap_or_else(|| this.call_value(&walk, call))
            }),
            ("next", [items, default @ ..]) => {
                let item = self.next_of(items);
                self.join(&item, default.first().unwrap_or(&Ty::Unknown))
            }
            (name @ ("wins" | "wins_sum" | "grundy" | "outcome" | "lead"), [value]) => {
                self.search(name, value)
            }
            (name @ ("abs" | "round" | "int" | "float" | "reversed"), [first, rest @ ..]) => self
                .over(first, |this, member| {
                    let own = this.dunder(member, &format!("__{name}__"), rest.to_vec());
                    own.unwrap_or_else(|| {
                        this.tabled(
                            namespace,
                            &call,
                            &[std::slice::from_ref(member), rest].concat(),
                        )
                    })
                }),
            _ => self.tabled(namespace, &call, values),
        }
    }

    fn tabled(&mut self, namespace: &str, call: &Given<'a>, values: &[Ty]) -> Ty {
        let mut fitting = signatures::named(namespace, call.name);
        fitting.retain(|it| it.is_function && it.fits(values.iter()));
        let is_undecided = |overload: &Overload, other: &Overload| {
            let mut params = overload.positional().zip(other.positional()).zip(values);
            params.any(|((a, b), value)| *value == Ty::Unknown && a != b)
        };
        let overload = match &fitting[..] {
            [first, rest @ ..] if !rest.iter().any(|it| is_undecided(first, it)) => *first,
            _ => return Ty::Unknown,
        };
        let given = call.args.iter().cloned().zip(values.to_vec());
        let mut matched: Vec<_> = overload.positional().zip(given).collect();
        for &(name, node) in &call.keywords {
            let param = overload.keyword(name, values.len());
            matched.extend(param.map(|param| (param, (CallArg::Ast(node), self.expr(node)))));
        }
        // A function's arguments come from the others.
        matched.sort_by_key(|(param, _)| param.name == "fn");
        for (param, (argument, value)) in matched {
            match (param.name, syntax(&argument)) {
                ("fn", _) => self.take_function(param, &argument),
                ("iter" | "seq", Some(node)) => self.note_table(node, &value),
                _ => {}
            }
            self.take(param, &value);
        }
        let first = values.first().unwrap_or(&Ty::Unknown);
        let first = overload
            .positional()
            .next()
            .map_or(first, |param| param.accepted(first));
        self.result(&overload.result, first, call.args.first().and_then(syntax))
    }

    /// Lets the type variables of a signature hold what an argument has in their places.
    fn take(&mut self, param: &TypeExpr, whole: &Ty) {
        let ty = param.accepted(whole);
        match (param.name, &param.parts[..]) {
            ("K", _) => {
                let cell = self.site("K");
                self.add_key(&cell, ty);
            }
            ("T" | "U", _) => {
                let cell = self.site(param.name);
                self.join(&cell, ty);
            }
            ("fn", _) => {}
            ("iter", [item]) if item.name == "T" => {
                let cell = self.site(item.name);
                self.copy_items(ty, &cell);
            }
            (name, parts) => {
                let own = ty.parts().into_iter();
                let given = match (name, ty) {
                    ("iter", _) | (_, Ty::Tuple(_)) if parts.len() == 1 => vec![self.item(ty)],
                    ("tuple", _) => self.unpacked(ty, parts.len()),
                    ("mapping", _) | (_, Ty::Row(_)) => own.map(|it| self.cells.read(it)).collect(),
                    // The collection's own variables, so that it holds whatever they come to.
                    _ => own.cloned().collect(),
                };
                (parts.iter().zip(given)).for_each(|(part, ty)| self.take(part, &ty));
            }
        }
    }

    fn take_function(&mut self, param: &TypeExpr, function: &CallArg<'a, Ty>) {
        let Some((result, params)) = param.parts.split_last() else {
            return;
        };
        let values = params
            .iter()
            .map(|it| self.result(it, &Ty::Unknown, None))
            .collect();
        let ty = self.apply(function, values);
        self.take(result, &ty);
    }

    /// The type that a signature's result stands for, given the first argument.
    fn result(&mut self, result: &TypeExpr, first: &Ty, node: Option<&'a Expr>) -> Ty {
        let mut parts: Vec<_> = (result.parts.iter())
            .map(|it| self.result(it, first, node))
            .collect();
        if !matches!(result.name, "iter" | "row" | "tuple" | "optional") {
            for (ty, part) in parts.iter_mut().zip(&result.parts) {
                let cell = self.site(part.name);
                *ty = self.join(&cell, ty);
            }
        }
        match (result.name, &parts[..]) {
            ("same", _) => first.clone(),
            ("copy", _) => self.copy_of(first),
            ("tuple", _) => Ty::Tuple(parts),
            ("optional", [it]) => self.join(it, &Ty::None),
            ("iter", [item]) => Ty::iterator(item.clone()),
            ("row", [item]) => Ty::row(item.clone()),
            ("list", [item]) => Ty::list(item.clone()),
            ("set", [item]) => Ty::set(item.clone()),
            ("deque", [item]) => Ty::Deque(Box::new(item.clone())),
            (name, [key, item]) => {
                let missing = match (name, node) {
                    ("counter", _) => {
                        self.join(item, &Ty::Int);
                        Missing::Counter
                    }
                    ("defaultdict", Some(it)) => Missing::Factory(self.factory_number(it, item)),
                    _ => Missing::Error,
                };
                Ty::dict(key.clone(), item.clone(), missing)
            }
            (name @ ("T" | "K" | "U"), _) => {
                let cell = self.site(name);
                self.cells.read(&cell)
            }
            _ => result.scalar().unwrap_or(Ty::Unknown),
        }
    }

    fn factory_number(&mut self, function: &'a Expr, item: &Ty) -> usize {
        let is_it = |it: &&Factory| it.owner == self.owner && std::ptr::eq(it.function, function);
        if let Some(known) = self.factories.iter().find(is_it) {
            return known.number;
        }
        let is_variable = |it: &Expr| {
            it.as_name_expr()
                .is_some_and(|it| self.variable(self.owner, it).is_some())
        };
        let is_closed = !any_over_expr(function, is_variable);
        let is_same = |it: &Factory| {
            it.is_closed && is_closed && ComparableExpr::from(it.function) == function.into()
        };
        let number = self.factories.iter().position(is_same);
        let number = number.unwrap_or(self.factories.len());
        self.factories.push(Factory {
            owner: self.owner,
            function,
            number,
            item: item.clone(),
            is_closed,
        });
        number
    }
}
