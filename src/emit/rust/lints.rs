//! Foresees what rustc would say of the user's own code, such as a value that is never read.

use std::collections::{BTreeMap, BTreeSet};

use crate::emit::idioms::only_push;
use crate::emit::prepare::{any_expr, any_node, any_stmt, is_loop};
use crate::emit::prepared::Prepared;
use crate::lang::ir::{Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, VarId};
use crate::lang::{Repeat, Type};

type Live = BTreeSet<VarId>;

#[derive(Default)]
pub struct Lints {
    /// For each function, and for `main` under `None`.
    allowed: BTreeMap<Option<FunctionId>, Vec<&'static str>>,
    /// Variables that need no first value, and whether any may be assigned twice.
    pub deferred: BTreeMap<VarId, bool>,
}

impl Lints {
    pub fn of(prepared: &Prepared) -> Self {
        let program = &prepared.program;
        let mut lints = Self::default();
        for (index, function) in program.functions.iter().enumerate() {
            let outer = function.outer.iter().filter(|outer| outer.written);
            let at_exit: Live = outer.map(|outer| outer.var).collect();
            let is_overwritten = lints.examine(prepared, |walk| {
                let live = walk.body(&function.body, &at_exit);
                let mut own = function
                    .params
                    .iter()
                    .filter(|param| program[**param].reassigned);
                walk.has_dead_store |= own.any(|param| !live.contains(param));
            });
            lints.allow(
                prepared,
                Some(FunctionId(index)),
                is_overwritten,
                &[&function.body],
            );
        }
        let case = [prepared.reading().0, &program.case].concat();
        let is_overwritten = lints.examine(prepared, |walk| {
            let next_case = match prepared.repeat() {
                Repeat::Once => Live::new(),
                _ => walk.silently(|walk| walk.body(&case, &Live::new())),
            };
            let live = walk.body(&case, &next_case);
            let number = program.case_number;
            walk.has_dead_store |= program[number].reassigned && !live.contains(&number);
            let in_cases = walk.deferred.clone();
            walk.body(&program.setup, &live);
            walk.deferred
                .retain(|var, _| in_cases.contains_key(var) || !mentioned_in(&case, *var));
        });
        lints.allow(prepared, None, is_overwritten, &[&program.setup, &case]);
        lints
    }

    pub fn attribute(&self, item: Option<FunctionId>) -> Option<String> {
        let lints = self.allowed.get(&item).filter(|lints| !lints.is_empty())?;
        Some(format!("#[allow({})]", lints.join(", ")))
    }

    /// Says whether the body stores a value that nothing reads.
    fn examine(&mut self, prepared: &Prepared, run: impl Fn(&mut Liveness)) -> bool {
        let mut walk = Liveness::new(&prepared.program);
        run(&mut walk);
        self.deferred.extend(&walk.deferred);
        // rustc does not count `x += 1` as reading `x`, unless something reads the sum.
        let mut strict = Liveness::new(&prepared.program);
        strict.settled = Some(&self.deferred);
        run(&mut strict);
        strict.has_dead_store
    }

    fn allow(
        &mut self,
        prepared: &Prepared,
        item: Option<FunctionId>,
        is_overwritten: bool,
        bodies: &[&[Stmt]],
    ) {
        let program = &prepared.program;
        let is_given = |var: VarId| {
            program.inputs.contains(&var)
                || program.functions.iter().any(|it| it.params.contains(&var))
        };
        // rustc works out what depends only on literals and local variables.
        let is_known = |operand: &Expr| {
            !any_node(operand, &|part| match part.kind {
                ExprKind::Var(var) => is_given(var),
                ExprKind::Index(..) | ExprKind::Call(..) => true,
                _ => !part.ty.is_plain(),
            })
        };
        let is_dead =
            |expr: &Expr| expr.ty == Type::Int && prepared.ranges.never_gives_a_value(expr);
        let always_fails = |expr: &Expr| {
            let is_arithmetic = matches!(expr.kind, ExprKind::Binary(..) | ExprKind::Unary(..));
            is_arithmetic && is_dead(expr) && expr.children().into_iter().all(is_known)
        };
        let is_dead_update = |stmt: &Stmt| match &stmt.kind {
            StmtKind::Update { target, value, .. } => {
                [target, value].into_iter().any(is_dead) && is_known(target) && is_known(value)
            }
            _ => false,
        };
        let lints = self.allowed.entry(item).or_default();
        if bodies
            .iter()
            .any(|body| any_expr(body, &always_fails) || any_stmt(body, &is_dead_update))
        {
            lints.extend(["arithmetic_overflow", "unconditional_panic"]);
        }
        if is_overwritten {
            lints.push("unused_assignments");
        }
    }
}

