//! Built-ins and `math` functions on numbers.

use std::f64::consts::PI;

use ruff_python_ast::{Expr, Operator};

use super::{Lowerer, Result, Ty, Typed, VariableRole};
use crate::lang::ir::{BinaryOp, Builtin, ExprKind, Math};

impl<'a> Lowerer<'a> {
    pub fn on_numbers(&mut self, name: &str, x: Typed, rest: &[Typed]) -> Result<Typed> {
        let log = |x: &Typed| self.builtin(Builtin::Math(Math::Log), [x.clone()], Ty::Float);
        match (name, rest) {
            ("floor" | "ceil" | "trunc", _)
                if x.ty.members().iter().any(|it| matches!(it, Ty::Object(..))) =>
            {
                self.cases(x, &mut |this, x| match x.ty {
                    Ty::Object(..) => this.dunder(x, &format!("__{name}__"), Vec::new()),
                    _ => this.on_numbers(name, x, rest),
                })
            }
            ("int" | "trunc", _) => self.whole(x, None),
            ("floor", _) => self.whole(x, Some(Math::Floor)),
            ("ceil", _) => self.whole(x, Some(Math::Ceil)),
            ("round", []) => self.whole(x, Some(Math::RoundEven)),
            ("round", [digits]) => self.rounded_to(x, digits),
            ("float", _) => self.float_of(x),
            ("pow", [exponent]) => self.arithmetic(Operator::Pow, x, exponent.clone()),
            ("is_integer", _) => self.library("is_whole", vec![x]),
            ("divmod", [divisor]) => {
                let (a, b) = (self.reusable(x), self.reusable(divisor.clone()));
                let quotient = self
                    .arithmetic(Operator::FloorDiv, a.clone(), b.clone())
                    .and_then(|it| self.guarded(it))?;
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
            return self
                .as_str(value)
                .map(|it| self.builtin(Builtin::ParseFloat, [it], Ty::Float));
        }
        self.as_float(value)
    }

    /// An int, from a number that is first rounded in this way, or else toward zero.
    pub fn whole(&mut self, value: Typed, rounding: Option<Math>) -> Result<Typed> {
        let mut value = self.narrowed(value, Ty::is_numeric);
        match (&value.ty, &value.expr.kind, rounding) {
            (Ty::Number, ..) => {
                return self.by_number(vec![value], |this, mut one| {
                    this.whole(one.remove(0), rounding)
                });
            }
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
        let is_natural = digits.expr.as_int().is_some_and(|it| it >= 0);
        match value.ty {
            Ty::Number => {
                let digits = self.reusable(digits.clone());
                self.by_number(vec![value], |this, mut one| {
                    this.rounded_to(one.remove(0), &digits)
                })
            }
            Ty::Float if is_natural => self
                .fixed(value, digits.clone())
                .map(|it| self.builtin(Builtin::ParseFloat, [it], Ty::Float)),
            Ty::Float => self.library("round_float", vec![value, digits.clone()]),
            _ if is_natural => self.as_int(value),
            _ => self.library("round_int", vec![value, digits.clone()]),
        }
    }

    /// `gcd` or `lcm`.
    fn common(&mut self, name: &str, a: Typed, b: Typed) -> Result<Typed> {
        match name {
            "gcd" => {
                let both = [self.as_int(a)?, self.as_int(b)?];
                Ok(self.builtin(Builtin::Gcd, both, Ty::Int))
            }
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
