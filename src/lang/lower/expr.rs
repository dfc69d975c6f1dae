//! Expressions: the dispatch, names, literals and conditions.

use ruff_python_ast::{self as ast, BoolOp, Expr, Number, UnaryOp};

use super::unsupported::unsupported;
use super::{Call, Lowerer, Result, Typed};
use crate::lang::ir::{Block, Builtin, ExprKind};
use crate::lang::library::signatures;
use crate::lang::resolve::Callee;
use crate::lang::syntax::constant;

use crate::lang::ty::{TOO_LARGE, Ty};

/// Of a literal, as in CPython.
const MAX_DIGITS: usize = 4300;

pub const UNTYPED: &str = "cannot tell the type of this";

impl<'a> Lowerer<'a> {
    /// An expression whose value is used.
    pub fn value(&mut self, node: &'a Expr) -> Result<Typed> {
        let value = self.expr(node)?;
        self.within(node, |this| this.usable(value))
    }

    pub fn usable(&mut self, value: Typed) -> Result<Typed> {
        match &value.ty {
            Ty::Unknown => self.untyped(),
            ty if ty.is_too_large() => self.refuse(TOO_LARGE.0, TOO_LARGE.1),
            _ => Ok(self.as_value(value)),
        }
    }

    pub fn untyped<T>(&self) -> Result<T> {
        self.refuse(UNTYPED, "give it a value first, or annotate it; to assign a top-level name in a function, declare it `global`")
    }

    /// Makes a call that gives nothing, and gives `None` for it.
    pub fn as_value(&mut self, value: Typed) -> Typed {
        if value.expr.ty == super::Type::Unit {
            self.discard(value)
        } else {
            value
        }
    }

    pub fn expr(&mut self, node: &'a Expr) -> Result<Typed> {
        let value = self.within(node, |this| {
            let value = this.dispatch(node)?;
            this.guarded(value).and_then(|it| this.as_inferred(it))
        })?;
        let part = self.part();
        self.walk
            .integers
            .extend(value.expr.as_int().map(|it| (part, it)));
        Ok(value)
    }

    pub fn dispatch(&mut self, node: &'a Expr) -> Result<Typed> {
        match node {
            _ if let Some(Some(exact)) = constant(node) => Ok(match i64::try_from(exact) {
                Ok(small) => self.int(small),
                Err(_) => self.large(&exact.to_string()),
            }),
            Expr::NumberLiteral(it) if let Number::Int(whole) = &it.value => {
                self.large_literal(&whole.to_string())
            }
            _ if let Some(callable) = self.types.callable(self.frame.owner, node) => {
                self.function_value(node, callable)
            }
            Expr::NoneLiteral(_) => Ok(self.none()),
            Expr::Name(_) | Expr::Attribute(_) => self.name(node),
            Expr::NumberLiteral(it) if let Number::Float(real) = it.value => Ok(self.float(real)),
            Expr::BooleanLiteral(literal) => Ok(self.boolean(literal.value)),
            Expr::StringLiteral(literal) => Ok(self.text(literal.value.to_str())),
            Expr::BytesLiteral(literal) => self.bytes(literal),
            Expr::EllipsisLiteral(_) => {
                let ty = self.inferred(Ty::Unknown);
                Ok(self.placeholder(&ty))
            }
            Expr::FString(text) => self.f_string(text, false),
            Expr::BinOp(it) => self.binary_operation(it),
            Expr::UnaryOp(it) => self.unary_operation(it),
            Expr::BoolOp(it) => self.first_decisive(it),
            Expr::Compare(it) => self.comparison(it),
            Expr::If(it) => self.conditional(it),
            Expr::Named(it) => {
                let value = self.value(&it.value)?;
                self.bind(&it.target, value)?;
                self.value(&it.target)
            }
            Expr::Call(it) => self.call(&it.func, Call::new("", &it.arguments)),
            Expr::Subscript(it) => self.subscript(it),
            Expr::Tuple(it) => self.tuple_display(&it.elts),
            Expr::List(it) => self.list_display(&it.elts),
            Expr::Set(it) => self.set_display(&it.elts),
            Expr::Dict(it) => self.dict_display(&it.items),
            Expr::ListComp(it) => self.list_comprehension(it),
            Expr::SetComp(it) => self.set_comprehension(it),
            Expr::DictComp(it) => self.dict_comprehension(it),
            _ => {
                let (message, hint) = unsupported(node);
                self.refuse(message, hint)
            }
        }
    }

    /// An int past 64 bits is read from its digits, once.
    fn large(&mut self, digits: &str) -> Typed {
        self.hoisted(
            digits,
            "large",
            self.builtin(Builtin::ParseInt, [self.string(digits)], Ty::Int),
        )
    }

    fn large_literal(&mut self, text: &str) -> Result<Typed> {
        let text = text.replace('_', "").to_lowercase();
        let based = [("0x", 16), ("0o", 8), ("0b", 2)]
            .into_iter()
            .find_map(|(prefix, base)| Some((text.strip_prefix(prefix)?, base)));
        let (digits, base) = based.unwrap_or((&text, 10));
        if digits.len() > MAX_DIGITS {
            return self.refuse(
                format!("this literal has more than {MAX_DIGITS} digits"),
                "compute it, or read it from a string with `int`",
            );
        }
        match num_bigint::BigInt::parse_bytes(digits.as_bytes(), base) {
            Some(value) => Ok(self.large(&value.to_string())),
            None => self.refuse("cannot read this integer", "write it in decimal digits"),
        }
    }

