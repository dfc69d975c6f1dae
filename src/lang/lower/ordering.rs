//! Comparisons that the back ends cannot make, since they call methods or look into unions.

use super::{Lowerer, Result, Ty, Typed};
use crate::lang::ir::{Block, Builtin, CompareOp};
use crate::lang::ty::Missing;

fn method(op: CompareOp) -> &'static str {
    match op {
        CompareOp::Eq => "__eq__",
        CompareOp::Ne => "__ne__",
        CompareOp::Lt => "__lt__",
        CompareOp::Le => "__le__",
        CompareOp::Gt => "__gt__",
        CompareOp::Ge => "__ge__",
    }
}

impl Lowerer<'_> {
    pub fn has_plain_equality(&self, ty: &Ty) -> bool {
        let is_special = |it: &Ty| {
            matches!(
                it,
                Ty::Recursive(_) | Ty::Dict(.., Missing::Counter) | Ty::Bound(..) | Ty::Exception
            )
        };
        !ty.holds(&|it| is_special(it) || self.is_table(it) || self.types.has_method(it, "__eq__"))
    }

    pub fn has_plain_order(&self, ty: &Ty) -> bool {
        !ty.holds(&|it| {
            !(it.is_numeric() || it.is_text() || it.is_tuple() || matches!(it, Ty::List(_)))
        })
    }

    /// The function of the library that does what a primitive does, if that cannot for these items.
    pub fn instead_of_primitive(&self, op: Builtin, items: &Ty) -> Option<&'static str> {
        let name = match op {
            Builtin::Heapify => "heapify",
            Builtin::HeapPush => "heappush",
            Builtin::HeapPop => "heappop",
            _ => return None,
        };
        (!self.has_plain_order(items)).then_some(name)
    }

    /// Of values that are no unions.
    pub fn compare_slowly(&mut self, op: CompareOp, left: Typed, right: Typed) -> Result<Typed> {
        let is_equality = matches!(op, CompareOp::Eq | CompareOp::Ne);
        let has = |of: &Typed, op| self.types.has_method(&of.ty, method(op));
        let result = match (&left.ty, &right.ty) {
            _ if has(&left, op) => self.dunder(left, method(op), vec![right])?,
            _ if has(&right, op.mirrored()) => {
                self.dunder(right, method(op.mirrored()), vec![left])?
            }
            _ if op == CompareOp::Ne => self
                .compare(CompareOp::Eq, left, right)
                .map(|it| self.not(it))?,
            (a, b)
                if is_equality
                    && a.kind() != b.kind()
                    && !matches!((a, b), (Ty::Dict(..), Ty::Dict(..))) =>
            {
                [left, right]
                    .into_iter()
                    .for_each(|it| _ = self.discard(it));
                self.boolean(false)
            }
            (Ty::Tuple(a), Ty::Tuple(b)) if a.len() == b.len() => {
                let [left, right] = [left, right].map(|it| {
                    let whole = self.in_variable("fields", it);
                    self.fields(whole)
                });
                self.compare_fields(op, &left, &right)?
            }
            (Ty::Dict(.., Missing::Counter), Ty::Dict(.., Missing::Counter)) if is_equality => {
                self.on_sets("same_counts", left, right)?
            }
            (Ty::Set(_), Ty::Set(_)) if is_equality => self.on_sets("same_members", left, right)?,
            (Ty::Dict(..), Ty::Dict(..)) if is_equality => {
                self.library("same_entries", vec![left, right])?
            }
            (a, b)
                if a.kind() == b.kind()
                    && (a.is_tuple() || matches!(a, Ty::List(_) | Ty::Deque(_))) =>
            {
                let mut both = vec![self.as_sequence(left)?, self.as_sequence(right)?];
                if matches!(op, CompareOp::Gt | CompareOp::Ge) {
                    both.reverse();
                }
                let name = match op {
                    CompareOp::Eq => "same_items",
                    CompareOp::Lt | CompareOp::Gt => "items_before",
                    _ => "items_not_after",
                };
                self.library(name, both)?
            }
            (a, b) if a == b => {
                return self.refuse(
                    format!("values of {a} have no order"),
                    "order them by a `key=`",
                );
            }
            (a, b) => {
                return self.refuse(
                    format!("cannot compare {a} with {b}"),
                    "convert one side first",
                );
            }
        };
        self.truth(result)
    }

    /// The first fields that differ decide.
    fn compare_fields(&mut self, op: CompareOp, left: &[Typed], right: &[Typed]) -> Result<Typed> {
        let ([a, left @ ..], [b, right @ ..]) = (left, right) else {
            return Ok(self.boolean(op.holds(std::cmp::Ordering::Equal)));
        };
        let is_same = self.same_item(a.clone(), b.clone())?;
        let later = self.apart(|this| this.compare_fields(op, left, right))?;
        let here = match op {
            CompareOp::Eq => (Block::new(), self.boolean(false)),
            _ => self.apart(|this| {
                Ok(this.or_fail(&Ty::Bool, |this| this.compare(op, a.clone(), b.clone())))
            })?,
        };
        self.select(is_same, later, here)
    }

    /// `==` as collections apply it to their items: an object is equal to itself without being asked.
    pub fn same_item(&mut self, left: Typed, right: Typed) -> Result<Typed> {
        if !self.types.has_method(&left.ty, "__eq__") {
            return self.compare(CompareOp::Eq, left, right);
        }
        let (left, right) = (self.reusable(left), self.reusable(right));
        let is_itself = self.identity(left.clone(), right.clone())?;
        let is_equal = self.apart(|this| this.compare(CompareOp::Eq, left, right))?;
        self.short_circuit(ruff_python_ast::BoolOp::Or, is_itself, is_equal)
    }

    /// `is`.
    pub fn identity(&mut self, left: Typed, right: Typed) -> Result<Typed> {
        if let Some((none, other)) = [(&left, &right), (&right, &left)]
            .into_iter()
            .find(|it| it.0.ty == Ty::None)
        {
            self.discard(none.clone());
            return Ok(self.is_any(other.clone(), |it| *it == Ty::None));
        }
        let has_identity = |it: &Ty| {
            it.is_collection()
                || matches!(it, Ty::Object(..) | Ty::Generator(_) | Ty::Recursive(_))
                    && !self.types.is_value(it)
        };
        match (&left.ty, &right.ty) {
            (a, b)
                if left.expr.ty == right.expr.ty
                    && left.expr.ty.is_object()
                    && a.join(b).members().len() <= 2 =>
            {
                Ok(self.relation(CompareOp::Eq, left, right))
            }
            (Ty::Union(_), _) => {
                let right = self.reusable(right);
                self.all_cases(left, &mut |this, left| this.identity(left, right.clone()))
            }
            (_, Ty::Union(_)) => self.identity(right, left),
            (a, b) if a == b && self.is_table(a) => {
                let counts = [left, right].map(|it| self.table_field(it, super::sets::COUNTS));
                Ok(self.builtin(Builtin::Same, counts, Ty::Bool))
            }
            (a, b) if a == b && has_identity(a) => {
                Ok(self.builtin(Builtin::Same, [left, right], Ty::Bool))
            }
            (Ty::Bool, Ty::Bool) => Ok(self.relation(CompareOp::Eq, left, right)),
            (a, b)
                if a.kind() != b.kind()
                    || matches!((a, b), (Ty::Int, Ty::Bool) | (Ty::Bool, Ty::Int)) =>
            {
                [left, right]
                    .into_iter()
                    .for_each(|it| _ = self.discard(it));
                Ok(self.boolean(false))
            }
            (a, _) => self.refuse(
                format!("what `is` says of {a} is up to each Python"),
                "compare with `==`",
            ),
        }
    }
}
