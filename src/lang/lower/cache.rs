//! `@cache`, as a dict that the function looks in first.

use ruff_python_ast::Expr;

use super::{Lowerer, Result, Typed, VariableKey};
use crate::lang::ir::{Builtin, FunctionId, StmtKind};
use crate::lang::library::signatures::BUILTINS;
use crate::lang::resolve::Callee;
use crate::lang::syntax::MAX_FIELDS;
use crate::lang::ty::{Missing, Ty};

impl<'a> Lowerer<'a> {
    pub fn is_cached(&self, function: FunctionId) -> bool {
        !self.types.def(function).decorator_list.is_empty()
    }

    pub fn memo_type(&mut self, function: FunctionId) -> Ty {
        let params = self.params(function).into_iter();
        let mut fields: Vec<_> = params.map(|it| self.locals[it.0].ty.clone()).collect();
        let key = match fields.len() {
            0 | 1 => fields.pop().unwrap_or(Ty::Int),
            _ => Ty::Tuple(fields),
        };
        Ty::dict(key, self.result(function), Missing::Error)
    }

    pub fn decorate(&mut self, function: FunctionId, decorator: &'a Expr) -> Result<()> {
        let call = decorator.as_call_expr();
        let size = call.and_then(|call| call.arguments.find_argument_value("maxsize", 0));
        match self
            .names
            .callee(self.part(), call.map_or(decorator, |call| &call.func))
        {
            Callee::Provided(BUILTINS, name) => return self.undefined(name),
            Callee::Provided(_, "cache") if call.is_none() => {}
            Callee::Provided(_, "lru_cache") if size.is_some_and(Expr::is_none_literal_expr) => {}
            Callee::Provided(_, "lru_cache") => {
                self.functions[function.0].bounded_cache = Some(self.at())
            }
            _ => {
                let hint = "there are `@cache` and `@lru_cache`";
                return self.refuse("this decorator is not supported", hint);
            }
        }
        self.clear_cache(function).map(drop)
    }

    pub fn check_bounded_caches(&self) -> Result<()> {
        for (function, summary) in self.functions.iter().zip(&self.context.summaries) {
            let has_effects =
                summary.outer.io || summary.outer.written().any(|it| !self.is_memo(it));
            if let Some(at) = function.bounded_cache.filter(|_| has_effects) {
                let message = "a cache that forgets would repeat this function's effects";
                return self.refuse_at(at, message, "write `@cache`");
            }
        }
        Ok(())
    }

    pub fn clear_cache(&mut self, function: FunctionId) -> Result<Typed> {
        if !self.is_cached(function) {
            return self.refuse("this function has no cache", "put `@cache` above it");
        }
        let memo = self.variable(VariableKey::Memo(function));
        self.store(self.var(memo), self.empty(self.var(memo).ty));
        Ok(self.nothing())
    }

    pub fn enter_cache(&mut self, function: FunctionId) -> Result<()> {
        if !self.is_cached(function) {
            return Ok(());
        }
        let params = self.params(function);
        let fields = params.iter().map(|&param| self.var(param)).collect();
        let key = match params[..] {
            [] => self.int(0),
            [param] if self.binding_count(param) == 0 => self.var(param),
            [param] => self.named("key", self.var(param)),
            _ if params.len() <= MAX_FIELDS => self.named("key", self.tuple(fields)),
            _ => {
                let message = "this cached function has too many parameters";
                return self.refuse(message, "pack some into a tuple");
            }
        };
        self.frame.cache_key = Some(key.clone());
        let memo = self.variable(VariableKey::Memo(function));
        let (table, key) = self.admit_key(self.var(memo), key)?;
        let known = self.builtin(Builtin::Contains, [table.clone(), key.clone()], Ty::Bool);
        let found = StmtKind::Return(Some(self.index(table, key).expr));
        self.when(known, |this| this.jump(found))
    }
}
