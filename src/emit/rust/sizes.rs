//! Chooses the integer variables that are `usize`, so that the program needs the fewest casts.

use std::collections::{BTreeMap, BTreeSet};

use crate::emit::prepared::{Prepared, Sections};
use crate::lang::Type;
use crate::lang::ir::{
    Builtin, Expr, ExprKind, Stmt, StmtKind, VarId, any_stmt, each_expr, each_stmt,
};

/// Each trial prints the whole program; they stop when they have printed this much.
const MAX_TRIAL_BYTES: usize = 400_000;

/// `print` gives the program in which just these variables are `usize`.
pub fn choose(
    prepared: &Prepared,
    mut print: impl FnMut(&BTreeSet<VarId>) -> Sections,
) -> BTreeSet<VarId> {
    let candidates = candidates(prepared);
    if candidates.is_empty() {
        return candidates;
    }
    let mut printed = 0;
    let mut casts = |sizes: &BTreeSet<VarId>| {
        if printed > MAX_TRIAL_BYTES {
            return usize::MAX;
        }
        let (texts, found) = print(sizes).render(prepared.repeat());
        printed += texts.iter().map(|(_, text)| text.len()).sum::<usize>();
        found.integer_casts
    };
    let without = casts(&BTreeSet::new());
    let mut sizes = candidates.clone();
    let mut fewest = casts(&sizes);
    // A variable may be worth dropping only once a later one has been.
    for &var in candidates.iter().chain(&candidates) {
        if sizes.remove(&var) {
            match casts(&sizes) {
                count if count <= fewest && count != usize::MAX => fewest = count,
                _ => _ = sizes.insert(var),
            }
        }
    }
    if without <= fewest {
        sizes.clear();
    }
    sizes
}

/// Those that are never negative, and that an index or a length is computed from or compared with.
fn candidates(prepared: &Prepared) -> BTreeSet<VarId> {
    let program = &prepared.program;
    let mut pending = Vec::new();
    let mut sources: BTreeMap<VarId, Vec<VarId>> = BTreeMap::new();
    let mut barred = BTreeSet::from([program.case_number]);
    for body in program.bodies() {
        each_stmt(body, &mut |stmt| {
            let target = match &stmt.kind {
                StmtKind::Let(var, _) | StmtKind::ForRange { var, .. } => Some(*var),
                _ => stmt.assigned().next().filter(|_| stmt.targets().len() == 1),
            };
            if let Some(target) = target {
                let operands = stmt.exprs().into_iter().flat_map(terms);
                sources.entry(target).or_default().extend(operands);
            }
            barred.extend(must_stay_signed(prepared, stmt));
        });
        each_expr(body, &mut |expr| match &expr.kind {
            ExprKind::Index(of, index) if !matches!(of.ty, Type::Dict(..)) => {
                pending.extend(terms(index))
            }
            ExprKind::Builtin(Builtin::Filled, args) => pending.extend(terms(&args[1])),
            ExprKind::Compare(_, a, b) => {
                for (one, other) in [(a, b), (b, a)] {
                    for var in terms(one) {
                        sources.entry(var).or_default().extend(terms(other));
                    }
                }
            }
            ExprKind::Call(id, args) => {
                for (param, arg) in program[*id].params.iter().zip(args) {
                    sources.entry(*param).or_default().extend(terms(arg));
                }
            }
            _ => {}
        });
    }
    barred.extend(tested_for_the_end(prepared));
    let mut found = BTreeSet::new();
    while let Some(var) = pending.pop() {
        if !barred.contains(&var)
            && prepared.ranges.variable_interval(var).lo >= 0
            && found.insert(var)
        {
            pending.extend(sources.remove(&var).unwrap_or_default());
        }
    }
    found
}

/// The variables that an integer is computed from by arithmetic alone.
fn terms(expr: &Expr) -> Vec<VarId> {
    match &expr.kind {
        _ if expr.ty != Type::Int => Vec::new(),
        ExprKind::Var(var) => vec![*var],
        ExprKind::Binary(..)
        | ExprKind::IfElse { .. }
        | ExprKind::Builtin(Builtin::Min | Builtin::Max, _) => {
            expr.children().into_iter().flat_map(terms).collect()
        }
        _ => Vec::new(),
    }
}

fn must_stay_signed(prepared: &Prepared, stmt: &Stmt) -> Vec<VarId> {
    let range = |expr| prepared.ranges.interval(expr);
    match &stmt.kind {
        StmtKind::Swap(..) => stmt.assigned().collect(),
        StmtKind::ForRange {
            var,
            start,
            stop,
            step,
            ..
        } => {
            // An empty range may have a negative end, though no round has a negative value.
            let least_end = range(start).lo.min(range(stop).lo);
            let rises = range(step).lo > 0 && least_end >= 0;
            let falls = range(step).hi < 0 && least_end >= -1;
            if rises || falls {
                Vec::new()
            } else {
                vec![*var]
            }
        }
        _ => Vec::new(),
    }
}

/// The values that end the input need not lie within the bounds.
fn tested_for_the_end(prepared: &Prepared) -> Vec<VarId> {
    let mut tested = Vec::new();
    let leaves = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Return(_) | StmtKind::Break);
    each_stmt(prepared.reading().0, &mut |stmt| {
        if matches!(stmt.kind, StmtKind::If { .. }) && any_stmt(std::slice::from_ref(stmt), &leaves)
        {
            (stmt.exprs().iter())
                .for_each(|test| test.each(&mut |part| tested.extend(part.as_var())));
        }
    });
    tested
}
