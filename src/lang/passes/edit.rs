//! Edits that several passes make.

use crate::lang::ir::{
    Block, Expr, ExprKind, Location, Pattern, Stmt, StmtKind, VarId, Variable, each_expr_mut,
    each_stmt_mut,
};

/// Renames variables, where they are declared too.
pub fn rename(block: &mut [Stmt], new: &impl Fn(VarId) -> VarId) {
    fn in_pattern(pattern: &mut Pattern, new: &impl Fn(VarId) -> VarId) {
        match pattern {
            Pattern::Ignore => {}
            Pattern::Var(var) => *var = new(*var),
            Pattern::Tuple(fields) => fields.iter_mut().for_each(|field| in_pattern(field, new)),
        }
    }
    each_expr_mut(block, &mut |expr| {
        if let ExprKind::Var(var) | ExprKind::Move(var) = &mut expr.kind {
            *var = new(*var);
        }
    });
    each_stmt_mut(block, &mut |stmt| match &mut stmt.kind {
        StmtKind::Let(var, _) | StmtKind::ForRange { var, .. } => *var = new(*var),
        StmtKind::Unpack(pattern, _) => in_pattern(pattern, new),
        StmtKind::ForEach { counter, item, .. } => {
            counter
                .iter_mut()
                .for_each(|counter| counter.var = new(counter.var));
            in_pattern(item, new);
        }
        _ => {}
    });
}

pub fn rename_one(block: &mut [Stmt], old: VarId, new: VarId) {
    rename(block, &|var| if var == old { new } else { var });
}

/// Visits a block, then every block in it.
pub fn each_block_mut(block: &mut Block, visit: &mut impl FnMut(&mut Block)) {
    visit(block);
    for inner in block.iter_mut().flat_map(Stmt::blocks_mut) {
        each_block_mut(inner, visit);
    }
}

pub fn var_expr(var: VarId, variable: &Variable, at: Location) -> Expr {
    Expr::new(ExprKind::Var(var), variable.ty.clone(), at)
}

pub fn assignment(target: Expr, value: Expr) -> Stmt {
    let at = target.at;
    let kind = StmtKind::Assign { target, value };
    Stmt::new(kind, at)
}

/// The tuple that an expression is a field of, or a field of a field of, and the positions.
pub fn field_path(expr: &Expr) -> (&Expr, Vec<usize>) {
    let ExprKind::Field(of, position) = &expr.kind else {
        return (expr, Vec::new());
    };
    let (base, mut positions) = field_path(of);
    positions.push(*position);
    (base, positions)
}

/// Puts a variable at a path of fields in a pattern, if that part is still free.
pub fn place_in_pattern(
    pattern: &mut Pattern,
    ty: &crate::lang::Type,
    path: &[usize],
    var: VarId,
) -> bool {
    match (path, ty) {
        ([], _) if *pattern == Pattern::Ignore => {
            *pattern = Pattern::Var(var);
            true
        }
        ([position, rest @ ..], crate::lang::Type::Tuple(types)) => {
            if *pattern == Pattern::Ignore {
                *pattern = Pattern::Tuple(vec![Pattern::Ignore; types.len()]);
            }
            let Pattern::Tuple(fields) = pattern else {
                return false;
            };
            place_in_pattern(&mut fields[*position], &types[*position], rest, var)
        }
        _ => false,
    }
}
