//! Comparisons and `in`.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr};

use super::coerce::displayed_items;
use super::iterable::{Iterable, View};
use super::order::is_harmless;
use super::{Arg, Lowerer, Result, Typed};
use crate::lang::ir::{Builtin, CompareOp, ExprKind};
use crate::lang::ty::{Missing, Ty};

/// Up to this many literal items, `x in (a, b)` is written out as comparisons.
const MAX_SPELLED_OUT: usize = 6;

/// None for `in` and `is`.
pub fn comparison(op: CmpOp) -> Option<CompareOp> {
    Some(match op {
        CmpOp::Eq => CompareOp::Eq,
        CmpOp::NotEq => CompareOp::Ne,
        CmpOp::Lt => CompareOp::Lt,
        CmpOp::LtE => CompareOp::Le,
        CmpOp::Gt => CompareOp::Gt,
        CmpOp::GtE => CompareOp::Ge,
        CmpOp::Is | CmpOp::IsNot | CmpOp::In | CmpOp::NotIn => return None,
    })
}

impl<'a> Lowerer<'a> {
    pub fn comparison(&mut self, chain: &'a ast::ExprCompare) -> Result<Typed> {
        self.check_chain(chain.ops.len() * 4)?;
        let left = self.value(&chain.left)?;
        self.links(left, &chain.ops, &chain.comparators)
    }

    fn links(&mut self, left: Typed, ops: &[CmpOp], rest: &'a [Expr]) -> Result<Typed> {
        let Some(op) = comparison(ops[0]) else {
            return match (ops, rest) {
                ([CmpOp::In], [right]) => self.membership(left, right),
                ([CmpOp::NotIn], [right]) => self.membership(left, right).map(|it| self.not(it)),
                ([CmpOp::In | CmpOp::NotIn, ..], _) => {
                    self.refuse("`in` cannot be chained", "join the tests with `and`")
                }
                _ => self.refuse(
                    "`is` is not supported",
                    "compare values with `==`; there is no `None`",
                ),
            };
        };
        let (left, right) = self.then(left, |this| match this.value(&rest[0])? {
            right if ops.len() > 1 => Ok(this.reusable(right)),
            right => Ok(right),
        })?;
        let holds = self.compare(op, left, right.clone())?;
        if ops.len() == 1 {
            return Ok(holds);
        }
        let later = self.apart(|this| this.links(right, &ops[1..], &rest[1..]))?;
        self.short_circuit(BoolOp::And, holds, later)
    }

    pub fn compare(&mut self, op: CompareOp, left: Typed, right: Typed) -> Result<Typed> {
        let is_equality = matches!(op, CompareOp::Eq | CompareOp::Ne);
        match (&left.ty, &right.ty) {
            (a, b) if a.is_integer() && b.is_real() => return self.compare_mixed(op, left, right),
            (a, b) if a.is_real() && b.is_integer() => {
                return self.compare_mixed(op.mirrored(), right, left);
            }
            (Ty::Set(_), Ty::Set(_)) if !is_equality => return self.compare_sets(op, left, right),
            (Ty::Dict(.., Missing::Counter), Ty::Dict(.., Missing::Counter)) if is_equality => {
                let same = self.on_sets("same_counts", left, right)?;
                let is_negated = op == CompareOp::Ne;
                return Ok(if is_negated { self.not(same) } else { same });
            }
            (a, b) if a.join(b).is_none() => {
                let hint = "convert one side first";
                return self.refuse(format!("cannot compare {a} with {b}"), hint);
            }
            _ => {}
        }
        let (left, right) = self.unify_pair(left, right)?;
        match is_equality {
            true => self.check_equatable(&left.ty)?,
            false => self.check_ordered(&left.ty)?,
        }
        Ok(self.relation(op, left, right))
    }

