//! Variables, items and fields: finding them, reading them and writing them.

use super::{Compiler, span};
use crate::interp::Word;
use crate::interp::bytecode::{ItemWord, Op, Register};
use crate::interp::library::tables::{self, ABSENT};
use crate::interp::shape::width;
use crate::lang::Type;
use crate::lang::ir::{Expr, ExprKind, Scope, VarId};

/// Where a value lives, once all that leads to it is evaluated.
#[derive(Clone, Copy)]
pub enum ValueLocation {
    Local(Register),
    /// In the top level's frame, seen from a function.
    Outer(Register),
    Item {
        sequence: Register,
        index: Register,
        part: ItemWord,
        /// It is the one word of an item of a list or a string.
        is_simple: bool,
    },
    /// Among the words of a table, `skip` after the offset that a register holds.
    Words {
        table: Register,
        offset: Register,
        skip: Register,
    },
}

impl ValueLocation {
    pub fn item(collection: &Type, sequence: Register, index: Register) -> Self {
        let width = collection.item().map_or(1, span);
        Self::Item {
            sequence,
            index,
            part: ItemWord { width, offset: 0 },
            is_simple: has_simple_items(collection),
        }
    }

    pub fn words(table: Register, offset: Register) -> Self {
        let skip = 0;
        Self::Words {
            table,
            offset,
            skip,
        }
    }

    fn advanced(mut self, words: Register) -> Self {
        let (Self::Local(at)
        | Self::Outer(at)
        | Self::Item {
            part: ItemWord { offset: at, .. },
            ..
        }
        | Self::Words { skip: at, .. }) = &mut self;
        *at = at.saturating_add(words);
        self
    }
}

/// Whether an index into it is an index into its words.
pub fn has_simple_items(collection: &Type) -> bool {
    match collection {
        Type::List(item) => width(item) == 1,
        other => *other == Type::Str,
    }
}

