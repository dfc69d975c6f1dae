//! Predicts what rustc would say of the user's own code, such as a value that is never read.

use std::collections::{BTreeMap, BTreeSet};

use crate::emit::idioms::only_push;
use crate::emit::prepared::Prepared;
use crate::lang::ir::analysis::{Counts, Live, Liveness, LoopOperands};
use crate::lang::ir::{
    Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, VarId, any_expr, any_stmt, each_stmt,
};
use crate::lang::{Repeat, Type};

#[derive(Default)]
pub struct Lints {
    /// For each function, and for `main` under `None`.
    allowed: BTreeMap<Option<FunctionId>, BTreeSet<&'static str>>,
    /// Variables that need no first value, and whether any may be assigned twice.
    pub deferred: BTreeMap<VarId, bool>,
}

/// A function's body, the setup or the case.
struct LiveBody<'a> {
    function: Option<FunctionId>,
    params: &'a [VarId],
    block: &'a [Stmt],
    liveness: Liveness,
}

impl Lints {
    pub fn of(prepared: &Prepared) -> Self {
        let program = &prepared.program;
        let case = [prepared.reading().0, &program.case].concat();
        let mut lints = Self::default();
        let transfer = |stmt: &Stmt, live: &mut Live| transfer(program, stmt, live);
        for body in live_bodies(prepared, &case, &transfer) {
            lints.deferred.extend(deferred(&body));
        }
        // What the setup declares, a loop over the cases might assign again.
        let in_case = Counts::of(&case);
        each_stmt(&program.setup, &mut |stmt| {
            if let StmtKind::Let(var, None) = stmt.kind
                && in_case.mentions(var) > 0
            {
                lints.deferred.remove(&var);
            }
        });

        // rustc does not count `x += 1` as reading `x`, unless something reads the sum.
        let strict = |stmt: &Stmt, live: &mut Live| {
            let unread = overwritten(stmt).filter(|var| !live.contains(var));
            transfer(stmt, live);
            live.retain(|var| Some(*var) != unread);
        };
        for body in live_bodies(prepared, &case, &strict) {
            let mut unread = body
                .params
                .iter()
                .filter(|it| !body.liveness.at_entry().contains(it));
            let has_dead_store = unread.any(|param| program[*param].reassigned)
                || lints.has_dead_store(body.block, &body.liveness);
            let allowed = lints.allowed.entry(body.function).or_default();
            allowed.extend(has_dead_store.then_some("unused_assignments"));
            allowed.extend(has_dead_list(body.block, &body.liveness).then_some("unused_variables"));
            if always_fails_somewhere(prepared, body.block) {
                allowed.extend(["arithmetic_overflow", "unconditional_panic"]);
            }
        }
        lints
    }

    pub fn attribute(&self, item: Option<FunctionId>) -> Option<String> {
        let lints = Vec::from_iter(self.allowed.get(&item)?.iter().copied());
        (!lints.is_empty()).then(|| format!("#[allow({})]", lints.join(", ")))
    }

    fn has_dead_store(&self, block: &[Stmt], liveness: &Liveness) -> bool {
        block.iter().enumerate().any(|(at, stmt)| {
            let stored = match (&stmt.kind, block[..at].last().map(|it| &it.kind)) {
                (StmtKind::Let(var, None), _) if self.deferred.contains_key(var) => Vec::new(),
                (StmtKind::Let(..) | StmtKind::Unpack(..), _) => stmt.declared(),
                // A list and the loop that fills it are printed as one `let`.
                (_, Some(StmtKind::Let(list, Some(_))))
                    if stmt.is_loop() && only_push(stmt.blocks()[0]).is_some() =>
                {
                    vec![*list]
                }
                _ => Vec::from_iter(overwritten(stmt)),
            };
            stored.iter().any(|var| !liveness.after(stmt).contains(var))
                || (stmt.blocks().iter()).any(|inner| self.has_dead_store(inner, liveness))
        })
    }
}

/// Whether nothing reads a list after the loop that fills it. The two are printed as one `let`.
fn has_dead_list(block: &[Stmt], liveness: &Liveness) -> bool {
    let is_dead = |pair: &[Stmt]| {
        let is_filling = pair[1].is_loop() && only_push(pair[1].blocks()[0]).is_some();
        matches!(pair[0].kind, StmtKind::Let(list, Some(_)) if is_filling && !liveness.after(&pair[1]).contains(&list))
    };
    let mut inner = block.iter().flat_map(Stmt::blocks);
    block.windows(2).any(is_dead) || inner.any(|it| has_dead_list(it, liveness))
}

