//! Tests, before an operation that a `try` could catch, whether it is going to fail.

use super::{Lowerer, Result, Ty, Type, Typed};
use crate::lang::ir::{BinaryOp, Builtin, CompareOp, ExprKind, Math};

enum Fault {
    Index,
    Key,
    Empty,
    Divisor,
    Negative,
    Logarithm,
    Inverse,
    Digits,
    Decimal,
    Step,
    Infinite,
    Fraction,
    Code,
}

impl Lowerer<'_> {
    /// Looks at the outermost operation alone, as each of its operands has been looked at.
    pub fn guarded(&mut self, mut value: Typed) -> Result<Typed> {
        use Builtin::{
            HeapPop, Isqrt, MaxOf, MinOf, MulMod, ParseFloat, ParseInt, Pop, PopFront, Remove,
        };
        let (fault, exception) = match (
            &value.expr.kind,
            value.expr.children().first().map(|it| &it.ty),
        ) {
            (ExprKind::Index(..) | ExprKind::Builtin(Remove, _), Some(Type::Dict(..))) => {
                (Fault::Key, "KeyError")
            }
            (ExprKind::Index(..) | ExprKind::Builtin(Remove, _), _) => (Fault::Index, "IndexError"),
            (ExprKind::Builtin(Pop | PopFront | HeapPop, _), _) => (Fault::Empty, "IndexError"),
            (ExprKind::Builtin(MinOf | MaxOf, _), _) => (Fault::Empty, "ValueError"),
            (
                ExprKind::Binary(BinaryOp::Div | BinaryOp::FloorDiv | BinaryOp::Mod, ..)
                | ExprKind::Builtin(MulMod, _),
                _,
            ) => (Fault::Divisor, "ZeroDivisionError"),
            (ExprKind::Builtin(Isqrt | Builtin::Math(Math::Sqrt), _), _) => {
                (Fault::Negative, "ValueError")
            }
            (ExprKind::Builtin(Builtin::Math(Math::Log | Math::Log2 | Math::Log10), _), _) => {
                (Fault::Logarithm, "ValueError")
            }
            // C goes on with an infinity or a NaN, where Python might go to a handler.
            (
                ExprKind::Builtin(Builtin::Math(_), _) | ExprKind::Binary(BinaryOp::Pow, ..),
                Some(Type::Float),
            ) if ["ValueError", "OverflowError", "ZeroDivisionError"]
                .iter()
                .any(|it| self.must_test(it)) =>
            {
                let result = self.named("result", value);
                let is_finite = self.library("is_finite", vec![result.clone()])?;
                self.emit(crate::lang::ir::StmtKind::Assert(
                    is_finite.expr,
                    "the result is not finite".to_owned(),
                ));
                return Ok(result);
            }
            (ExprKind::Builtin(Builtin::PowMod, _), _) => (Fault::Inverse, "ValueError"),
            (ExprKind::Builtin(ParseInt, _), _) => (Fault::Digits, "ValueError"),
            (ExprKind::Builtin(ParseFloat, _), _) => (Fault::Decimal, "ValueError"),
            (ExprKind::Binary(BinaryOp::Shl | BinaryOp::Shr, ..), _) => {
                (Fault::Negative, "ValueError")
            }

            (ExprKind::Slice { step: Some(_), .. }, _) => (Fault::Step, "ValueError"),
            (ExprKind::Builtin(Builtin::FloatToInt, _), _) => (Fault::Infinite, "OverflowError"),
            (ExprKind::Builtin(Builtin::Convert, _), Some(Type::Number)) if value.ty == Ty::Int => {
                (Fault::Fraction, "TypeError")
            }
            (ExprKind::Builtin(Builtin::Chr, _), _) => (Fault::Code, "ValueError"),
            _ => return Ok(value),
        };
        let is_literal = value
            .expr
            .children()
            .last()
            .is_some_and(|it| it.as_int() > Some(0));
        if is_literal && matches!(fault, Fault::Divisor | Fault::Negative | Fault::Step) {
            return Ok(value);
        }
        if !self.must_test(exception) {
            return Ok(value);
        }
        let mut operands = Vec::new();
        for operand in value.expr.children_mut() {
            operands.push(self.reusable(Typed::new(operand.clone(), Ty::from(&operand.ty))));
            operand.clone_from(&operands[operands.len() - 1].expr);
        }
        let (first, last) = (operands[0].clone(), operands[operands.len() - 1].clone());
        let zero = self.placeholder(&last.ty);
        let is_fine = match fault {
            Fault::Index => {
                let from_end = self.binary(
                    BinaryOp::Add,
                    last.clone(),
                    self.len(first.clone()),
                    Ty::Int,
                );
                self.both(
                    self.relation(CompareOp::Lt, last, self.len(first)),
                    self.relation(CompareOp::Ge, from_end, zero),
                )
            }
            Fault::Key => self.builtin(Builtin::Contains, [first, last], Ty::Bool),
            Fault::Empty => self.truth(first)?,
            Fault::Infinite => self.library("is_finite", vec![first])?,
            Fault::Fraction => self.not(self.builtin(Builtin::IsFloat, [first], Ty::Bool)),
            Fault::Code => self.both(
                self.relation(CompareOp::Ge, last.clone(), zero),
                self.relation(CompareOp::Lt, last, self.int(0x11_0000)),
            ),
            Fault::Divisor | Fault::Step => self.relation(CompareOp::Ne, last, zero),
            Fault::Negative => self.not(self.relation(CompareOp::Lt, last, zero)),
            Fault::Logarithm => self.not(self.relation(CompareOp::Le, last, zero)),
            Fault::Inverse => self.library("has_power", operands)?,
            Fault::Digits => self.library("may_be_int", vec![first])?,
            Fault::Decimal => self.library("may_be_float", vec![first])?,
        };
        self.check(is_fine, exception, exception);
        Ok(value)
    }
}
