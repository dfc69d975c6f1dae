//! Makes a checked build say where it stopped.

use std::mem::take;

use crate::lang::Type;
use crate::lang::ir::{Block, Builtin, Expr, ExprKind, Program, Stmt, StmtKind, System};

/// Notes the place before each statement that the user wrote, and what it means if that fails.
pub fn mark_places(program: &mut Program) {
    let files = program.files.clone();
    let text = |stmt: &Stmt| {
        let file = files
            .get(usize::from(stmt.at.file))
            .filter(|_| stmt.at.is_in_spec() && stmt.at.span.end > 0)?;
        let line = 1 + file
            .text
            .get(..stmt.at.span.range().start)?
            .matches('\n')
            .count();
        match &stmt.kind {
            _ if stmt.is_remark() => None,
            StmtKind::Assert(_, message) | StmtKind::Fail(message) => {
                Some(format!("{}:{line}: {message}", file.name))
            }
            _ => Some(format!("{}:{line}", file.name)),
        }
    };
    fn mark(block: &mut Block, text: &dyn Fn(&Stmt) -> Option<String>) {
        for mut stmt in take(block) {
            stmt.blocks_mut()
                .into_iter()
                .for_each(|inner| mark(inner, text));
            let place = text(&stmt).map(|it| Expr::synthetic(ExprKind::Str(it), Type::Str));
            let call = place.map(|it| {
                Expr::builtin(Builtin::System(System::Mark), vec![it], Type::Unit, stmt.at)
            });
            block.extend(call.map(|it| Stmt::synthetic(StmtKind::Eval(it))));
            block.push(stmt);
        }
    }
    program.bodies_mut().for_each(|body| mark(body, &text));
}
