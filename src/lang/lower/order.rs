//! Keeps Python's order of evaluation, by naming operands where the order could show.

use super::{Lowerer, Result, Ty, Typed};
use crate::lang::ir::analysis::effects::{Effects, path};
use crate::lang::ir::{BinaryOp, Block, Builtin, Expr, ExprKind, Piece, StmtKind};

/// An operand, after the statements that compute it.
pub type Staged = (Block, Typed);

pub fn is_literal(expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(expr.kind, Int(_) | Bool(_) | Float(_) | Char(_) | Str(_))
}

pub fn any_within(expr: &Expr, test: impl Fn(&Expr) -> bool) -> bool {
    let mut found = false;
    expr.each(&mut |inner| found |= test(inner));
    found
}

/// Whether it has no effect, and costs so little that it may be evaluated twice.
pub fn is_cheap(expr: &Expr) -> bool {
    use Builtin::{Abs, BoolToInt, Convert, IsNull, Len, Max, Min, Ord};
    let mut size = 0;
    expr.each(&mut |_| size += 1);
    size <= 16
        && !any_within(expr, |inner| match inner.kind {
            ExprKind::Builtin(op, _) => !matches!(
                op,
                Len | Min | Max | Abs | Ord | BoolToInt | Convert | IsNull
            ),
            ExprKind::Binary(op, ..) => op == BinaryOp::Pow,
            ExprKind::Call(..) | ExprKind::Entry { .. } => true,
            _ => !(inner.ty.is_plain() || inner.is_place() || is_literal(inner)),
        })
}

/// Whether it has no effect and cannot fail, overflow aside, so that it may be evaluated early.
pub fn is_harmless(expr: &Expr) -> bool {
    use BinaryOp::{Div, FloorDiv, Mod, Pow};
    use Builtin::{BoolToInt, CharToStr, Convert, Default, Filled, IntToFloat, Len, New, Repeat};
    !any_within(expr, |inner| match inner.kind {
        ExprKind::Builtin(
            Len | Filled | Repeat | BoolToInt | IntToFloat | CharToStr | Default | New,
            _,
        ) => false,
        ExprKind::Builtin(Convert, _) => inner.ty == super::Type::Int,
        ExprKind::Deref(_) => true,
        ExprKind::Field(ref of, 1..) => matches!(of.ty, super::Type::Union(_)),
        ExprKind::Builtin(..) | ExprKind::Binary(Div | FloorDiv | Mod | Pow, ..) => true,
        ExprKind::Call(..) | ExprKind::Entry { .. } | ExprKind::Index(..) => true,
        _ => false,
    })
}