    /// A literal that is used as a value.
    pub fn text(&mut self, text: &str) -> Typed {
        self.learnt.has_wide_text |= !text.is_ascii();
        self.string(text)
    }

    fn name(&mut self, node: &'a Expr) -> Result<Typed> {
        if let Some(binding) = self.names.binding(self.part(), node).filter(|_| {
            self.part() != super::Part::Reader
                || self.types.variable(self.frame.owner, node).is_some()
        }) {
            self.named_variable(node);
            return self.value_of_binding(binding);
        }
        match self.names.callee(self.part(), node) {
            Callee::Provided(_, "__name__") => {
                match self.sources.get(self.part()).module.as_str() {
                    "" => Ok(self.string("__main__")),
                    module => Ok(self.text(module)),
                }
            }
            Callee::Provided(_, "__file__") if self.unit.script.is_some() => {
                // Each judge has a path of its own, and this machine's is nobody's business.
                Ok(self.string("/main.py"))
            }
            Callee::Provided(namespace, name) => self.member_value(namespace, name),
            Callee::Method(Some(receiver), name) => {
                self.value(receiver).and_then(|it| self.attribute(it, name))
            }
            Callee::Method(None, name) => self.member_value(signatures::METHODS, name),
            _ => self.refuse("this is not a value", "it can only be used where it stands"),
        }
    }

    fn bytes(&mut self, literal: &ast::ExprBytesLiteral) -> Result<Typed> {
        let bytes: Vec<u8> = literal.value.bytes().collect();
        if !bytes.is_ascii() {
            return self.refuse(
                "bytes outside ASCII are not supported",
                "use a `bytearray`, or a list of ints",
            );
        }
        let ty = self.inferred(Ty::Unknown);
        Ok(self.node(
            ExprKind::Str(bytes.into_iter().map(char::from).collect()),
            ty,
        ))
    }

    /// An expression of which only the truth matters.
    pub fn condition(&mut self, node: &'a Expr) -> Result<Typed> {
        self.within(node, |this| match node {
            Expr::UnaryOp(it) if it.op == UnaryOp::Not => {
                this.condition(&it.operand).map(|it| this.not(it))
            }
            Expr::BoolOp(it) => {
                this.check_chain(it.values.len())?;
                let first = this.condition(&it.values[0])?;
                it.values[1..].iter().try_fold(first, |left, right| {
                    if left.expr.kind == ExprKind::Bool(it.op.is_or()) {
                        return Ok(left);
                    }
                    let right = this.apart(|this| this.condition(right))?;
                    this.short_circuit(it.op, left, right)
                })
            }
            _ => this.value(node).and_then(|value| this.truth(value)),
        })
    }

    pub fn check_chain(&self, operands: usize) -> Result<()> {
        if operands <= super::MAX_DEPTH {
            return Ok(());
        }
        let hint = "put them in a list";
        self.refuse(
            format!("this has more than {} operands", super::MAX_DEPTH),
            hint,
        )
    }

    pub fn short_circuit(
        &mut self,
        op: BoolOp,
        left: Typed,
        (before, right): (Block, Typed),
    ) -> Result<Typed> {
        if left.expr.kind == ExprKind::Bool(op.is_and()) {
            self.frame.block.extend(before);
            return Ok(right);
        } else if before.is_empty() {
            return Ok(if op.is_and() {
                self.both(left, right)
            } else {
                self.either(left, right)
            });
        }
        let holds = self.named("holds", left);
        let undecided = if op.is_and() {
            holds.clone()
        } else {
            self.not(holds.clone())
        };
        self.when(undecided, |this| {
            this.frame.block = before;
            this.store(holds.clone(), right);
            Ok(())
        })?;
        Ok(holds)
    }

    /// `and` and `or` give one of their operands.
    fn first_decisive(&mut self, chain: &'a ast::ExprBoolOp) -> Result<Typed> {
        self.check_chain(chain.values.len())?;
        let first = self.value(&chain.values[0])?;
        chain.values[1..].iter().try_fold(first, |left, node| {
            if left.ty == Ty::Bool && left.expr.kind == ExprKind::Bool(chain.op.is_or()) {
                return Ok(left);
            }
            let right = self.apart(|this| this.value(node))?;
            if left.ty == Ty::Bool && right.1.ty == Ty::Bool {
                return self.short_circuit(chain.op, left, right);
            }
            let left = self.reusable(left);
            let truth = self.truth(left.clone())?;
            let may_give = |it: &&Ty| {
                if chain.op.is_or() {
                    **it != Ty::None
                } else {
                    !self.types.is_always_true(it)
                }
            };
            let given = left
                .ty
                .members()
                .iter()
                .filter(may_give)
                .fold(Ty::Unknown, |all, it| all.join(it));
            if given == Ty::Unknown {
                self.frame.block.extend(right.0);
                return Ok(right.1);
            }
            let left = self.apart(|this| this.coerce(left, &given))?;
            let (then, otherwise) = if chain.op.is_and() {
                (right, left)
            } else {
                (left, right)
            };
            self.within(node, |this| this.select(truth, then, otherwise))
        })
    }

    fn conditional(&mut self, choice: &'a ast::ExprIf) -> Result<Typed> {
        let condition = self.condition(&choice.test)?;
        if let ExprKind::Bool(holds) = condition.expr.kind {
            return self.value(if holds { &choice.body } else { &choice.orelse });
        }
        let then = self.apart(|this| this.value(&choice.body))?;
        let otherwise = self.apart(|this| this.value(&choice.orelse))?;
        self.select(condition, then, otherwise)
    }
}
