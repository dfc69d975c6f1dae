//! Loops. Each is tested at its bottom, so that a round takes one jump.

use super::assembler::Label;
use super::builtins::is_table;
use super::places::{ValueLocation, has_simple_items};
use super::{Compiler, span};
use crate::interp::bytecode::{Op, Register};
use crate::interp::library::exact;
use crate::interp::library::tables::{self, ABSENT};
use crate::lang::Type;
use crate::lang::ir::{
    BinaryOp, CompareOp, Counter, Expr, Pattern, Stmt, StmtKind, VarId, each_expr,
};

#[derive(Clone, Copy)]
pub struct Exits {
    pub next_round: Label,
    pub end: Label,
}

impl Compiler<'_> {
    pub(super) fn while_loop(&mut self, whole: &Stmt, condition: &Expr, body: &[Stmt]) {
        let exits = self.exits();
        self.rounds(whole, exits, body, Some(exits.next_round), |this, top| {
            this.jump_if(condition, true, top);
        });
    }

    pub(super) fn range_loop(
        &mut self,
        whole: &Stmt,
        var: VarId,
        [start, stop, step]: [&Expr; 3],
        body: &[Stmt],
    ) {
        let counter = self.declare(var);
        self.evaluate(start, counter);
        let (stop, exits) = (self.operand(stop), self.exits());
        // Counting by one from a small start never leaves a word.
        let is_small = self
            .literal(start)
            .is_some_and(|it| it.unsigned_abs() < 1 << 61)
            && self.literal(step) == Some(1);
        if start.ty == Type::Big && !is_small {
            let registers = [counter, stop, self.operand(step)];
            return self.exact_range_loop(whole, registers, body);
        }
        let advance = if self.literal(step) == Some(1) {
            self.asm.emit(Op::JumpLe(stop, counter, exits.end));
            None
        } else {
            let step = self.operand(step);
            self.skip_empty_range([counter, stop, step], exits.end);
            Some(step)
        };
        self.rounds(whole, exits, body, None, |this, top| {
            this.asm.emit(match advance {
                None => Op::CountUp(counter, stop, top),
                Some(step) => Op::CountBy(counter, stop, step, top),
            });
        });
    }

    fn exact_range_loop(
        &mut self,
        whole: &Stmt,
        [counter, stop, step]: [Register; 3],
        body: &[Stmt],
    ) {
        let (exits, test, falling, truth) = (
            self.exits(),
            self.asm.label(),
            self.asm.label(),
            self.asm.registers(1),
        );
        self.rounds(whole, exits, body, Some(test), |this, top| {
            this.asm.on_values(
                exact::operator(BinaryOp::Add),
                counter,
                &[counter, step],
                &Type::Unit,
            );
            this.asm.bind(test);
            this.asm.emit(Op::JumpLtImm(step, 1, falling));
            this.compare_exact(CompareOp::Lt, [counter, stop], truth);
            this.asm.emit(Op::JumpNeImm(truth, 0, top));
            this.asm.emit(Op::Jump(exits.end));
            this.asm.bind(falling);
            let is_negative = this.asm.label();
            this.asm.emit(Op::JumpLtImm(step, 0, is_negative));
            this.asm
                .fail("the step of a range is zero".into(), Vec::new());
            this.asm.bind(is_negative);
            this.compare_exact(CompareOp::Gt, [counter, stop], truth);
            this.asm.emit(Op::JumpNeImm(truth, 0, top));
        });
    }

    fn skip_empty_range(&mut self, [start, stop, step]: [Register; 3], end: Label) {
        let [upward, downward, enter] = [(); 3].map(|()| self.asm.label());
        self.asm.emit(Op::JumpGtImm(step, 0, upward));
        self.asm.emit(Op::JumpLtImm(step, 0, downward));
        self.asm
            .fail("the step of a range is zero".into(), Vec::new());
        self.asm.bind(upward);
        self.asm.emit(Op::JumpLt(start, stop, enter));
        self.asm.emit(Op::Jump(end));
        self.asm.bind(downward);
        self.asm.emit(Op::JumpLe(start, stop, end));
        self.asm.bind(enter);
    }

    pub(super) fn each_loop(
        &mut self,
        whole: &Stmt,
        (counter, pattern): (Option<Counter>, &Pattern),
        (items, reversed): (&Expr, bool),
        body: &[Stmt],
    ) {
        let item_type = match &items.ty {
            Type::Dict(key, value) => Type::Tuple(vec![Type::clone(key), Type::clone(value)]),
            other => other.item().cloned().unwrap_or(Type::Unit),
        };
        let walk = IterationRegisters {
            ty: &items.ty,
            collection: self.operand(items),
            cursor: self.asm.registers(1),
            item: self.registers_for(&item_type),
            width: span(&item_type),
            reversed,
        };
        self.house(pattern, &item_type, walk.item);
        self.start_walk(&walk);
        let counter = counter.map(|Counter { var, start }| {
            let register = self.declare(var);
            self.asm.emit(Op::Const(register, start));
            register
        });
        let (exits, test) = (self.exits(), self.asm.label());
        self.rounds(whole, exits, body, Some(test), |this, top| {
            if let Some(counter) = counter {
                this.asm.emit(Op::AddImm(counter, counter, 1));
            }
            this.asm.bind(test);
            this.take_next(&walk, top, exits.end);
        });
    }

    fn start_walk(&mut self, walk: &IterationRegisters) {
        if walk.reversed {
            self.asm.emit(Op::Len(walk.cursor, walk.collection));
            (self.asm).emit(Op::FloorDivImm(walk.cursor, walk.cursor, walk.width.into()));
        } else {
            let start = if is_table(walk.ty) { ABSENT } else { 0 };
            self.asm.emit(Op::Const(walk.cursor, start));
        }
    }

    fn take_next(&mut self, walk: &IterationRegisters, top: Label, end: Label) {
        let &IterationRegisters {
            ty,
            collection,
            cursor,
            item,
            width,
            ..
        } = walk;
        let place = if is_table(ty) {
            (self.asm).on_contents(tables::next_entry, cursor, &[collection, cursor], ty);
            ValueLocation::words(collection, cursor)
        } else if walk.reversed {
            self.asm.emit(Op::AddImm(cursor, cursor, -1));
            ValueLocation::item(ty, collection, cursor)
        } else if has_simple_items(ty) {
            return self.asm.emit(Op::Next(item, collection, cursor, top));
        } else {
            return self
                .asm
                .emit(Op::NextItem(item, collection, cursor, width, top));
        };
        self.asm.emit(Op::JumpLtImm(cursor, 0, end));
        self.load(item, place, width);
        self.asm.emit(Op::Jump(top));
    }

    fn exits(&mut self) -> Exits {
        Exits {
            next_round: self.asm.label(),
            end: self.asm.label(),
        }
    }

    /// Compiles a body, then what `advance` does to go back to its top. `entry` is where to start.
    fn rounds(
        &mut self,
        whole: &Stmt,
        exits: Exits,
        body: &[Stmt],
        entry: Option<Label>,
        advance: impl FnOnce(&mut Self, Label),
    ) {
        if self.loops.is_empty() {
            self.hoist_outer_variables(whole);
        }
        if let Some(entry) = entry {
            self.asm.emit(Op::Jump(entry));
        }
        let top = self.asm.label();
        self.asm.bind(top);
        self.loops.push(exits);
        self.block(body);
        self.loops.pop();
        self.asm.bind(exits.next_round);
        advance(self, top);
        self.asm.bind(exits.end);
        if self.loops.is_empty() {
            self.hoisted.clear();
        }
    }

    /// Copies into the frame the outer variables that a loop reads and that keep their words.
    fn hoist_outer_variables(&mut self, whole: &Stmt) {
        let Some(function) = self.function else {
            return;
        };
        let mut used = Vec::new();
        let mut note = |expr: &Expr| used.extend(expr.as_var());
        if let StmtKind::While { condition, .. } = &whole.kind {
            condition.each(&mut note);
        }
        (whole.blocks().into_iter()).for_each(|body| each_expr(body, &mut note));
        for outer in function
            .captures()
            .filter(|outer| used.contains(&outer.var))
        {
            let variable = &self.program[outer.var];
            let is_steady = !(variable.may_be_unbound || outer.written && variable.reassigned);
            if is_steady && self.is_outer(outer.var) {
                let copy = self.read(self.home(outer.var), &variable.ty);
                self.hoisted.insert(outer.var, copy);
            }
        }
    }

    pub(super) fn leave_round(&mut self, exit: impl Fn(&Exits) -> Label) {
        if let Some(exits) = self.loops.last() {
            self.asm.emit(Op::Jump(exit(exits)));
        }
    }

    /// Where a block goes, if it is only a `break` or a `continue`.
    pub(super) fn only_exit(&self, block: &[Stmt]) -> Option<Label> {
        match (block, self.loops.last()?) {
            ([only], exits) if only.kind == StmtKind::Break => Some(exits.end),
            ([only], exits) if only.kind == StmtKind::Continue => Some(exits.next_round),
            _ => None,
        }
    }
}

/// The registers of a walk through a collection.
struct IterationRegisters<'a> {
    ty: &'a Type,
    collection: Register,
    cursor: Register,
    item: Register,
    width: Register,
    reversed: bool,
}
