//! In a program whose strings are not all ASCII, makes each a list of code points.

use crate::lang::Type;
use crate::lang::ir::{
    Builtin, Expr, ExprKind, Piece, Program, Read, StmtKind, each_expr_mut, each_stmt_mut,
};

use crate::lang::ir::System;

pub fn use_code_points(program: &mut Program) {
    for body in program.bodies_mut() {
        each_stmt_mut(body, &mut |stmt| {
            stmt.exprs_mut().into_iter().for_each(convert);
            if let StmtKind::Print(pieces) = &mut stmt.kind {
                pieces
                    .iter_mut()
                    .filter_map(Piece::expr_mut)
                    .for_each(encode);
            }
        });
    }
    program
        .constants
        .iter_mut()
        .for_each(|it| convert(&mut it.1));
    program.replace_types(&|ty| match ty {
        Type::Str => Some(Type::list(Type::Int)),
        Type::Char => Some(Type::Int),
        _ => None,
    });
    program
        .bodies_mut()
        .for_each(|body| each_expr_mut(body, &mut restore_type));
}

/// Gives bytes their type back.
fn restore_type(expr: &mut Expr) {
    match &mut expr.kind {
        ExprKind::Builtin(Builtin::Decode, bytes) => bytes[0].ty = Type::Str,
        ExprKind::Builtin(Builtin::Encode | Builtin::Scientific, _)
        | ExprKind::Str(_)
        | ExprKind::Format(_) => expr.ty = Type::Str,
        ExprKind::Builtin(
            Builtin::Read(Read::Token | Read::Until | Read::Line)
            | Builtin::System(System::NextLine | System::NextBytes),
            _,
        ) => expr.ty = Type::Str,
        ExprKind::Char(_) => expr.ty = Type::Char,
        _ => {}
    }
}

fn encode(expr: &mut Expr) {
    if let Some([bytes]) = expr.args_of(Builtin::Decode) {
        *expr = bytes.clone();
    } else if matches!(expr.ty, Type::Char | Type::Str) {
        if expr.ty == Type::Char {
            expr.wrap(Type::Str, |it| ExprKind::Collection(vec![it]));
        }
        expr.wrap(Type::Str, |it| ExprKind::Builtin(Builtin::Encode, vec![it]));
    }
}

fn convert(expr: &mut Expr) {
    use Builtin::{CharToStr, Chr, Decode, Ord, ParseFloat, ParseInt, Scientific};
    if !matches!(expr.kind, ExprKind::Builtin(Builtin::Read(_), _)) {
        expr.children_mut().into_iter().for_each(convert);
    }
    match &mut expr.kind {
        ExprKind::Char(byte) => expr.kind = ExprKind::Int((*byte).into()),
        ExprKind::Str(text) if text.is_empty() => expr.kind = ExprKind::Collection(Vec::new()),
        ExprKind::Builtin(Ord | Chr, code) => {
            *expr = Expr {
                ty: expr.ty.clone(),
                ..code.remove(0)
            }
        }
        ExprKind::Builtin(CharToStr, letter) => {
            expr.kind = ExprKind::Collection(std::mem::take(letter))
        }
        ExprKind::Builtin(ParseInt | ParseFloat | Builtin::System(System::Warn), text) => {
            encode(&mut text[0])
        }
        ExprKind::Format(_)
        | ExprKind::Str(_)
        | ExprKind::Builtin(Scientific | Builtin::Read(_) | Builtin::System(_), _)
            if expr.ty == Type::Str =>
        {
            if let ExprKind::Format(pieces) = &mut expr.kind {
                pieces
                    .iter_mut()
                    .filter_map(Piece::expr_mut)
                    .for_each(encode);
            }
            expr.wrap(Type::Str, |it| ExprKind::Builtin(Decode, vec![it]));
        }
        _ => {}
    }
}
