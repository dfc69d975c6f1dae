//! Chooses the instruction or the routine for each built-in.

use super::places::ValueLocation;
use super::{Compiler, span};
use crate::interp::bytecode::{GameQuery, Op, Register};
use crate::interp::library::tables::ABSENT;
use crate::interp::library::{
    self, Routine, exact, floats, integers, ordering, sequences, tables, text,
};
use crate::interp::shape::WordLayout;
use crate::lang::Type;
use crate::lang::ir::{Builtin, Expr, integer_function};

impl Compiler<'_> {
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Expr],
        result: &Type,
        to: Register,
    ) {
        match (builtin, arguments) {
            (Builtin::Default, []) => self.default(result, to),
            (Builtin::New, [content]) => self.evaluate(content, to),
            (Builtin::IsNull | Builtin::Same, _) => {
                let operands: Vec<_> = arguments.iter().map(|it| self.operand(it)).collect();
                let (other, truth, end) = (
                    operands.get(1).copied().unwrap_or_else(|| self.asm.load(0)),
                    self.asm.load(1),
                    self.asm.label(),
                );
                self.asm.emit(Op::JumpEq(operands[0], other, end));
                self.asm.emit(Op::Const(truth, 0));
                self.asm.bind(end);
                self.asm.copy(to, truth, 1);
            }
            (Builtin::Abs, [value]) if !result.is_wide() => self.absolute(value, to),
            (Builtin::Len, [collection]) => self.length(collection, to),
            (Builtin::IsEmpty, [collection]) => {
                let (size, one) = (self.size(collection), self.asm.load(1));
                self.asm.emit(Op::Min(to, size, one));
                self.asm.emit(Op::XorImm(to, to, 1));
            }
            (Builtin::Push, [sequence, item]) => {
                let sequence = self.operand(sequence);
                self.push(sequence, item);
            }
            (Builtin::Get, [dict, key, default]) => self.get_or_default(dict, key, default, to),
            (Builtin::Address, [object]) => {
                let handle = self.operand(object);
                self.asm.emit(Op::AndImm(to, handle, u32::MAX.into()));
            }
            (Builtin::System(call), _) => {
                let mut given = [0; 3];
                for (register, argument) in given.iter_mut().zip(arguments) {
                    *register = self.glance(argument);
                }
                let to = if *result == Type::Unit {
                    self.asm.registers(1)
                } else {
                    to
                };
                self.asm.emit(Op::System(call, to, given));
            }
            (Builtin::Wins, [position]) => self.search(GameQuery::Wins, position, to),
            (Builtin::WinsSum, [parts]) => self.search(GameQuery::WinsSum, parts, to),
            (Builtin::Grundy, [position]) => self.search(GameQuery::Grundy, position, to),
            _ => {
                let given = self.arguments(builtin, arguments);
                let is_wide = arguments.iter().any(|it| it.ty.is_wide());
                match instruction(builtin, result, to, &given).filter(|_| !is_wide) {
                    Some(op) => self.asm.emit(op),
                    None => self.call_routine(builtin, arguments, result, to, &given),
                }
            }
        }
    }

    fn arguments(&mut self, builtin: Builtin, arguments: &[Expr]) -> Vec<Register> {
        // A set copies what it takes in, as a dict does its keys.
        let keeps =
            |number| builtin.stores(number) && !matches!(builtin, Builtin::Add | Builtin::Filled);
        let registers = arguments.iter().enumerate().map(|(number, argument)| {
            if keeps(number) || (number == 0 && builtin.mutates()) {
                self.owned(argument)
            } else if builtin.mutates() {
                self.operand(argument)
            } else {
                self.glance(argument)
            }
        });
        registers.collect()
    }

    fn call_routine(
        &mut self,
        builtin: Builtin,
        arguments: &[Expr],
        result: &Type,
        to: Register,
        given: &[Register],
    ) {
        let types: Vec<_> = arguments.iter().map(|argument| &argument.ty).collect();
        let wide = types
            .first()
            .and_then(|first| exact::routine(builtin, first, result));
        let narrow: Option<Routine> = (builtin == Builtin::Chr && !self.program.has_wide_text)
            .then_some(text::ascii_character);
        let Some(routine) = wide.or(narrow).or_else(|| routine(builtin, &types)) else {
            let message = format!("the interpreter cannot run {builtin:?}");
            return self.asm.fail(message, Vec::new());
        };
        let shapes = match builtin {
            Builtin::Min | Builtin::Max => (WordLayout::of(result), WordLayout::of(&Type::Unit)),
            Builtin::Filled | Builtin::CharToStr => WordLayout::of_contents(result),
            Builtin::SortBy | Builtin::SortByDescending => (
                WordLayout::of_contents(types[0]).0,
                WordLayout::of_contents(types[1]).0,
            ),
            _ => WordLayout::of_contents(types[0]),
        };
        let call = self.asm.library(routine, to, given, shapes);
        (call.count, call.implementation) = (given.len(), &builtin.row().implementation);
    }

    fn default(&mut self, ty: &Type, to: Register) {
        match ty {
            Type::Tuple(fields) => {
                let starts = fields.iter().scan(to, |at, field| {
                    Some(std::mem::replace(at, *at + span(field)))
                });
                fields
                    .iter()
                    .zip(starts)
                    .for_each(|(field, at)| self.default(field, at));
            }
            Type::Record(record) => {
                let fields = Type::Tuple(record.types().to_vec());
                let first = self.registers_for(&fields);
                self.default(&fields, first);
                self.asm
                    .on_values(sequences::literal, to, &[first], &Type::Unit)
                    .count = span(&fields).into();
            }
            _ if ty.item().is_some() => {
                _ = self.asm.on_values(sequences::literal, to, &[], &Type::Unit)
            }
            _ => (0..span(ty)).for_each(|word| self.asm.emit(Op::Const(to + word, 0))),
        }
    }

    fn length(&mut self, collection: &Expr, to: Register) {
        let handle = self.glance(collection);
        self.measure(handle, &collection.ty, to);
        if let Type::List(item) | Type::Deque(item) = &collection.ty
            && span(item) > 1
        {
            self.asm.emit(Op::FloorDivImm(to, to, span(item).into()));
        }
    }

    /// A number that is zero only if the collection is empty.
    pub(super) fn size(&mut self, collection: &Expr) -> Register {
        let (handle, size) = (self.glance(collection), self.asm.registers(1));
        self.measure(handle, &collection.ty, size);
        size
    }

    /// Counts a table's entries, or a sequence's words.
    fn measure(&mut self, handle: Register, ty: &Type, to: Register) {
        if is_table(ty) {
            self.asm.on_contents(tables::len, to, &[handle], ty);
        } else {
            self.asm.emit(Op::Len(to, handle));
        }
    }

    fn get_or_default(&mut self, dict: &Expr, key: &Expr, default: &Expr, to: Register) {
        let given = [self.operand(dict), self.glance(key)];
        let (offset, end) = (self.asm.registers(1), self.asm.label());
        self.asm
            .on_contents(tables::find_value, offset, &given, &dict.ty);
        let value = self.temporary(default);
        self.asm.emit(Op::JumpEqImm(offset, ABSENT, end));
        self.load_copy(value, ValueLocation::words(given[0], offset), &default.ty);
        self.asm.bind(end);
        self.asm.copy(to, value, span(&default.ty));
    }

    fn search(&mut self, question: GameQuery, argument: &Expr, to: Register) {
        let (value, frame) = (self.glance(argument), self.registers_for(&argument.ty));
        self.asm.copy(frame, value, span(&argument.ty));
        self.asm.emit(Op::Search(question, frame));
        self.asm.copy(to, frame, 1);
    }
}

