//! How each variable is used.

use std::collections::{BTreeMap, BTreeSet};

use super::effects::EffectContext;
use crate::lang::Type;
use crate::lang::ir::primitive::Effect;
use crate::lang::ir::{
    Builtin, Expr, ExprKind, HEAP, Outer, Program, Stmt, StmtKind, VarId, each_expr, each_stmt,
    has_visible_ties,
};

/// Sets the flags of variables and functions to just what the code does. Whoever rewrites a
/// finished program calls it again, since compilers warn of a `mut` or a parameter that is not needed.
pub fn annotate(program: &mut Program) {
    let context = EffectContext::of_program(program);
    let (mut reassigned, mut mutated) = (BTreeSet::new(), BTreeSet::new());
    for body in program.bodies() {
        each_stmt(body, &mut |stmt| reassigned.extend(stmt.assigned()));
        mutated.extend(
            context
                .of_block(body)
                .changes
                .iter()
                .map(|change| change.var),
        );
    }
    let mut captured = BTreeSet::new();
    for (function, summary) in program.functions.iter_mut().zip(&context.summaries) {
        let effects = &summary.outer;
        let outer = effects.touched().map(|var| Outer {
            var,
            written: effects.changed(var) || effects.writes(var) && reassigned.contains(&var),
        });
        (function.outer, function.prints) = (outer.collect(), effects.io);
        captured.extend(effects.touched().filter(|&var| var != HEAP));
        mutated.extend(
            function
                .outer
                .iter()
                .filter(|it| it.written)
                .map(|it| it.var),
        );
    }
    let read = read_variables(program);
    for (var, variable) in (0..).map(VarId).zip(&mut program.variables) {
        variable.captured = captured.contains(&var);
        variable.reassigned = reassigned.contains(&var);
        variable.mutated = mutated.contains(&var);
        variable.read = read.contains(&var);
    }
}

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

impl Usage {
    /// Of an [annotated](annotate) program.
    pub fn of(program: &Program) -> Self {
        let bodies = || program.functions.iter().map(|function| &function.body);
        let mut resized_by_function = BTreeSet::new();
        loop {
            let known = resized_by_function.len();
            bodies().for_each(|body| add_resized(program, body, &mut resized_by_function));
            if resized_by_function.len() == known {
                break;
            }
        }
        let mut resized = resized_by_function.clone();
        program
            .bodies()
            .for_each(|body| add_resized(program, body, &mut resized));
        let outer = program.functions.iter().flat_map(|it| &it.outer);
        Self {
            resized_by_function,
            resized,
            written_by_function: outer.filter(|it| it.written).map(|it| it.var).collect(),
            heaps: heaps(program),
        }
    }

    pub fn resized_after_reading(&self, program: &Program) -> BTreeSet<VarId> {
        let mut resized = self.resized_by_function.clone();
        add_resized(program, &program.case, &mut resized);
        resized
    }
}

fn add_resized(program: &Program, body: &[Stmt], resized: &mut BTreeSet<VarId>) {
    each_stmt(body, &mut |stmt| resized.extend(stmt.assigned()));
    each_expr(body, &mut |expr| match &expr.kind {
        ExprKind::Move(var) => _ = resized.insert(*var),
        ExprKind::Builtin(builtin, args)
            if matches!(builtin.effect(), Effect::Resizes | Effect::Extends) =>
        {
            resized.extend(args[0].as_var());
        }
        ExprKind::Call(id, args) => {
            for (param, arg) in program[*id].params.iter().zip(args) {
                if program[*param].borrowed && resized.contains(param) {
                    resized.extend(arg.as_var());
                }
            }
        }
        _ => {}
    });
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
    expr.any(&|node| match &node.kind {
        ExprKind::Call(..) | ExprKind::Entry { .. } => true,
        ExprKind::Builtin(builtin, _) => builtin.effect() != Effect::Pure,
        _ => false,
    })
}

/// Whether it uses the variable, itself or through a call.
pub fn mentions(program: &Program, expr: &Expr, var: VarId) -> bool {
    expr.any(&|node| match &node.kind {
        ExprKind::Var(other) | ExprKind::Move(other) => *other == var,
        ExprKind::Call(id, _) => program[*id].outer.iter().any(|outer| outer.var == var),
        ExprKind::Deref(_) => var == HEAP,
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
                if value.is_default() && target.as_var().is_some() =>
            {
                count(target.as_var(), -1);
            }
            _ => {
                stmt.targets().iter().for_each(|it| count(it.root(), 1));
                stmt.declared()
                    .into_iter()
                    .for_each(|var| count(Some(var), 1));
            }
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
        let ordered = matches!(&variable.ty, Type::List(item) if !has_visible_ties(item));
        ordered && !variable.borrowed && other_uses[var] == 0
    });
    found
}
