//! `@cache`, as a dict that the function looks in first.

use ruff_python_ast::Expr;

use super::{Lowerer, Result, Typed, VariableKey};
use crate::lang::ir::{Builtin, FunctionId};
use crate::lang::library::signatures::BUILTINS;
use crate::lang::resolve::Callee;
use crate::lang::resolve::DefId;
use crate::lang::syntax::MAX_FIELDS;
use crate::lang::ty::{Missing, Ty};

impl<'a> Lowerer<'a> {
    pub fn is_cached(&self, function: FunctionId) -> bool {
        self.names
            .wrappers(self.types.instances[function.0].key.def)
            .next()
            .is_some()
    }

    pub fn memo_type(&self, function: FunctionId) -> Ty {
        let params = self.types.instances[function.0].params.iter();
        let mut fields: Vec<_> = params.map(|&it| self.type_of(it)).collect();
        let key = match fields.len() {
            1 if fields[0].members().contains(&Ty::Number) => {
                Ty::Tuple(vec![fields.remove(0), Ty::Bool])
            }
            0 | 1 => fields.pop().unwrap_or(Ty::Int),
            _ => Ty::Tuple(fields),
        };
        Ty::dict(key, self.result(function), Missing::Error)
    }

    /// The versions of a function that the code being lowered can call.
    fn versions(&self, def: DefId) -> Vec<FunctionId> {
        let parent = self
            .types
            .enclosing(self.frame.owner, self.names.defs[def.0].home);
        let all = self.types.instances.iter().enumerate();
        all.filter(|(_, it)| (it.key.def, it.key.parent) == (def, parent))
            .map(|it| FunctionId(it.0))
            .collect()
    }

    pub fn decorate(&mut self, def: DefId, decorator: &'a Expr) -> Result<()> {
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
                for function in self.versions(def) {
                    self.walk.functions[function.0].bounded_cache = Some(self.at());
                }
            }
            _ => {
                let hint = "there are `@cache` and `@lru_cache`";
                return self.refuse("this decorator is not supported", hint);
            }
        }
        self.clear_cache(def).map(drop)
    }

    pub fn check_bounded_caches(&self) -> Result<()> {
        for (id, (function, summary)) in self
            .walk
            .functions
            .iter()
            .zip(&self.context.summaries)
            .enumerate()
        {
            let params = self.types.instances[id]
                .params
                .iter()
                .filter_map(|key| self.var_ids.get(key));
            let sees_heap = params
                .chain(&summary.outer.reads)
                .any(|&it| self.leads_to_heap(it));
            let has_effects = summary.outer.io
                || summary
                    .outer
                    .written()
                    .any(|it| !self.is_memo(it) && (it != super::HEAP || sees_heap));
            if let Some(at) = function.bounded_cache.filter(|_| has_effects) {
                let message = "a cache that forgets would repeat this function's effects";
                return self.refuse_at(at, message, "write `@cache`");
            }
        }
        Ok(())
    }

    pub fn clear_cache(&mut self, def: DefId) -> Result<Typed> {
        if self.names.wrappers(def).next().is_none() {
            return self.refuse("this function has no cache", "put `@cache` above it");
        } else if crate::lang::syntax::yields(self.names.defs[def.0].ast) {
            return self.refuse(
                "a cached generator is used up by its first caller",
                "return a list",
            );
        }
        for function in self.versions(def) {
            let memo = self.variable(VariableKey::Memo(function));
            self.store(self.var(memo), self.empty(self.var(memo).ty));
        }
        Ok(self.nothing())
    }

    pub fn enter_cache(&mut self, function: FunctionId) -> Result<()> {
        if !self.is_cached(function) {
            return Ok(());
        }
        let mut params = self.params(function);
        params.truncate(self.types.instances[function.0].params.len());
        let fields = params.iter().map(|&param| self.var(param)).collect();
        let key = match params[..] {
            [] => self.int(0),
            // CPython keeps a lone int apart from the equal float.
            [param] if self.locals[param.0].ty.members().contains(&Ty::Number) => {
                let is_float = self.all_cases(self.var(param), &mut |this, it| {
                    Ok(match it.ty {
                        Ty::Number => this.builtin(Builtin::IsFloat, [it], Ty::Bool),
                        _ => this.boolean(false),
                    })
                })?;
                self.named("key", self.tuple(vec![self.var(param), is_float]))
            }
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
        let found = self.index(table, key);
        self.when(known, |this| this.give(found))
    }
}
