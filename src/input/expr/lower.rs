//! Turns Python's syntax tree into a [`FormatNode`], or hands the expression to the code language.

use std::ops::Range;
use std::sync::Arc;

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr as Ast, Number, UnaryOp};
use ruff_text_size::Ranged;

use super::interpreted::Interpreted;
use super::spelling::Spelling;
use super::{Aggregate, FormatExpr, FormatNode, Operator};
use crate::diagnostic::{Diagnostic, Result, Snippet};
use crate::input::limits::MAX_EXPRESSION_BYTES;
use crate::lang::ir::CompareOp;
use crate::lang::{Type, Value, comparison};

/// A name that expressions may use.
#[derive(Clone, Debug)]
pub struct FormatName {
    pub name: String,
    pub ty: Type,
    pub node: FormatNode,
    /// It may pass 64 bits, which expressions do not.
    pub is_large: bool,
}

/// The variable of the generator that is being lowered, and its type.
type LoopVariable<'a> = Option<(&'a str, &'a Type)>;

type TypedNode = (FormatNode, Type);

/// One piece of Python within a format.
pub struct Lowering<'a> {
    pub source: &'a Snippet,
    /// Where the piece begins in `source`.
    pub offset: usize,
    pub scope: &'a [FormatName],
}

fn range_of(node: &impl Ranged) -> Range<usize> {
    node.start().to_usize()..node.end().to_usize()
}

