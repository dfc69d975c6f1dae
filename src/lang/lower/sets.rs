//! Sets whose order shows, which the library keeps in CPython's order.

use ruff_python_ast::Expr;

use super::iterable::View;
use super::loops::LoopBody;
use super::{Arg, Iterable, Lowerer, Result, Ty, Typed};
use crate::lang::ir::{BinaryOp, Builtin, CompareOp, StmtKind};
use crate::lang::syntax::constant;

/// The fields of a table; see `library/sets.py`.
const ITEMS: usize = 0;
const STATES: usize = 2;
pub const COUNTS: usize = 3;

pub const ORDER_SHOWS: (&str, &str) = (
    "the outcome may depend on the order of this set, which Python itself changes from run to run",
    "take `sorted(...)` of it first",
);

pub fn table_of(item: &Ty) -> Ty {
    Ty::Tuple(
        [item, &Ty::Int, &Ty::Int, &Ty::Int]
            .map(|it| Ty::list(it.clone()))
            .into(),
    )
}

fn as_table(value: Typed) -> Typed {
    match &value.ty {
        Ty::Set(item) => Typed::new(value.expr, table_of(item)),
        _ => value,
    }
}

/// Whether Python's compiler makes it a constant.
fn is_folded(node: &Expr) -> bool {
    constant(node).is_some()
        || node.is_boolean_literal_expr()
        || node
            .as_tuple_expr()
            .is_some_and(|it| it.iter().all(is_folded))
}

impl<'a> Lowerer<'a> {
    pub fn is_table(&self, ty: &Ty) -> bool {
        matches!(ty, Ty::Set(item) if !self.known.ordered.is_empty() && self.can_order(item) && self.known.ordered.contains(&self.erased(item)))
    }

    /// Python seeds the hashes of strings at random, so any order of them is one that it could take.
    /// A spec must still print the same each time.
    fn can_order(&self, item: &Ty) -> bool {
        let is_seeded = |it: &Ty| {
            it.is_text() || self.types.is_value(it) && self.types.has_method(it, "__hash__")
        };
        !item.holds(&|it| {
            !(it.is_numeric() || it.is_tuple() || self.unit.script.is_some() && is_seeded(it))
        })
    }

    /// Says whether the set is a table already. If not, it will be in the next walk.
    pub fn needs_order(&mut self, set: &Typed) -> Result<bool> {
        let item = set.ty.parts()[0];
        if !self.can_order(item) {
            return self.refuse_at(set.expr.at, ORDER_SHOWS.0, ORDER_SHOWS.1);
        }
        self.learnt.ordered.insert(self.erased(item));
        Ok(self.is_table(&set.ty))
    }

    pub fn empty_table(&self, ty: Ty) -> Typed {
        let table = table_of(ty.parts()[0]);
        let mut fields: Vec<_> = table
            .parts()
            .into_iter()
            .map(|it| self.empty(it.clone()))
            .collect();
        fields[COUNTS] = self.builtin(
            Builtin::Filled,
            [self.int(0), self.int(3)],
            Ty::list(Ty::Int),
        );
        Typed::new(self.tuple(fields).expr, ty)
    }

    pub fn table_field(&self, set: Typed, position: usize) -> Typed {
        self.field(&as_table(set), position)
    }

    pub fn table_len(&self, set: Typed) -> Typed {
        self.index(self.table_field(set, COUNTS), self.int(1))
    }

    /// Calls `table_NAME` of the library, whose first argument is a set.
    pub fn on_table(&mut self, name: &str, values: Vec<Typed>) -> Result<Typed> {
        let ty = values[0].ty.clone();
        let result = self.library(
            &format!("table_{name}"),
            values.into_iter().map(as_table).collect(),
        )?;
        Ok(if result.ty == table_of(ty.parts()[0]) {
            Typed::new(result.expr, ty)
        } else {
            result
        })
    }

    /// `Add`, `Discard` or `Contains`, on any set or dict.
    pub fn on_member(&mut self, op: Builtin, set: Typed, item: Typed) -> Result<Typed> {
        let result = if self.is_table(&set.ty) {
            let (set, item) = (self.reusable(set), self.reusable(item));
            let code = self.hash(item.clone())?;
            self.on_table(&format!("{op:?}").to_lowercase(), vec![set, item, code])?
        } else {
            self.builtin(
                op,
                [set, item],
                if op.mutates() { Ty::None } else { Ty::Bool },
            )
        };
        Ok(self.as_value(result))
    }

    fn hash(&mut self, item: Typed) -> Result<Typed> {
        let hashes = match item.ty {
            Ty::Tuple(_) => {
                let hashes = self
                    .fields(item)
                    .into_iter()
                    .map(|it| self.hash(it))
                    .collect::<Result<_>>()?;
                self.list_of(hashes)?
            }
            Ty::Row(_) => {
                let hashes = self.start_collection(Ty::list(Ty::Int));
                self.walk(Iterable::Items(item), None, &mut |this, it| {
                    this.hash(it).and_then(|it| this.push(hashes.clone(), it))
                })?;
                hashes
            }
            Ty::Char | Ty::Str => return self.library("hash_of_text", vec![item]),
            Ty::Object(..) => return self.dunder(item, "__hash__", Vec::new()),
            Ty::Float => return self.library("hash_of_float", vec![item]),
            Ty::Number => {
                return self.by_number(vec![item], |this, mut one| this.hash(one.remove(0)));
            }
            _ => return self.library("hash_of_int", vec![item]),
        };
        self.library("hash_of_tuple", vec![hashes])
    }

