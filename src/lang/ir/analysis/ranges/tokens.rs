//! Finds the strings that are surely cut from the input, so that what is parsed from them has the format's bounds.

use crate::lang::Type;
use crate::lang::ir::analysis::shapes::Shapes;
use crate::lang::ir::{Builtin, Expr, ExprKind, Program, System, each_expr};

/// The library's functions that put consecutive pieces of the input together.
const READERS: [&str; 2] = ["read", "_read_up_to"];

/// Indexed by shape.
pub fn pieces_of_input(program: &Program, shapes: &Shapes) -> Vec<bool> {
    let (mut is_piece, mut cuts) = (vec![true; shapes.count()], Vec::new());
    for (at, body) in program.bodies().enumerate() {
        let is_reader = program
            .functions
            .get(at)
            .is_some_and(|it| it.at.is_first_call && READERS.contains(&it.name.as_str()));
        each_expr(body, &mut |expr| {
            let mut cut = |from: &Expr, to: &Expr| cuts.push((shapes.expr(from), shapes.expr(to)));
            match &expr.kind {
                ExprKind::Builtin(Builtin::Extend, args)
                    if is_reader && args[0].ty == Type::Str =>
                {
                    cut(&args[1], &args[0])
                }
                ExprKind::Builtin(op, args) if op.mutates() && args[0].ty == Type::Str => {
                    is_piece[shapes.expr(&args[0]).0] = false
                }
                _ if expr.ty != Type::Str || expr.is_borrow() || expr.is_default() => {}
                ExprKind::Copy(of) | ExprKind::Slice { of, step: None, .. } => cut(of, expr),
                ExprKind::Call(..) | ExprKind::Move(_) | ExprKind::IfElse { .. } => {}
                ExprKind::Builtin(
                    Builtin::System(System::NextLine | System::NextBytes)
                    | Builtin::Pop
                    | Builtin::PopFront
                    | Builtin::Remove,
                    _,
                ) => {}
                _ => is_piece[shapes.expr(expr).0] = false,
            }
        });
    }
    while let Some(&(_, to)) = cuts
        .iter()
        .find(|(from, to)| !is_piece[from.0] && is_piece[to.0])
    {
        is_piece[to.0] = false;
    }
    is_piece
}
