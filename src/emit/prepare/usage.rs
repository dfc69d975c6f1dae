//! How each variable is used, worked out afresh whenever the program has been rewritten.

use std::collections::{BTreeMap, BTreeSet};

use super::{any_node, holds_float};
use crate::emit::idioms::is_default;
use crate::lang::Type;
use crate::lang::ir::primitive::Effect;
use crate::lang::ir::{
    Builtin, Expr, ExprKind, FunctionId, Outer, Program, Scope, Stmt, StmtKind, VarId, each_expr,
    each_stmt,
};

/// What the IR's own flags do not say.
pub struct Usage {
    /// Lists whose length some function may change, or that it replaces.
    pub resized_by_function: BTreeSet<VarId>,
    /// Variables whose length may change anywhere.
    pub resized: BTreeSet<VarId>,
    /// Outer variables that some function writes.
    pub written_by_function: BTreeSet<VarId>,
    /// Lists that are only ever used as heaps, so that nothing can see the order of their items.
    pub heaps: BTreeSet<VarId>,
}

/// What one body does, with the functions that it calls.
#[derive(Default)]
struct Touches {
    mentioned: BTreeSet<VarId>,
    reassigned: BTreeSet<VarId>,
    mutated: BTreeSet<VarId>,
    resized: BTreeSet<VarId>,
}

impl Usage {
    /// Also sets each variable's flags, and each function's outer variables, to just what the
    /// emitted text will do, since compilers warn of a `mut` or a parameter that is not needed.
    pub fn refresh(program: &mut Program) -> Self {
        for variable in &mut program.variables {
            (variable.reassigned, variable.mutated) = (false, false);
            (variable.read, variable.captured) = (false, false);
        }
        for function in &mut program.functions {
            function.outer.clear();
        }
        let mut resized_by_function = BTreeSet::new();
        while settle_functions(program, &mut resized_by_function) {}
        let mut resized = resized_by_function.clone();
        let reading = program.reading.iter().map(|reading| &reading.body);
        let top = [&program.setup, &program.case].into_iter().chain(reading);
        let top: Vec<_> = top.map(|body| touches(program, body, &resized)).collect();
        for touched in top {
            mark(program, &touched);
            resized.extend(touched.resized);
        }
        for var in read_variables(program) {
            program.variables[var.0].read = true;
        }
        let outer = || (program.functions.iter()).flat_map(|function| &function.outer);
        let written = outer().filter(|outer| outer.written);
        let written_by_function = written.map(|outer| outer.var).collect();
        for var in outer().map(|outer| outer.var).collect::<Vec<_>>() {
            program.variables[var.0].captured = true;
        }
        Self {
            resized_by_function,
            resized,
            written_by_function,
            heaps: heaps(program),
        }
    }
}

pub fn resized_after_reading(program: &Program, usage: &Usage) -> BTreeSet<VarId> {
    let in_case = touches(program, &program.case, &usage.resized_by_function).resized;
    &in_case | &usage.resized_by_function
}

/// One round over the functions; says whether it learnt anything.
fn settle_functions(program: &mut Program, resized: &mut BTreeSet<VarId>) -> bool {
    let mut learnt = false;
    for index in 0..program.functions.len() {
        let touched = touches(program, &program.functions[index].body, resized);
        let is_outer = |var: &&VarId| match program[**var].scope {
            Scope::Constant => false,
            scope => scope != Scope::Local(FunctionId(index)),
        };
        let outer = touched.mentioned.iter().filter(is_outer).map(|&var| Outer {
            var,
            written: touched.reassigned.contains(&var) || touched.mutated.contains(&var),
        });
        let outer: Vec<Outer> = outer.collect();
        learnt |= outer != program.functions[index].outer || !touched.resized.is_subset(resized);
        program.functions[index].outer = outer;
        learnt |= mark(program, &touched);
        resized.extend(touched.resized);
    }
    learnt
}

fn mark(program: &mut Program, touched: &Touches) -> bool {
    let mut learnt = false;
    for var in &touched.reassigned {
        program.variables[var.0].reassigned = true;
    }
    for var in &touched.mutated {
        learnt |= !std::mem::replace(&mut program.variables[var.0].mutated, true);
    }
    learnt
}

fn touches(program: &Program, body: &[Stmt], resized: &BTreeSet<VarId>) -> Touches {
    let mut touched = Touches::default();
    each_stmt(body, &mut |stmt| {
        let targets = match &stmt.kind {
            StmtKind::Assign { target, .. } | StmtKind::Update { target, .. } => vec![target],
            StmtKind::Swap(a, b) => vec![a, b],
            _ => Vec::new(),
        };
        for target in targets {
            touched.reassigned.extend(target.as_var());
            touched.resized.extend(target.as_var());
            (touched.mutated).extend(target.container().and_then(Expr::root));
        }
        touched.mentioned.extend(stmt.declared());
    });
    each_expr(body, &mut |expr| {
        touched.mutated.extend(own_writes(program, expr));
        match &expr.kind {
            ExprKind::Var(var) => _ = touched.mentioned.insert(*var),
            ExprKind::Move(var) => {
                touched.mentioned.insert(*var);
                touched.resized.insert(*var);
            }
            ExprKind::Builtin(builtin, args) if resizes(*builtin) => {
                touched.resized.extend(args[0].as_var());
            }
            ExprKind::Call(id, args) => {
                let function = &program[*id];
                (touched.mentioned).extend(function.outer.iter().map(|outer| outer.var));
                let pairs = function.params.iter().zip(args);
                let grown =
                    pairs.filter(|(param, _)| program[**param].borrowed && resized.contains(param));
                (touched.resized).extend(grown.filter_map(|(_, arg)| arg.as_var()));
            }
            _ => {}
        }
    });
    touched
}

