//! Evaluates expressions into registers.

use super::places::{ValueLocation, has_simple_items};
use super::{Compiler, span};
use crate::interp::bytecode::{Op, Register};
use crate::interp::heap::numbers::is_small;
use crate::interp::library::sequences::{self, NO_BOUND};
use crate::interp::shape::width;
use crate::interp::{Word, float_word, library};
use crate::lang::Type;
use crate::lang::ir::{Builtin, Expr, ExprKind, FunctionId};

/// A literal with more words than this is built item by item, to spare registers.
const MOST_WORDS_AT_ONCE: usize = 32;

impl Compiler<'_> {
    /// The word of a number, bool or character that is known now.
    pub(super) fn literal(&self, expr: &Expr) -> Option<Word> {
        match &expr.kind {
            &ExprKind::Int(value) => (expr.ty == Type::Int || is_small(value)).then_some(value),
            &ExprKind::Bool(value) => Some(value.into()),
            &ExprKind::Char(value) => Some(value.into()),
            &ExprKind::Float(value) => Some(float_word(value)),
            ExprKind::Var(var) => self.literal(self.constants.get(var)?),
            _ => self.literal(same_words(expr)?),
        }
    }

    /// The words of a string, or of a list of plain values, that is known now.
    fn constant_items(&self, expr: &Expr) -> Option<Vec<Word>> {
        match &expr.kind {
            ExprKind::Str(text) => Some(text.chars().map(|it| it as Word).collect()),
            ExprKind::Collection(items) if !items.is_empty() => {
                let mut words = Vec::new();
                self.add_literals(items, &mut words).map(|()| words)
            }
            _ => None,
        }
    }

    fn add_literals(&self, items: &[Expr], words: &mut Vec<Word>) -> Option<()> {
        for item in items {
            match &item.kind {
                ExprKind::Tuple(fields) if item.ty.is_plain() => {
                    self.add_literals(fields, words)?
                }
                _ => words.push(self.literal(item)?),
            }
        }
        Some(())
    }

    /// Registers that hold a value to be read and not kept. They may be a variable's own.
    pub(super) fn operand(&mut self, expr: &Expr) -> Register {
        match self.constant_items(expr) {
            Some(words) => {
                let handle = self.asm.constant(words);
                self.asm.load(handle)
            }
            None => self.owned(expr),
        }
    }

    /// The same for a value that may be stored, which is therefore never a shared constant.
    pub(super) fn owned(&mut self, expr: &Expr) -> Register {
        if let Some(inner) = same_words(expr) {
            return self.owned(inner);
        }
        if nested_index(expr).is_some() {
            return self.temporary(expr);
        }
        let place = self.place(expr);
        self.located(expr.at, |this| this.read(place, &expr.ty))
    }

    /// An operand that is used up at once, as a key or a position is, so that it needs no copies.
    pub(super) fn glance(&mut self, expr: &Expr) -> Register {
        match &expr.kind {
            ExprKind::Copy(original) => self.glance(original),
            ExprKind::Tuple(fields) if !matches!(expr.ty, Type::Record(_)) => {
                self.glance_at_all(fields)
            }
            _ => self.operand(expr),
        }
    }

    /// Such operands side by side.
    pub(super) fn glance_at_all(&mut self, values: &[Expr]) -> Register {
        if let [value] = values {
            return self.glance(value);
        }
        self.side_by_side(values, |this, _, value, to| {
            if value.ty.is_plain() {
                this.evaluate(value, to);
            } else {
                let from = this.glance(value);
                this.asm.copy(to, from, span(&value.ty));
            }
        })
    }

    /// New registers for the values, each of which `evaluate` puts in its place.
    fn side_by_side(
        &mut self,
        values: &[Expr],
        evaluate: impl Fn(&mut Self, usize, &Expr, Register),
    ) -> Register {
        let first = (self.asm).registers(values.iter().map(|value| width(&value.ty)).sum());
        self.fill(values, first, evaluate);
        first
    }

    fn fill(
        &mut self,
        values: &[Expr],
        mut to: Register,
        evaluate: impl Fn(&mut Self, usize, &Expr, Register),
    ) {
        for (number, value) in values.iter().enumerate() {
            self.scoped(value.at, |this| evaluate(this, number, value, to));
            to = (to + span(&value.ty)).min(super::assembler::MOST_REGISTERS as Register);
        }
    }

    /// New registers that hold a value.
    pub(super) fn temporary(&mut self, expr: &Expr) -> Register {
        if let ExprKind::Call(function, arguments) = &expr.kind {
            return self.located(expr.at, |this| this.call(*function, arguments));
        }
        let to = self.registers_for(&expr.ty);
        self.evaluate(expr, to);
        to
    }

    /// Puts a value into registers. If it is one word, the expression may read that register.
    pub(super) fn evaluate(&mut self, expr: &Expr, to: Register) {
        self.scoped(expr.at, |this| {
            if let Some(word) = this.literal(expr) {
                this.asm.emit(Op::Const(to, word));
            } else if let Some(words) = this.constant_items(expr) {
                let handle = this.asm.constant(words);
                this.asm.emit(Op::Const(to, handle));
                this.asm.on_values(library::copy, to, &[to], &expr.ty);
            } else if let Some(inner) = same_words(expr) {
                this.evaluate(inner, to);
            } else if let Some((list, i, j)) = nested_index(expr) {
                let op = Op::GetNested(to, this.operand(list), this.operand(i), this.operand(j));
                this.asm.emit(op);
            } else {
                this.compute(expr, to);
            }
        });
    }

    fn compute(&mut self, expr: &Expr, to: Register) {
        use ExprKind::*;
        match &expr.kind {
            &Int(value) => {
                self.asm.emit(Op::Const(to, value));
                self.asm
                    .on_values(library::exact::from_word, to, &[to], &Type::Unit);
            }
            Var(var) if let Some(&value) = self.constants.get(var) => self.evaluate(value, to),
            Bool(_) | Float(_) | Char(_) | Str(_) => self.evaluate(expr, to),
            Tuple(fields) if matches!(expr.ty, Type::Record(_)) => {
                self.collection(fields, &expr.ty, to)
            }
            Var(_) | Move(_) | Index(..) | Field(..) | Deref(_) | Entry { .. } | Call(..) => {
                let place = self.place(expr);
                self.load(to, place, span(&expr.ty));
            }
            Tuple(fields) => self.fill(fields, to, |this, _, field, to| this.evaluate(field, to)),
            Collection(items) => self.collection(items, &expr.ty, to),
            Slice {
                of,
                start,
                stop,
                step,
            } => {
                let original = self.operand(of);
                let (start, stop) = (self.slice_bound(start), self.slice_bound(stop));
                let step = match step {
                    Some(step) => self.operand(step),
                    None => self.asm.load(1),
                };
                (self.asm).on_contents(
                    sequences::slice,
                    to,
                    &[original, start, stop, step],
                    &of.ty,
                );
            }
            Copy(original) => {
                let original = self.operand(original);
                self.asm.on_values(library::copy, to, &[original], &expr.ty);
            }
            Unary(op, operand) => self.unary(*op, operand, to),
            Binary(op, a, b) => self.binary(*op, a, b, to),
            Compare(..) | And(..) | Or(..) => self.choose(expr, |this, truth| {
                this.asm.emit(Op::Const(to, truth.into()));
            }),
            IfElse {
                condition,
                then,
                otherwise,
            } => self.choose(condition, |this, truth| {
                this.evaluate(if truth { then } else { otherwise }, to);
            }),
            Builtin(builtin, arguments) => self.builtin(*builtin, arguments, &expr.ty, to),
            Format(pieces) => self.format(pieces, to),
        }
    }

    fn collection(&mut self, items: &[Expr], ty: &Type, to: Register) {
        let words: usize = items.iter().map(|item| width(&item.ty)).sum();
        if words <= MOST_WORDS_AT_ONCE {
            let first = self.side_by_side(items, |this, _, item, to| this.evaluate(item, to));
            self.asm
                .on_contents(sequences::literal, to, &[first], ty)
                .count = words;
            return;
        }
        let list = self.asm.registers(1);
        self.asm.on_contents(sequences::literal, list, &[], ty);
        for item in items {
            self.scoped(item.at, |this| this.push(list, item));
        }
        self.asm.copy(to, list, 1);
    }

    pub(super) fn push(&mut self, sequence: Register, item: &Expr) {
        let first = self.owned(item);
        for word in 0..span(&item.ty) {
            self.asm.emit(Op::Push(sequence, first + word));
        }
    }

    fn slice_bound(&mut self, bound: &Option<Box<Expr>>) -> Register {
        let Some(bound) = bound else {
            return self.asm.load(NO_BOUND);
        };
        let (given, raised) = (self.operand(bound), self.asm.load(NO_BOUND + 1));
        self.asm.emit(Op::Max(raised, raised, given));
        raised
    }

    /// Calls a function in new registers, which then hold its result.
    fn call(&mut self, id: FunctionId, arguments: &[Expr]) -> Register {
        let function = &self.program[id];
        let in_use = self.asm.registers_in_use();
        let frame = self.side_by_side(arguments, |this, number, argument, to| {
            if argument.ty.is_plain() || this.program[function.params[number]].mutated {
                this.evaluate(argument, to);
            } else if argument.is_place() {
                let place = this.place(argument);
                this.load(to, place, span(&argument.ty));
            } else {
                let from = this.operand(argument);
                this.asm.copy(to, from, span(&argument.ty));
            }
        });
        self.asm.emit(Op::Call(frame, self.entries[id.0]));
        self.asm.release_to(in_use);
        self.registers_for(&function.result)
    }

    /// Loads a deep copy of what is at a place.
    pub(super) fn load_copy(&mut self, to: Register, place: ValueLocation, ty: &Type) {
        self.load(to, place, span(ty));
        if !ty.is_plain() {
            self.asm.on_values(library::copy, to, &[to], ty);
        }
    }
}

/// The operand of a conversion that changes no word.
fn same_words(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Builtin(Builtin::BoolToInt | Builtin::Ord, arguments) => arguments.first(),
        _ => None,
    }
}

/// The three parts of `a[i][j]`, where one instruction can do it.
fn nested_index(expr: &Expr) -> Option<(&Expr, &Expr, &Expr)> {
    let (row, j) = simple_index(expr)?;
    let (list, i) = simple_index(row)?;
    Some((list, i, j))
}

fn simple_index(expr: &Expr) -> Option<(&Expr, &Expr)> {
    match &expr.kind {
        ExprKind::Index(of, index) if has_simple_items(&of.ty) => Some((of, index)),
        _ => None,
    }
}
