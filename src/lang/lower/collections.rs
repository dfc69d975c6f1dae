//! Displays, comprehensions, and filling a collection from an iterable.

use ruff_python_ast::{self as ast, Expr};

use super::coerce::displayed_items;
use super::order::{any_within, is_harmless};
use super::{Arg, Iterable, Lowerer, Result, Typed, VariableRole};
use crate::lang::ir::analysis::effects::path;
use crate::lang::ir::{self, Block, Builtin, ExprKind};
use crate::lang::syntax::has_fields;
use crate::lang::ty::{Missing, Ty};

impl<'a> Lowerer<'a> {
    /// The type of the items of the collection that the node being lowered makes.
    pub fn inferred_item(&mut self) -> Ty {
        let ty = self.inferred(Ty::Unknown);
        ty.item().cloned().unwrap_or(Ty::Unknown)
    }

    fn displayed(&mut self, nodes: &'a [Expr]) -> Result<Vec<Typed>> {
        self.evaluate(None, &nodes.iter().map(Arg::Ast).collect::<Vec<_>>())
    }

    pub fn list_of(&mut self, items: Vec<Typed>) -> Result<Typed> {
        let ty = items
            .iter()
            .fold(Ty::Unknown, |all, item| all.join(&item.ty));
        self.collection(items, Ty::list(ty))
    }

    pub fn tuple_display(&mut self, nodes: &'a [Expr]) -> Result<Typed> {
        if has_fields(nodes) {
            return self.displayed(nodes).map(|fields| self.tuple(fields));
        }
        self.list_display(nodes).map(Typed::frozen)
    }

    pub fn list_display(&mut self, nodes: &'a [Expr]) -> Result<Typed> {
        let kind = Ty::list(self.inferred_item());
        if nodes.iter().any(Expr::is_starred_expr) {
            return self.built_from(&nodes.iter().map(Arg::Ast).collect::<Vec<_>>(), kind);
        }
        let items = self.displayed(nodes)?;
        self.collection(items, kind)
    }

    pub fn set_display(&mut self, nodes: &'a [Expr]) -> Result<Typed> {
        let kind = Ty::set(self.inferred_item());
        if nodes.len() > 2
            && let Some(frozen) = self.frozen_table(nodes, &kind)?
        {
            return self.copy(frozen);
        }
        self.built_from(&nodes.iter().map(Arg::Ast).collect::<Vec<_>>(), kind)
    }

