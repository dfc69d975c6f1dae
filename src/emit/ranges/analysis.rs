//! Runs the program on intervals, again and again, until no variable's summary grows.
//!
//! A summary holds all that a variable ever does. Straight-line code and conditions narrow an
//! integer variable further; a loop forgets that of whatever it assigns.

use std::collections::BTreeMap;
use std::mem::take;

use super::Ranges;
use super::builtins::{Leaves, leaf_count, offset_in, walked};
use super::knowledge::{Atom, Knowledge, Linear};
use crate::emit::prepare::{Usage, any_stmt};
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::{
    Branch, Expr, ExprKind, FunctionId, Pattern, Program, Stmt, StmtKind, VarId, each_stmt,
};

/// Summaries that still grow after this many passes are widened.
const EXACT_PASSES: usize = 4;
/// After this many, nothing is assumed of any value.
const MAX_PASSES: usize = 100;

pub fn run(program: &Program, usage: &Usage, inputs: &BTreeMap<VarId, Interval>) -> Ranges {
    let variables = program.variables.iter().map(|variable| &variable.ty);
    let types = variables.chain(program.functions.iter().map(|function| &function.result));
    let mut analysis = Analysis {
        program,
        usage,
        inputs,
        summaries: types
            .map(|ty| vec![Interval::EMPTY; leaf_count(ty)])
            .collect(),
        exprs: Default::default(),
        here: Knowledge::default(),
        function: None,
        stage: Stage::Solving,
        widens: false,
        grew: false,
    };
    for pass in 0..MAX_PASSES {
        analysis.widens = pass >= EXACT_PASSES;
        analysis.pass();
        if !take(&mut analysis.grew) {
            return analysis.finish();
        }
    }
    Ranges {
        exprs: Default::default(),
        variables: vec![Interval::INT; program.variables.len()],
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// Whatever is stored in an input is within the format's bounds.
    Reading,
    /// But the values that end the input need not be.
    TestingForTheEnd,
    Solving,
}

pub struct Analysis<'a> {
    pub program: &'a Program,
    pub usage: &'a Usage,
    inputs: &'a BTreeMap<VarId, Interval>,
    /// Of each variable, then of each function's result.
    pub summaries: Vec<Leaves>,
    pub exprs: rustc_hash::FxHashMap<crate::lang::ir::NodeId, Interval>,
    pub here: Knowledge,
    function: Option<FunctionId>,
    pub stage: Stage,
    widens: bool,
    grew: bool,
}

impl Analysis<'_> {
    fn pass(&mut self) {
        let program = self.program;
        for (var, value) in &program.constants {
            let value = value.as_int().map(|it| Interval::point(it.into()));
            self.grow(var.0, 0, value.as_slice());
        }
        self.grow(program.case_number.0, 0, &[Interval::at_least(1)]);
        (self.function, self.here) = (None, Knowledge::default());
        self.block(&program.setup);
        (self.stage, self.here) = (Stage::Reading, Knowledge::default());
        (program.reading.iter()).for_each(|reading| self.block(&reading.body));
        self.stage = Stage::Solving;
        self.block(&program.case);
        for (index, function) in program.functions.iter().enumerate().rev() {
            (self.function, self.here) = (Some(FunctionId(index)), Knowledge::default());
            self.block(&function.body);
        }
    }

    fn finish(self) -> Ranges {
        let variables = self.program.variables.iter().zip(&self.summaries);
        let whole = |ty: &Type, leaves: &Leaves| match ty {
            Type::Int => leaves[0],
            _ => Interval::INT,
        };
        Ranges {
            variables: variables
                .map(|(it, leaves)| whole(&it.ty, leaves))
                .collect(),
            exprs: self.exprs,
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
    pub fn is_followed(&self, var: VarId) -> bool {
        self.program[var].ty == Type::Int && !self.usage.written_by_function.contains(&var)
    }

    fn bind(&mut self, var: VarId, value: &[Interval]) {
        let value = self.as_stored(var, value);
        self.grow(var.0, 0, &value);
        self.here.forget(var);
        if self.is_followed(var) {
            self.here.values.insert(var, value[0]);
        }
    }

    fn as_stored(&self, var: VarId, value: &[Interval]) -> Leaves {
        match self.inputs.get(&var) {
            Some(bounds) if self.stage == Stage::Reading => vec![*bounds],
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
            let stage = self.stage;
            let returns = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Return(_) | StmtKind::Break);
            if stage == Stage::Reading && any_stmt(body, &returns) {
                self.stage = Stage::TestingForTheEnd;
            }
            let skipped = self.split(condition);
            self.stage = stage;
            self.block(body);
            let end = std::mem::replace(&mut self.here, skipped);
            exits.extend(goes_on(body).then_some(end));
        }
        self.block(otherwise);
        exits.extend(goes_on(otherwise).then(|| take(&mut self.here)));
        self.here = exits
            .into_iter()
            .reduce(Knowledge::join)
            .unwrap_or_default();
    }

    fn for_loop(&mut self, stmt: &Stmt) {
        let operands: Vec<Leaves> = stmt.exprs().into_iter().map(|e| self.eval(e)).collect();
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
                    self.bind(counter.var, &[Interval::at_least(counter.start.into())]);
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
            let targets = match &inner.kind {
                StmtKind::Assign { target, .. } | StmtKind::Update { target, .. } => vec![target],
                StmtKind::Swap(a, b) => vec![a, b],
                _ => Vec::new(),
            };
            let assigned = targets.into_iter().filter_map(Expr::as_var);
            assigned.for_each(|var| self.here.forget(var));
        });
    }
}
