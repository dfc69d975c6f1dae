//! Evaluates expressions on intervals.

use super::analysis::{Analysis, Stage};
use super::builtins::{Leaves, builtin_result, joined, leaf_count, offset_in};
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::{Expr, ExprKind, FunctionId, UnaryOp, VarId};

impl Analysis<'_> {
    pub fn value_of(&self, var: VarId) -> Leaves {
        match self.here.values.get(&var) {
            Some(range) => vec![*range],
            None => self.summaries[var.0].clone(),
        }
    }

    pub fn eval(&mut self, expr: &Expr) -> Leaves {
        let mut value = self.compute(expr);
        if self.stage == Stage::TestingForTheEnd && expr.is_place() {
            value.fill(Interval::INT);
        }
        // Whatever has no rule of its own may be anything.
        value.resize(leaf_count(&expr.ty), Interval::INT);
        if expr.ty == Type::Int {
            self.exprs.insert(expr.id, value[0]);
        }
        value
    }

    fn compute(&mut self, expr: &Expr) -> Leaves {
        match &expr.kind {
            ExprKind::And(..) | ExprKind::Or(..) => {
                let before = self.here.clone();
                self.split(expr);
                self.here = before;
                return Leaves::new();
            }
            ExprKind::IfElse {
                condition,
                then,
                otherwise,
            } => {
                let before = self.here.clone();
                let fails = self.split(condition);
                let first = self.eval(then);
                self.here = fails;
                let second = self.eval(otherwise);
                self.here = before;
                return joined(&first, &second);
            }
            _ => {}
        }
        let operands: Vec<Leaves> = expr.children().into_iter().map(|e| self.eval(e)).collect();
        match &expr.kind {
            ExprKind::Int(value) => vec![Interval::point((*value).into())],
            ExprKind::Var(var) | ExprKind::Move(var) => self.value_of(*var),
            ExprKind::Tuple(_) => operands.concat(),
            ExprKind::Collection(_) => {
                let none = vec![Interval::EMPTY; leaf_count(&expr.ty)];
                operands.iter().fold(none, |all, item| joined(&all, item))
            }
            ExprKind::Index(of, _) | ExprKind::Field(of, _) => {
                operands[0][offset_in(expr) - offset_in(of)..].to_vec()
            }
            ExprKind::Entry { dict, .. } => {
                self.store(dict, &operands[1..].concat());
                joined(&operands[0][operands[1].len()..], &operands[2])
            }
            ExprKind::Slice { .. } | ExprKind::Copy(_) => operands[0].clone(),
            ExprKind::Unary(op, _) if expr.ty == Type::Int => {
                let offset = Interval::point((*op == UnaryOp::Invert).into());
                vec![operands[0][0].negated().minus(offset)]
            }
            ExprKind::Binary(op, a, b) if expr.ty == Type::Int => {
                vec![self.arithmetic(*op, (a, operands[0][0]), (b, operands[1][0]))]
            }
            ExprKind::Call(id, args) => self.call(*id, args, &operands),
            ExprKind::Builtin(builtin, args) => {
                if let Some(added) = builtin.added_argument() {
                    self.store(&args[0], &operands[added]);
                }
                builtin_result(*builtin, expr, &operands)
            }
            _ => Leaves::new(),
        }
    }

    fn call(&mut self, id: FunctionId, args: &[Expr], operands: &[Leaves]) -> Leaves {
        for ((param, arg), value) in self.program[id].params.iter().zip(args).zip(operands) {
            self.grow(param.0, 0, value);
            if self.program[*param].mutated {
                self.store(arg, &self.summaries[param.0].clone());
            }
        }
        self.summaries[self.program.variables.len() + id.0].clone()
    }
}