impl Lowerer<'_> {
    pub fn effects(&self, value: &Typed) -> Effects {
        self.context.of_expr(&value.expr)
    }

    /// Evaluates a value here and now.
    pub fn spill(&mut self, value: Typed) -> Typed {
        if let ExprKind::Format(pieces) = &value.expr.kind
            && let [Piece::Value(shown)] = &pieces[..]
        {
            let shown = self.spill(Typed::new(shown.clone(), Ty::from(&shown.ty)));
            return self.formatted(vec![Piece::Value(shown.expr)]);
        }
        let name = match &value.expr.kind {
            _ if is_literal(&value.expr) => return value,
            ExprKind::Var(var) => format!("old_{}", self.locals[var.0].name),
            ExprKind::Call(..) => "result".to_owned(),
            ExprKind::Builtin(Builtin::Len, _) => "size".to_owned(),
            ExprKind::Builtin(op, _) if op.mutates() => "taken".to_owned(),
            _ if value.ty.is_mutable() => "items".to_owned(),
            _ => "value".to_owned(),
        };
        self.named(&name, value)
    }

    pub fn spill_unless(&mut self, is_fine: bool, value: Typed) -> Typed {
        if is_fine { value } else { self.spill(value) }
    }

    /// The value in a form that may be used several times in a row.
    pub fn reusable(&mut self, mut value: Typed) -> Typed {
        let is_shared = value.expr.is_place() && value.is_owned();
        if is_shared {
            self.pin_indexes(&mut value.expr, &|_, index| !is_cheap(index));
        }
        self.spill_unless(is_shared || is_cheap(&value.expr), value)
    }

    /// The value in a form that means the same after `later` has happened. A collection is
    /// still the same collection, so it does show what `later` does to it.
    pub fn hold(&mut self, mut value: Typed, later: &Effects) -> Typed {
        let conflicts = |this: &Self, expr: &Expr| this.context.of_expr(expr).conflicts(later);
        let Some((root, depth)) = path(&value.expr).filter(|_| value.is_owned()) else {
            return self.spill_unless(!conflicts(self, &value.expr), value);
        };
        let mut places = self.context.places(root, depth).into_iter();
        let is_exposed = value
            .expr
            .container()
            .is_some_and(|it| self.context.is_exposed(it));
        if is_exposed && later.displaces(super::HEAP, 0)
            || places.any(|(var, depth)| later.displaces(var, depth))
        {
            return self.spill(value);
        }
        self.pin_indexes(&mut value.expr, &conflicts);
        value
    }

    /// Spills those indexes of a place that `must` be.
    pub fn pin_indexes(&mut self, place: &mut Expr, must: &dyn Fn(&Self, &Expr) -> bool) {
        match &mut place.kind {
            ExprKind::Field(of, _) => self.pin_indexes(of, must),
            ExprKind::Deref(of) if must(self, of) => {
                **of = self
                    .named("object", Typed::new((**of).clone(), Ty::from(&of.ty)))
                    .expr
            }
            ExprKind::Index(of, index) => {
                self.pin_indexes(of, must);
                if !is_literal(index) && must(self, index) {
                    let ty = Ty::from(&index.ty);
                    **index = self.named("at", Typed::new((**index).clone(), ty)).expr;
                }
            }
            _ => {}
        }
    }

    /// A collection that is about to be changed must be a place.
    pub fn changeable(&mut self, value: Typed) -> Typed {
        self.spill_unless(value.expr.is_place(), value)
    }

    /// Emits the operands' statements, and gives values that may be evaluated in any order.
    pub fn sequence(&mut self, operands: Vec<Staged>) -> Result<Vec<Typed>> {
        self.sequence_before(operands, Effects::default())
    }

    /// The same, where `later` happens while they are being evaluated.
    pub fn sequence_before(
        &mut self,
        operands: Vec<Staged>,
        mut later: Effects,
    ) -> Result<Vec<Typed>> {
        let mut borrowed = Effects::default();
        let mut disturbs_borrow = Vec::new();
        for (_, value) in &operands {
            let effects = self.effects(value);
            disturbs_borrow.push(effects.conflicts(&borrowed));
            if value.expr.is_place() && !value.expr.ty.is_plain() {
                borrowed.reads.extend(effects.reads);
            }
        }
        let mut ordered = Vec::new();
        for ((mut block, value), disturbs) in operands.into_iter().zip(disturbs_borrow).rev() {
            let (spills, value) = self.apart(|this| match disturbs {
                true => Ok(this.spill(value)),
                false => Ok(this.hold(value, &later)),
            })?;
            block.extend(spills);
            later.absorb(&self.context.of_block(&block));
            later.absorb(&self.effects(&value));
            ordered.push((block, value));
        }
        let (blocks, values): (Vec<_>, _) = ordered.into_iter().rev().unzip();
        self.frame.block.extend(blocks.into_iter().flatten());
        Ok(values)
    }

    /// Lowers a second operand after one that is already there.
    pub fn then(
        &mut self,
        first: Typed,
        second: impl FnOnce(&mut Self) -> Result<Typed>,
    ) -> Result<(Typed, Typed)> {
        let second = self.apart(second)?;
        self.sequence_pair(first, second)
    }

    pub fn sequence_pair(&mut self, first: Typed, second: Staged) -> Result<(Typed, Typed)> {
        let mut values = self.sequence(vec![(Block::new(), first), second])?;
        Ok((values.remove(0), values.remove(0)))
    }

    /// Evaluates a value only for what it does.
    pub fn discard(&mut self, value: Typed) -> Typed {
        if !is_harmless(&value.expr) {
            self.emit(StmtKind::Eval(value.expr));
        }
        self.nothing()
    }
}