fn resizes(builtin: Builtin) -> bool {
    matches!(builtin.effect(), Effect::Resizes | Effect::Extends)
}

/// The variables that this node changes in place, without those that its operands do.
pub fn own_writes(program: &Program, expr: &Expr) -> Vec<VarId> {
    match &expr.kind {
        ExprKind::Entry { .. } => expr.root().into_iter().collect(),
        ExprKind::Builtin(builtin, args) if builtin.mutates() => {
            args[0].root().into_iter().collect()
        }
        ExprKind::Call(id, args) => {
            let function = &program[*id];
            let pairs = function.params.iter().zip(args);
            let changed = pairs.filter(|(param, _)| program[**param].mutated);
            let outer = function.outer.iter().filter(|outer| outer.written);
            let changed = changed.filter_map(|(_, arg)| arg.root());
            changed.chain(outer.map(|outer| outer.var)).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether it must be evaluated exactly once.
pub fn has_effects(expr: &Expr) -> bool {
    any_node(expr, &|node| match &node.kind {
        ExprKind::Call(..) | ExprKind::Entry { .. } => true,
        ExprKind::Builtin(builtin, _) => builtin.effect() != Effect::Pure,
        _ => false,
    })
}

/// Whether it uses the variable, itself or through a call.
pub fn mentions(program: &Program, expr: &Expr, var: VarId) -> bool {
    any_node(expr, &|node| match &node.kind {
        ExprKind::Var(other) | ExprKind::Move(other) => *other == var,
        ExprKind::Call(id, _) => program[*id].outer.iter().any(|outer| outer.var == var),
        _ => false,
    })
}

/// Those whose value matters to something other than their own next value.
pub fn read_variables(program: &Program) -> BTreeSet<VarId> {
    let mut read = BTreeSet::new();
    let mut visit = |stmt: &Stmt| {
        let (exprs, itself) = match &stmt.kind {
            StmtKind::Assign { target, value } | StmtKind::Update { target, value, .. }
                if target.as_var().is_some() =>
            {
                (vec![value], target.as_var().filter(|_| !has_effects(value)))
            }
            _ => (stmt.exprs(), None),
        };
        for expr in exprs {
            expr.each(&mut |node| match node.kind {
                ExprKind::Var(var) | ExprKind::Move(var) if Some(var) != itself => {
                    read.insert(var);
                }
                _ => {}
            });
        }
    };
    program
        .bodies()
        .for_each(|body| each_stmt(body, &mut visit));
    read
}

fn heaps(program: &Program) -> BTreeSet<VarId> {
    let mut found = BTreeSet::new();
    // Each mention counts up, and each use that a heap allows counts down again.
    let mut other_uses: BTreeMap<VarId, i64> = BTreeMap::new();
    let mut count = |var: Option<VarId>, change: i64| {
        var.into_iter()
            .for_each(|var| *other_uses.entry(var).or_default() += change);
    };
    let is_short = |value: &Expr| matches!(&value.kind, ExprKind::Collection(all) if all.len() < 2);
    for body in program.bodies() {
        each_stmt(body, &mut |stmt| match &stmt.kind {
            StmtKind::Let(_, Some(value)) if is_short(value) => {}
            StmtKind::Assign { target, value }
                if is_default(value) && target.as_var().is_some() =>
            {
                count(target.as_var(), -1);
            }
            StmtKind::Assign { target, .. } | StmtKind::Update { target, .. } => {
                count(target.root(), 1);
            }
            StmtKind::Swap(a, b) => [a, b].iter().for_each(|side| count(side.root(), 1)),
            _ => stmt
                .declared()
                .into_iter()
                .for_each(|var| count(Some(var), 1)),
        });
        each_expr(body, &mut |expr| match &expr.kind {
            ExprKind::Var(var) | ExprKind::Move(var) => count(Some(*var), 1),
            ExprKind::Index(of, index) if index.as_int() == Some(0) => count(of.as_var(), -1),
            ExprKind::Builtin(Builtin::Len | Builtin::IsEmpty, args) => count(args[0].as_var(), -1),
            ExprKind::Builtin(Builtin::HeapPush | Builtin::HeapPop, args)
                if args[0].as_var().is_some() =>
            {
                found.extend(args[0].as_var());
                count(args[0].as_var(), -1);
            }
            _ => (own_writes(program, expr).into_iter())
                .filter(|&var| expr.children().iter().any(|arg| arg.root() == Some(var)))
                .for_each(|var| count(Some(var), 1)),
        });
    }
    found.retain(|var| {
        let variable = &program[*var];
        let ordered = matches!(&variable.ty, Type::List(item) if !holds_float(item));
        ordered && !variable.borrowed && other_uses[var] == 0
    });
    found
}
