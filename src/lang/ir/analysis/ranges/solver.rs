//! Runs the program on intervals, again and again, until no variable's summary grows.
//!
//! A summary holds all that a variable ever does. Straight-line code and conditions narrow an
//! integer variable further; a loop forgets that of whatever it assigns.

use std::mem::take;

use super::leaves::{Leaves, hull, leaf_count, offset_in, walked};
use super::linear::{Atom, Linear, PathFacts};
use super::{InputBounds, Ranges};
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::analysis::{Usage, calls};
use crate::lang::ir::{
    Branch, Expr, ExprKind, FunctionId, Pattern, Program, Stmt, StmtKind, VarId, any_stmt,
    each_stmt,
};

/// Summaries that still grow after this many passes are widened.
const EXACT_PASSES: usize = 4;
/// After this many, nothing is assumed of any value.
const MAX_PASSES: usize = 100;

pub fn solve(program: &Program, usage: &Usage, bounds: &InputBounds, ranges: Ranges) -> Ranges {
    let variables = program.variables.iter().map(|variable| &variable.ty);
    let types = variables.chain(program.functions.iter().map(|function| &function.result));
    let mut solver = Solver {
        program,
        usage,
        bounds,
        summaries: types
            .map(|ty| vec![Interval::EMPTY; leaf_count(ty)])
            .collect(),
        ranges,
        here: PathFacts::default(),
        function: None,
        section: Section::Solving,
        widens: false,
        grew: false,
        has_converged: false,
    };
    solver.bind_givens();
    for pass in 0..MAX_PASSES {
        solver.widens = pass >= EXACT_PASSES;
        solver.pass();
        if !take(&mut solver.grew) {
            return solver.finish();
        }
    }
    Ranges::default()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    /// Whatever is stored in an input is within the format's bounds.
    Reading,
    /// But the values that end the input need not be.
    TestingForTheEnd,
    Solving,
}

pub struct Solver<'a> {
    pub program: &'a Program,
    pub usage: &'a Usage,
    bounds: &'a InputBounds,
    /// Of each variable, then of each function's result.
    pub summaries: Vec<Leaves>,
    /// What the latest pass found.
    pub ranges: Ranges,
    pub here: PathFacts,
    function: Option<FunctionId>,
    pub section: Section,
    widens: bool,
    grew: bool,
    pub has_converged: bool,
}

