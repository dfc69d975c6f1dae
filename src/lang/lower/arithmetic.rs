//! Unary and binary operators.

use ruff_python_ast::{self as ast, Operator};

use super::coerce::{NUMBER_HINT, displayed_items};
use super::{Lowerer, Result, Ty, Typed};
use crate::lang::ir::{BinaryOp, Builtin, ExprKind, Piece, UnaryOp};

fn binary_op(op: Operator) -> Option<BinaryOp> {
    Some(match op {
        Operator::Add => BinaryOp::Add,
        Operator::Sub => BinaryOp::Sub,
        Operator::Mult => BinaryOp::Mul,
        Operator::Div => BinaryOp::Div,
        Operator::FloorDiv => BinaryOp::FloorDiv,
        Operator::Mod => BinaryOp::Mod,
        Operator::Pow => BinaryOp::Pow,
        Operator::BitAnd => BinaryOp::BitAnd,
        Operator::BitOr => BinaryOp::BitOr,
        Operator::BitXor => BinaryOp::BitXor,
        Operator::LShift => BinaryOp::Shl,
        Operator::RShift => BinaryOp::Shr,
        Operator::MatMult => return None,
    })
}

impl<'a> Lowerer<'a> {
    pub fn unary_operation(&mut self, operation: &'a ast::ExprUnaryOp) -> Result<Typed> {
        if operation.op == ast::UnaryOp::Not {
            return self.condition(&operation.operand).map(|it| self.not(it));
        }
        let mut operand = self.value(&operation.operand)?;
        let is_inversion = operation.op == ast::UnaryOp::Invert;
        if is_inversion || !operand.ty.is_real() {
            operand = self.as_int(operand)?;
        }
        let op = match (operation.op, &operand.expr.kind) {
            (ast::UnaryOp::UAdd, _) => return Ok(operand),
            _ if operand.ty == Ty::Number => return self.ambiguous_number("negating it"),
            (_, ExprKind::Float(real)) => return Ok(self.float(-real)),
            _ if is_inversion => UnaryOp::Invert,
            _ => UnaryOp::Negate,
        };
        Ok(self.node(ExprKind::Unary(op, Box::new(operand.expr)), operand.ty))
    }

    pub fn ambiguous_number<T>(&self, doing: &str) -> Result<T> {
        let message = format!(
            "this is sometimes an int and sometimes a float, and {doing} differs for the two"
        );
        self.refuse(message, NUMBER_HINT)
    }

    pub fn binary_operation(&mut self, operation: &'a ast::ExprBinOp) -> Result<Typed> {
        let left = self.value(&operation.left)?;
        if operation.op == Operator::Mod && left.ty.is_text() {
            let hint = "write an f-string: `f\"{x:.2f}\"`";
            return self.refuse("formatting with `%` is not supported", hint);
        }
        let (left, right) = self.then(left, |this| this.value(&operation.right))?;
        self.arithmetic(operation.op, left, right)
    }

    pub fn arithmetic(&mut self, op: Operator, left: Typed, right: Typed) -> Result<Typed> {
        use BinaryOp::*;
        let is_sequence = |ty: &Ty| ty.is_text() || ty.is_tuple() || matches!(ty, Ty::List(_));
        match (binary_op(op), &left.ty, &right.ty) {
            (Some(op), a, b) if a.is_integer() && b.is_integer() => {
                self.on_integers(op, left, right)
            }
            (Some(op @ (Add | Sub | Mul | Div | FloorDiv | Mod | Pow)), a, b)
                if a.is_numeric() && b.is_numeric() =>
            {
                self.on_reals(op, left, right)
            }
            (Some(Add), a, b) if a.is_text() && b.is_text() => {
                Ok(self.formatted(vec![Piece::Value(left.expr), Piece::Value(right.expr)]))
            }
            (Some(Add), Ty::List(_), Ty::List(_))
            | (Some(Add), Ty::Row(_) | Ty::Tuple(_), Ty::Row(_) | Ty::Tuple(_)) => {
                self.concatenation(left, right)
            }
            (Some(Mul), a, b) if is_sequence(a) && b.is_integer() => self.repetition(left, right),
            (Some(Mul), a, b) if a.is_integer() && is_sequence(b) => self.repetition(right, left),
            (Some(BitOr), Ty::Set(_), Ty::Set(_)) => self.on_sets("union", left, right),
            (Some(BitAnd), Ty::Set(_), Ty::Set(_)) => self.on_sets("intersection", left, right),
            (Some(Sub), Ty::Set(_), Ty::Set(_)) => self.on_sets("difference", left, right),
            (Some(BitXor), Ty::Set(_), Ty::Set(_)) => {
                self.on_sets("symmetric_difference", left, right)
            }
            (_, a, b) => {
                let hint = match (a, b) {
                    (Ty::Number, _) | (_, Ty::Number) => NUMBER_HINT,
                    _ if a.is_text() || b.is_text() => {
                        "convert one side, with `str`, `int` or `ord`"
                    }
                    _ => "convert one side, or loop over the items",
                };
                self.refuse(format!("cannot apply `{op}` to {a} and {b}"), hint)
            }
        }
    }