fn live_bodies<'a>(
    prepared: &'a Prepared,
    case: &'a [Stmt],
    transfer: &dyn Fn(&Stmt, &mut Live),
) -> Vec<LiveBody<'a>> {
    let program = &prepared.program;
    let body = |function, params, block, at_exit| LiveBody {
        function,
        params,
        block,
        liveness: Liveness::with(block, at_exit, LoopOperands::ReadOnce, transfer),
    };
    let number = std::slice::from_ref(&program.case_number);
    let mut each_case = body(None, number, case, Live::new());
    if prepared.repeat() != Repeat::Once {
        each_case = body(None, number, case, each_case.liveness.at_entry().clone());
    }
    let setup = body(
        None,
        &[],
        &program.setup,
        each_case.liveness.at_entry().clone(),
    );
    let functions = program.functions.iter().enumerate().map(|(index, it)| {
        let written = it.captures().filter(|outer| outer.written);
        let at_exit = written.map(|outer| outer.var).collect();
        body(Some(FunctionId(index)), &it.params, &it.body, at_exit)
    });
    functions.chain([setup, each_case]).collect()
}

fn overwritten(stmt: &Stmt) -> Option<VarId> {
    match &stmt.kind {
        StmtKind::Assign { target, .. } | StmtKind::Update { target, .. } => target.as_var(),
        _ => None,
    }
}

/// A call reads every outer variable, since each is passed to it.
fn transfer(program: &Program, stmt: &Stmt, live: &mut Live) {
    for var in overwritten(stmt).into_iter().chain(stmt.declared()) {
        live.remove(&var);
    }
    for operand in stmt.evaluated() {
        operand.each(&mut |part| match part.kind {
            ExprKind::Call(id, _) => live.extend(program[id].outer.iter().map(|it| it.var)),
            _ => live.extend(part.variable()),
        });
    }
}

/// The variables that are always assigned before they are read, and whether perhaps twice.
fn deferred(body: &LiveBody) -> BTreeMap<VarId, bool> {
    // Here a variable is live if it may yet be assigned.
    let assignments = |stmt: &Stmt, later: &mut Live| {
        stmt.declared().iter().for_each(|var| _ = later.remove(var));
        later.extend(stmt.assigned());
    };
    let later = Liveness::with(
        body.block,
        Live::new(),
        LoopOperands::ReadOnce,
        &assignments,
    );
    let mut found = BTreeMap::new();
    each_stmt(body.block, &mut |stmt| {
        if let StmtKind::Let(var, None) = stmt.kind
            && !body.liveness.after(stmt).contains(&var)
        {
            found.insert(var, false);
        }
        for var in stmt
            .assigned()
            .filter(|var| later.after(stmt).contains(var))
        {
            found.entry(var).and_modify(|twice| *twice = true);
        }
    });
    found
}

/// Whether rustc can tell that some arithmetic in it fails whenever it runs.
fn always_fails_somewhere(prepared: &Prepared, block: &[Stmt]) -> bool {
    let program = &prepared.program;
    let is_given = |var: VarId| {
        program.inputs.contains(&var) || program.functions.iter().any(|it| it.params.contains(&var))
    };
    // rustc works out what depends only on literals and local variables.
    let is_known = |operand: &Expr| {
        !operand.any(&|part| match part.kind {
            ExprKind::Var(var) => is_given(var),
            ExprKind::Index(..) | ExprKind::Call(..) => true,
            _ => !part.ty.is_plain(),
        })
    };
    let is_dead = |expr: &Expr| expr.ty == Type::Int && prepared.ranges.never_gives_a_value(expr);
    let always_fails = |expr: &Expr| {
        let is_arithmetic = matches!(expr.kind, ExprKind::Binary(..) | ExprKind::Unary(..));
        is_arithmetic && is_dead(expr) && expr.children().into_iter().all(is_known)
    };
    let is_dead_update = |stmt: &Stmt| match &stmt.kind {
        StmtKind::Update { target, value, .. } => {
            (is_dead(target) || is_dead(value)) && is_known(target) && is_known(value)
        }
        _ => false,
    };
    any_expr(block, &always_fails) || any_stmt(block, &is_dead_update)
}
