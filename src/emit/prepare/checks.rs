//! Makes a program stop where it reads a variable that has no value, and say where it stopped.

use std::collections::BTreeMap;
use std::mem::take;

use crate::lang::Type;
use crate::lang::ir::{
    Block, Builtin, Expr, ExprKind, Program, Stmt, StmtKind, System, VarId, Variable,
};

/// Gives each variable that may lack a value a flag that says whether it has one.
pub fn test_for_values(program: &mut Program) {
    let mut flags = BTreeMap::new();
    for var in (0..program.variables.len()).map(VarId) {
        let Variable {
            name,
            scope,
            captured,
            may_be_unbound,
            ..
        } = program[var].clone();
        if may_be_unbound {
            let flag = Variable {
                captured,
                ..Variable::new(&format!("has_{name}"), Type::Bool, scope)
            };
            flags.insert(var, (program.add_variable(flag), name));
        }
    }
    if !flags.is_empty() {
        program
            .bodies_mut()
            .for_each(|body| Flags(&flags).add_to(body));
    }
}

struct Flags<'a>(&'a BTreeMap<VarId, (VarId, String)>);

impl Flags<'_> {
    fn add_to(&self, block: &mut Block) {
        for mut stmt in take(block) {
            stmt.blocks_mut()
                .into_iter()
                .for_each(|inner| self.add_to(inner));
            let at = stmt.at;
            let boolean = |kind| Expr::new(kind, Type::Bool, at);
            // A test that is made again, or only sometimes, cannot be made before the statement.
            let evaluated = stmt
                .evaluated()
                .into_iter()
                .take(if stmt.blocks().len() > 1 {
                    1
                } else {
                    usize::MAX
                });
            let mut read = Vec::new();
            evaluated.for_each(|it| surely_read(it, &mut read));
            for (flag, name) in read.iter().filter_map(|it| self.0.get(it)) {
                let message = format!("NameError: `{name}` has no value");
                block.push(Stmt::new(
                    StmtKind::Assert(boolean(ExprKind::Var(*flag)), message),
                    at,
                ));
            }
            let after = match &stmt.kind {
                StmtKind::Let(var, value) if let Some((flag, _)) = self.0.get(var) => Some(
                    StmtKind::Let(*flag, Some(boolean(ExprKind::Bool(value.is_some())))),
                ),
                _ => stmt
                    .as_binding()
                    .and_then(|it| self.0.get(&it.0))
                    .map(|(flag, _)| StmtKind::Assign {
                        target: boolean(ExprKind::Var(*flag)),
                        value: boolean(ExprKind::Bool(true)),
                    }),
            };
            block.push(stmt);
            block.extend(after.map(|kind| Stmt::new(kind, at)));
        }
    }
}

fn surely_read(expr: &Expr, into: &mut Vec<VarId>) {
    into.extend(expr.variable().filter(|it| !into.contains(it)));
    let is_lazy = matches!(
        expr.kind,
        ExprKind::And(..) | ExprKind::Or(..) | ExprKind::IfElse { .. }
    );
    expr.children()
        .into_iter()
        .take(if is_lazy { 1 } else { usize::MAX })
        .for_each(|it| surely_read(it, into));
}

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
