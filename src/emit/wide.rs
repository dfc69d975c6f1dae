//! The helpers for exact integers and for numbers, which have the same names in both languages.

use super::doc::{Doc, docs};
use super::expr_doc::{ExprDoc, InfixOp, call};
use crate::lang::Type;
use crate::lang::ir::primitive::PrimitiveKind;
use crate::lang::ir::{BinaryOp, Builtin, Expr, ExprKind, UnaryOp};

pub fn class(ty: &Type) -> &'static str {
    if *ty == Type::Number { "Number" } else { "Int" }
}

/// The helper behind an operator.
pub fn operator(op: BinaryOp, ty: &Type) -> &'static str {
    match (op, ty) {
        (BinaryOp::Mul, Type::Number) => "Number/mul",
        (_, Type::Number) => "Number/add",
        (BinaryOp::Add | BinaryOp::Sub, _) => "Int/add",
        (BinaryOp::Mul, _) => "Int/mul",
        (BinaryOp::FloorDiv | BinaryOp::Mod, _) => "Int/divmod",
        (BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor, _) => "Int/bits",
        (BinaryOp::Shl, _) => "Int/shl",
        (BinaryOp::Shr, _) => "Int/shr",
        (BinaryOp::Pow, _) => "Int/pow",
        (BinaryOp::Div, _) => "Int/ratio",
    }
}

/// The machine's own number that a wide one is made from.
pub fn widened(expr: &Expr) -> Option<&Expr> {
    let source = expr.args_of(Builtin::Convert)?.first()?;
    (source.ty == Type::Int).then_some(source)
}

/// How each language writes the operands.
pub trait WideOperands {
    /// One whose methods can be called.
    fn receiver(&self, expr: &Expr) -> ExprDoc;
    /// The left of an operator.
    fn left(&self, expr: &Expr) -> ExprDoc;
    /// The right of an operator, or an argument of a method.
    fn right(&self, expr: &Expr) -> ExprDoc;
    /// Makes a wide number from a value of another type.
    fn converted(&self, source: &Expr, to: &Type) -> ExprDoc;
    /// The argument of a function that makes an `Int`.
    fn source(&self, expr: &Expr) -> ExprDoc;
}

/// Prints arithmetic on wide numbers; nothing for any other expression.
pub fn arithmetic(printer: &impl WideOperands, expr: &Expr) -> Option<ExprDoc> {
    let operands = expr.children();
    let first = *operands
        .first()
        .filter(|it| it.ty.is_wide() || expr.ty.is_wide())?;
    let member = |name: &str| Doc::helper(&format!("{}/{name}", class(&first.ty)));
    let method = |name: Doc| {
        printer
            .receiver(first)
            .method(name, operands[1..].iter().map(|it| printer.right(it)))
    };
    let made = |name: &str| call(docs!["Int::", Doc::helper(name)], [printer.source(first)]);
    Some(match &expr.kind {
        ExprKind::Unary(UnaryOp::Negate, _) => method(member("negated")),
        ExprKind::Unary(..) => method(member("inverted")),
        ExprKind::Binary(op @ (BinaryOp::Pow | BinaryOp::Div), ..) => {
            method(Doc::helper(operator(*op, &first.ty)))
        }
        ExprKind::Binary(op, a, b) => {
            let whole = printer.left(a).infix(InfixOp::from(*op), printer.right(b));
            whole.needing([operator(*op, &a.ty)])
        }
        ExprKind::Builtin(builtin, _) => match (builtin, &builtin.row().implementation, &expr.ty) {
            (Builtin::Convert, _, Type::Int) => method(member("to_word")),
            (Builtin::Convert, _, Type::Big) if first.ty == Type::Number => {
                method(member("to_int"))
            }
            (Builtin::Convert | Builtin::IntToFloat, _, Type::Float) => method(member("to_float")),
            (Builtin::Convert, _, to) => printer.converted(first, to),
            (Builtin::IsFloat, ..) => method("is_float".into()),
            (Builtin::Abs, ..) => method(member("abs")),
            (Builtin::Min, _, Type::Big) => method(member("least")),
            (Builtin::Max, _, Type::Big) => method(member("greatest")),
            (Builtin::PowMod, ..) => method(member("pow_mod")),
            (Builtin::FloatToInt, ..) => made("Int/from_float"),
            (Builtin::ParseInt, ..) => made("Int/parse"),
            (Builtin::Sum, ..) => call(Doc::helper("exact_sum"), [printer.source(first)]),
            (_, PrimitiveKind::Integer(function), _) => method(member(function.helper)),
            _ => return None,
        },
        _ => return None,
    })
}