impl Solver<'_> {
    fn bind_givens(&mut self) {
        let program = self.program;
        for (var, value) in &program.constants {
            let value = value.as_int().map(|it| Interval::point(it.into()));
            self.grow(var.0, 0, value.as_slice());
        }
        let cases = Interval::clamped(1, self.bounds.most_cases.unwrap_or(i128::MAX));
        self.grow(program.case_number.0, 0, &[cases]);
        for var in program.inputs.iter().filter(|_| program.reading.is_none()) {
            let stated = self.bounds.inputs.get(var).map(|bound| bound.integers);
            let leaves = vec![stated.unwrap_or(Interval::INT); leaf_count(&program[*var].ty)];
            self.grow(var.0, 0, &leaves);
        }
    }

    fn pass(&mut self) {
        let program = self.program;
        self.ranges.exprs.clear();
        (self.function, self.here) = (None, PathFacts::default());
        self.block(&program.setup);
        (self.section, self.here) = (Section::Reading, PathFacts::default());
        (program.reading.iter()).for_each(|reading| self.block(&reading.body));
        self.section = Section::Solving;
        self.block(&program.case);
        for (index, function) in program.functions.iter().enumerate().rev() {
            (self.function, self.here) = (Some(FunctionId(index)), PathFacts::default());
            self.block(&function.body);
        }
    }

    /// One more pass records the differences, which the summaries do not depend on.
    fn finish(mut self) -> Ranges {
        self.has_converged = true;
        self.pass();
        let variables = &self.summaries[..self.program.variables.len()];
        self.ranges.variables = variables.iter().map(|leaves| hull(leaves)).collect();
        self.ranges
    }

    /// Passes the positions of a search or a move to the rules.
    pub fn reach_positions(&mut self, positions: &[Interval]) {
        let program = self.program;
        for function in calls::searched(program) {
            for param in &program[function].params {
                self.grow(param.0, 0, positions);
            }
        }
    }

    pub fn grow(&mut self, summary: usize, offset: usize, value: &[Interval]) {
        for (old, new) in self.summaries[summary][offset..].iter_mut().zip(value) {
            if !new.within(*old) {
                *old = if self.widens {
                    old.widen(*new)
                } else {
                    old.hull(*new)
                };
                self.grew = true;
            }
        }
    }

    /// Whether only the running body can change this integer.
    pub fn is_tracked(&self, var: VarId) -> bool {
        self.program[var].ty == Type::Int && !self.usage.written_by_function.contains(&var)
    }

    fn bind(&mut self, var: VarId, value: &[Interval]) {
        let value = self.as_stored(var, value);
        self.grow(var.0, 0, &value);
        self.here.forget(var);
        if self.is_tracked(var) {
            self.here.values.insert(var, value[0]);
        }
    }

    fn as_stored(&self, var: VarId, value: &[Interval]) -> Leaves {
        match self.bounds.inputs.get(&var) {
            Some(bound) if self.section == Section::Reading => vec![bound.integers],
            _ => value.to_vec(),
        }
    }

    fn bind_pattern(&mut self, pattern: &Pattern, ty: &Type, value: &[Interval]) {
        match (pattern, ty) {
            (Pattern::Var(var), _) => self.bind(*var, value),
            (Pattern::Tuple(patterns), Type::Tuple(fields)) => {
                let mut rest = value;
                for (pattern, field) in patterns.iter().zip(fields) {
                    let (own, later) = rest.split_at(leaf_count(field));
                    self.bind_pattern(pattern, field, own);
                    rest = later;
                }
            }
            _ => {}
        }
    }

    /// Adds to what a place may hold; a dict on the way may gain its key.
    pub fn store(&mut self, place: &Expr, value: &[Interval]) {
        if let Some(root) = place.root() {
            let value = self.as_stored(root, value);
            self.grow(root.0, offset_in(place), &value);
        }
    }

    fn assign(&mut self, target: &Expr, value: &[Interval]) {
        match target.as_var() {
            Some(var) => self.bind(var, value),
            None => self.store(target, value),
        }
    }

    fn block(&mut self, block: &[Stmt]) {
        block.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Let(var, None) => self.here.forget(*var),
            StmtKind::Let(var, Some(value)) => {
                let value = self.eval(value);
                self.bind(*var, &value);
            }
            StmtKind::Unpack(pattern, tuple) => {
                let value = self.eval(tuple);
                self.bind_pattern(pattern, &tuple.ty, &value);
            }
            StmtKind::Assign { target, value } => {
                let value = self.eval(value);
                match &target.kind {
                    ExprKind::Index(dict, key) if matches!(dict.ty, Type::Dict(..)) => {
                        self.eval(dict);
                        let key = self.eval(key);
                        self.store(dict, &key);
                    }
                    _ => _ = self.eval(target),
                }
                self.assign(target, &value);
            }
            StmtKind::Update { target, op, value } => {
                let (old, operand) = (self.eval(target), self.eval(value));
                if target.ty == Type::Int {
                    let result = self.arithmetic(*op, (target, old[0]), (value, operand[0]));
                    self.assign(target, &[result]);
                }
            }
            StmtKind::Swap(a, b) => {
                let (first, second) = (self.eval(a), self.eval(b));
                self.assign(a, &second);
                self.assign(b, &first);
            }
            StmtKind::Return(Some(value)) => {
                let value = self.eval(value);
                if let Some(function) = self.function {
                    self.grow(self.program.variables.len() + function.0, 0, &value);
                }
            }
            StmtKind::Yield(parts) => {
                let positions = self.eval(parts);
                self.reach_positions(&positions);
            }
            StmtKind::Assert(condition, _) => _ = self.split(condition),
            StmtKind::If {
                branches,
                otherwise,
            } => self.branches(branches, otherwise),
            StmtKind::While { condition, body } => {
                self.forget_assigned(stmt);
                let head = self.here.clone();
                let done = self.split(condition);
                self.block(body);
                self.here = if body.iter().any(Stmt::breaks) {
                    head
                } else {
                    done
                };
            }
            StmtKind::ForRange { .. } | StmtKind::ForEach { .. } => self.for_loop(stmt),
            _ => stmt
                .exprs()
                .into_iter()
                .for_each(|expr| _ = self.eval(expr)),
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

    fn for_loop(&mut self, stmt: &Stmt) {
        let operands: Vec<Leaves> = stmt.exprs().into_iter().map(|e| self.eval(e)).collect();
        if let StmtKind::ForRange { start, stop, .. } = &stmt.kind {
            self.record_difference(stmt.id, stop, start);
        }
        self.forget_assigned(stmt);
        let head = self.here.clone();
        match &stmt.kind {
            StmtKind::ForRange {
                var,
                start,
                stop,
                body,
                ..
            } => {
                let [from, to, step] = [0, 1, 2].map(|operand| operands[operand][0]);
                let rising = Interval::clamped(from.lo, to.hi - 1);
                let falling = Interval::clamped(to.lo + 1, from.hi);
                let (range, low, high) = match step {
                    _ if step.lo >= 0 => (rising, Some((start, 0)), Some((stop, 1))),
                    _ if step.hi <= 0 => (falling, Some((stop, 1)), Some((start, 0))),
                    _ => (rising.hull(falling), None, None),
                };
                self.bind(*var, &[range]);
                let counter = Some(Linear::atom(Atom::Value(*var)));
                if let Some(((low, low_gap), (high, high_gap))) = low.zip(high) {
                    self.learn_order(self.linear(low), low_gap, counter.clone());
                    self.learn_order(counter, high_gap, self.linear(high));
                }
                body.iter().for_each(|inner| self.forget_assigned(inner));
            }
            StmtKind::ForEach {
                counter,
                item,
                items,
                ..
            } => {
                if let Some(counter) = counter {
                    let first = i128::from(counter.start);
                    let last = first + self.ranges.length(items).hi - 1;
                    self.bind(counter.var, &[Interval::clamped(first, last)]);
                }
                self.bind_pattern(item, &walked(&items.ty), &operands[0]);
            }
            _ => {}
        }
        stmt.blocks().into_iter().for_each(|body| self.block(body));
        self.here = head;
    }

    fn forget_assigned(&mut self, stmt: &Stmt) {
        each_stmt(std::slice::from_ref(stmt), &mut |inner| {
            inner.assigned().for_each(|var| self.here.forget(var));
        });
    }
}