    /// Python's shallow copy, of anything.
    pub fn copy(&mut self, value: Typed) -> Result<Typed> {
        if self.is_table(&value.ty) {
            self.on_table("copy", vec![value])
        } else {
            Ok(self.copied(value))
        }
    }

    pub fn walk_table(&mut self, set: Typed, body: LoopBody<'_, 'a>) -> Result<()> {
        let set = self.named("table", set);
        let (size, next) = (
            self.named("size", self.table_len(set.clone())),
            self.named("next", self.int(0)),
        );
        let states = self.table_field(set.clone(), STATES);
        let body = self.block(|this| {
            let is_same = this.relation(CompareOp::Eq, this.table_len(set.clone()), size);
            this.check(
                is_same,
                "RuntimeError",
                "the set changed size while it was walked",
            );
            this.when(
                this.relation(CompareOp::Ge, next.clone(), this.len(states.clone())),
                |this| this.jump(StmtKind::Break),
            )?;
            this.store(
                next.clone(),
                this.binary(BinaryOp::Add, next.clone(), this.int(1), Ty::Int),
            );
            let at = this.plus(next, -1);
            this.when(
                this.relation(CompareOp::Ne, this.index(states, at.clone()), this.int(1)),
                |this| this.jump(StmtKind::Continue),
            )?;
            let item = this.named("item", this.index(this.table_field(set, ITEMS), at));
            body(this, item)
        })?;
        self.jump(StmtKind::While {
            condition: self.boolean(true).expr,
            body,
        })
    }

    /// `update`, which makes room at once for the items of a set or a dict.
    pub fn update_table(&mut self, set: Typed, items: &Arg<'a>) -> Result<Typed> {
        let is_view = matches!(items, Arg::Ast(node) if self.is_lazy(node));
        match self.apart(|this| this.iterable(items))? {
            (before, Iterable::Table(other)) if other.ty == set.ty => {
                let (set, other) = self.sequence_pair(set, (before, other))?;
                let (set, other) = (self.reusable(set), self.reusable(other));
                let is_itself = self.identity(set.clone(), other.clone())?;
                self.when(self.not(is_itself), |this| {
                    this.on_table("update", vec![set, other])
                        .map(|it| _ = this.discard(it))
                })?;
                Ok(self.nothing())
            }
            (before, Iterable::View(dict, View::Keys)) if !is_view => {
                let (set, dict) = self.sequence_pair(set, (before, dict))?;
                let (set, dict, filler) = (
                    self.reusable(set.clone()),
                    self.reusable(dict),
                    self.placeholder(set.ty.parts()[0]),
                );
                self.on_table("reserve", vec![set.clone(), self.len(dict.clone()), filler])
                    .map(|it| self.discard(it))?;
                self.add_each(
                    set,
                    (Vec::new(), Iterable::View(dict, View::Keys)),
                    Self::push,
                )
            }
            source => self.add_each(set, source, Self::push),
        }
    }

    /// The frozen set that Python's compiler makes of a display of constants. It builds that twice.
    pub fn frozen_table(&mut self, nodes: &'a [Expr], kind: &Ty) -> Result<Option<Typed>> {
        if !self.is_table(kind) || !nodes.iter().all(is_folded) {
            return Ok(None);
        }
        let first = self.built_from(
            &nodes.iter().map(Arg::Ast).collect::<Vec<_>>(),
            kind.clone(),
        )?;
        self.collect(Iterable::Table(first), kind.clone()).map(Some)
    }

    /// A method of a table whose argument is no set, which Python treats in its own way.
    pub fn with_items_of(&mut self, set: Typed, name: &str, items: &Arg<'a>) -> Result<Typed> {
        let (set, kind) = (self.reusable(set.clone()), set.ty);
        if name == "union" {
            let both = self.copy(set).map(|it| self.named("members", it))?;
            return self.update_table(both.clone(), items).map(|_| both);
        }
        let other = self.start_collection(kind);
        if name.starts_with("intersection") {
            let source = self.iterable(items)?;
            self.walk(source, None, &mut |this, item| {
                let item = this.reusable(item);
                let is_common = this.contains(set.clone(), item.clone())?;
                this.when(is_common, |this| this.push(other.clone(), item))
            })?;
        } else {
            self.update_table(other.clone(), items)?;
        }
        let is_dict = matches!(items, Arg::Ast(node) if matches!(self.types.type_of_expr(self.frame.owner, ruff_text_size::Ranged::range(*node)), Ty::Dict(..)));
        match name {
            "intersection" => Ok(other),
            "intersection_update" => self.on_table("become", vec![set, other]),
            "difference" if !is_dict => self.on_table("without", vec![set, other]),
            "symmetric_difference" => {
                self.on_table("symmetric_difference_update", vec![other.clone(), set])
                    .map(|it| self.discard(it))?;
                Ok(other)
            }
            _ => self.set_method(name, set, other),
        }
    }
}
