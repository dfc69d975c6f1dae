//! Small changes to code, of the kind that a slip would make.

use std::ops::Range;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::source::Source;
use super::unit::Part;
use crate::diagnostic::Snippet;

/// A longer list is a table, whose every entry would ask for a golden case of its own.
const LONGEST_MUTATED_LIST: usize = 16;

/// A replacement in a snippet's text. The result may well not compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mutant {
    pub range: Range<usize>,
    pub replacement: String,
}

/// Flipped comparisons, constants off by one, swapped operators, and dropped branches and
/// statements, in the order of the text. Code that does not parse has none.
pub fn mutants(code: &Snippet) -> Vec<Mutant> {
    let Ok(source) = Source::parse(Part::Code, code) else {
        return Vec::new();
    };
    let mut collector = Collector {
        text: code.text(),
        mutants: Vec::new(),
    };
    collector.visit_body(&source.body);
    collector.mutants.sort_by_key(|mutant| mutant.range.start);
    collector.mutants
}

struct Collector<'a> {
    text: &'a str,
    mutants: Vec<Mutant>,
}

impl Collector<'_> {
    fn replace(&mut self, range: impl Into<Range<usize>>, replacement: impl ToString) {
        self.mutants.push(Mutant {
            range: range.into(),
            replacement: replacement.to_string(),
        });
    }

    /// Parentheses may stand between an operator and its operands, so it is searched for.
    fn swap_operator(&mut self, left: &Expr, right: &Expr, old: &str, new: &str) {
        let between = TextRange::new(left.end(), right.start());
        if let Some(at) = self.text[between].find(old) {
            let start = between.start().to_usize() + at;
            self.replace(start..start + old.len(), new);
        }
    }

    fn swap_arithmetic(&mut self, left: &Expr, right: &Expr, operator: Operator) {
        let other = match operator {
            Operator::Add => Operator::Sub,
            Operator::Sub | Operator::Mult => Operator::Add,
            Operator::BitXor | Operator::BitAnd => Operator::BitOr,
            Operator::BitOr => Operator::BitAnd,
            Operator::FloorDiv => Operator::Mod,
            Operator::Mod => Operator::FloorDiv,
            _ => return,
        };
        self.swap_operator(left, right, operator.as_str(), other.as_str());
    }

    fn flip_comparisons(&mut self, compare: &ast::ExprCompare) {
        let lefts = std::iter::once(&*compare.left).chain(compare.comparators.iter());
        for ((left, right), operator) in lefts
            .zip(compare.comparators.iter())
            .zip(compare.ops.iter())
        {
            let others: &[CmpOp] = match operator {
                CmpOp::Lt => &[CmpOp::LtE, CmpOp::Gt],
                CmpOp::LtE => &[CmpOp::Lt, CmpOp::GtE],
                CmpOp::Gt => &[CmpOp::GtE, CmpOp::Lt],
                CmpOp::GtE => &[CmpOp::Gt, CmpOp::LtE],
                _ => &[operator.negate()],
            };
            for other in others {
                self.swap_operator(left, right, operator.as_str(), other.as_str());
            }
        }
    }
}

impl<'a> Visitor<'a> for Collector<'_> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            // An assertion changes no answer, so no test could notice a change to it.
            Stmt::Assert(_) => return,
            Stmt::If(branching) => {
                let later = branching
                    .elif_else_clauses
                    .iter()
                    .filter_map(|clause| clause.test.as_ref());
                for test in std::iter::once(&*branching.test).chain(later) {
                    self.replace(test.range(), "False");
                }
            }
            Stmt::AugAssign(update) => {
                self.swap_arithmetic(&update.target, &update.value, update.op);
                self.replace(stmt.range(), "pass");
            }
            Stmt::Expr(call) if call.value.is_call_expr() => self.replace(stmt.range(), "pass"),
            Stmt::Break(_) | Stmt::Continue(_) => self.replace(stmt.range(), "pass"),
            _ => {}
        }
        visitor::walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Compare(compare) => self.flip_comparisons(compare),
            Expr::BinOp(binary) => self.swap_arithmetic(&binary.left, &binary.right, binary.op),
            Expr::BoolOp(logic) => {
                let other = if logic.op == BoolOp::And {
                    BoolOp::Or
                } else {
                    BoolOp::And
                };
                for pair in logic.values.windows(2) {
                    self.swap_operator(&pair[0], &pair[1], logic.op.as_str(), other.as_str());
                }
            }
            Expr::If(choice) => {
                self.replace(choice.test.range(), "True");
                self.replace(choice.test.range(), "False");
            }
            Expr::NumberLiteral(ast::ExprNumberLiteral {
                value: ast::Number::Int(int),
                ..
            }) => {
                let value = int.as_u64().unwrap_or(0);
                for other in value.checked_add(1).into_iter().chain(value.checked_sub(1)) {
                    self.replace(expr.range(), other);
                }
            }
            Expr::Call(call) => match call.func.as_name_expr().map(|name| name.id.as_str()) {
                Some("min") => self.replace(call.func.range(), "max"),
                Some("max") => self.replace(call.func.range(), "min"),
                _ => {}
            },
            Expr::List(list) if list.elts.len() > LONGEST_MUTATED_LIST => return,
            _ => {}
        }
        visitor::walk_expr(self, expr);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_slip_is_made() {
        let text = "if (a) < b and c:\n    x += 1\n";
        let changed: Vec<String> = (mutants(&Snippet::standalone("code", text)).into_iter())
            .map(|mutant| {
                [
                    &text[..mutant.range.start],
                    &mutant.replacement,
                    &text[mutant.range.end..],
                ]
                .concat()
            })
            .collect();
        for expected in [
            "if False:",
            "(a) <= b",
            "(a) > b",
            "b or c",
            "    pass",
            "x -= 1",
            "x += 2",
            "x += 0",
        ] {
            assert!(
                changed.iter().any(|text| text.contains(expected)),
                "{expected}"
            );
        }
        assert_eq!(changed.len(), 8);
    }
}
