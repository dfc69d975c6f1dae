//! Calls: finding the callee and evaluating arguments.

use std::ops::RangeInclusive;

use ruff_python_ast::{self as ast, Expr};

use super::{Lowerer, Result, Typed};
use crate::lang::ir::Block;
use crate::lang::library::signatures::{self, Overload};
use crate::lang::resolve::Callee;
use crate::lang::syntax::{Arguments, CallArg, parameters};

pub type Arg<'a> = CallArg<'a, Typed>;
pub type Call<'a> = Arguments<'a, Typed>;

impl<'a> Lowerer<'a> {
    pub fn call(&mut self, function: &'a Expr, call: Call<'a>) -> Result<Typed> {
        match self.names.callee(self.part(), function) {
            Callee::Provided(namespace, name) if signatures::named(namespace, name).is_empty() => {
                self.within(function, |this| this.not_provided(namespace, name))
            }
            Callee::Provided(namespace, name) => self.call_provided(namespace, call.named(name)),
            Callee::Method(receiver, name) => self.call_method(receiver, call.named(name)),
            Callee::Super(name) => self.super_call(call.named(name)),
            Callee::CacheClear(def) => self.clear_cache(def),
            Callee::Lambda(lambda) => self.call_lambda(lambda, &call.named("lambda")),
            Callee::Value => match self.types.callable(self.frame.owner, function) {
                Some(callable) if function.is_name_expr() || function.is_attribute_expr() => {
                    self.call_callable(callable, call)
                }
                _ => {
                    let callee = self.within(function, |this| {
                        this.dispatch(function).and_then(|it| this.usable(it))
                    })?;
                    self.call_value(callee, &call)
                }
            },
        }
    }

    /// Calls a function that was given as an argument.
    pub fn apply(&mut self, function: &'a Expr, values: Vec<Typed>) -> Result<Typed> {
        self.within(function, |this| {
            let value = match (function, &values[..]) {
                (Expr::NoneLiteral(_), [only]) => return Ok(only.clone()),
                _ if let Some(callee) = this
                    .walk
                    .computed
                    .get(&(this.frame.owner, this.frame.range)) =>
                {
                    this.call_value(callee.clone(), &Call::ready(values))?
                }
                (Expr::Call(_), _) => {
                    return this.refuse(
                        "this call would be made again for each item",
                        "give the function a name first",
                    );
                }
                _ => this.call(function, Call::ready(values))?,
            };
            let value = this.guarded(value)?;
            this.usable(value).and_then(|it| this.as_inferred(it))
        })
    }

    /// Computes, once, a function that a built-in will call for each item.
    pub fn compute_function(&mut self, call: &Call<'a>) -> Result<()> {
        let key = call.keywords.iter().find(|it| it.0 == "key").map(|it| it.1);
        let node = match (call.name, call.args.first()) {
            ("map" | "filter", Some(Arg::Ast(node))) => Some(*node),
            _ => key,
        };
        if let Some(node) = node.filter(|it| it.is_call_expr()) {
            let function = self.within(node, |this| {
                this.dispatch(node).and_then(|it| this.usable(it))
            })?;
            let function = self.named("function", function);
            self.walk.computed.insert(
                (self.frame.owner, ruff_text_size::Ranged::range(node)),
                function,
            );
        }
        Ok(())
    }

