//! `sum`, `min`, `max`, `any`, `all` and sorting.

use ruff_python_ast::{Expr, ExprLambda, Operator, UnaryOp};

use super::coerce::displayed_items;
use super::{Arg, Call, Iterable, Lowerer, Result, Ty, Typed, VariableRole};
use crate::lang::ir::{Builtin, CompareOp, ExprKind, StmtKind};
use crate::lang::syntax::parameters;

/// The order of the items cannot show if different ones surely get different keys.
fn role_for(key: Option<&Expr>) -> VariableRole {
    fn holds(body: &Expr, param: &str) -> bool {
        match body {
            Expr::Name(name) => name.id == param,
            Expr::UnaryOp(it) => it.op == UnaryOp::USub && holds(&it.operand, param),
            Expr::Tuple(fields) => fields.iter().any(|field| holds(field, param)),
            _ => false,
        }
    }
    let keeps = |it: &ExprLambda| parameters(it).any(|param| holds(&it.body, param.name()));
    match key.is_none_or(|key| key.as_lambda_expr().is_some_and(keeps)) {
        true => VariableRole::Unordered,
        false => VariableRole::Temporary,
    }
}

impl<'a> Lowerer<'a> {
    /// `sum` or `math.prod`.
    pub fn total(&mut self, mut call: Call<'a>, op: Operator) -> Result<Typed> {
        let start = call.optional(1, "start");
        let source = self.iterable(&call.args[0])?;
        let start = self.setting(start)?;
        if let (Some(list), Operator::Add, None) = (source.as_list(), op, &start)
            && matches!(list.ty.parts()[0], Ty::Int | Ty::IntOrBool)
        {
            return Ok(self.builtin(Builtin::Sum, [list.clone()], Ty::Int));
        }
        let start = start.unwrap_or_else(|| self.int(i64::from(op == Operator::Mult)));
        let ty = self.inferred(Ty::Int);
        let start = if start.ty.is_integer() {
            self.as_int(start)?
        } else {
            start
        };
        let total = self.temporary("total", ty, VariableRole::Temporary);
        self.assign(total, start)?;
        self.walk(source, None, &mut |this, item| {
            let sum = this.arithmetic(op, this.var(total), item)?;
            this.assign(total, sum)
        })?;
        Ok(self.var(total))
    }

    pub fn any_or_all(&mut self, items: &Arg<'a>, is_any: bool) -> Result<Typed> {
        let decides = |this: &Self, truth| if is_any { truth } else { this.not(truth) };
        let found = match self.iterable(items)? {
            Iterable::Generated(first, clauses, result) => {
                let found = self.flag();
                self.walk_clauses(*first, clauses, Some(&found), &mut |this| {
                    let truth = this.condition(result)?;
                    this.stop_if(decides(this, truth), &found)
                })?;
                found
            }
            source => self.find_any(source, &mut |this, item| {
                let truth = this.truth(item)?;
                Ok(decides(this, truth))
            })?,
        };
        Ok(decides(self, found))
    }

    fn flag(&mut self) -> Typed {
        self.named_as("found", self.boolean(false), VariableRole::Unordered)
    }

    fn stop_if(&mut self, condition: Typed, found: &Typed) -> Result<()> {
        self.when(condition, |this| {
            this.store(found.clone(), this.boolean(true));
            this.jump(StmtKind::Break)
        })
    }

    pub fn find_any(
        &mut self,
        source: Iterable<'a>,
        test: &mut dyn FnMut(&mut Self, Typed) -> Result<Typed>,
    ) -> Result<Typed> {
        let found = self.flag();
        self.walk(source, Some(&found), &mut |this, item| {
            let passes = test(this, item)?;
            this.stop_if(passes, &found)
        })?;
        Ok(found)
    }

    /// `min` or `max`.
    pub fn extreme(&mut self, mut call: Call<'a>) -> Result<Typed> {
        let (key, default) = (call.keyword("key"), call.keyword("default").map(Arg::Ast));
        self.check_arity(&call, 1..=super::MAX_DEPTH)?;
        let (op, op_of_list, better) = match call.name {
            "min" => (Builtin::Min, Builtin::MinOf, CompareOp::Lt),
            _ => (Builtin::Max, Builtin::MaxOf, CompareOp::Gt),
        };
        let source = match &call.args[..] {
            [items] => self.iterable(items)?,
            several => {
                let list = self
                    .evaluate(None, several)
                    .map(|all| {
                        all.into_iter()
                            .map(|it| {
                                if key.is_none() {
                                    self.without_none(it)
                                } else {
                                    it
                                }
                            })
                            .collect()
                    })
                    .and_then(|it| self.list_of(it))?;
                if let (None, Some([first, rest @ ..])) = (key, displayed_items(&list).as_deref())
                    && self.has_plain_order(&list.ty)
                {
                    let pair = |a, b: &Typed| self.builtin(op, [a, b.clone()], b.ty.clone());
                    return Ok(rest.iter().fold(first.clone(), pair));
                }
                Iterable::Items(list)
            }
        };
        match (source.as_list(), key, self.setting(default)?) {
            (Some(list), None, None) if self.has_plain_order(&list.ty) => {
                let item = list.ty.parts()[0].clone();
                Ok(self.builtin(op_of_list, [list.clone()], item))
            }
            (_, _, default) => self.best_of(source, better, key, default),
        }
    }

