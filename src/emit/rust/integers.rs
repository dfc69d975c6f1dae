//! Integer arithmetic in Rust, in `i64` or, where nothing in it can be negative, in `usize`.

use super::RustPrinter;
use crate::emit::doc::{Annotation, Doc};
use crate::emit::expr_doc::{ExprDoc, atom, helper, number};
use crate::emit::idioms::divisibility;
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::{BinaryOp, Builtin, CompareOp, Expr, ExprKind, UnaryOp};

/// The type in which an expression can be computed with no cast.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum IntType {
    /// A literal, which takes the type of what is beside it.
    Either,
    Size,
    Signed,
}

impl IntType {
    fn name(self) -> &'static str {
        if self == Self::Size { "usize" } else { "i64" }
    }

    pub fn cast(self, value: ExprDoc) -> ExprDoc {
        value.cast_as(Doc::from(self.name()).annotated(Annotation::IntegerCast))
    }
}

pub fn cast(value: ExprDoc, ty: &str) -> ExprDoc {
    value.cast_as(ty.into())
}

impl RustPrinter<'_> {
    pub fn int_type(&self, expr: &Expr) -> IntType {
        match &expr.kind {
            ExprKind::Int(0..=0xffff_ffff) => IntType::Either,
            ExprKind::Var(var) if self.is_size(*var) => IntType::Size,
            ExprKind::Binary(op, a, b) if self.is_native(*op, a, b) => match op {
                BinaryOp::Sub if !self.ranges.is_natural(expr) => IntType::Signed,
                BinaryOp::Shl | BinaryOp::Shr => self.int_type(a),
                _ => self.common_type(a, b),
            },
            ExprKind::IfElse {
                then, otherwise, ..
            } => self.common_type(then, otherwise),
            ExprKind::Builtin(builtin, args) => match builtin {
                Builtin::Len | Builtin::BisectLeft | Builtin::BisectRight => IntType::Size,
                Builtin::BitCount if args[0].ty == Type::Big => IntType::Signed,
                Builtin::Ord | Builtin::BoolToInt | Builtin::BitCount => IntType::Either,
                Builtin::Min | Builtin::Max => self.common_type(&args[0], &args[1]),
                _ => IntType::Signed,
            },
            _ => IntType::Signed,
        }
    }

    pub fn common_type(&self, a: &Expr, b: &Expr) -> IntType {
        self.int_type(a).max(self.int_type(b))
    }

    /// An `i64`. With `typed`, its type does not depend on what surrounds it.
    pub fn signed(&self, expr: &Expr, typed: bool) -> ExprDoc {
        match self.int_type(expr) {
            IntType::Size => IntType::Signed.cast(self.computed(expr, IntType::Size, true)),
            _ => self.computed(expr, IntType::Signed, typed),
        }
    }

    /// A `usize`, of an expression that is not negative.
    pub fn size(&self, expr: &Expr) -> ExprDoc {
        self.integer(expr, IntType::Size, false)
    }

    pub fn integer(&self, expr: &Expr, ty: IntType, typed: bool) -> ExprDoc {
        match (ty, self.int_type(expr)) {
            (IntType::Size, IntType::Signed) => ty.cast(self.signed(expr, true)),
            (IntType::Size, _) => self.computed(expr, ty, typed),
            _ => self.signed(expr, typed),
        }
    }

    /// In whichever type needs no cast.
    pub fn any_integer(&self, expr: &Expr, typed: bool) -> ExprDoc {
        self.integer(expr, self.int_type(expr), typed)
    }

    /// A `usize` that is zero for a negative count.
    pub fn count(&self, expr: &Expr) -> ExprDoc {
        match self.may_be_negative(expr) {
            true => IntType::Size.cast(self.signed(expr, true).then(".max(0)")),
            false => self.size(expr),
        }
    }

    fn may_be_negative(&self, expr: &Expr) -> bool {
        !self.ranges.is_natural(expr) && self.int_type(expr) == IntType::Signed
    }

    /// Whether Rust's own operator gives Python's result.
    pub fn is_native(&self, op: BinaryOp, a: &Expr, b: &Expr) -> bool {
        let (left, right) = (self.ranges.interval(a), self.ranges.interval(b));
        let may_be_count = right.lo <= 63 && right.hi >= 0;
        match op {
            BinaryOp::FloorDiv | BinaryOp::Mod => left.lo >= 0 && right.lo >= 0 && right.hi > 0,
            BinaryOp::Shl if self.checks_shifts => false,
            BinaryOp::Shl => may_be_count && (left.lo > 0 || right.hi <= 63),
            BinaryOp::Shr => may_be_count && right.hi <= 63,
            BinaryOp::Pow | BinaryOp::Div => false,
            _ => true,
        }
    }

    fn computed(&self, expr: &Expr, ty: IntType, typed: bool) -> ExprDoc {
        let part = |operand: &Expr, typed| self.integer(operand, ty, typed);
        match &expr.kind {
            ExprKind::Int(value) => literal(*value, typed.then_some(ty)),
            ExprKind::Var(var) => self.variable(*var).dereference(),
            ExprKind::Unary(UnaryOp::Negate, operand) => part(operand, typed).prefixed("-"),
            ExprKind::Unary(_, operand) => part(operand, typed).prefixed("!"),
            ExprKind::Binary(op, a, b) if !self.is_native(*op, a, b) => self.emulated(*op, a, b),
            ExprKind::Binary(op @ (BinaryOp::Shl | BinaryOp::Shr), a, b) => {
                part(a, typed).infix(*op, self.any_integer(b, false))
            }
            ExprKind::Binary(op, a, b) => {
                part(a, typed && self.is_untyped(b)).infix(*op, part(b, false))
            }
            ExprKind::IfElse { .. } => {
                let typed = typed && self.is_untyped(expr);
                self.conditional(expr, &|branch, is_first| part(branch, typed && is_first))
            }
            ExprKind::Builtin(builtin @ (Builtin::Min | Builtin::Max), args) => {
                let name = if *builtin == Builtin::Min {
                    "min"
                } else {
                    "max"
                };
                let receiver = usize::from(self.is_untyped(&args[0]));
                part(&args[receiver], true).method(name, [part(&args[1 - receiver], false)])
            }
            ExprKind::Builtin(Builtin::Ord | Builtin::BoolToInt, args) => {
                ty.cast(self.value(&args[0]))
            }
            ExprKind::Builtin(Builtin::BitCount, args) if args[0].ty == Type::Int => {
                let magnitude = self.may_be_negative(&args[0]).then_some(".unsigned_abs()");
                let bits = self.any_integer(&args[0], true).then(magnitude);
                ty.cast(bits.then(".count_ones()"))
            }
            _ => self.general(expr, typed),
        }
    }

    /// An operation for which Rust's own operator will not do.
    fn emulated(&self, op: BinaryOp, a: &Expr, b: &Expr) -> ExprDoc {
        let method = |name: &str, arg| self.signed(a, true).method(name, [arg]);
        let function = |name| helper(name, [self.value(a), self.value(b)]);
        let grows = self.ranges.interval(a).lo > 1;
        match op {
            BinaryOp::FloorDiv if self.ranges.is_positive(b) => method("div_euclid", self.value(b)),
            BinaryOp::Mod if self.ranges.is_positive(b) => method("rem_euclid", self.value(b)),
            BinaryOp::FloorDiv => function("floor_div"),
            BinaryOp::Mod => function("floor_mod"),
            BinaryOp::Shl if self.checks_shifts => function("checked_shift_left"),
            BinaryOp::Shl => function("shift_left"),
            BinaryOp::Shr => function("shift_right"),
            _ => match b.as_int() {
                Some(exponent @ 0..=0xffff) => method("pow", atom(exponent.to_string())),
                _ if grows
                    || self
                        .ranges
                        .interval(b)
                        .within(Interval::new(0, u32::MAX.into())) =>
                {
                    method("pow", cast(self.any_integer(b, true), "u32"))
                }
                _ => function("power"),
            },
        }
    }

    pub fn integer_comparison(&self, op: CompareOp, a: &Expr, b: &Expr) -> ExprDoc {
        if let Some([number, divisor]) = divisibility(op, a, b)
            && self.ranges.is_positive(divisor)
            && self.int_type(a) == IntType::Signed
        {
            let number = self.signed(number, self.is_untyped(divisor));
            return (number.infix(BinaryOp::Mod, self.value(divisor))).infix(op, atom("0"));
        }
        // rustc calls `size >= 0` useless.
        let ty = match (a.as_int(), op, b.as_int()) {
            (_, CompareOp::Lt | CompareOp::Ge, Some(0)) => IntType::Signed,
            (Some(0), CompareOp::Gt | CompareOp::Le, _) => IntType::Signed,
            _ => self.common_type(a, b),
        };
        (self.integer(a, ty, self.is_untyped(b))).infix(op, self.integer(b, ty, false))
    }
}

fn literal(value: i64, suffix: Option<IntType>) -> ExprDoc {
    let mut digits = match value {
        i64::MAX => return atom("i64::MAX"),
        i64::MIN => return atom("i64::MIN"),
        _ => value.abs().to_string(),
    };
    if digits.len() > 5 {
        let groups = (1..digits.len()).rev().skip(2).step_by(3);
        groups.for_each(|at| digits.insert(at, '_'));
    }
    digits.extend(suffix.into_iter().flat_map(|ty| ["_", ty.name()]));
    number(value < 0, digits)
}
