//! What the program's values depend on: the input, or the case's number.

use rustc_hash::FxHashSet;

use crate::lang::ir::primitive::Effect;
use crate::lang::ir::{
    BinaryOp, Builtin, Expr, ExprKind, Location, NodeId, Program, Stmt, StmtKind, VarId, any_expr,
    any_stmt, each_expr, each_stmt,
};

/// The variables whose values may differ from one input to another.
pub struct Varying(FxHashSet<VarId>);

impl Varying {
    pub fn of(program: &Program) -> Self {
        let functions = || program.functions.iter();
        let parameters = functions().flat_map(|function| &function.params);
        let mut varying = Self(program.inputs.iter().chain(parameters).copied().collect());
        // How often a statement runs may turn on the input, even where what it computes does not.
        for body in functions().map(|it| &it.body).chain([&program.case]) {
            each_stmt(body, &mut |stmt| {
                varying.0.extend(changed(stmt));
                if may_be_left_early(stmt) {
                    varying.0.extend(stmt.declared());
                }
            });
        }
        loop {
            let known = varying.0.len();
            for body in program.bodies() {
                each_stmt(body, &mut |stmt| {
                    if (stmt.exprs().iter()).any(|expr| varying.reaches(program, expr)) {
                        varying.0.extend(stmt.declared());
                        varying.0.extend(changed(stmt));
                    }
                });
            }
            if varying.0.len() == known {
                return varying;
            }
        }
    }

    pub fn reaches(&self, program: &Program, expr: &Expr) -> bool {
        expr.any(&|part| match &part.kind {
            // Any call of a whole program may read its input.
            ExprKind::Call(..) if program.inputs.is_empty() => true,
            ExprKind::Call(function, _) => {
                (program[*function].outer.iter()).any(|outer| self.0.contains(&outer.var))
            }
            ExprKind::Builtin(builtin, _) => {
                matches!(builtin.effect(), Effect::Searches | Effect::Io)
            }
            _ => part.variable().is_some_and(|var| self.0.contains(&var)),
        })
    }
}

fn may_be_left_early(stmt: &Stmt) -> bool {
    let leaves = |inner: &Stmt| matches!(inner.kind, StmtKind::Break | StmtKind::Return(_));
    stmt.blocks().iter().any(|body| any_stmt(body, &leaves))
}

pub fn changed(stmt: &Stmt) -> Vec<VarId> {
    let mut places: Vec<_> = stmt.targets().into_iter().map(Expr::root).collect();
    for expr in stmt.exprs() {
        expr.each(&mut |part| match &part.kind {
            ExprKind::Builtin(builtin, arguments) if builtin.mutates() => {
                places.push(arguments[0].root());
            }
            _ => {}
        });
    }
    places.into_iter().flatten().collect()
}

/// A floor division whose result flows back into its divisor.
pub fn rounding_feedback(program: &Program) -> Option<Location> {
    let mut quotients = Vec::new();
    for body in program.bodies() {
        each_expr(body, &mut |expr| match &expr.kind {
            ExprKind::Binary(BinaryOp::FloorDiv, _, by)
                if expr.at.is_in_spec() && by.as_int().is_none() =>
            {
                quotients.push((expr.id, expr.at, by.clone()));
            }
            _ => {}
        });
    }
    let feeds_back = |(id, _, divisor): &(NodeId, Location, Box<Expr>)| {
        let mut fed = FxHashSet::default();
        loop {
            let known = fed.len();
            for body in program.bodies() {
                each_stmt(body, &mut |stmt| {
                    let is_fed = |part: &Expr| {
                        part.id == *id || part.variable().is_some_and(|it| fed.contains(&it))
                    };
                    if stmt.blocks().is_empty() && stmt.exprs().iter().any(|expr| expr.any(&is_fed))
                    {
                        fed.extend(stmt.declared().into_iter().chain(changed(stmt)));
                    }
                });
            }
            if fed.len() == known {
                return divisor.any(&|part| part.variable().is_some_and(|it| fed.contains(&it)));
            }
        }
    };
    quotients.into_iter().find(feeds_back).map(|it| it.1)
}

pub fn is_read(program: &Program, var: VarId) -> bool {
    program
        .bodies()
        .any(|body| any_expr(body, &|expr| expr.variable() == Some(var)))
}

/// Whether anything is done with the case's number but to put it into text and print that.
pub fn computes_with_case_number(program: &Program) -> bool {
    let mut text = NumberedText {
        holders: [program.case_number].into_iter().collect(),
        is_computed_with: false,
    };
    loop {
        let known = text.holders.len();
        for body in program.bodies() {
            each_stmt(body, &mut |stmt| text.follow(stmt));
        }
        if text.holders.len() == known {
            return text.is_computed_with;
        }
    }
}

struct NumberedText {
    /// The variables that hold the case's number, or text with it.
    holders: FxHashSet<VarId>,
    is_computed_with: bool,
}

impl NumberedText {
    fn follow(&mut self, stmt: &Stmt) {
        let stored = match &stmt.kind {
            StmtKind::Let(var, Some(value)) => Some((*var, value)),
            StmtKind::Assign { target, value } => target.as_var().zip(Some(value)),
            StmtKind::Eval(Expr {
                kind: ExprKind::Builtin(Builtin::Push | Builtin::Extend, arguments),
                ..
            }) => arguments[0].as_var().zip(arguments.get(1)),
            _ => None,
        };
        if let Some((var, value)) = stored {
            if self.carries(value) {
                self.holders.insert(var);
            }
            return;
        }
        for expr in stmt.exprs() {
            let carries = self.carries(expr);
            self.is_computed_with |= carries && !matches!(stmt.kind, StmtKind::Print(_));
        }
    }

    fn carries(&mut self, expr: &Expr) -> bool {
        let parts = expr.children().into_iter();
        let in_parts = parts.filter(|part| self.carries(part)).count() > 0;
        let hands_on = matches!(
            expr.kind,
            ExprKind::Format(_) | ExprKind::Copy(_) | ExprKind::IfElse { .. }
        );
        self.is_computed_with |= in_parts && !hands_on;
        in_parts
            || expr
                .variable()
                .is_some_and(|var| self.holders.contains(&var))
    }
}
