//! `dict`, `defaultdict` and `Counter`.

use ruff_python_ast::Operator;

use super::iterable::{Iterable, View};
use super::order::is_harmless;
use super::{Arg, Call, Lowerer, Owner, Part, Result, Typed};
use crate::lang::ir::{Block, Builtin, ExprKind, StmtKind};
use crate::lang::ty::{Missing, Ty};

fn missing(dict: &Typed) -> Missing {
    match dict.ty {
        Ty::Dict(.., missing) => missing,
        _ => Missing::Error,
    }
}

impl<'a> Lowerer<'a> {
    /// Gives a dict or a set and a key for it matching types.
    pub fn admit_key(&mut self, table: Typed, key: Typed) -> Result<(Typed, Typed)> {
        let (ty, at) = (table.ty.parts()[0].clone(), key.expr.at);
        let key =
            match key.ty.members().iter().any(Ty::is_collection) && self.part() != Part::Search {
                true => self.narrowed(key, |it| !it.is_collection()),
                false => key,
            };
        // Equal values have equal fields, but a fraction may also equal an int.
        let is_ambiguous = |it: &Ty| {
            it.members().iter().any(Ty::is_numeric)
                && it.members().iter().any(|it| self.types.is_value(it))
        };
        let has_methods = |it: &Ty| {
            !self.types.is_value(it)
                && (self.types.has_method(it, "__eq__") || self.types.has_method(it, "__hash__"))
        };
        if ty.holds(&is_ambiguous) {
            return self.refuse_at(
                at,
                format!("{ty} cannot be a key"),
                "make all the keys of one type",
            );
        } else if key.ty.holds(&has_methods) {
            let hint = "use a tuple of its fields";
            return self.refuse_at(
                at,
                "an object with `__eq__` or `__hash__` cannot be a key",
                hint,
            );
        } else if key
            .ty
            .holds(&|it| it.is_collection() || matches!(it, Ty::Recursive(_)))
            && self.part() != Part::Search
        {
            let hint = "make it a tuple: `tuple(a)`, or `tuple(sorted(s))`";
            return self.refuse_at(at, format!("{} cannot be a key", key.ty), hint);
        }
        Ok((table, self.coerce(key, &ty)?))
    }

    pub fn dict_item(&mut self, dict: Typed, key: Typed) -> Result<Typed> {
        match missing(&dict) {
            Missing::Counter => self.get(dict, key, self.int(0)),
            Missing::Factory(factory) => {
                let (before, default) = self.made_by(factory, dict.ty.parts()[1])?;
                if before.is_empty() && is_harmless(&default.expr) {
                    return self.entry(dict, key, default);
                }
                let dict = self.changeable(dict);
                let (dict, key) = self.admit_key(dict, key)?;
                let (dict, key) = (self.reusable(dict), self.spill(key));
                let is_there =
                    self.builtin(Builtin::Contains, [dict.clone(), key.clone()], Ty::Bool);
                self.when(self.not(is_there), |this| {
                    this.frame.block = before;
                    let default = this.spill(default);
                    this.set_item(dict.clone(), key.clone(), default)
                })?;
                Ok(self.index(dict, key))
            }
            _ => self.admit_key(dict, key).map(|it| self.index(it.0, it.1)),
        }
    }

    fn made_by(&mut self, factory: usize, item: &Ty) -> Result<super::order::Staged> {
        let factory = self.types.factory(factory, item);
        let make = |this: &mut Self| this.apply(factory.function, Vec::new());
        let (before, default) = self.apart(|this| this.as_code_of(factory.owner, make))?;
        let mut effects = self.context.of_block(&before);
        effects.absorb(&self.effects(&default));
        let is_visible = |owner| matches!(owner, Owner::Top(_)) || owner == self.host();
        if effects
            .reads
            .iter()
            .all(|it| is_visible(self.locals[it.0].owner))
        {
            return Ok((before, default));
        }
        let hint = "test `if key not in table` instead";
        self.refuse_at(
            default.expr.at,
            "this default reads a variable of another function",
            hint,
        )
    }

    pub fn get_or_none(&mut self, dict: Typed, key: Typed) -> Result<Typed> {
        let (dict, key) = self.admit_key(dict, key)?;
        let (dict, key) = (self.reusable(dict), self.reusable(key));
        let is_there = self.builtin(Builtin::Contains, [dict.clone(), key.clone()], Ty::Bool);
        self.select(
            is_there,
            (Block::new(), self.index(dict, key)),
            (Block::new(), self.none()),
        )
    }