impl Lowering<'_> {
    pub fn parse(&self, end: usize) -> Result<Ast> {
        match ruff_python_parser::parse_expression(&self.source.text()[self.offset..end]) {
            Ok(parsed) => Ok(parsed.into_expr()),
            Err(failure) => {
                let place = self.source.place(self.range(&failure.location));
                let reason = failure.error.to_string().to_lowercase();
                Err(
                    Diagnostic::error(format!("this is not an expression: {reason}"))
                        .at(place)
                        .hint("bounds are Python, and commas go between fields: `n: 1..9, m: 1..2 * n`"),
                )
            }
        }
    }

    pub fn range(&self, node: &impl Ranged) -> Range<usize> {
        let range = range_of(node);
        self.offset + range.start..self.offset + range.end
    }

    pub fn error(&self, node: &impl Ranged, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.source.place(self.range(node)))
    }

    pub fn lower(&self, tree: &Ast) -> Result<(FormatExpr, Type)> {
        let spelling = Spelling::of(tree, self)?;
        if let Some(large) = spelling
            .used
            .iter()
            .map(|&at| &self.scope[at])
            .find(|it| it.is_large)
        {
            let error = self.error(
                tree,
                format!(
                    "`{}` may pass 64 bits, so the format cannot compute with it",
                    large.name
                ),
            );
            return Err(error.hint("state this with an `assert` in the reference"));
        }
        let (node, ty) = match self.node(tree, None) {
            Some(typed) => typed,
            None => {
                let used = spelling.used.iter().map(|&at| &self.scope[at]);
                let (names, arguments): (Vec<_>, _) = used
                    .map(|used| ((used.name.clone(), used.ty.clone()), used.node.clone()))
                    .unzip();
                let (interpreted, ty) = Interpreted::compile(&spelling.plain(), &names, arguments)?;
                (FormatNode::Interpreted(Arc::new(interpreted)), ty)
            }
        };
        let (range, pieces) = (self.range(tree), spelling.pieces());
        Ok((
            FormatExpr {
                node,
                range,
                pieces,
            },
            ty,
        ))
    }

    /// None for what the small evaluator does not cover, mistakes of type included.
    pub(super) fn node(&self, tree: &Ast, bound: LoopVariable) -> Option<TypedNode> {
        match tree {
            Ast::NumberLiteral(literal) => self.number(literal),
            Ast::BooleanLiteral(literal) => {
                Some((FormatNode::Int(literal.value.into()), Type::Bool))
            }
            Ast::StringLiteral(literal) => {
                let text = literal.value.to_str().to_owned();
                Some((FormatNode::Literal(Value::Str(text)), Type::Str))
            }
            Ast::Name(name) => match bound {
                Some((variable, ty)) if name.id == variable => {
                    Some((FormatNode::Element, ty.clone()))
                }
                _ => (self.scope.iter().rfind(|binding| name.id == binding.name))
                    .map(|binding| (binding.node.clone(), binding.ty.clone())),
            },
            Ast::UnaryOp(unary) => self.unary(unary, bound),
            Ast::BinOp(binary) => {
                let (left, right) = (
                    self.int(&binary.left, bound)?,
                    self.int(&binary.right, bound)?,
                );
                Some((left.binary(operator(binary.op)?, right), Type::Int))
            }
            Ast::BoolOp(joined) => {
                let parts = joined.values.iter().map(|part| self.truth(part, bound));
                let join = if joined.op == BoolOp::And {
                    FormatNode::All
                } else {
                    FormatNode::Any
                };
                Some((join(parts.collect::<Option<_>>()?), Type::Bool))
            }
            Ast::Compare(chain) => self
                .chain(chain, bound)
                .filter(is_modest)
                .map(|node| (node, Type::Bool)),
            Ast::If(choice) => {
                let [test, yes, no] = [&choice.test, &choice.body, &choice.orelse];
                let parts = [
                    self.int(test, bound)?,
                    self.int(yes, bound)?,
                    self.int(no, bound)?,
                ];
                Some((FormatNode::Choice(Box::new(parts)), Type::Int))
            }
            Ast::Subscript(subscript) => {
                let (whole, ty) = self.node(&subscript.value, bound)?;
                let item = if ty == Type::Str {
                    ty
                } else {
                    ty.item()?.clone()
                };
                Some((
                    FormatNode::Item(Box::new([whole, self.int(&subscript.slice, bound)?])),
                    item,
                ))
            }
            Ast::Call(call) => self.call(call, bound).filter(|typed| is_modest(&typed.0)),
            _ => None,
        }
    }

    fn int(&self, tree: &Ast, bound: LoopVariable) -> Option<FormatNode> {
        let (node, ty) = self.node(tree, bound)?;
        matches!(ty, Type::Int | Type::Bool).then_some(node)
    }

    fn truth(&self, tree: &Ast, bound: LoopVariable) -> Option<FormatNode> {
        let (node, ty) = self.node(tree, bound)?;
        (ty == Type::Bool).then_some(node)
    }

    fn number(&self, literal: &ast::ExprNumberLiteral) -> Option<TypedNode> {
        let text = self.source.text()[self.range(literal)].replace('_', "");
        let integer = match &literal.value {
            Number::Int(value) => value
                .as_u64()
                .map(i128::from)
                .or_else(|| text.parse().ok())?,
            &Number::Float(value) => match scientific_integer(&text) {
                Some(integer) => integer,
                None => return Some((FormatNode::Literal(Value::Float(value)), Type::Float)),
            },
            Number::Complex { .. } => return None,
        };
        Some((FormatNode::Int(integer), Type::Int))
    }

    fn unary(&self, unary: &ast::ExprUnaryOp, bound: LoopVariable) -> Option<TypedNode> {
        Some(match (unary.op, self.node(&unary.operand, bound)?) {
            (UnaryOp::Not, (node, Type::Int | Type::Bool)) => (node.negated(), Type::Bool),
            (UnaryOp::UAdd, typed @ (_, Type::Int | Type::Float)) => typed,
            (UnaryOp::USub, (node, Type::Int)) => (FormatNode::Int(0).minus(node), Type::Int),
            (UnaryOp::USub, (FormatNode::Literal(Value::Float(value)), ty)) => {
                (FormatNode::Literal(Value::Float(-value)), ty)
            }
            _ => return None,
        })
    }

    fn chain(&self, chain: &ast::ExprCompare, bound: LoopVariable) -> Option<FormatNode> {
        let lefts = std::iter::once(&*chain.left).chain(&chain.comparators);
        let mut links = Vec::new();
        for ((left, &op), right) in lefts.zip(&chain.ops).zip(&chain.comparators) {
            let left = self.node(left, bound)?;
            links.push(match op {
                CmpOp::NotIn => self.absence(left, right, bound)?,
                CmpOp::In => self.absence(left, right, bound)?.negated(),
                _ => compared(comparison(op)?, left, self.node(right, bound)?)?,
            });
        }
        if links.len() == 1 {
            links.pop()
        } else {
            Some(FormatNode::All(links))
        }
    }

    /// `wanted not in whole`.
    fn absence(&self, wanted: TypedNode, whole: &Ast, bound: LoopVariable) -> Option<FormatNode> {
        let differs = |other| compared(CompareOp::Ne, other, wanted.clone());
        let items: &[Ast] = match whole {
            Ast::Tuple(tuple) => &tuple.elts,
            Ast::List(list) => &list.elts,
            Ast::Set(set) => &set.elts,
            _ => {
                let (list, Type::List(item)) =
                    self.node(whole, bound).filter(|_| bound.is_none())?
                else {
                    return None;
                };
                return Some(FormatNode::Every(Box::new([
                    list,
                    differs((FormatNode::Element, *item))?,
                ])));
            }
        };
        let parts = items.iter().map(|item| differs(self.node(item, bound)?));
        Some(FormatNode::All(parts.collect::<Option<_>>()?))
    }

    fn call(&self, call: &ast::ExprCall, bound: LoopVariable) -> Option<TypedNode> {
        let function = self
            .function(&call.func)
            .filter(|_| call.arguments.keywords.is_empty())?;
        let fold = |fold, inner| FormatNode::Fold(fold, Box::new(inner));
        let node = match (function, &*call.arguments.args) {
            ("all" | "any", [Ast::Generator(generator)]) if bound.is_none() => {
                let (list, condition) =
                    self.over(generator, |item, bound| self.truth(item, bound))?;
                let every = |condition| FormatNode::Every(Box::new([list, condition]));
                return Some(match function {
                    "all" => (every(condition), Type::Bool),
                    _ => (every(condition.negated()).negated(), Type::Bool),
                });
            }
            ("sum", [Ast::Generator(generator)]) if bound.is_none() => {
                match self.over(generator, |item, bound| self.int(item, bound))? {
                    (list, FormatNode::Fold(Aggregate::Length, of))
                        if matches!(*of, FormatNode::Element) =>
                    {
                        fold(Aggregate::SumOfLengths, list)
                    }
                    _ => return None,
                }
            }
            ("sum", [Ast::Call(map)]) => {
                fold(Aggregate::SumOfLengths, self.lengths_of(map, bound)?)
            }
            ("len", [whole]) => {
                let (whole, ty) = self.node(whole, bound)?;
                ty.item().map(|_| fold(Aggregate::Length, whole))?
            }
            ("sum", [list]) => fold(Aggregate::Sum, self.integers(list, bound)?),
            ("min", [list]) => fold(Aggregate::Least, self.integers(list, bound)?),
            ("max", [list]) => fold(Aggregate::Greatest, self.integers(list, bound)?),
            ("abs", [number]) => {
                let number = self.int(number, bound)?;
                FormatNode::Int(0).minus(number.clone()).max(number)
            }
            ("min", numbers) => self.reduced(Operator::Min, numbers, bound)?,
            ("max", numbers) => self.reduced(Operator::Max, numbers, bound)?,
            ("gcd", numbers @ [_, _, ..]) => self.reduced(Operator::Gcd, numbers, bound)?,
            _ => return None,
        };
        Some((node, Type::Int))
    }

    /// The name of a called function, unless a field hides it.
    pub fn function<'t>(&self, callee: &'t Ast) -> Option<&'t str> {
        match callee {
            Ast::Name(name) if self.scope.iter().all(|binding| name.id != binding.name) => {
                Some(name.id.as_str())
            }
            Ast::Attribute(member) if self.function(&member.value) == Some("math") => {
                Some(member.attr.as_str())
            }
            _ => None,
        }
    }

    fn integers(&self, list: &Ast, bound: LoopVariable) -> Option<FormatNode> {
        let (list, ty) = self.node(list, bound)?;
        (ty.item() == Some(&Type::Int)).then_some(list)
    }

    /// The list in `map(len, list)`.
    fn lengths_of(&self, map: &ast::ExprCall, bound: LoopVariable) -> Option<FormatNode> {
        let [measure, list] = &*map.arguments.args else {
            return None;
        };
        let (list, ty) = self.node(list, bound)?;
        let functions = (self.function(&map.func)?, self.function(measure)?);
        (functions == ("map", "len") && ty.item()?.item().is_some()).then_some(list)
    }

    fn reduced(
        &self,
        operator: Operator,
        numbers: &[Ast],
        bound: LoopVariable,
    ) -> Option<FormatNode> {
        let numbers = numbers.iter().map(|number| self.int(number, bound));
        numbers.reduce(|a, b| Some(a?.binary(operator, b?)))?
    }

    /// The list and the item of `item for name in list`.
    fn over(
        &self,
        generator: &ast::ExprGenerator,
        lower: impl Fn(&Ast, LoopVariable) -> Option<FormatNode>,
    ) -> Option<(FormatNode, FormatNode)> {
        let [clause] = &*generator.generators else {
            return None;
        };
        match (&clause.target, self.node(&clause.iter, None)?) {
            (Ast::Name(name), (list, Type::List(item))) if clause.ifs.is_empty() => Some((
                list,
                lower(&generator.elt, Some((name.id.as_str(), &item)))?,
            )),
            _ => None,
        }
    }
}