    /// CPython compares an int with a float exactly, without rounding the int.
    fn compare_mixed(&mut self, op: CompareOp, whole: Typed, real: Typed) -> Result<Typed> {
        let whole = self.as_int(whole)?;
        match (whole.expr.as_int(), &real.expr.kind) {
            (Some(small), _) if small.unsigned_abs() < 1 << 53 => {
                Ok(self.relation(op.mirrored(), real, self.float(small as f64)))
            }
            (_, &ExprKind::Float(bound)) if bound.fract() == 0.0 && bound.abs() < 9e18 => {
                Ok(self.relation(op, whole, self.int(bound as i64)))
            }
            (_, ExprKind::Float(bound)) if bound.abs() < 1e15 || bound.is_infinite() => {
                Ok(self.relation(op, self.as_float(whole)?, real))
            }
            _ => {
                let difference =
                    self.library("exact_difference", vec![whole, self.as_float(real)?])?;
                Ok(self.relation(op, difference, self.float(0.0)))
            }
        }
    }

    fn compare_sets(&mut self, op: CompareOp, left: Typed, right: Typed) -> Result<Typed> {
        match op {
            CompareOp::Le => self.on_sets("is_subset", left, right),
            CompareOp::Lt => self.on_sets("is_proper_subset", left, right),
            _ => self.compare_sets(op.mirrored(), right, left),
        }
    }

    pub fn check_ordered(&self, ty: &Ty) -> Result<()> {
        if ty.holds(&|ty| matches!(ty, Ty::Dict(..) | Ty::Set(_) | Ty::Deque(_))) {
            let hint = "order them by a `key=`";
            return self.refuse(format!("values of {ty} have no order"), hint);
        }
        Ok(())
    }

    pub fn check_equatable(&self, ty: &Ty) -> Result<()> {
        if ty.holds(&|ty| matches!(ty, Ty::Dict(.., Missing::Counter))) {
            let hint = "compare the Counters one by one";
            return self.refuse(format!("cannot compare values of {ty}"), hint);
        }
        Ok(())
    }

    fn membership(&mut self, item: Typed, container: &'a Expr) -> Result<Typed> {
        if self.is_lazy(container) {
            return self.lazy_membership(item, container);
        }
        let (item, container) = self.then(item, |this| match container {
            Expr::Set(literal) if literal.len() <= MAX_SPELLED_OUT => {
                this.within(container, |this| this.list_display(&literal.elts))
            }
            _ => this.value(container),
        })?;
        self.contains(container, item)
    }

    fn lazy_membership(&mut self, item: Typed, container: &'a Expr) -> Result<Typed> {
        let item = self.spill(item);
        match self.iterable(&Arg::Ast(container))? {
            Iterable::View(dict, View::Keys) => self.contains(dict, item),
            Iterable::Range([start, stop, step]) if item.ty.is_integer() => {
                self.library("in_range", vec![item, start, stop, step])
            }
            source => self.find_any(source, &mut |this, other| {
                this.compare(CompareOp::Eq, other, item.clone())
            }),
        }
    }

    pub fn contains(&mut self, container: Typed, item: Typed) -> Result<Typed> {
        let container = self.as_sequence(container)?;
        let (container, item) = match &container.ty {
            Ty::Char | Ty::Str if item.ty.is_text() => (self.as_str(container)?, item),
            Ty::Char | Ty::Str => return self.mismatch(&item, "a str"),
            Ty::Dict(..) | Ty::Set(_) => self.admit_key(container, item)?,
            Ty::List(_) | Ty::Row(_) | Ty::Deque(_) => self.admit(container, item)?,
            _ => return self.mismatch(&container, "a collection or a str"),
        };
        self.check_equatable(&item.ty)?;
        if let Some(all @ [first, rest @ ..]) = displayed_items(&container).as_deref()
            && all.len() <= MAX_SPELLED_OUT
            && all.iter().all(|it| is_harmless(&it.expr))
        {
            let item = self.reusable(item);
            let is = |other: &Typed| self.relation(CompareOp::Eq, item.clone(), other.clone());
            let or = |any, next| self.either(any, is(next));
            return Ok(rest.iter().fold(is(first), or));
        }
        Ok(self.builtin(Builtin::Contains, [container, item], Ty::Bool))
    }
}
