//! Comparisons and `in`.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr};

use super::coerce::displayed_items;
use super::iterable::{Iterable, View};
use super::order::is_harmless;
use super::{Arg, Lowerer, Result, Typed};
use crate::lang::ir::{Builtin, CompareOp, ExprKind};
use crate::lang::ty::Ty;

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
        if let Some((value, class, is_negated)) = self.types.exact_test(self.frame.owner, chain) {
            let is_it = self
                .value(value)
                .and_then(|it| self.is_instance(it, class))?;
            return Ok(if is_negated { self.not(is_it) } else { is_it });
        }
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
                ([op], [right]) => {
                    let (left, right) = self.then(left, |this| this.value(right))?;
                    self.identity(left, right)
                        .map(|it| if *op == CmpOp::Is { it } else { self.not(it) })
                }
                _ => self.refuse("`is` cannot be chained", "join the tests with `and`"),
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
        let (a, b) = (&left.ty, &right.ty);
        let both = a.join(b);
        let is_plain = if is_equality {
            self.has_plain_equality(&both)
        } else {
            self.has_plain_order(&both)
        };
        // A collection that something else holds cannot be converted.
        let is_at_hand = |it: &Typed| {
            it.ty == both
                || !it.ty.holds(&Ty::is_collection)
                || crate::lang::draft::is_built_anew(&it.expr)
                    && !both.parts().iter().any(|it| it.is_mutable())
        };
        let split = if is_equality {
            Self::all_cases
        } else {
            Self::cases
        };
        match (a, b) {
            (Ty::None, _) | (_, Ty::None) if is_plain => self.identity(left, right).map(|it| {
                if op == CompareOp::Eq {
                    it
                } else {
                    self.not(it)
                }
            }),
            (Ty::Union(_), _) if is_plain && a == b => Ok(self.relation(op, left, right)),
            (Ty::Union(_) | Ty::Recursive(_), _) => {
                let right = self.reusable(right);
                split(self, left, &mut |this, left| {
                    this.compare(op, left, right.clone())
                })
            }
            (_, Ty::Union(_) | Ty::Recursive(_)) => {
                let left = self.reusable(left);
                split(self, right, &mut |this, right| {
                    this.compare(op, left.clone(), right)
                })
            }
            (_, Ty::Float) if a.is_integer() => self.compare_mixed(op, left, right),
            (Ty::Float, _) if b.is_integer() => self.compare_mixed(op.mirrored(), right, left),
            _ if both == Ty::Number => {
                let (left, right) = (self.as_number(left)?, self.as_number(right)?);
                Ok(self.relation(op, left, right))
            }
            (Ty::Set(_), Ty::Set(_)) if !is_equality => self.compare_sets(op, left, right),
            _ if is_plain
                && a.kind() == b.kind()
                && (matches!(a, Ty::Set(_)) || is_at_hand(&left) && is_at_hand(&right)) =>
            {
                let (left, right) = self.unify_pair(left, right)?;
                Ok(self.relation(op, left, right))
            }
            _ => self.compare_slowly(op, left, right),
        }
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
            (_, ExprKind::Float(bound)) if bound.is_infinite() => {
                let holds = op.holds(0f64.total_cmp(bound));
                self.discard(whole);
                Ok(self.boolean(holds))
            }
            (_, ExprKind::Float(bound)) if bound.abs() < 1e15 => {
                self.as_float(whole).map(|it| self.relation(op, it, real))
            }
            _ => {
                let difference = self.library("exact_difference", vec![whole, real])?;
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
        self.cases(container, &mut |this, container| {
            this.holds(container, item.clone())
        })
    }

    fn holds(&mut self, container: Typed, item: Typed) -> Result<Typed> {
        let container = self.as_sequence(container)?;
        let is_hashed = matches!(container.ty, Ty::Dict(..) | Ty::Set(_));
        let own = container.ty.item().filter(|it| {
            self.has_plain_equality(it) && (it.join(&item.ty) == **it || !container.ty.is_mutable())
        });
        if self.types.has_method(&container.ty, "__contains__") {
            return self
                .dunder(container, "__contains__", vec![item])
                .and_then(|it| self.truth(it));
        } else if own.is_none() && !is_hashed {
            let (item, source) = (self.reusable(item), self.iterable_from(container)?);
            return self.find_any(source, &mut |this, other| {
                this.same_item(other, item.clone())
            });
        }
        let item = if container.ty.is_text() {
            self.narrowed(item, Ty::is_text)
        } else {
            item
        };
        let (container, item) = match &container.ty {
            Ty::Str if item.ty == Ty::Str && self.known.has_wide_text => {
                let at = self.find([container, item, self.int(0)])?;
                return Ok(self.relation(CompareOp::Ge, at, self.int(0)));
            }
            Ty::Char | Ty::Str if item.ty.is_text() => (self.as_str(container)?, item),
            Ty::Char | Ty::Str => return self.mismatch(&item, "a str"),
            Ty::Dict(..) | Ty::Set(_) => self.admit_key(container, item)?,
            Ty::List(_) | Ty::Row(_) | Ty::Deque(_) => self.admit(container, item)?,
            _ => return self.mismatch(&container, "a collection or a str"),
        };

        if let Some(all @ [first, rest @ ..]) = displayed_items(&container).as_deref()
            && all.len() <= MAX_SPELLED_OUT
            && all.iter().all(|it| is_harmless(&it.expr))
        {
            let item = self.reusable(item);
            let is = |other: &Typed| self.relation(CompareOp::Eq, item.clone(), other.clone());
            let or = |any, next| self.either(any, is(next));
            return Ok(rest.iter().fold(is(first), or));
        }
        self.on_member(Builtin::Contains, container, item)
    }
}
