//! The types that comparisons and arithmetic give.

use ruff_python_ast::{self as ast, CmpOp, Expr, Operator, UnaryOp};

use super::Inference;
use crate::lang::syntax::{Arguments, constant, is_negated, operator_name};
use crate::lang::ty::Ty;

impl<'a> Inference<'a> {
    pub(super) fn comparison(&mut self, chain: &'a ast::ExprCompare) -> Ty {
        let mut left = self.expr(&chain.left);
        for (op, node) in chain.ops.iter().zip(&chain.comparators) {
            let right = self.expr(node);
            let keys = node
                .as_call_expr()
                .and_then(|it| it.func.as_attribute_expr())
                .filter(|it| &it.attr == "keys");
            let container = keys.map_or(right.clone(), |it| self.expr(&it.value));
            for member in container.members() {
                match (op, member) {
                    (CmpOp::In | CmpOp::NotIn, Ty::Dict(..) | Ty::Set(_)) => {
                        self.look_up(member, &left)
                    }
                    (CmpOp::In | CmpOp::NotIn, Ty::List(item) | Ty::Deque(item)) => {
                        _ = self.join(item, &left)
                    }
                    (CmpOp::In | CmpOp::NotIn, _)
                        if self
                            .dunder(member, "__contains__", vec![left.clone()])
                            .is_some() => {}
                    (CmpOp::In | CmpOp::NotIn, _) => {
                        self.note_table(node, member);
                        let item = self.item(member);
                        self.join(&left, &item);
                    }
                    _ => _ = self.join(&left, member),
                }
            }
            left = right;
        }
        Ty::Bool
    }

    pub(super) fn arithmetic(
        &mut self,
        op: Operator,
        left: &Ty,
        right: &Ty,
        written: Option<&Expr>,
    ) -> Ty {
        let mut results = Vec::new();
        for a in left.members() {
            let own = self.dunder(
                a,
                &format!("__{}__", operator_name(op)),
                vec![right.clone()],
            );
            match own {
                Some(result) => results.push(result),
                None => results.extend(
                    right
                        .members()
                        .iter()
                        .map(|b| self.operation(op, a, b, written)),
                ),
            }
        }
        self.common(&results)
    }

    fn operation(&mut self, op: Operator, left: &Ty, right: &Ty, written: Option<&Expr>) -> Ty {
        use Operator::*;
        let either = |test: fn(&Ty) -> bool| [left, right].into_iter().find(|ty| test(ty));
        let both = |test: &dyn Fn(&Ty) -> bool| {
            [left, right]
                .into_iter()
                .all(|ty| *ty == Ty::Unknown || test(ty))
        };
        let sequence = either(|ty| ty.is_text() || ty.is_tuple() || ty.is_collection());
        if op == Mod && left.is_text() {
            Ty::Str
        } else if let Some(result) = self.dunder(
            right,
            &format!("__r{}__", operator_name(op)),
            vec![left.clone()],
        ) {
            result
        } else if let Some(function) = self.extension(left, &format!("__{}__", operator_name(op))) {
            self.call_value(
                &Ty::Function(function),
                Arguments::ready(vec![left.clone(), right.clone()]),
            )
        } else if let Some(sequence) = sequence {
            let fits = match op {
                Mult => both(&|ty| std::ptr::eq(ty, sequence) || ty.is_integer()),
                _ => {
                    both(&|ty| ty.kind() == sequence.kind())
                        && (op == Add) != matches!(sequence, Ty::Set(_))
                }
            };
            let [left, right, sequence] = [left, right, sequence].map(|ty| match ty {
                Ty::Tuple(_) => Ty::row(self.item(ty)),
                Ty::Char => Ty::Str,
                _ => ty.clone(),
            });
            match (fits, op) {
                (false, _) => Ty::Unknown,
                (true, Mult) => sequence,
                (true, _) => self.common(&[left, right]),
            }
        } else if !both(&Ty::is_numeric) || either(|ty| *ty == Ty::Unknown).is_some() {
            Ty::Unknown
        } else if op == Div || either(|ty| *ty == Ty::Float).is_some() {
            Ty::Float
        } else if matches!(op, BitAnd | BitOr | BitXor)
            && both(&|ty| matches!(ty, Ty::Bool | Ty::IntOrBool))
        {
            self.common(&[left.clone(), right.clone()])
        } else if matches!(op, BitAnd | BitOr | BitXor | LShift | RShift) {
            Ty::Int
        } else if op == Pow && matches!(written.and_then(constant), Some(Some(..0))) {
            Ty::Float
        } else if either(Ty::is_real).is_some() || op == Pow && written.is_some_and(is_negated) {
            Ty::Number
        } else {
            Ty::Int
        }
    }
}

pub fn unary_method(op: UnaryOp) -> &'static str {
    match op {
        UnaryOp::USub => "__neg__",
        UnaryOp::UAdd => "__pos__",
        UnaryOp::Invert | UnaryOp::Not => "__invert__",
    }
}