    /// The name of a built-in or of a module's function.
    pub fn provided(&self, function: &'a Expr) -> Option<&'a str> {
        self.names.provided(self.part(), function)
    }

    pub fn only_for_loops<T>(&self, name: &str) -> Result<T> {
        let hint = "to keep it, wrap it in `list(...)`";
        self.refuse(format!("what `{name}` gives can only be looped over"), hint)
    }

    fn call_lambda(&mut self, lambda: &'a ast::ExprLambda, call: &Call<'a>) -> Result<Typed> {
        let params: Vec<_> = parameters(lambda).collect();
        if params.iter().any(|param| param.is_variadic()) {
            return self.refuse("`*` parameters are not supported", "name each parameter");
        }
        self.check_arity(call, params.len()..=params.len())?;
        for (param, value) in params.iter().zip(self.evaluate(None, &call.args)?) {
            self.bind_name(param.name(), value)?;
        }
        self.value(&lambda.body)
    }

    /// Refuses what no overload takes. `receivers` arguments come before those of the call.
    pub fn check_call(&self, overloads: &[&Overload], call: &Call, receivers: usize) -> Result<()> {
        let given = receivers + call.args.len();
        let is_taken = |name| overloads.iter().any(|it| it.keyword(name, given).is_some());
        let unknown = call.keywords.iter().map(|it| it.0).find(|it| !is_taken(it));
        self.check_keyword(call, unknown)?;
        let arities = overloads.iter().map(|it| it.arity().into_inner());
        let (least, most) = arities.fold((usize::MAX, 0), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        self.check_count(call, least - receivers..=most - receivers)
    }

    /// Refuses any keyword that has not been taken out of the call, too.
    pub fn check_arity(&self, call: &Call, count: RangeInclusive<usize>) -> Result<()> {
        self.check_keyword(call, call.keywords.first().map(|it| it.0))?;
        self.check_count(call, count)
    }

    fn check_keyword(&self, call: &Call, unknown: Option<&str>) -> Result<()> {
        let Some(keyword) = unknown else {
            return Ok(());
        };
        let message = format!("`{}` does not take `{keyword}` here", call.name);
        self.refuse(message, instead_of_keyword(call.name, keyword))
    }

    pub fn check_count(&self, call: &Call, count: RangeInclusive<usize>) -> Result<()> {
        let (name, given) = (call.name, call.args.len());
        if count.contains(&given) {
            return Ok(());
        } else if (call.args.iter()).any(|it| matches!(it, Arg::Ast(Expr::Starred(_)))) {
            let hint = "name the items first, as in `x, y = pair`, and pass them one by one";
            return self.refuse(format!("`{}` does not take `*` arguments", call.name), hint);
        }
        let wanted = match count.into_inner() {
            (least, most) if least == most => least.to_string(),
            (least, usize::MAX) => format!("at least {least}"),
            (least, most) => format!("{least} to {most}"),
        };
        let message = format!("wrong number of arguments for `{name}`: {given}");
        let by_name = match call.name {
            "sort" | "sorted" => "; write `key=` and `reverse=` by name",
            _ => "",
        };
        self.refuse(message, format!("it takes {wanted}{by_name}"))
    }

    pub fn argument(&mut self, argument: &Arg<'a>) -> Result<Typed> {
        match argument {
            Arg::Ast(node) => self.value(node),
            Arg::Ready(value) => Ok(value.clone()),
        }
    }

    pub fn at_argument<T>(
        &mut self,
        argument: &Arg<'a>,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        match argument {
            Arg::Ast(node) => self.within(*node, step),
            Arg::Ready(_) => step(self),
        }
    }

    /// An argument that names a function.
    pub fn syntax(&self, argument: &Arg<'a>) -> Result<&'a Expr> {
        match argument {
            Arg::Ast(node) => Ok(node),
            Arg::Ready(value) => self.mismatch(value, "a function"),
        }
    }

    /// An argument such as `default=` or `reverse=`, which is evaluated out of its turn.
    pub fn setting(&mut self, argument: Option<Arg<'a>>) -> Result<Option<Typed>> {
        let Some(argument) = argument else {
            return Ok(None);
        };
        let (before, value) = self.apart(|this| this.argument(&argument))?;
        let mut effects = self.lasting(self.context.of_block(&before));
        effects.absorb(&self.effects(&value));
        if !effects.is_pure() {
            let message = "this argument has effects";
            return self.refuse_at(value.expr.at, message, "give it a name first");
        }
        self.frame.block.extend(before);
        Ok(Some(value))
    }

    pub fn evaluate(&mut self, first: Option<Typed>, arguments: &[Arg<'a>]) -> Result<Vec<Typed>> {
        let mut operands = Vec::from_iter(first.map(|first| (Block::new(), first)));
        for argument in arguments {
            operands.push(self.apart(|this| this.argument(argument))?);
        }
        self.sequence(operands)
    }
}

fn instead_of_keyword(function: &str, keyword: &str) -> &'static str {
    match (function, keyword) {
        (_, "**") => "name each argument",
        ("dict" | "Counter" | "update", _) => "write the keys as strings: `{\"a\": 1}`",
        ("split", "maxsplit") => "give a separator, then the count: `text.split(\" \", 1)`",
        (_, "key") => "keep a list of the keys, and use that",
        (_, "maxlen") => "call `popleft` when it grows too long",
        (_, "strict") => "`assert` that the lengths are equal",
        ("print", _) => "it takes `sep`, `end`, `file` and `flush`",
        ("sort" | "sorted", _) => "it takes `key` and `reverse`",
        ("min" | "max", _) => "it takes `key` and `default`",
        _ => "pass it by position, or leave it out",
    }
}
