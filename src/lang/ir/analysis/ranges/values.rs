//! Evaluates expressions on intervals.

use super::leaves::{Leaves, builtin_result, hull, joined, leaf_count, offset_in};
use super::solver::{Section, Solver};
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::primitive::Effect;
use crate::lang::ir::{BinaryOp, Builtin, Expr, ExprKind, FunctionId, UnaryOp, VarId};

impl Solver<'_> {
    pub fn value_of(&self, var: VarId) -> Leaves {
        match self.here.values.get(&var) {
            Some(range) => vec![*range],
            None => self.summaries[var.0].clone(),
        }
    }

    pub fn eval(&mut self, expr: &Expr) -> Leaves {
        let mut value = self.compute(expr);
        if self.section == Section::TestingForTheEnd && expr.is_place() {
            value.fill(Interval::INT);
        }
        // Whatever has no rule of its own may be anything.
        value.resize(leaf_count(&expr.ty), Interval::INT);
        if !value.is_empty() {
            let known = self.ranges.exprs.entry(expr.id).or_insert(Interval::EMPTY);
            *known = known.hull(hull(&value));
        }
        value
    }

    fn compute(&mut self, expr: &Expr) -> Leaves {
        match &expr.kind {
            ExprKind::Compare(_, a, b) => {
                self.eval(a);
                self.eval(b);
                self.record_difference(expr.id, a, b);
                return Leaves::new();
            }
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
                if matches!(op, BinaryOp::FloorDiv | BinaryOp::Mod) {
                    self.record_difference(expr.id, a, b);
                }
                vec![self.arithmetic(*op, (a, operands[0][0]), (b, operands[1][0]))]
            }
            ExprKind::Call(id, args) => self.call(*id, args, &operands),
            ExprKind::Builtin(builtin, args) => {
                if let Some(added) = builtin.added_argument() {
                    self.store(&args[0], &operands[added]);
                }
                if builtin.effect() == Effect::Searches {
                    self.reach_positions(&operands[0]);
                }
                if matches!(builtin, Builtin::Min | Builtin::Max) {
                    self.record_difference(expr.id, &args[0], &args[1]);
                }
                builtin_result(*builtin, expr, &operands, &self.ranges)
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
