//! Turns conditions into jumps.

use super::Compiler;
use super::assembler::Label;
use crate::interp::Word;
use crate::interp::bytecode::{Condition, Op, Register};
use crate::interp::library::{exact, ordering};
use crate::lang::Type;
use crate::lang::ir::{Builtin, CompareOp, Expr, ExprKind, UnaryOp};

impl Compiler<'_> {
    /// Runs what `branch` compiles for the truth of a condition.
    pub(super) fn choose(&mut self, condition: &Expr, branch: impl Fn(&mut Self, bool)) {
        let (otherwise, end) = (self.asm.label(), self.asm.label());
        self.jump_if(condition, false, otherwise);
        branch(self, true);
        self.asm.emit(Op::Jump(end));
        self.asm.bind(otherwise);
        branch(self, false);
        self.asm.bind(end);
    }

    /// Jumps if a condition is as `wanted`, and otherwise goes on.
    pub(super) fn jump_if(&mut self, condition: &Expr, wanted: bool, target: Label) {
        self.scoped(condition.at, |this| match &condition.kind {
            &ExprKind::Bool(truth) if truth == wanted => this.asm.emit(Op::Jump(target)),
            ExprKind::Bool(_) => {}
            ExprKind::Unary(UnaryOp::Not, operand) => this.jump_if(operand, !wanted, target),
            ExprKind::And(a, b) => this.short_circuit((a, b), false, wanted, target),
            ExprKind::Or(a, b) => this.short_circuit((a, b), true, wanted, target),
            _ if this.records_branches => this.record_and_jump(condition, wanted, target),
            _ => this.test(condition, wanted, target),
        });
    }

    /// `deciding` is the truth of the first operand that makes the second needless.
    fn short_circuit(
        &mut self,
        (a, b): (&Expr, &Expr),
        deciding: bool,
        wanted: bool,
        target: Label,
    ) {
        let next = self.asm.label();
        self.jump_if(a, deciding, if deciding == wanted { target } else { next });
        self.jump_if(b, wanted, target);
        self.asm.bind(next);
    }

    fn record_and_jump(&mut self, condition: &Expr, wanted: bool, target: Label) {
        let (branch, next) = (self.asm.code.branches.len() as u32, self.asm.label());
        self.asm.code.branches.push(Condition::of(condition));
        self.test(condition, !wanted, next);
        self.asm.emit(Op::Record(branch, wanted));
        self.asm.emit(Op::Jump(target));
        self.asm.bind(next);
        self.asm.emit(Op::Record(branch, !wanted));
    }

    fn test(&mut self, condition: &Expr, wanted: bool, target: Label) {
        let (op, a, b) = match &condition.kind {
            ExprKind::Compare(op, a, b) if a.ty == Type::Float => (
                CompareOp::Ne,
                self.compare_floats(*op, a, b),
                Operand::Constant(0),
            ),
            ExprKind::Compare(op, a, b)
                if a.ty.is_wide() && self.literal(a).or(self.literal(b)).is_none() =>
            {
                let (given, truth) = ([self.operand(a), self.operand(b)], self.asm.registers(1));
                self.compare_exact(*op, given, truth);
                (CompareOp::Ne, truth, Operand::Constant(0))
            }
            ExprKind::Compare(op, a, b) => self.comparison(*op, a, b),
            ExprKind::Builtin(Builtin::IsEmpty, arguments) => (
                CompareOp::Eq,
                self.size(&arguments[0]),
                Operand::Constant(0),
            ),
            _ => (CompareOp::Ne, self.operand(condition), Operand::Constant(0)),
        };
        let op = if wanted { op } else { op.negated() };
        self.jump_on(op, a, b, target);
    }

    pub(super) fn compare_exact(&mut self, op: CompareOp, given: [Register; 2], to: Register) {
        let number = exact::COMPARISONS.iter().position(|&it| it == op);
        self.asm
            .on_values(exact::compare, to, &given, &Type::Unit)
            .count = number.unwrap_or(0);
    }

    /// Reduces a comparison to one of two words.
    fn comparison(&mut self, op: CompareOp, a: &Expr, b: &Expr) -> (CompareOp, Register, Operand) {
        if !matches!(a.ty, Type::Int | Type::Big | Type::Bool | Type::Char) {
            let (given, order) = ([self.glance(a), self.glance(b)], self.asm.registers(1));
            self.asm.on_values(ordering::compare, order, &given, &a.ty);
            return (op, order, Operand::Constant(0));
        }
        match (self.literal(a), self.literal(b)) {
            (_, Some(b)) => (op, self.operand(a), Operand::Constant(b)),
            (Some(a), None) => (op.mirrored(), self.operand(b), Operand::Constant(a)),
            (None, None) => (op, self.operand(a), Operand::Register(self.operand(b))),
        }
    }

    /// Floats get a truth value first, since with NaN a failed test does not imply its opposite.
    fn compare_floats(&mut self, op: CompareOp, a: &Expr, b: &Expr) -> Register {
        let (a, b, truth) = (self.operand(a), self.operand(b), self.asm.registers(1));
        self.asm.emit(match op {
            CompareOp::Eq | CompareOp::Ne => Op::FloatEqual(truth, a, b),
            CompareOp::Lt => Op::FloatLess(truth, a, b),
            CompareOp::Le => Op::FloatAtMost(truth, a, b),
            CompareOp::Gt => Op::FloatLess(truth, b, a),
            CompareOp::Ge => Op::FloatAtMost(truth, b, a),
        });
        if op == CompareOp::Ne {
            self.asm.emit(Op::XorImm(truth, truth, 1));
        }
        truth
    }

    fn jump_on(&mut self, op: CompareOp, a: Register, b: Operand, target: Label) {
        use Operand::{Constant, Register};
        self.asm.emit(match (op, b) {
            (CompareOp::Eq, Register(b)) => Op::JumpEq(a, b, target),
            (CompareOp::Ne, Register(b)) => Op::JumpNe(a, b, target),
            (CompareOp::Lt, Register(b)) => Op::JumpLt(a, b, target),
            (CompareOp::Le, Register(b)) => Op::JumpLe(a, b, target),
            (CompareOp::Gt, Register(b)) => Op::JumpLt(b, a, target),
            (CompareOp::Ge, Register(b)) => Op::JumpLe(b, a, target),
            (CompareOp::Eq, Constant(b)) => Op::JumpEqImm(a, b, target),
            (CompareOp::Ne, Constant(b)) => Op::JumpNeImm(a, b, target),
            (CompareOp::Lt, Constant(b)) => Op::JumpLtImm(a, b, target),
            (CompareOp::Gt, Constant(b)) => Op::JumpGtImm(a, b, target),
            (CompareOp::Le, Constant(Word::MAX)) | (CompareOp::Ge, Constant(Word::MIN)) => {
                Op::Jump(target)
            }
            (CompareOp::Le, Constant(b)) => Op::JumpLtImm(a, b + 1, target),
            (CompareOp::Ge, Constant(b)) => Op::JumpGtImm(a, b - 1, target),
        });
    }
}

#[derive(Clone, Copy)]
enum Operand {
    Register(Register),
    Constant(Word),
}