/// Chains and `abs` repeat their parts, so nesting them could double the tree at each level.
fn is_modest(node: &FormatNode) -> bool {
    node.size() <= 2 * MAX_EXPRESSION_BYTES
}

fn compared(comparison: CompareOp, left: TypedNode, right: TypedNode) -> Option<FormatNode> {
    let sides = Box::new([left.0, right.0]);
    match (left.1, right.1) {
        (Type::Int | Type::Bool, Type::Int | Type::Bool) => {
            Some(FormatNode::Compare(comparison, sides))
        }
        (Type::Int | Type::Float, Type::Int | Type::Float) | (Type::Str, Type::Str) => {
            Some(FormatNode::CompareValues(comparison, sides))
        }
        _ => None,
    }
}

/// The exact value of a literal such as `2e5` or `2.5e18`, if that is whole.
fn scientific_integer(text: &str) -> Option<i128> {
    let (mantissa, exponent) = text.split_once(['e', 'E'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent
        .parse::<u32>()
        .ok()?
        .checked_sub(fraction.len() as u32)?;
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    digits.checked_mul(10i128.checked_pow(zeros)?)
}

fn operator(op: ast::Operator) -> Option<Operator> {
    Some(match op {
        ast::Operator::Add => Operator::Add,
        ast::Operator::Sub => Operator::Subtract,
        ast::Operator::Mult => Operator::Multiply,
        ast::Operator::FloorDiv => Operator::Divide,
        ast::Operator::Mod => Operator::Remainder,
        ast::Operator::Pow => Operator::Power,
        ast::Operator::LShift => Operator::ShiftLeft,
        ast::Operator::RShift => Operator::ShiftRight,
        ast::Operator::BitAnd => Operator::And,
        ast::Operator::BitOr => Operator::Or,
        ast::Operator::BitXor => Operator::Xor,
        ast::Operator::Div | ast::Operator::MatMult => return None,
    })
}