    /// The value under a key, which is inserted first if it is missing.
    pub fn entry(&mut self, dict: Typed, key: Typed, default: Typed) -> Result<Typed> {
        let dict = self.changeable(dict);
        let (dict, key) = self.admit_key(dict, key)?;
        let (dict, default) = self.admit(dict, default)?;
        let (dict, key) = (self.reusable(dict), self.reusable(key));
        let growth = self.effects(&self.builtin(Builtin::Clear, [dict.clone()], Ty::None));
        let key = self.spill_unless(!self.effects(&key).conflicts(&growth), key);
        let is_steady = is_harmless(&default.expr) && !self.effects(&default).conflicts(&growth);
        let default = self.spill_unless(is_steady, default);
        let item = self.index(dict.clone(), key.clone());
        let [dict, key, default] = [dict, key, default].map(|part| Box::new(part.expr));
        let entry = ExprKind::Entry { dict, key, default };
        self.emit(StmtKind::Eval(self.node(entry, item.ty.clone()).expr));
        Ok(item)
    }

    pub fn get(&mut self, dict: Typed, key: Typed, default: Typed) -> Result<Typed> {
        let (dict, key) = self.admit_key(dict, key)?;
        let (dict, default) = self.admit(dict, default)?;
        let default = self.spill_unless(is_harmless(&default.expr), default);
        let ty = default.ty.clone();
        Ok(self.node(
            ExprKind::Builtin(Builtin::Get, super::build::exprs([dict, key, default])),
            ty,
        ))
    }

    /// Takes an item out of a list or a dict.
    pub fn remove_at(&mut self, of: Typed, index: Typed) -> Result<Typed> {
        let (item, of) = (of.ty.item().cloned(), self.changeable(of));
        let (of, index) = match of.ty {
            Ty::Dict(..) => self.admit_key(of, index)?,
            _ => (of, self.as_int(index)?),
        };
        Ok(self.node(
            ExprKind::Builtin(Builtin::Remove, vec![of.expr, index.expr]),
            item.unwrap_or(Ty::Unknown),
        ))
    }

    pub fn pop_or(&mut self, dict: Typed, key: Typed, default: Typed) -> Result<Typed> {
        let dict = self.changeable(dict);
        let (dict, key) = self.admit_key(dict, key)?;
        let (dict, key) = (self.reusable(dict), self.reusable(key));
        let default = self.spill_unless(is_harmless(&default.expr), default);
        let (dict, default) = self.admit(dict, default)?;
        let present = self.builtin(Builtin::Contains, [dict.clone(), key.clone()], Ty::Bool);
        let removed = self.apart(|this| this.remove_at(dict, key))?;
        self.select(present, removed, (Block::new(), default))
    }

    /// Enters pairs into a dict; a `Counter` instead counts them by `op`.
    pub fn update_dict(&mut self, dict: Typed, source: &Arg<'a>, op: Operator) -> Result<Typed> {
        let is_view = matches!(source, Arg::Ast(node) if self.is_lazy(node));
        let (before, source, of_pairs) = match self.apart(|this| this.iterable(source))? {
            (before, Iterable::View(other, View::Keys)) if !is_view => {
                (before, Iterable::View(other, View::Items), true)
            }
            (before, source) => (before, source, missing(&dict) != Missing::Counter),
        };
        self.add_each(dict, (before, source), |this, dict, item| {
            let mut pair = match of_pairs {
                true => this.parts(item, 2)?,
                false => vec![item, this.int(1)],
            };
            let (key, mut value) = (this.reusable(pair.remove(0)), pair.remove(0));
            if missing(&dict) == Missing::Counter {
                let old = this.get(dict.clone(), key.clone(), this.int(0))?;
                value = this.arithmetic(op, old, value)?;
            }
            this.set_item(dict, key, value)
        })
    }

    /// `dict(...)`, `Counter(...)` or `defaultdict(...)`.
    pub fn new_dict(&mut self, call: &Call<'a>) -> Result<Typed> {
        if let Some(source) = call.args.first().filter(|_| call.name != "defaultdict") {
            let table = self.start_dict();
            self.update_dict(table.clone(), source, Operator::Add)?;
            return Ok(table);
        }
        let table = self.empty_as_inferred()?;
        match (missing(&table), call.args.first()) {
            (Missing::Factory(factory), _) => _ = self.made_by(factory, table.ty.parts()[1])?,
            (_, Some(factory)) => _ = self.syntax(factory)?,
            (_, None) => {}
        }
        Ok(table)
    }

    /// `dict.fromkeys(keys, value)`.
    pub fn dict_of_keys(&mut self, call: &Call<'a>) -> Result<Typed> {
        let keys = self.iterable(&call.args[0])?;
        let value = self
            .setting(call.args.get(1).cloned())?
            .unwrap_or_else(|| self.none());
        let value = self.spill(value);
        let table = self.start_dict();
        self.walk(keys, None, &mut |this, key| {
            this.set_item(table.clone(), key, value.clone())
        })?;
        Ok(table)
    }
}