    fn best_of(
        &mut self,
        source: Iterable<'a>,
        better: CompareOp,
        key: Option<&'a Expr>,
        default: Option<Typed>,
    ) -> Result<Typed> {
        let (ty, role) = (self.inferred(Ty::Int), role_for(key));
        let best = self.temporary("best", ty, role);
        let found = self.temporary("found", Ty::Bool, role);
        let best_key = key.map_or(best, |_| self.temporary("best_key", Ty::Unknown, role));
        let searching = self.block(|this| {
            this.walk(source, None, &mut |this, item| {
                let item = this.in_variable("item", item);
                let mut measure = item.clone();
                if let Some(key) = key {
                    measure = this.apply(key, vec![measure])?;
                    measure = this.named("key", measure);
                    this.locals[best_key.0].ty = measure.ty.clone();
                }
                let beats =
                    this.apart(|this| this.compare(better, measure.clone(), this.var(best_key)))?;
                let is_best = this.short_circuit(
                    ruff_python_ast::BoolOp::Or,
                    this.not(this.var(found)),
                    beats,
                )?;
                this.when(is_best, |this| {
                    key.map_or(Ok(()), |_| this.assign(best_key, measure))?;
                    this.assign(best, item)?;
                    this.assign(found, this.boolean(true))
                })
            })
        })?;
        let [any, any_key] = [best, best_key].map(|it| self.placeholder(&self.locals[it.0].ty));
        key.map_or(Ok(()), |_| self.assign(best_key, any_key))?;
        self.assign(best, default.clone().unwrap_or(any))?;
        self.assign(found, self.boolean(false))?;
        self.frame.block.extend(searching);
        if default.is_none() {
            let otherwise = "there is no item to take the least or greatest of";
            self.check(self.var(found), "ValueError", otherwise);
        }
        Ok(self.var(best))
    }

    pub fn sorted(&mut self, mut call: Call<'a>) -> Result<Typed> {
        let (key, reverse) = (call.keyword("key"), call.keyword("reverse"));
        let reverse = self.setting(reverse.map(Arg::Ast))?;
        self.sorted_copy(&call.args[0], key, reverse)
    }

    /// `nlargest` or `nsmallest`.
    pub fn first_sorted(&mut self, mut call: Call<'a>) -> Result<Typed> {
        let (key, reverse) = (call.keyword("key"), self.boolean(call.name == "nlargest"));
        let count = self
            .argument(&call.args[0])
            .and_then(|it| self.as_int(it))?;
        let count = self.builtin(Builtin::Max, [count, self.int(0)], Ty::Int);
        let count = self.named("count", count);
        let sorted = self.sorted_copy(&call.args[1], key, Some(reverse))?;
        self.slice(sorted, [None, Some(count), None])
    }

    fn sorted_copy(
        &mut self,
        items: &Arg<'a>,
        key: Option<&'a Expr>,
        reverse: Option<Typed>,
    ) -> Result<Typed> {
        let list = self.new_list(items)?;
        let list = self.in_variable("items", list);
        if let Some(all) = list.expr.as_var() {
            self.context.unshared.insert(all);
            self.locals[all.0].role = key.map_or(VariableRole::Temporary, |_| role_for(key));
        }
        self.sort(list.clone(), key, reverse).map(|_| list)
    }

    pub fn sort(
        &mut self,
        list: Typed,
        key: Option<&'a Expr>,
        reverse: Option<Typed>,
    ) -> Result<Typed> {
        let list = self.changeable(list);
        let list = self.reusable(list);
        let measured =
            key.map(|key| Iterable::Mapped(key, Box::new(Iterable::Items(list.clone()))));
        let keys = measured.map(|it| self.collect_as("keys", it, Ty::list(Ty::Unknown)));
        let keys = keys.transpose()?;
        let mut keys = keys;
        let compared = keys.clone().unwrap_or_else(|| list.clone());
        if compared.ty.holds(&|it| matches!(it, Ty::Set(_))) {
            return self.refuse("sets have no order to sort by", "order them by a `key=`");
        } else if !self.has_plain_order(&compared.ty) {
            keys = Some(
                self.library("ranks", vec![compared])
                    .map(|it| self.named("ranks", it))?,
            );
        }
        // Equal items keep their order, which shows if they can be told apart.
        let has_ties = list.ty.parts()[0].holds(&|it| it.is_real() || it.is_collection());
        let arrange = |this: &mut Self, descending: bool| {
            if descending && keys.is_none() && has_ties {
                this.perform(Builtin::Reverse, [list.clone()]);
            }
            match (keys.clone(), descending) {
                (Some(keys), false) => this.perform(Builtin::SortBy, [list.clone(), keys]),
                (Some(keys), true) => this.perform(Builtin::SortByDescending, [list.clone(), keys]),
                (None, _) => this.perform(Builtin::Sort, [list.clone()]),
            };
            if descending && keys.is_none() {
                this.perform(Builtin::Reverse, [list.clone()]);
            }
            Ok(())
        };
        let reverse = reverse.map_or(Ok(self.boolean(false)), |reverse| self.truth(reverse))?;
        if let ExprKind::Bool(descending) = reverse.expr.kind {
            arrange(self, descending)?;
        } else {
            let [down, up] = [true, false].map(|it| self.block(|this| arrange(this, it)));
            self.emit_if(reverse, down?, up?);
        }
        Ok(self.nothing())
    }
}
