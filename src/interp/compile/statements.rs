//! Statements other than loops.

use super::places::ValueLocation;
use super::{Compiler, span};
use crate::interp::bytecode::{Condition, Op, Register};
use crate::interp::library::tables;
use crate::interp::shape::width;
use crate::lang::Type;
use crate::lang::ir::{BinaryOp, Branch, Expr, ExprKind, Pattern, Stmt, StmtKind, VarId};

/// A failed assertion shows the values of up to this many of its variables.
const MOST_VARIABLES_SHOWN: usize = 6;

impl Compiler<'_> {
    /// Statements whose variables end with them.
    pub(super) fn block(&mut self, statements: &[Stmt]) {
        self.scoped(self.asm.at, |this| this.statements(statements));
    }

    pub(super) fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            self.asm.at = statement.at;
            match &statement.kind {
                StmtKind::Let(var, _) => {
                    self.declare(*var);
                }
                StmtKind::Unpack(pattern, value) => {
                    let first = self.registers_for(&value.ty);
                    self.house(pattern, &value.ty, first);
                }
                _ => {}
            }
            self.scoped(statement.at, |this| this.statement(statement));
        }
    }

    /// Makes a pattern's variables live where the parts of a value will be put.
    pub(super) fn house(&mut self, pattern: &Pattern, ty: &Type, mut at: Register) {
        match (pattern, ty) {
            (Pattern::Var(var), _) => self.homes[var.0] = at,
            (Pattern::Tuple(patterns), Type::Tuple(fields)) => {
                for (pattern, field) in patterns.iter().zip(fields) {
                    self.house(pattern, field, at);
                    at = at.saturating_add(span(field));
                }
            }
            _ => {}
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Comment(_) | StmtKind::Blank => {}
            StmtKind::Let(var, value) => {
                if let Some(value) = value {
                    self.evaluate(value, self.homes[var.0]);
                }
                self.note_bound(*var, value.is_some());
            }
            StmtKind::Unpack(_, value) => {
                let first = self.asm.registers_in_use().saturating_sub(width(&value.ty));
                self.evaluate(value, first as Register);
            }
            StmtKind::Assign { target, value } => self.assign(target, value),
            StmtKind::Update { target, op, value } => self.update(target, *op, value),
            StmtKind::Swap(a, b) => self.swap(a, b),
            StmtKind::Eval(expr) if self.records_branches && is_int_variable(expr) => {
                let (branch, value) = (self.asm.code.branches.len() as u32, self.operand(expr));
                self.asm.code.branches.push(Condition::of(expr));
                self.asm.emit(Op::Watch(branch, value));
            }
            StmtKind::Eval(expr) => {
                self.temporary(expr);
            }
            StmtKind::Print(pieces) => self.print(pieces),
            StmtKind::If {
                branches,
                otherwise,
            } => self.branches(branches, otherwise),
            StmtKind::While { condition, body } => self.while_loop(statement, condition, body),
            StmtKind::ForRange {
                var,
                start,
                stop,
                step,
                body,
            } => {
                self.range_loop(statement, *var, [start, stop, step], body);
            }
            StmtKind::ForEach {
                counter,
                item,
                items,
                reversed,
                body,
            } => {
                self.each_loop(statement, (*counter, item), (items, *reversed), body);
            }
            StmtKind::Break => self.leave_round(|exits| exits.end),
            StmtKind::Continue => self.leave_round(|exits| exits.next_round),
            StmtKind::Return(value) => self.return_value(value.as_ref()),
            StmtKind::Assert(condition, message) => self.assert(condition, message),
            StmtKind::Fail(message) => self.asm.fail(message.clone(), Vec::new()),
            StmtKind::Yield(parts) => self.yield_move(parts),
        }
    }

    fn assign(&mut self, target: &Expr, value: &Expr) {
        match &target.kind {
            &ExprKind::Var(var) => self.assign_variable(var, value),
            ExprKind::Index(dict, key) if matches!(dict.ty, Type::Dict(..)) => {
                let value = self.owned(value);
                let given = [self.operand(dict), self.glance(key), value];
                let offset = self.asm.registers(1);
                self.asm.on_contents(tables::put, offset, &given, &dict.ty);
            }
            _ => {
                let (from, place) = (self.owned(value), self.place(target));
                self.located(target.at, |this| this.store(place, from, &value.ty));
            }
        }
    }

    fn assign_variable(&mut self, var: VarId, value: &Expr) {
        match self.home(var) {
            ValueLocation::Local(register) if width(&value.ty) == 1 => {
                self.evaluate(value, register)
            }
            home => {
                let from = self.owned(value);
                self.store(home, from, &value.ty);
            }
        }
        self.note_bound(var, true);
    }

    fn update(&mut self, target: &Expr, op: BinaryOp, value: &Expr) {
        let place = self.place(target);
        let register = self.located(target.at, |this| this.read(place, &target.ty));
        self.apply(op, register, value, register);
        if !matches!(place, ValueLocation::Local(_)) {
            self.store(place, register, &target.ty);
        }
    }

    fn swap(&mut self, a: &Expr, b: &Expr) {
        let (places, ty) = ([self.place(a), self.place(b)], &a.ty);
        let [first, second] = places.map(|place| {
            let copy = self.registers_for(ty);
            self.load(copy, place, span(ty));
            copy
        });
        // A variable goes last, since it may be the index of the other place.
        let mut stores = [(places[0], second), (places[1], first)];
        stores.sort_by_key(|(place, _)| matches!(place, ValueLocation::Local(_)));
        for (place, from) in stores {
            self.store(place, from, ty);
        }
    }

    fn branches(&mut self, branches: &[Branch], otherwise: &[Stmt]) {
        let end = self.asm.label();
        for (number, Branch { condition, body }) in branches.iter().enumerate() {
            if let Some(exit) = self.only_exit(body) {
                self.jump_if(condition, true, exit);
                continue;
            }
            let next = self.asm.label();
            self.jump_if(condition, false, next);
            self.block(body);
            if number + 1 < branches.len() || !otherwise.is_empty() {
                self.asm.emit(Op::Jump(end));
            }
            self.asm.bind(next);
        }
        self.block(otherwise);
        self.asm.bind(end);
    }

    fn return_value(&mut self, value: Option<&Expr>) {
        if self.function.is_none() {
            if let Some(value) = value {
                self.evaluate(value, self.result);
            }
            return self.asm.emit(Op::Halt);
        }
        let (first, width) = value.map_or((0, 0), |value| (self.owned(value), span(&value.ty)));
        if width == 1 {
            return self.asm.emit(Op::Return(first));
        }
        self.asm.copy(0, first, width);
        self.asm.emit(Op::Return(0));
    }

    fn assert(&mut self, condition: &Expr, message: &str) {
        let holds = self.asm.label();
        self.jump_if(condition, true, holds);
        let mut vars = Vec::new();
        condition.each(&mut |expr| vars.extend(expr.as_var().filter(|var| !vars.contains(var))));
        vars.retain(|&var| !self.program[var].may_be_unbound && !self.constants.contains_key(&var));
        let shown = vars.into_iter().take(MOST_VARIABLES_SHOWN).map(|var| {
            let variable = &self.program[var];
            let register = self.read(self.home(var), &variable.ty);
            (variable.name.clone(), register, variable.ty.clone())
        });
        let shown = shown.collect();
        self.asm.fail(message.into(), shown);
        self.asm.bind(holds);
    }

    fn yield_move(&mut self, parts: &Expr) {
        let op = match &parts.kind {
            ExprKind::Collection(parts) => {
                let words: usize = parts.iter().map(|part| width(&part.ty)).sum();
                Op::Yield(self.glance_at_all(parts), words as u16)
            }
            _ => Op::YieldList(self.glance(parts)),
        };
        self.asm.emit(op);
    }
}

fn is_int_variable(expr: &Expr) -> bool {
    expr.ty.is_integer() && expr.as_var().is_some()
}