fn mentioned_in(block: &[Stmt], var: VarId) -> bool {
    any_expr(block, &|expr| expr.as_var() == Some(var))
}

/// Walks a body backwards, with the variables whose present values may yet be read.
struct Liveness<'a> {
    program: &'a Program,
    /// Absent while the deferred variables are being found.
    settled: Option<&'a BTreeMap<VarId, bool>>,
    records: bool,
    has_dead_store: bool,
    deferred: BTreeMap<VarId, bool>,
    on_return: Live,
    on_break: Live,
    on_continue: Live,
}

impl<'a> Liveness<'a> {
    fn new(program: &'a Program) -> Self {
        Self {
            program,
            settled: None,
            records: true,
            has_dead_store: false,
            deferred: BTreeMap::new(),
            on_return: Live::new(),
            on_break: Live::new(),
            on_continue: Live::new(),
        }
    }

    fn silently(&mut self, walk: impl FnOnce(&mut Self) -> Live) -> Live {
        let records = std::mem::replace(&mut self.records, false);
        let live = walk(self);
        self.records = records;
        live
    }

    fn body(&mut self, body: &[Stmt], at_exit: &Live) -> Live {
        self.on_return = at_exit.clone();
        self.block(body, at_exit.clone())
    }

    fn block(&mut self, block: &[Stmt], mut live: Live) -> Live {
        for (at, stmt) in block.iter().enumerate().rev() {
            if let StmtKind::Let(var, None) = stmt.kind
                && self.records
                && !live.contains(&var)
            {
                self.deferred
                    .insert(var, assigns_twice(&block[at + 1..], var));
            }
            // A list and the loop that fills it are printed as one `let`.
            if let [.., before] = &block[..at]
                && let StmtKind::Let(list, Some(_)) = before.kind
                && is_loop(stmt)
                && only_push(stmt.blocks()[0]).is_some()
            {
                self.has_dead_store |= self.records && !live.contains(&list);
            }
            live = self.stmt(stmt, live);
        }
        live
    }

    fn stmt(&mut self, stmt: &Stmt, mut live: Live) -> Live {
        let mut operands = stmt.exprs();
        match &stmt.kind {
            StmtKind::Break => live = self.on_break.clone(),
            StmtKind::Continue => live = self.on_continue.clone(),
            StmtKind::Return(_) => live = self.on_return.clone(),
            StmtKind::Fail(_) => live.clear(),
            StmtKind::Assign { target, value } | StmtKind::Update { target, value, .. } => {
                if let Some(var) = target.as_var() {
                    let was_live = self.store(var, &mut live);
                    if matches!(stmt.kind, StmtKind::Assign { .. }) {
                        operands = vec![value];
                    }
                    operands
                        .iter()
                        .for_each(|operand| self.read(operand, &mut live));
                    if self.settled.is_some() && !was_live {
                        live.remove(&var);
                    }
                    return live;
                }
            }
            StmtKind::Let(var, None) if self.settled.is_none_or(|all| all.contains_key(var)) => {
                live.remove(var);
            }
            StmtKind::Let(..) | StmtKind::Unpack(..) => {
                stmt.declared()
                    .into_iter()
                    .for_each(|var| _ = self.store(var, &mut live));
            }
            StmtKind::If { .. } => {
                let ways = stmt
                    .blocks()
                    .into_iter()
                    .map(|body| self.block(body, live.clone()));
                live = ways.flatten().collect();
            }
            _ if is_loop(stmt) => live = self.repetition(stmt, live),
            _ => {}
        }
        operands
            .iter()
            .for_each(|operand| self.read(operand, &mut live));
        live
    }

