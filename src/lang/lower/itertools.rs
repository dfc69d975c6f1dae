//! `itertools`.

use ruff_python_ast::Operator;

use super::iterable::{Iterable, Selections};
use super::{Arg, Call, Lowerer, Result, Ty, Typed};
use crate::lang::ir::{Builtin, StmtKind};
use crate::lang::syntax::MAX_FIELDS;

impl<'a> Lowerer<'a> {
    pub fn itertools(&mut self, mut call: Call<'a>) -> Result<Iterable<'a>> {
        let stepper = match call.name {
            "accumulate" => return self.accumulated(call),
            "pairwise" => {
                let all = self.listed(&call.args[0], Ty::Unknown)?;
                let listing = self.effects(&all);
                let pairs = self.library("pairwise", vec![all])?;
                return Ok(Iterable::Eager(Box::new(Iterable::Items(pairs)), listing));
            }
            "product" => return self.product(call),
            "permutations" => "next_permutation",
            "combinations" => "next_combination",
            _ => "next_multiset",
        };
        let count = call.optional(1, "r");
        let pool = self.pool(&call.args[0])?;
        let count = match self.setting(count)? {
            Some(count) => self.as_int(count).map(|count| self.spill(count))?,
            None if call.name == "permutations" => self.len(pool.clone()),
            None => {
                let hint = "write it as the second argument";
                return self.refuse(format!("`{}` needs a length", call.name), hint);
            }
        };
        let arguments = vec![self.len(pool.clone()), count.clone()];
        Ok(Iterable::Selections(Selections {
            stepper,
            arguments,
            pools: vec![pool],
            count: Some(count),
        }))
    }

    /// `itertools` takes a snapshot of the items at once.
    fn pool(&mut self, argument: &Arg<'a>) -> Result<Typed> {
        let list = self
            .listed(argument, Ty::Unknown)
            .map(|it| self.unshared(it))?;
        let list = Typed::new(list.expr, Ty::list(list.ty.parts()[0].clone()));
        Ok(self.in_variable("pool", list))
    }

    fn product(&mut self, mut call: Call<'a>) -> Result<Iterable<'a>> {
        let repeat = call.keyword("repeat").map(Arg::Ast);
        self.check_arity(&call, 1..=MAX_FIELDS)?;
        let pools = call.args.iter().map(|argument| self.pool(argument));
        let mut pools = pools.collect::<Result<Vec<_>>>()?;
        let repeat = self.setting(repeat)?.unwrap_or_else(|| self.int(1));
        let repeat = self.as_int(repeat)?;
        let mut count = None;
        let sizes = if let [pool] = &pools[..] {
            let repeat = count.insert(self.spill(repeat)).clone();
            let size = self.len(pool.clone());
            self.builtin(Builtin::Filled, [size, repeat], Ty::list(Ty::Int))
        } else {
            let fits = |times: &i64| (1..=(MAX_FIELDS / pools.len()) as i64).contains(times);
            let Some(times) = repeat.expr.as_int().filter(fits) else {
                let hint = "repeat a list of their pairs instead";
                return self.refuse("with several pools, `repeat` must be a small literal", hint);
            };
            pools = (0..times).flat_map(|_| pools.clone()).collect();
            self.list_of(pools.iter().map(|pool| self.len(pool.clone())).collect())?
        };
        let arguments = vec![self.named("sizes", sizes)];
        Ok(Iterable::Selections(Selections {
            stepper: "next_product",
            arguments,
            pools,
            count,
        }))
    }

    fn accumulated(&mut self, mut call: Call<'a>) -> Result<Iterable<'a>> {
        let initial = call.keyword("initial").map(Arg::Ast);
        let function = call.optional(1, "func").map(|it| self.syntax(&it));
        let function = function.transpose()?;

        let source = self.iterable(&call.args[0])?;
        let initial = self.setting(initial)?;
        let kind = Ty::list(self.inferred_item());
        let totals = self.named("totals", self.empty(kind));
        self.context.unshared.extend(totals.expr.as_var());
        let filling = self.block(|this| {
            let is_started = initial.is_some();
            initial.map_or(Ok(()), |it| this.push(totals.clone(), it))?;
            this.walk(source, None, &mut |this, item| {
                let item = this.reusable(item);
                if !is_started {
                    let is_first = this.builtin(Builtin::IsEmpty, [totals.clone()], Ty::Bool);
                    this.when(is_first, |this| {
                        this.push(totals.clone(), item.clone())?;
                        this.jump(StmtKind::Continue)
                    })?;
                }
                let last = this.index(totals.clone(), this.int(-1));
                let next = match function {
                    Some(function) => this.apply(function, vec![last, item])?,
                    None => this.arithmetic(Operator::Add, last, item)?,
                };
                this.push(totals.clone(), next)
            })
        })?;
        let mut listing = self.lasting(self.context.of_block(&filling));
        listing.retain(|var| Some(var) != totals.expr.as_var());
        self.frame.block.extend(filling);
        Ok(Iterable::Eager(Box::new(Iterable::Items(totals)), listing))
    }
}