    pub fn built_from(&mut self, items: &[Arg<'a>], kind: Ty) -> Result<Typed> {
        let all = self.start_collection(kind);
        for item in items {
            match item {
                Arg::Ast(Expr::Starred(it)) => {
                    _ = self.extend(all.clone(), &Arg::Ast(&it.value))?
                }
                _ => self
                    .argument(item)
                    .and_then(|it| self.push(all.clone(), it))?,
            }
        }
        Ok(all)
    }

    /// A new variable that holds an empty collection.
    pub fn start_collection(&mut self, kind: Ty) -> Typed {
        let all = self.temporary(name_for(&kind), kind.clone(), VariableRole::Temporary);
        self.context.unshared.insert(all);
        self.store(self.var(all), self.empty(kind));
        self.var(all)
    }

    pub fn start_dict(&mut self) -> Typed {
        let kind = self.inferred(Ty::dict(Ty::Int, Ty::Int, Missing::Error));
        self.start_collection(kind)
    }

    pub fn empty_as_inferred(&mut self) -> Result<Typed> {
        let kind = self.inferred(Ty::Unknown);
        self.usable(self.empty(kind))
    }

    pub fn dict_display(&mut self, items: &'a [ast::DictItem]) -> Result<Typed> {
        if items.is_empty() {
            return self.empty_as_inferred();
        }
        let table = self.start_dict();
        for item in items {
            self.enter(&table, item.key.as_ref(), &item.value)?;
        }
        Ok(table)
    }

    fn enter(&mut self, table: &Typed, key: Option<&'a Expr>, value: &'a Expr) -> Result<()> {
        let Some(key) = key else {
            return self.refuse("`**` is not supported", "copy the dict, then `update` it");
        };
        let key = self.value(key)?;
        let (key, value) = self.then(key, |this| this.value(value))?;
        self.set_item(table.clone(), key, value)
    }

    pub fn list_comprehension(&mut self, it: &'a ast::ExprListComp) -> Result<Typed> {
        let first = self.walked(&it.generators[0].iter)?;
        if let (Iterable::Range(bounds @ [start, count, step]), [clause]) =
            (&first, &it.generators[..])
            && clause.ifs.is_empty()
            && clause.target.is_name_expr()
            && self.effects(count).is_pure()
            && (start.expr.as_int(), step.expr.as_int()) == (Some(0), Some(1))
        {
            return self.counted(bounds.clone(), it);
        }
        let source = Iterable::Generated(Box::new(first), &it.generators, &it.elt);
        let item = self.inferred_item();
        self.collect(source, Ty::list(item))
    }

    /// `[item for i in range(count)]`, which needs no loop if the item is the same each time.
    fn counted(&mut self, bounds: [Typed; 3], list: &'a ast::ExprListComp) -> Result<Typed> {
        let (target, kind) = (&list.generators[0].target, Ty::list(self.inferred_item()));
        let counter = self.named_variable(target);
        self.frame.repeats += 1;
        let staged = self.apart(|this| this.value(&list.elt));
        self.frame.repeats -= 1;
        let (mut before, item) = staged?;
        // What is shared must be made once for each item.
        let is_own = |inner: &ir::Expr| {
            !inner.is_place()
                && (inner.args_of(Builtin::New).is_some() || self.context.is_shared(&inner.ty))
        };
        let is_wrapped = self.erased(kind.parts()[0]) != item.expr.ty && item.ty.is_mutable();
        let may_capture = item.ty.holds(&|it| matches!(it, Ty::Function(_)));
        let varies = is_wrapped
            || may_capture
            || any_within(&item.expr, |inner| {
                inner.as_var() == counter || is_own(inner)
            });
        let is_choice = matches!(item.expr.kind, ExprKind::IfElse { .. });
        if !before.is_empty() || varies || is_choice || !is_harmless(&item.expr) {
            let all = self.start_collection(kind);
            self.walk(Iterable::Range(bounds), None, &mut |this, number| {
                this.bind(target, number)?;
                this.frame.block.append(&mut before);
                this.push(all.clone(), item.clone())
            })?;
            return Ok(all);
        }
        let mut item = self.coerce(item, kind.parts()[0])?;
        // The copy of a fresh value says that each item is its own.
        if item.is_owned() && !item.expr.is_place() {
            item = self.node(ExprKind::Copy(Box::new(item.expr)), item.ty);
        }
        Ok(self.builtin(Builtin::Filled, [item, bounds[1].clone()], kind))
    }

    pub fn set_comprehension(&mut self, it: &'a ast::ExprSetComp) -> Result<Typed> {
        let source = self.generated(&it.generators, &it.elt)?;
        let item = self.inferred_item();
        self.collect(source, Ty::set(item))
    }

    pub fn dict_comprehension(&mut self, it: &'a ast::ExprDictComp) -> Result<Typed> {
        let (first, table) = (self.walked(&it.generators[0].iter)?, self.start_dict());
        self.walk_clauses(first, &it.generators, None, &mut |this| {
            this.enter(&table, it.key.as_deref(), &it.value)
        })?;
        Ok(table)
    }

    /// A new collection of type `kind`, whose items may be unknown: they then stay as they come.
    pub fn collect(&mut self, source: Iterable<'a>, kind: Ty) -> Result<Typed> {
        self.collect_as(name_for(&kind), source, kind)
    }

    pub fn collect_as(&mut self, name: &str, source: Iterable<'a>, kind: Ty) -> Result<Typed> {
        let text = self
            .text_of_ints(&source)
            .filter(|_| matches!(&kind, Ty::List(item) if matches!(**item, Ty::Int | Ty::Unknown)));
        let all = self.temporary(name, kind, VariableRole::Temporary);
        self.context.unshared.insert(all);
        if let Some(text) = text {
            self.locals[all.0].ty = Ty::list(Ty::Int);
            self.store(
                self.var(all),
                self.builtin(Builtin::ParseInts, [text], Ty::list(Ty::Int)),
            );
            return Ok(self.var(all));
        }
        let filling = self.block(|this| {
            this.walk(source, None, &mut |this, item| {
                this.locals[all.0].ty.replace(&Ty::Unknown, &item.ty);
                this.push(this.var(all), item)
            })
        })?;
        self.store(self.var(all), self.empty(self.var(all).ty));
        self.frame.block.extend(filling);
        Ok(self.var(all))
    }

    /// The text in `map(int, text.split())` or `int(word) for word in text.split()`, the usual way to read.
    fn text_of_ints(&self, source: &Iterable<'a>) -> Option<Typed> {
        let (function, words) = match source {
            Iterable::Mapped(function, words) => (*function, words),
            Iterable::Generated(words, [clause], Expr::Call(call))
                if clause.ifs.is_empty() && call.arguments.len() == 1 =>
            {
                let (word, target) = (
                    call.arguments.args.first()?.as_name_expr()?,
                    clause.target.as_name_expr()?,
                );
                (word.id == target.id).then_some((&*call.func, words))?
            }
            _ => return None,
        };
        let ExprKind::Call(split, texts) = &words.as_list()?.expr.kind else {
            return None;
        };
        let is_split = self.part_of(*split).is_python()
            && ["split", "split_words"].contains(&self.types.def(*split).name.as_str());
        let is_plain = self.unit.script.is_some()
            && self.unit.reader.is_some()
            && !self.known.has_wide_text
            && !self.must_test("ValueError");
        (is_split && is_plain && texts.len() == 1 && self.provided(function) == Some("int"))
            .then(|| Typed::new(texts[0].clone(), Ty::Str))
    }

    /// `set(items)` or `deque(items)`.
    pub fn gathered(&mut self, items: &Arg<'a>) -> Result<Typed> {
        let kind = self.inferred(Ty::set(Ty::Unknown));
        if self.is_table(&kind) {
            let all = self.start_collection(kind);
            return self.update_table(all.clone(), items).map(|_| all);
        }
        let source = self.iterable(items)?;
        match source {
            Iterable::Items(of) if of.ty == kind => Ok(self.copied(of)),
            Iterable::Items(ref of)
                if let Some(few) = displayed_items(of).filter(|it| it.len() <= 1) =>
            {
                let all = self.start_collection(kind);
                (few.into_iter()).try_for_each(|it| self.push(all.clone(), it))?;
                Ok(all)
            }
            _ => self.collect(source, kind),
        }
    }

    /// The items as a list or a tuple, which is the very argument if that is one. Otherwise the new
    /// list holds this type of item, if it is known.
    pub fn listed(&mut self, argument: &Arg<'a>, item: Ty) -> Result<Typed> {
        self.at_argument(argument, |this| {
            let source = this.iterable(argument)?;
            let list = source.as_list().cloned();
            list.map_or_else(|| this.collect(source, Ty::list(item)), Ok)
        })
    }

    /// The items as the new list that the node being lowered makes.
    pub fn new_list(&mut self, argument: &Arg<'a>) -> Result<Typed> {
        let item = self.inferred_item();
        let list = self.listed(argument, item.clone())?;
        self.with_items(self.unshared(list), item)
    }

    /// A copy, unless it is a list that a comprehension or the like has just filled.
    pub fn unshared(&self, list: Typed) -> Typed {
        match list.expr.as_var() {
            Some(var) if self.context.unshared.contains(&var) => list,
            _ => self.copied(list),
        }
    }

    /// Adds an item at the end of a list or deque, or to a set.
    pub fn push(&mut self, collection: Typed, item: Typed) -> Result<()> {
        let (op, (all, item)) = match collection.ty {
            Ty::Set(_) => (Builtin::Add, self.admit_key(collection, item)?),
            _ => (Builtin::Push, self.admit(collection, item)?),
        };
        self.on_member(op, all, item).map(drop)
    }

    /// Runs `each` on a collection, which stays the same one, and every item of an argument.
    pub fn add_each(
        &mut self,
        collection: Typed,
        (before, source): (Block, Iterable<'a>),
        each: impl Fn(&mut Self, Typed, Typed) -> Result<()>,
    ) -> Result<Typed> {
        let mut collection = self.changeable(collection);
        let may_move = !before.is_empty() || !source.is_plain();
        if may_move
            && collection
                .expr
                .container()
                .is_some_and(|it| self.context.is_exposed(it))
        {
            collection = self.spill(collection);
        }
        let is_pinned = |_: &Self, index: &ir::Expr| may_move || index.as_var().is_none();
        self.pin_indexes(&mut collection.expr, &is_pinned);
        let filling = self.block(|this| {
            this.frame.block = before;
            this.walk(source, None, &mut |this, item| {
                each(this, collection.clone(), item)
            })
        })?;
        let (root, depth) = path(&collection.expr).unwrap_or((super::HEAP, 0));
        if root != super::HEAP && self.context.of_block(&filling).displaces(root, depth) {
            let hint = "compute them first";
            return self.refuse(
                "computing these items replaces what they are added to",
                hint,
            );
        }
        self.frame.block.extend(filling);
        Ok(self.nothing())
    }

    pub fn extend(&mut self, collection: Typed, items: &Arg<'a>) -> Result<Typed> {
        if self.is_table(&collection.ty) {
            return self.update_table(collection, items);
        }
        let (before, source) = self.apart(|this| this.iterable(items))?;
        let is_list = |it: &Typed| matches!(it.ty, Ty::List(_));
        let Some(more) = source
            .as_list()
            .filter(|it| is_list(it) && is_list(&collection))
        else {
            return self.add_each(collection, (before, source), Self::push);
        };
        let (list, more) = self.sequence_pair(collection, (before, more.clone()))?;
        let list = self.changeable(list);
        if let Some([only]) = displayed_items(&more).as_deref() {
            return self.push(list, only.clone()).map(|()| self.nothing());
        }
        let more = self.with_items(more, list.ty.parts()[0].clone())?;
        Ok(self.perform(Builtin::Extend, [list, more]))
    }
}

fn name_for(kind: &Ty) -> &'static str {
    match kind {
        Ty::Set(_) => "members",
        Ty::Dict(..) => "table",
        Ty::Deque(_) => "queue",
        _ => "items",
    }
}