    fn repetition(&mut self, stmt: &Stmt, after: Live) -> Live {
        let mut head = if is_endless(stmt) {
            Live::new()
        } else {
            after.clone()
        };
        if let StmtKind::While { condition, .. } = &stmt.kind {
            self.read(condition, &mut head);
        }
        let outer = (
            std::mem::replace(&mut self.on_break, after),
            self.on_continue.clone(),
        );
        let round = |walk: &mut Self, head: &Live| {
            walk.on_continue = head.clone();
            let mut live = walk.block(stmt.blocks()[0], head.clone());
            stmt.declared().iter().for_each(|var| _ = live.remove(var));
            live
        };
        let first = self.silently(|walk| round(walk, &head));
        head.extend(first);
        if self.records {
            round(self, &head);
        }
        (self.on_break, self.on_continue) = outer;
        head
    }

    fn store(&mut self, var: VarId, live: &mut Live) -> bool {
        let was_live = live.remove(&var);
        self.has_dead_store |= self.records && !was_live;
        was_live
    }

    fn read(&self, expr: &Expr, live: &mut Live) {
        expr.each(&mut |part| match &part.kind {
            ExprKind::Var(var) | ExprKind::Move(var) => _ = live.insert(*var),
            ExprKind::Call(id, _) => live.extend(self.program[*id].outer.iter().map(|it| it.var)),
            _ => {}
        });
    }
}

fn is_endless(stmt: &Stmt) -> bool {
    matches!(&stmt.kind, StmtKind::While { condition, .. } if condition.kind == ExprKind::Bool(true))
}

/// Whether some way through the block assigns the variable twice, so that it must be `mut`.
fn assigns_twice(block: &[Stmt], var: VarId) -> bool {
    let mut scan = Assignments {
        var,
        twice: false,
        at_break: None,
        at_continue: None,
    };
    scan.block(block, false);
    scan.twice
}

/// Each state says whether the variable may have been assigned, or is `None` if not reached.
struct Assignments {
    var: VarId,
    twice: bool,
    at_break: Option<bool>,
    at_continue: Option<bool>,
}

impl Assignments {
    fn block(&mut self, block: &[Stmt], assigned: bool) -> Option<bool> {
        block
            .iter()
            .try_fold(assigned, |assigned, stmt| self.stmt(stmt, assigned))
    }

    fn stmt(&mut self, stmt: &Stmt, assigned: bool) -> Option<bool> {
        match &stmt.kind {
            StmtKind::Assign { .. } | StmtKind::Update { .. } | StmtKind::Swap(..) => {
                let targets = if matches!(stmt.kind, StmtKind::Swap(..)) {
                    2
                } else {
                    1
                };
                let assigns = stmt.exprs()[..targets]
                    .iter()
                    .any(|it| it.as_var() == Some(self.var));
                self.twice |= assigns && assigned;
                return Some(assigned || assigns);
            }
            StmtKind::If { .. } => {
                return stmt
                    .blocks()
                    .iter()
                    .map(|body| self.block(body, assigned))
                    .max()?;
            }
            StmtKind::Break => self.at_break = self.at_break.max(Some(assigned)),
            StmtKind::Continue => self.at_continue = self.at_continue.max(Some(assigned)),
            StmtKind::Return(_) | StmtKind::Fail(_) => {}
            _ if is_loop(stmt) => return self.repetition(stmt, assigned),
            _ => return Some(assigned),
        }
        None
    }

    fn repetition(&mut self, stmt: &Stmt, assigned: bool) -> Option<bool> {
        let outer = (self.at_break.take(), self.at_continue.take());
        let again = self.block(stmt.blocks()[0], assigned).max(self.at_continue) == Some(true);
        if again && !assigned {
            self.block(stmt.blocks()[0], true);
        }
        let after = self
            .at_break
            .max((!is_endless(stmt)).then_some(assigned || again));
        (self.at_break, self.at_continue) = outer;
        after
    }
}