impl Compiler<'_> {
    /// Where an expression's value can be read; if it is not a place, that is a temporary.
    pub(super) fn place(&mut self, expr: &Expr) -> ValueLocation {
        self.located(expr.at, |this| match &expr.kind {
            &(ExprKind::Var(var) | ExprKind::Move(var)) if !this.constants.contains_key(&var) => {
                this.check_bound(var);
                this.home(var)
            }
            ExprKind::Field(whole, number) => this.field(whole, *number),
            ExprKind::Deref(reference) => {
                let (handle, present) = (this.operand(reference), this.asm.label());
                this.asm.emit(Op::JumpNeImm(handle, 0, present));
                this.asm.fail(
                    "this is `None`, or has not been given a value".to_owned(),
                    Vec::new(),
                );
                this.asm.bind(present);
                ValueLocation::Local(handle)
            }
            ExprKind::Index(dict, key) if matches!(dict.ty, Type::Dict(..)) => {
                let given = [this.operand(dict), this.glance(key)];
                let offset = this.asm.registers(1);
                (this.asm).on_contents(tables::locate_value, offset, &given, &dict.ty);
                ValueLocation::words(given[0], offset)
            }
            ExprKind::Index(of, index) => {
                ValueLocation::item(&of.ty, this.operand(of), this.operand(index))
            }
            ExprKind::Entry { dict, key, default } => this.entry(dict, key, default),
            _ => ValueLocation::Local(this.temporary(expr)),
        })
    }

    fn field(&mut self, whole: &Expr, number: usize) -> ValueLocation {
        let before: usize = whole.ty.fields()[..number].iter().map(width).sum();
        if let Type::Record(_) = whole.ty {
            return ValueLocation::words(self.operand(whole), self.asm.load(before as Word));
        }
        let place = self.place(whole);
        if matches!(whole.ty, Type::Union(_)) && number > 0 {
            let (held, present) = (self.read(place, &Type::Int), self.asm.label());
            self.asm.emit(Op::JumpEqImm(held, number as Word, present));
            let message = format!(
                "expected {} here, but this is `None` or of another type",
                whole.ty.fields()[number]
            );
            self.asm.fail(message, Vec::new());
            self.asm.bind(present);
        }
        place.advanced(before as Register)
    }

    fn entry(&mut self, dict: &Expr, key: &Expr, default: &Expr) -> ValueLocation {
        let (table, key) = (self.operand(dict), self.glance(key));
        let (offset, present) = (self.asm.registers(1), self.asm.label());
        (self.asm).on_contents(tables::find_value, offset, &[table, key], &dict.ty);
        self.asm.emit(Op::JumpNeImm(offset, ABSENT, present));
        let value = self.owned(default);
        (self.asm).on_contents(tables::put, offset, &[table, key, value], &dict.ty);
        self.asm.bind(present);
        ValueLocation::words(table, offset)
    }

    pub(super) fn home(&self, var: VarId) -> ValueLocation {
        match self.hoisted.get(&var) {
            Some(&register) => ValueLocation::Local(register),
            None if self.is_outer(var) => ValueLocation::Outer(self.homes[var.0]),
            None => ValueLocation::Local(self.homes[var.0]),
        }
    }

    pub(super) fn is_outer(&self, var: VarId) -> bool {
        self.function.is_some() && matches!(self.program[var].scope, Scope::Setup | Scope::Case)
    }

    fn bound_flag(&self, var: VarId) -> Option<ValueLocation> {
        let variable = &self.program[var];
        (variable.may_be_unbound).then(|| self.home(var).advanced(span(&variable.ty)))
    }

    fn check_bound(&mut self, var: VarId) {
        if let Some(flag) = self.bound_flag(var) {
            let (flag, bound) = (self.read(flag, &Type::Bool), self.asm.label());
            self.asm.emit(Op::JumpNeImm(flag, 0, bound));
            let name = &self.program[var].name;
            (self.asm).fail(
                format!("`{name}` is read before it has a value"),
                Vec::new(),
            );
            self.asm.bind(bound);
        }
    }

    pub(super) fn note_bound(&mut self, var: VarId, is_bound: bool) {
        if let Some(flag) = self.bound_flag(var) {
            let value = self.asm.load(is_bound.into());
            self.store(flag, value, &Type::Bool);
        }
    }

    /// Registers that hold what is at a place: its own, if it has any.
    pub(super) fn read(&mut self, place: ValueLocation, ty: &Type) -> Register {
        if let ValueLocation::Local(register) = place {
            return register;
        }
        let to = self.registers_for(ty);
        self.load(to, place, span(ty));
        to
    }

    pub(super) fn load(&mut self, to: Register, place: ValueLocation, width: Register) {
        for word in 0..width {
            let to = to + word;
            let op = match place.advanced(word) {
                ValueLocation::Local(from) if from == to => continue,
                ValueLocation::Local(from) => Op::Move(to, from),
                ValueLocation::Outer(from) => Op::GetOuter(to, from),
                ValueLocation::Item {
                    sequence,
                    index,
                    is_simple: true,
                    ..
                } => Op::Get(to, sequence, index),
                ValueLocation::Item {
                    sequence,
                    index,
                    part,
                    ..
                } => Op::GetPart(to, sequence, index, part),
                ValueLocation::Words {
                    table,
                    offset,
                    skip,
                } => Op::Get(to, table, self.plus(offset, skip)),
            };
            self.asm.emit(op);
        }
    }

    pub(super) fn store(&mut self, place: ValueLocation, from: Register, ty: &Type) {
        for word in 0..span(ty) {
            let from = from + word;
            let op = match place.advanced(word) {
                ValueLocation::Local(to) => Op::Move(to, from),
                ValueLocation::Outer(to) => Op::SetOuter(to, from),
                ValueLocation::Item {
                    sequence,
                    index,
                    is_simple: true,
                    ..
                } => Op::Set(sequence, index, from),
                ValueLocation::Item {
                    sequence,
                    index,
                    part,
                    ..
                } => Op::SetPart(sequence, index, from, part),
                ValueLocation::Words {
                    table,
                    offset,
                    skip,
                } => Op::Set(table, self.plus(offset, skip), from),
            };
            self.asm.emit(op);
        }
    }

    fn plus(&mut self, offset: Register, skip: Register) -> Register {
        if skip == 0 {
            return offset;
        }
        let sum = self.asm.registers(1);
        self.asm.emit(Op::AddImm(sum, offset, skip.into()));
        sum
    }
}
