//! Unary and binary operators.

use ruff_python_ast::{self as ast, Operator};

use super::coerce::displayed_items;
use super::{Lowerer, Result, Ty, Typed};
use crate::lang::infer::unary_method;
use crate::lang::ir::CompareOp;
use crate::lang::ir::{BinaryOp, Builtin, ExprKind, Piece, UnaryOp};
use crate::lang::syntax::operator_name;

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
        let operand = self.value(&operation.operand)?;
        self.cases(operand, &mut |this, operand| {
            this.unary(operation.op, operand)
        })
    }

    fn unary(&mut self, op: ast::UnaryOp, mut operand: Typed) -> Result<Typed> {
        if let Ty::Object(..) = operand.ty {
            return self.dunder(operand, unary_method(op), Vec::new());
        }
        let is_inversion = op == ast::UnaryOp::Invert;
        if is_inversion || !operand.ty.is_real() {
            operand = self.as_int(operand)?;
        }
        let op = match (op, &operand.expr.kind) {
            (ast::UnaryOp::UAdd, _) => return Ok(operand),

            (_, ExprKind::Float(real)) => return Ok(self.float(-real)),
            _ if is_inversion => UnaryOp::Invert,
            _ => UnaryOp::Negate,
        };
        Ok(self.node(ExprKind::Unary(op, Box::new(operand.expr)), operand.ty))
    }

    pub fn binary_operation(&mut self, operation: &'a ast::ExprBinOp) -> Result<Typed> {
        let left = self.value(&operation.left)?;
        let (left, right) = self.then(left, |this| this.value(&operation.right))?;
        self.arithmetic(operation.op, left, right)
    }

    pub fn arithmetic(&mut self, op: Operator, left: Typed, right: Typed) -> Result<Typed> {
        let right = if left.ty.members().len() > 1 {
            self.reusable(right)
        } else {
            right
        };
        self.cases(left, &mut |this, left| {
            let method = format!("__{}__", operator_name(op));
            if this.types.has_method(&left.ty, &method) {
                return this.dunder(left, &method, vec![right.clone()]);
            } else if op == Operator::Mod && left.ty.is_text() {
                return this.percent_format(&left, right.clone());
            }
            let left = if right.ty.members().len() > 1 {
                this.reusable(left)
            } else {
                left
            };
            this.cases(right.clone(), &mut |this, right| {
                this.operate(op, left.clone(), right)
            })
        })
    }

    fn operate(&mut self, op: Operator, left: Typed, right: Typed) -> Result<Typed> {
        let reflected = format!("__r{}__", operator_name(op));
        if self.types.has_method(&right.ty, &reflected) {
            return self.dunder(right, &reflected, vec![left]);
        }
        if let Some(function) = self
            .types
            .extension(&left.ty, &format!("__{}__", operator_name(op)))
        {
            return self.call_callable(function, super::Call::ready(vec![left, right]));
        }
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
            (Some(op), a, b)
                if [a, b]
                    .iter()
                    .all(|it| it.is_integer() || **it == Ty::Number) =>
            {
                let (left, right) = (self.as_int(left)?, self.as_int(right)?);
                self.on_integers(op, left, right)
            }
            (Some(Add), a, b) if a.is_text() && b.is_text() => {
                Ok(self.formatted(vec![Piece::Value(left.expr), Piece::Value(right.expr)]))
            }
            (Some(Add), Ty::List(_), Ty::List(_))
            | (Some(Add), Ty::Row(_) | Ty::Tuple(_), Ty::Row(_) | Ty::Tuple(_)) => {
                self.concatenation(left, right)
            }
            (Some(Mul), a, b) if is_sequence(a) && b.is_numeric() => self.repetition(left, right),
            (Some(Mul), a, b) if a.is_numeric() && is_sequence(b) => self.repetition(right, left),
            (Some(BitOr), Ty::Set(_), Ty::Set(_)) => self.on_sets("union", left, right),
            (Some(BitAnd), Ty::Set(_), Ty::Set(_)) => self.on_sets("intersection", left, right),
            (Some(Sub), Ty::Set(_), Ty::Set(_)) => self.on_sets("difference", left, right),
            (Some(BitXor), Ty::Set(_), Ty::Set(_)) => {
                self.on_sets("symmetric_difference", left, right)
            }
            (_, a, b) => {
                let hint = match (a, b) {
                    (Ty::Object(..), _) | (_, Ty::Object(..)) => {
                        "define the operator's method in the class"
                    }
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
            (BinaryOp::Pow, _)
                if matches!(right.expr.kind, ExprKind::Unary(UnaryOp::Negate, _)) =>
            {
                self.any_power(left, right)
            }
            (BinaryOp::Mod, ExprKind::Binary(BinaryOp::Mul, a, b)) => {
                let [a, b] = [a, b].map(|it| Typed::new(*it, Ty::Int));
                Ok(self.builtin(Builtin::MulMod, [a, b, right], ty))
            }
            _ => Ok(self.binary(op, left, right, ty)),
        }
    }

    /// A power of ints, which is a float if the exponent is negative.
    fn any_power(&mut self, base: Typed, exponent: Typed) -> Result<Typed> {
        let (base, exponent) = (self.reusable(base), self.reusable(exponent));
        let reals = (
            self.as_float(base.clone())?,
            self.as_float(exponent.clone())?,
        );
        let real = self.binary(BinaryOp::Pow, reals.0, reals.1, Ty::Float);
        let is_negative = self.relation(CompareOp::Lt, exponent.clone(), self.int(0));
        self.select(
            is_negative,
            (Vec::new(), real),
            (
                Vec::new(),
                self.binary(BinaryOp::Pow, base, exponent, Ty::Int),
            ),
        )
    }

    fn on_reals(&mut self, op: BinaryOp, left: Typed, right: Typed) -> Result<Typed> {
        use BinaryOp::*;
        if left.ty != Ty::Float && right.ty != Ty::Float {
            if matches!(op, Add | Sub | Mul) {
                let (left, right) = (self.as_number(left)?, self.as_number(right)?);
                return Ok(self.binary(op, left, right, Ty::Number));
            }
            let is_natural = right.expr.as_int().is_some_and(|it| it >= 0);
            return self.by_number(vec![left, right], |this, mut both| {
                match (both.remove(0), both.remove(0)) {
                    (a, b) if a.ty == Ty::Float => this.on_reals(op, a, b),
                    (a, b) if op == Pow && !is_natural && b.expr.as_int().is_none() => {
                        this.any_power(a, b)
                    }
                    (a, b) => this.on_integers(op, a, b),
                }
            });
        }
        let (left, right) = (self.as_float(left)?, self.as_float(right)?);
        match op {
            FloorDiv => self.library("float_floor_div", vec![left, right]),
            Mod => self.library("float_mod", vec![left, right]),
            _ => Ok(self.binary(op, left, right, Ty::Float)),
        }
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
        if self.is_table(&left.ty) {
            return self.on_table(function, vec![left, right]);
        }
        // In `s -= s`, the set must not change while it is read.
        if left.expr == right.expr && function.ends_with("update") {
            right = self.copied(right);
        }
        self.library(function, vec![left, right])
    }
}
