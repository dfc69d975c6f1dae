//! Built-ins and `math` functions on numbers.

use std::f64::consts::PI;

use ruff_python_ast::{Expr, Operator};

use super::{Lowerer, Result, Ty, Typed, VariableRole};
use crate::lang::ir::{BinaryOp, Builtin, ExprKind, Math, Piece};

impl<'a> Lowerer<'a> {
    pub fn on_numbers(&mut self, name: &str, x: Typed, rest: &[Typed]) -> Result<Typed> {
        let log = |x: &Typed| self.builtin(Builtin::Math(Math::Log), [x.clone()], Ty::Float);
        match (name, rest) {
            ("int" | "trunc", _) => self.whole(x, None),
            ("floor", _) => self.whole(x, Some(Math::Floor)),
            ("ceil", _) => self.whole(x, Some(Math::Ceil)),
            ("round", []) => self.whole(x, Some(Math::RoundEven)),
            ("round", [digits]) => self.rounded_to(x, digits),
            ("float", _) => self.float_of(x),
            ("pow", [exponent]) => self.arithmetic(Operator::Pow, x, exponent.clone()),
            ("divmod", [divisor]) => {
                let (a, b) = (self.reusable(x), self.reusable(divisor.clone()));
                let quotient = self.arithmetic(Operator::FloorDiv, a.clone(), b.clone())?;
                let remainder = self.arithmetic(Operator::Mod, a, b)?;
                Ok(self.tuple(vec![quotient, remainder]))
            }
            ("ord", _) => {
                let letter = self.library("only_char", vec![x])?;
                Ok(self.builtin(Builtin::Ord, [letter], Ty::Int))
            }
            ("bin", _) => self.library("in_base", vec![x, self.int(2), self.string("0b")]),
            ("oct", _) => self.library("in_base", vec![x, self.int(8), self.string("0o")]),
            ("hex", _) => self.library("in_base", vec![x, self.int(16), self.string("0x")]),
            ("gcd" | "lcm", []) => self.common(name, self.int(i64::from(name == "lcm")), x),
            ("gcd" | "lcm", _) => {
                (rest.iter()).try_fold(x, |all, it| self.common(name, all, it.clone()))
            }
            ("log", [base]) => Ok(self.binary(BinaryOp::Div, log(&x), log(base), Ty::Float)),
            ("degrees", _) => self.arithmetic(Operator::Mult, x, self.float(180.0 / PI)),
            ("radians", _) => self.arithmetic(Operator::Mult, x, self.float(PI / 180.0)),
            _ => self.undefined(name),
        }
    }

    fn float_of(&mut self, value: Typed) -> Result<Typed> {
        if let ExprKind::Str(text) = &value.expr.kind
            && let Ok(real) = text.trim().parse::<f64>()
        {
            return match real.is_nan() {
                true => self.refuse("`nan` is not supported", "use a separate bool"),
                false => Ok(self.float(real)),
            };
        } else if value.ty.is_text() {
            return Ok(self.builtin(Builtin::ParseFloat, [self.as_str(value)?], Ty::Float));
        }
        self.as_float(value)
    }

    /// An int, from a number that is first rounded in this way, or else toward zero.
    fn whole(&mut self, mut value: Typed, rounding: Option<Math>) -> Result<Typed> {
        match (&value.ty, &value.expr.kind, rounding) {
            (Ty::Number, ..) => return self.ambiguous_number("converting a large value"),
            (_, &ExprKind::Float(real), None) if real.abs() < 9e18 => {
                return Ok(self.int(real as i64));
            }
            (Ty::Float, _, Some(op)) => value = self.builtin(Builtin::Math(op), [value], Ty::Float),
            (Ty::Float, ..) => {}
            _ => return self.as_int(value),
        }
        Ok(self.builtin(Builtin::FloatToInt, [value], Ty::Int))
    }

    fn rounded_to(&mut self, value: Typed, digits: &Typed) -> Result<Typed> {
        let Some(Ok(digits)) = digits.expr.as_int().map(u8::try_from) else {
            let message = "the number of digits must be a literal from 0 to 255";
            return self.refuse_at(digits.expr.at, message, "scale by a power of ten instead");
        };
        if !value.ty.is_real() {
            return Ok(value);
        }
        let text = self.formatted(vec![Piece::Fixed(value.expr, digits)]);
        Ok(self.builtin(Builtin::ParseFloat, [text], value.ty))
    }

    /// `gcd` or `lcm`.
    fn common(&mut self, name: &str, a: Typed, b: Typed) -> Result<Typed> {
        match name {
            "gcd" => Ok(self.builtin(Builtin::Gcd, [self.as_int(a)?, self.as_int(b)?], Ty::Int)),
            _ => self.library("lcm", vec![a, b]),
        }
    }

    pub fn common_of_all(&mut self, name: &str, items: &'a Expr) -> Result<Typed> {
        let source = self.iterable_of(items)?;
        let common = self.named_as(
            "common",
            self.int(i64::from(name == "lcm")),
            VariableRole::Unordered,
        );
        self.walk(source, None, &mut |this, item| {
            let next = this.common(name, common.clone(), item)?;
            this.store(common.clone(), next);
            Ok(())
        })?;
        Ok(common)
    }
}
