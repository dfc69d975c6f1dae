//! The call graph.

use std::collections::BTreeSet;

use crate::lang::ir::{ExprKind, FunctionId, GameFunctions, Program, Stmt, each_expr};

pub fn callees(block: &[Stmt]) -> Vec<FunctionId> {
    let mut found = Vec::new();
    each_expr(block, &mut |expr| {
        if let ExprKind::Call(function, _) = expr.kind {
            found.push(function);
        }
    });
    found
}

/// The functions that `roots` lead to, themselves included, each after those that it calls.
pub fn reachable(program: &Program, roots: Vec<FunctionId>) -> Vec<FunctionId> {
    let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
    let mut stack: Vec<_> = roots.into_iter().rev().map(|root| (root, false)).collect();
    while let Some((function, is_done)) = stack.pop() {
        if is_done {
            order.push(function);
        } else if seen.insert(function) {
            stack.push((function, true));
            stack.extend(
                callees(&program[function].body)
                    .into_iter()
                    .rev()
                    .map(|it| (it, false)),
            );
        }
    }
    order
}

/// What the interpreter's game search calls.
pub fn searched(program: &Program) -> Vec<FunctionId> {
    program
        .game
        .iter()
        .flat_map(GameFunctions::functions)
        .collect()
}

pub fn used_functions(program: &Program) -> Vec<FunctionId> {
    let top_level = program.bodies().skip(program.functions.len());
    let called = top_level.flat_map(|body| callees(body));
    reachable(
        program,
        searched(program).into_iter().chain(called).collect(),
    )
}

pub fn is_recursive(program: &Program, function: FunctionId) -> bool {
    reachable(program, callees(&program[function].body)).contains(&function)
}
