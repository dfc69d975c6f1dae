//! Chooses the instructions for arithmetic.

use super::Compiler;
use crate::interp::Word;
use crate::interp::bytecode::{Op, Register};
use crate::interp::library::{Routine, exact, floats, integers};
use crate::lang::Type;
use crate::lang::ir::{BinaryOp, Expr, UnaryOp};

const SIGN_BIT: Word = Word::MIN;

/// How an operator is carried out on two registers.
enum OperatorCode {
    Instruction(fn(Register, Register, Register) -> Op),
    Library(Routine),
}

impl Compiler<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: &Expr, to: Register) {
        let a = self.operand(operand);
        if operand.ty.is_wide() {
            let (routine, ones) = match op {
                UnaryOp::Negate => (exact::negate as Routine, a),
                _ => (exact::operator(BinaryOp::BitXor), self.asm.load(-1)),
            };
            self.asm.on_values(routine, to, &[a, ones], &Type::Unit);
            return;
        }
        self.asm.emit(match op {
            UnaryOp::Negate if operand.ty == Type::Float => Op::XorImm(to, a, SIGN_BIT),
            UnaryOp::Negate => Op::Negate(to, a),
            UnaryOp::Invert => Op::XorImm(to, a, -1),
            UnaryOp::Not => Op::XorImm(to, a, 1),
        });
    }

    pub(super) fn absolute(&mut self, operand: &Expr, to: Register) {
        let a = self.operand(operand);
        self.asm.emit(match operand.ty {
            Type::Float => Op::AndImm(to, a, !SIGN_BIT),
            _ => Op::Abs(to, a),
        });
    }

    pub(super) fn binary(&mut self, op: BinaryOp, a: &Expr, b: &Expr, to: Register) {
        use BinaryOp::{Add, BitAnd, BitXor, Mul};
        let commutes = matches!(op, Add | Mul | BitAnd | BitXor);
        let (a, b) = match self.literal(a) {
            Some(_) if commutes => (b, a),
            _ => (a, b),
        };
        let a = self.operand(a);
        self.apply(op, a, b, to);
    }

    /// `to = a op b`, where `a` is evaluated already.
    pub(super) fn apply(&mut self, op: BinaryOp, a: Register, b: &Expr, to: Register) {
        let constant = self
            .literal(b)
            .filter(|_| b.ty != Type::Float && !b.ty.is_wide());
        if let Some(instruction) = constant.and_then(|b| with_constant(op, to, a, b)) {
            return self.asm.emit(instruction);
        }
        let (method, b) = (method(op, &b.ty), self.operand(b));
        match method {
            OperatorCode::Instruction(instruction) => self.asm.emit(instruction(to, a, b)),
            OperatorCode::Library(routine) => {
                self.asm.on_values(routine, to, &[a, b], &Type::Unit);
            }
        }
    }
}

fn with_constant(op: BinaryOp, to: Register, a: Register, b: Word) -> Option<Op> {
    let is_power_of_two = b > 0 && b.cast_unsigned().is_power_of_two();
    Some(match op {
        BinaryOp::Add => Op::AddImm(to, a, b),
        BinaryOp::Sub => Op::AddImm(to, a, b.checked_neg()?),
        BinaryOp::Mul => Op::MulImm(to, a, b),
        BinaryOp::FloorDiv if is_power_of_two => Op::ShrImm(to, a, b.ilog2()),
        BinaryOp::FloorDiv if b > 0 => Op::FloorDivImm(to, a, b),
        BinaryOp::Mod if is_power_of_two => Op::AndImm(to, a, b - 1),
        BinaryOp::Mod if b > 0 => Op::ModImm(to, a, b),
        BinaryOp::Pow if b == 2 => Op::Mul(to, a, a),
        BinaryOp::BitAnd => Op::AndImm(to, a, b),
        BinaryOp::BitXor => Op::XorImm(to, a, b),
        BinaryOp::Shr if b >= 0 => Op::ShrImm(to, a, b.min(63) as u32),
        _ => return None,
    })
}

fn method(op: BinaryOp, operands: &Type) -> OperatorCode {
    use OperatorCode::{Instruction, Library};
    match (op, operands) {
        (_, Type::Big | Type::Number) => Library(exact::operator(op)),
        (BinaryOp::Add, Type::Float) => Instruction(Op::FloatAdd),
        (BinaryOp::Sub, Type::Float) => Instruction(Op::FloatSub),
        (BinaryOp::Mul, Type::Float) => Instruction(Op::FloatMul),
        (BinaryOp::Div, Type::Float) => Instruction(Op::FloatDiv),
        (BinaryOp::Pow, Type::Float) => Library(floats::power),
        (BinaryOp::Add, _) => Instruction(Op::Add),
        (BinaryOp::Sub, _) => Instruction(Op::Sub),
        (BinaryOp::Mul, _) => Instruction(Op::Mul),
        (BinaryOp::Div, _) => Library(floats::divide_integers),
        (BinaryOp::Pow, _) => Library(integers::power),
        (BinaryOp::FloorDiv, _) => Instruction(Op::FloorDiv),
        (BinaryOp::Mod, _) => Instruction(Op::Mod),
        (BinaryOp::BitAnd, _) => Instruction(Op::And),
        (BinaryOp::BitOr, _) => Instruction(Op::Or),
        (BinaryOp::BitXor, _) => Instruction(Op::Xor),
        (BinaryOp::Shl, _) => Instruction(Op::Shl),
        (BinaryOp::Shr, _) => Instruction(Op::Shr),
    }
}