pub fn is_table(ty: &Type) -> bool {
    matches!(ty, Type::Dict(..) | Type::Set(_))
}

fn instruction(builtin: Builtin, result: &Type, to: Register, given: &[Register]) -> Option<Op> {
    let is_integer = matches!(result, Type::Int | Type::Bool | Type::Char);
    Some(match (builtin, given) {
        (Builtin::IntToFloat, &[a]) => Op::IntToFloat(to, a),
        (Builtin::Min, &[a, b]) if is_integer => Op::Min(to, a, b),
        (Builtin::Max, &[a, b]) if is_integer => Op::Max(to, a, b),
        (Builtin::MulMod, &[a, b, modulus]) => Op::MulMod(to, a, b, modulus),
        _ => return None,
    })
}

fn routine(builtin: Builtin, arguments: &[&Type]) -> Option<Routine> {
    let on_table = arguments.first().is_some_and(|first| is_table(first));
    Some(match builtin {
        Builtin::Scientific => text::scientific,
        Builtin::Encode | Builtin::Decode => return None,
        Builtin::FloatToInt => floats::to_integer,
        Builtin::Math(_) | integer_function!() => library::plain_function,
        Builtin::CharToStr => sequences::literal,
        Builtin::Chr => text::character,
        Builtin::ParseInt => text::parse_int,
        Builtin::ParseFloat => text::parse_float,
        Builtin::Find => text::find,
        Builtin::PowMod => integers::power_modulo,
        Builtin::Sum => integers::sum,
        Builtin::Contains if on_table => tables::contains,
        Builtin::Contains if arguments == [&Type::Str; 2] => text::contains,
        Builtin::Contains => sequences::contains,
        Builtin::Remove if on_table => tables::remove,
        Builtin::Remove => sequences::remove,
        Builtin::Add => tables::add,
        Builtin::Discard => tables::discard,
        Builtin::Filled => sequences::filled,
        Builtin::Concat => sequences::concatenate,
        Builtin::Repeat => sequences::repeat,
        Builtin::PushFront => sequences::push_front,
        Builtin::Extend => sequences::extend,
        Builtin::Insert => sequences::insert,
        Builtin::Pop => sequences::pop,
        Builtin::PopFront => sequences::pop_front,
        Builtin::Clear => sequences::clear,
        Builtin::Reverse => sequences::reverse,
        Builtin::Min => ordering::min,
        Builtin::Max => ordering::max,
        Builtin::MinOf => ordering::min_of,
        Builtin::MaxOf => ordering::max_of,
        Builtin::BisectLeft => ordering::bisect_left,
        Builtin::BisectRight => ordering::bisect_right,
        Builtin::Sort => ordering::sort,
        Builtin::SortBy => ordering::sort_by,
        Builtin::SortByDescending => ordering::sort_by_descending,
        Builtin::Heapify => ordering::heapify,
        Builtin::HeapPush => ordering::heap_push,
        Builtin::HeapPop => ordering::heap_pop,
        // These are instructions, or nothing at all.
        Builtin::BoolToInt
        | Builtin::Ord
        | Builtin::IntToFloat
        | Builtin::Abs
        | Builtin::MulMod => return None,
        Builtin::Len | Builtin::IsEmpty | Builtin::Get | Builtin::Push => return None,
        Builtin::Wins | Builtin::WinsSum | Builtin::Grundy => return None,
        Builtin::Default | Builtin::New | Builtin::IsNull | Builtin::Same => return None,
        Builtin::Convert | Builtin::IsFloat | Builtin::System(_) | Builtin::Address => return None,
        // Only a standalone program has these.
        Builtin::Read(_) | Builtin::ParseInts => return None,
    })
}
