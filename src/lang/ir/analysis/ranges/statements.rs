//! Runs statements on intervals. Straight-line code and conditions narrow an integer variable below
//! its summary; a loop forgets that of whatever it assigns.

use std::mem::take;

use super::linear::{Atom, Linear, PathFacts};
use super::solver::{Section, Solver};
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::{
    BinaryOp, Branch, Expr, ExprKind, Stmt, StmtKind, VarId, any_stmt, each_stmt,
};

impl Solver<'_> {
    pub fn block(&mut self, block: &[Stmt]) {
        block.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Let(var, Some(value)) => {
                let range = self.eval(value);
                self.rebind(*var, range);
            }
            StmtKind::Assign { target, value } => {
                let range = self.eval(value);
                self.eval(target);
                match &target.kind {
                    ExprKind::Var(var) => self.rebind(*var, range),
                    ExprKind::Index(of, _) if matches!(of.ty, Type::Dict(..)) => {
                        self.lengthen(of, Interval::point(1))
                    }
                    _ => {}
                }
            }
            StmtKind::Update { target, op, value } => {
                self.eval(target);
                self.eval(value);
                let range = self.binary(*op, target, value);
                let shape = self.ranges.shapes.expr(target);
                self.store(shape, range, |this| {
                    this.operation(*op, target, value, range)
                });
                self.ranges.exprs.insert(stmt.id, range);
                target
                    .as_var()
                    .into_iter()
                    .for_each(|var| self.rebind(var, range));
            }
            StmtKind::Assert(condition, _) => _ = self.split(condition),
            StmtKind::If {
                branches,
                otherwise,
            } => self.branches(branches, otherwise),
            StmtKind::While { condition, body } => {
                self.forget_assigned(stmt);
                let head = self.here.clone();
                self.frequencies
                    .enter_loop(stmt, self.rounds_of_while(body));
                let done = self.split(condition);
                self.block(body);
                self.frequencies.leave_loop();
                self.here = if body.iter().any(Stmt::breaks) {
                    head
                } else {
                    done
                };
            }
            StmtKind::ForRange { .. } | StmtKind::ForEach { .. } => self.for_loop(stmt),
            _ => {
                stmt.exprs()
                    .into_iter()
                    .for_each(|expr| _ = self.eval(expr));
                (stmt.assigned().chain(stmt.declared())).for_each(|var| self.here.forget(var));
            }
        }
    }

    fn branches(&mut self, branches: &[Branch], otherwise: &[Stmt]) {
        let mut exits = Vec::new();
        let goes_on = |body: &[Stmt]| !body.iter().any(Stmt::diverges);
        for Branch { condition, body } in branches {
            let section = self.section;
            let returns = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Return(_) | StmtKind::Break);
            if section == Section::Reading && any_stmt(body, &returns) {
                self.section = Section::TestingForTheEnd;
            }
            let skipped = self.split(condition);
            self.section = section;
            self.block(body);
            let end = std::mem::replace(&mut self.here, skipped);
            exits.extend(goes_on(body).then_some(end));
        }
        self.block(otherwise);
        exits.extend(goes_on(otherwise).then(|| take(&mut self.here)));
        self.here = exits
            .into_iter()
            .reduce(PathFacts::join)
            .unwrap_or_default();
    }

    /// A variable that moves one way in every round cannot take more steps than it has values.
    fn rounds_of_while(&self, body: &[Stmt]) -> i128 {
        let skips = |stmt: &Stmt| stmt.kind == StmtKind::Continue;
        let always = body
            .iter()
            .take_while(|it| !any_stmt(std::slice::from_ref(it), &skips));
        let counter = |stmt: &Stmt| {
            let StmtKind::Update {
                target,
                op: op @ (BinaryOp::Add | BinaryOp::Sub),
                value,
            } = &stmt.kind
            else {
                return None;
            };
            let var = target.as_var().filter(|&var| self.is_tracked(var))?;
            let is_forward = |step: &Expr| step.as_int().is_some_and(|it| it > 0);
            let goes_back = |other: &Stmt| {
                other.assigned().any(|it| it == var)
                    && !matches!(&other.kind, StmtKind::Update { op: same, value, .. } if same == op && is_forward(value))
            };
            (is_forward(value) && !any_stmt(body, &goes_back))
                .then(|| self.value_of(var).width().max(0) + 1)
        };
        always
            .filter_map(counter)
            .fold(self.frequencies.most_runs, i128::min)
    }

    fn for_loop(&mut self, stmt: &Stmt) {
        let operands: Vec<_> = stmt.exprs().into_iter().map(|it| self.eval(it)).collect();
        if let StmtKind::ForRange { start, stop, .. } = &stmt.kind {
            self.record_difference(stmt.id, stop, start);
        }
        self.forget_assigned(stmt);
        let head = self.here.clone();
        stmt.declared()
            .into_iter()
            .for_each(|var| self.here.forget(var));
        let rounds = match &stmt.kind {
            StmtKind::ForRange {
                var,
                start,
                stop,
                body,
                ..
            } => {
                let ([from, to, step], one) =
                    ([0, 1, 2].map(|at| operands[at]), Interval::point(1));
                let rising = Interval::clamped(from.lo, to.minus(one).hi);
                let falling = Interval::clamped(to.plus(one).lo, from.hi);
                let (range, low, high) = match step {
                    _ if step.lo >= 0 => (rising, Some((start, 0)), Some((stop, 1))),
                    _ if step.hi <= 0 => (falling, Some((stop, 1)), Some((start, 0))),
                    _ => (rising.hull(falling), None, None),
                };
                let range = range.restricted_to(
                    from.plus(step.times(Interval::new(0, self.frequencies.most_runs))),
                );
                self.count(*var, range);
                let counter = Some(Linear::atom(Atom::Value(*var)));
                if let Some(((low, low_gap), (high, high_gap))) = low.zip(high) {
                    self.learn_order(self.linear(low), low_gap, counter.clone());
                    self.learn_order(counter, high_gap, self.linear(high));
                }
                body.iter().for_each(|inner| self.forget_assigned(inner));
                range.width()
            }
            _ => self.ranges.length(stmt.exprs()[0]).hi,
        };
        if let StmtKind::ForEach {
            counter: Some(counter),
            ..
        } = &stmt.kind
        {
            let first = i128::from(counter.start);
            self.count(counter.var, Interval::clamped(first, first + rounds - 1));
        }
        self.frequencies.enter_loop(stmt, rounds);
        stmt.blocks().into_iter().for_each(|body| self.block(body));
        self.frequencies.leave_loop();
        self.here = head;
    }

    fn count(&mut self, var: VarId, range: Interval) {
        self.store_range(self.ranges.shapes.variable(var), range);
        self.rebind(var, range);
    }

    fn forget_assigned(&mut self, stmt: &Stmt) {
        each_stmt(std::slice::from_ref(stmt), &mut |inner| {
            inner.assigned().for_each(|var| self.here.forget(var));
        });
    }
}
