//! Rewrites the IR so that a printer can turn each node into text as it stands.

mod hoist;
mod inputs;
mod outline;
mod presize;
mod prune;
mod usage;

pub use inputs::optional_inputs;
pub use presize::presize;
pub use usage::{Usage, has_effects, mentions, own_writes};

use super::language::Language;
use crate::input::Format;
use crate::lang::Type;
use crate::lang::ir::{Expr, ExprKind, Location, Program, Scope, Stmt, StmtKind, VarId, Variable};

/// A stub keeps the variables that nothing reads, since they are what it is for.
pub fn prepare(program: &mut Program, format: &Format, language: Language, is_stub: bool) -> Usage {
    if let Some(reading) = &mut program.reading {
        prune::merge_like_branches(&mut reading.body);
    }
    if !format.is_draft() {
        inputs::use_known_lengths(program, format);
    }
    if language == Language::Cpp {
        prune::fold_tautologies(program);
    }
    if !is_stub {
        prune::drop_unread(program);
    }
    Usage::refresh(program);
    hoist::hoist(program, language);
    if language == Language::Cpp {
        outline::outline_case(program);
    }
    Usage::refresh(program)
}

pub fn node(kind: ExprKind, ty: Type) -> Expr {
    let at = Location::default();
    Expr::new(kind, ty, at)
}

fn statement(kind: StmtKind) -> Stmt {
    let at = Location::default();
    Stmt::new(kind, at)
}

fn new_variable(program: &mut Program, name: &str, ty: Type, scope: Scope) -> VarId {
    program.variables.push(Variable {
        read: true,
        ..Variable::new(name, ty, scope)
    });
    VarId(program.variables.len() - 1)
}

pub fn is_loop(stmt: &Stmt) -> bool {
    matches!(
        stmt.kind,
        StmtKind::While { .. } | StmtKind::ForRange { .. } | StmtKind::ForEach { .. }
    )
}

pub fn is_remark(stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Comment(_) | StmtKind::Blank)
}

pub fn any_stmt(block: &[Stmt], test: &impl Fn(&Stmt) -> bool) -> bool {
    let inside = |stmt: &Stmt| stmt.blocks().iter().any(|inner| any_stmt(inner, test));
    block.iter().any(|stmt| test(stmt) || inside(stmt))
}

pub fn any_node(expr: &Expr, test: &impl Fn(&Expr) -> bool) -> bool {
    test(expr) || expr.children().iter().any(|child| any_node(child, test))
}

pub fn any_expr(block: &[Stmt], test: &impl Fn(&Expr) -> bool) -> bool {
    any_stmt(block, &|stmt| {
        stmt.exprs().iter().any(|expr| any_node(expr, test))
    })
}

/// Whether any of these returns from inside a loop, where `continue` cannot stand for it.
pub fn returns_from_loop(block: &[Stmt]) -> bool {
    let returns = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Return(_));
    any_stmt(block, &|stmt| {
        is_loop(stmt) && any_stmt(std::slice::from_ref(stmt), &returns)
    })
}

/// Whether the type, or any inside it, passes the test.
pub fn any_type(ty: &Type, test: &impl Fn(&Type) -> bool) -> bool {
    test(ty)
        || match ty {
            Type::List(item) | Type::Set(item) | Type::Deque(item) => any_type(item, test),
            Type::Dict(key, value) => any_type(key, test) || any_type(value, test),
            Type::Tuple(fields) => fields.iter().any(|field| any_type(field, test)),
            _ => false,
        }
}

pub fn holds_float(ty: &Type) -> bool {
    any_type(ty, &|part| *part == Type::Float)
}
