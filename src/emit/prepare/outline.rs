//! Makes a case that returns from inside a loop into a function, since C++ has no named loops.

use crate::lang::ir::{
    Expr, ExprKind, Function, FunctionId, Location, Program, Scope, Stmt, StmtKind, any_stmt,
    each_stmt,
};
use crate::lang::{Repeat, Type};

pub fn outline_case(program: &mut Program) {
    let repeats = (program.reading.iter()).any(|reading| reading.repeat != Repeat::Once);
    if !repeats || !returns_from_loop(&program.case) {
        return;
    }
    let id = FunctionId(program.functions.len());
    let call = Expr::synthetic(ExprKind::Call(id, Vec::new()), Type::Unit);
    let body = std::mem::replace(
        &mut program.case,
        vec![Stmt::synthetic(StmtKind::Eval(call))],
    );
    each_stmt(&body, &mut |stmt| {
        for var in stmt.declared() {
            let variable = &mut program.variables[var.0];
            if !variable.captured {
                variable.scope = Scope::Local(id);
            }
        }
    });
    program.functions.push(Function {
        name: "solve".to_owned(),
        comments: Vec::new(),
        params: Vec::new(),
        result: Type::Unit,
        body,
        outer: Vec::new(),
        prints: true,
        recursive: false,
        at: Location::default(),
    });
}

/// Whether any of these returns from inside a loop, where `continue` cannot stand for it.
pub fn returns_from_loop(block: &[Stmt]) -> bool {
    let returns = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Return(_));
    any_stmt(block, &|stmt| {
        stmt.is_loop() && any_stmt(std::slice::from_ref(stmt), &returns)
    })
}