    fn on_integers(&mut self, op: BinaryOp, left: Typed, right: Typed) -> Result<Typed> {
        let is_bitwise = matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor);
        let ty = match (&left.ty, &right.ty) {
            (Ty::Bool, Ty::Bool) if is_bitwise => {
                return Ok(self.binary(op, left, right, Ty::Bool));
            }
            (a, b) if is_bitwise && *a != Ty::Int && *b != Ty::Int => Ty::IntOrBool,
            _ if op == BinaryOp::Div => Ty::Float,
            _ => Ty::Int,
        };
        let (left, right) = (self.as_int(left)?, self.as_int(right)?);
        match (op, left.expr.kind.clone()) {
            (BinaryOp::Pow, _) if right.expr.as_int().is_some_and(|it| it < 0) => {
                let left = self.as_float(left)?;
                self.on_reals(op, left, right)
            }
            (BinaryOp::Mod, ExprKind::Binary(BinaryOp::Mul, a, b)) => {
                let [a, b] = [a, b].map(|it| Typed::new(*it, Ty::Int));
                Ok(self.builtin(Builtin::MulMod, [a, b, right], ty))
            }
            _ => Ok(self.binary(op, left, right, ty)),
        }
    }

    fn on_reals(&mut self, op: BinaryOp, left: Typed, right: Typed) -> Result<Typed> {
        use BinaryOp::*;
        let (left, right, ty) = if op == Div || left.ty == Ty::Float || right.ty == Ty::Float {
            (self.as_float(left)?, self.as_float(right)?, Ty::Float)
        } else {
            // Both may be ints. Ints have no negative zero, so allow only what cannot make one.
            let is_positive = |side: &Typed| side.expr.as_int().is_some_and(|it| it > 0);
            let is_safe = match op {
                Add | Sub => true,
                Mul => is_positive(&left) || is_positive(&right) || left.expr == right.expr,
                _ => is_positive(&right),
            };
            if !is_safe {
                return self.ambiguous_number("this operation");
            }
            let (left, right) = self.unify_pair(left, right)?;
            (left, right, Ty::Number)
        };
        let name = match op {
            FloorDiv => "float_floor_div",
            Mod => "float_mod",
            _ => return Ok(self.binary(op, left, right, ty)),
        };
        let operands = vec![self.as_float(left)?, self.as_float(right)?];
        Ok(Typed::new(self.library(name, operands)?.expr, ty))
    }

    pub fn concatenation(&mut self, left: Typed, right: Typed) -> Result<Typed> {
        let (left, right) = (self.as_sequence(left)?, self.as_sequence(right)?);
        let (left, right) = self.unify_pair(left, right)?;
        let ty = left.ty.clone();
        Ok(self.builtin(Builtin::Concat, [left, right], ty))
    }

    fn repetition(&mut self, items: Typed, count: Typed) -> Result<Typed> {
        let (count, items) = (self.as_int(count)?, self.as_sequence(items)?);
        let ty = items.ty.clone();
        Ok(match displayed_items(&items).as_deref() {
            Some([only]) => self.builtin(Builtin::Filled, [only.clone(), count], ty),
            _ => self.builtin(Builtin::Repeat, [items, count], ty),
        })
    }

    pub fn on_sets(&mut self, function: &str, left: Typed, right: Typed) -> Result<Typed> {
        let (left, mut right) = self.unify_pair(left, right)?;
        // In `s -= s`, the set must not change while it is read.
        if left.expr == right.expr && function.ends_with("update") {
            right = self.copied(right);
        }
        self.library(function, vec![left, right])
    }
}
