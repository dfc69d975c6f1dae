//! Finds the copies that would make a program slower, in order of growth, than it is in Python.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::references::{Found, outermost, owned};
use crate::lang::Type;
use crate::lang::draft::is_built_anew;
use crate::lang::ir::analysis::calls;
use crate::lang::ir::analysis::shapes::{Shape, Shapes};
use crate::lang::ir::primitive::Effect;
use crate::lang::ir::{
    Builtin, Expr, ExprKind, FunctionId, NodeId, Program, Stmt, VarId, each_expr, each_stmt,
};

/// `hidden` are the values that are copied where Python would share them.
pub fn slow_copies(program: &Program, shapes: &Shapes, hidden: &FxHashSet<NodeId>) -> Found {
    let mut in_loops = Vec::new();
    for body in program.bodies() {
        each_stmt(body, &mut |stmt| {
            if stmt.is_loop() {
                in_loops.extend(calls::callees(std::slice::from_ref(stmt)));
            }
        });
    }
    in_loops.extend(
        calls::used_functions(program)
            .into_iter()
            .filter(|&it| calls::is_recursive(program, it)),
    );
    let repeated = calls::reachable(program, [in_loops, calls::searched(program)].concat());
    let mut search = Search {
        shapes,
        hidden,
        long: long_collections(program, shapes),
        found: Found::new(),
    };
    for (at, body) in program.bodies().enumerate() {
        let paid = repeated.contains(&FunctionId(at)).then(|| made_in(body));
        search.block(body, paid.as_ref());
    }
    search.found
}

/// Those that are more than a few items written out.
fn long_collections(program: &Program, shapes: &Shapes) -> BTreeSet<Shape> {
    let given = program
        .inputs
        .iter()
        .flat_map(|&it| shapes.within(shapes.variable(it)));
    let mut long: BTreeSet<_> = given.map(|it| it.0).collect();
    for body in program.bodies() {
        each_expr(body, &mut |expr| match &expr.kind {
            ExprKind::Builtin(op, args)
                if matches!(op.effect(), Effect::Resizes | Effect::Extends) =>
            {
                _ = long.insert(shapes.expr(&args[0]))
            }
            ExprKind::Collection(_) if !matches!(expr.ty, Type::Dict(..)) => {}
            _ => long.extend(is_built_anew(expr).then(|| shapes.expr(expr))),
        });
    }
    long.retain(|&it| shapes.ty(it).item().is_some() && *shapes.ty(it) != Type::Str);
    long
}

/// The variables that get a new value or item each time, so that one copy costs no more than that.
fn made_in(block: &[Stmt]) -> BTreeSet<VarId> {
    let bindings = block.iter().filter_map(Stmt::as_binding);
    let (fresh, named): (Vec<_>, Vec<_>) = bindings.partition(|it| !it.1.is_borrow());
    let mut made: BTreeSet<_> = fresh.into_iter().map(|it| it.0).collect();
    for (var, value) in named {
        made.extend(value.root().filter(|it| made.contains(it)).map(|_| var));
    }
    made
}

struct Search<'a> {
    shapes: &'a Shapes,
    hidden: &'a FxHashSet<NodeId>,
    long: BTreeSet<Shape>,
    found: Found,
}

impl Search<'_> {
    /// `paid` is absent in code that runs once.
    fn block(&mut self, block: &[Stmt], paid: Option<&BTreeSet<VarId>>) {
        for stmt in block {
            stmt.exprs()
                .into_iter()
                .for_each(|it| it.each(&mut |expr| self.expr(expr, paid)));
            for inner in stmt.blocks() {
                let mut own = made_in(inner);
                own.extend(stmt.declared());
                own.extend(paid.filter(|_| !stmt.is_loop()).into_iter().flatten());
                self.block(inner, (paid.is_some() || stmt.is_loop()).then_some(&own));
            }
        }
    }

    fn expr(&mut self, expr: &Expr, paid: Option<&BTreeSet<VarId>>) {
        let is_paid = |source: &Expr| {
            let mut outward = std::iter::successors(Some(source), |it| it.container());
            paid.is_none_or(|paid| {
                !source.is_place()
                    || outward.any(|it| match &it.kind {
                        ExprKind::Var(var) => paid.contains(var),
                        ExprKind::Index(_, index) => {
                            index.as_var().is_some_and(|it| paid.contains(&it))
                        }
                        _ => false,
                    })
            })
        };
        let shape = self.shapes.expr(expr);
        let copied = match &expr.kind {
            _ if !expr.at.is_in_spec() => return,
            _ if self.hidden.contains(&expr.id) && !is_paid(expr) => shape,
            ExprKind::Builtin(Builtin::Get, _) if paid.is_some() => shape,
            ExprKind::Builtin(Builtin::Filled, args) if args[0].is_place() => {
                self.shapes.part(shape, 0)
            }
            // A shallow copy takes the items along.
            ExprKind::Copy(of) | ExprKind::Slice { of, .. }
                if !is_paid(of) && expr.ty != Type::Str =>
            {
                self.shapes.parts(shape).last().unwrap_or(shape)
            }
            _ => return,
        };
        for whole in outermost(self.shapes, copied) {
            if owned(self.shapes, whole)
                .iter()
                .any(|it| self.long.contains(&it.0))
            {
                self.found.insert(whole, expr.at);
            }
        }
    }
}
