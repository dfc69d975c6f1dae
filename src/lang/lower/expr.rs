//! Expressions: the dispatch, names, literals and conditions.

use ruff_python_ast::{self as ast, BoolOp, Expr, Number, UnaryOp};

use super::unsupported::unsupported;
use super::{Call, Lowerer, Result, Typed};
use crate::lang::ir::{Block, ExprKind};
use crate::lang::library::signatures;
use crate::lang::resolve::Callee;
use crate::lang::syntax::constant;
use crate::lang::ty::{TOO_LARGE, Ty};

/// Lowers one operand of `and`, `or` or a conditional expression.
type Lower<'a> = fn(&mut Lowerer<'a>, &'a Expr) -> Result<Typed>;

impl<'a> Lowerer<'a> {
    /// An expression whose value is used.
    pub fn value(&mut self, node: &'a Expr) -> Result<Typed> {
        let value = self.expr(node)?;
        self.within(node, |this| this.usable(value))
    }

    pub fn usable(&self, value: Typed) -> Result<Typed> {
        match (&value.ty, &value.expr.kind) {
    (Ty::Unknown, _) => self.refuse("cannot tell the type of this", "give it a value first, or annotate it; to assign a top-level name in a function, declare it `global`"),
    (Ty::None, _) => self.refuse("this gives no value", "call it as a statement of its own; for a sorted copy, write `sorted(a)`"),
    (Ty::Optional(_), &ExprKind::Call(function, _)) => self.may_be_none(function, value.expr.at),
    (ty, _) if ty.is_too_large() => self.refuse(TOO_LARGE.0, TOO_LARGE.1),
    _ => Ok(value),
}
    }

    /// An expression that is only tested, dropped or returned. There the false value that a function
    /// returns in place of `None` is as good.
    pub fn none_as_false(&mut self, node: &'a Expr) -> Result<Typed> {
        match node {
            Expr::BoolOp(it) => self.within(node, |this| this.first_decisive(it, Self::tested)),
            Expr::If(it) => self.within(node, |this| this.conditional(it, Self::tested)),
            _ => self
                .expr(node)
                .map(|it| Typed::new(it.expr, it.ty.present().clone())),
        }
    }

    fn tested(&mut self, node: &'a Expr) -> Result<Typed> {
        let value = self.none_as_false(node)?;
        self.within(node, |this| this.usable(value))
    }

    fn expr(&mut self, node: &'a Expr) -> Result<Typed> {
        let value = self.within(node, |this| {
            this.dispatch(node).and_then(|it| this.as_inferred(it))
        })?;
        self.integers.extend(
            value
                .expr
                .as_int()
                .map(|it| (self.types.part(self.frame.owner), it)),
        );
        Ok(value)
    }

    fn dispatch(&mut self, node: &'a Expr) -> Result<Typed> {
        match node {
            _ if let Some(exact) = constant(node) => self.exact(exact),
            Expr::Name(_) | Expr::Attribute(_) => self.name(node),
            Expr::NumberLiteral(it) if let Number::Float(real) = it.value => Ok(self.float(real)),
            Expr::BooleanLiteral(literal) => Ok(self.boolean(literal.value)),
            Expr::StringLiteral(literal) => {
                self.ascii(literal.value.to_str()).map(|it| self.string(it))
            }
            Expr::FString(text) => self.f_string(text, false),
            Expr::BinOp(it) => self.binary_operation(it),
            Expr::UnaryOp(it) => self.unary_operation(it),
            Expr::BoolOp(it) => self.first_decisive(it, Self::value),
            Expr::Compare(it) => self.comparison(it),
            Expr::If(it) => self.conditional(it, Self::value),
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

    fn exact(&self, value: Option<i128>) -> Result<Typed> {
        if let Some(Ok(value)) = value.map(i64::try_from) {
            return Ok(self.int(value));
        }
        let hint = "ints lie within ±(2**63 - 1); for infinity use `10**18`, and for powers `pow(a, b, m)`";
        self.refuse("this integer does not fit in 64 bits", hint)
    }

    pub fn ascii<'t>(&self, text: &'t str) -> Result<&'t str> {
        if text.is_ascii() {
            return Ok(text);
        }
        let hint = "other text may only stand directly in `print(...)`";
        self.refuse("this string is not ASCII", hint)
    }

    fn name(&mut self, node: &'a Expr) -> Result<Typed> {
        if let Some(var) = node.as_name_expr().and_then(|it| self.named_variable(it)) {
            return self.usable(self.var(var));
        }
        match self.names.callee(self.part(), node) {
            Callee::Provided(_, "__name__") => return Ok(self.string("__main__")),
            Callee::Provided(namespace, name) => match signatures::named(namespace, name)[..] {
                [] => return self.not_provided(namespace, name),
                [it] if !it.is_function
                    && let Some(text) = it.definition =>
                {
                    return Ok(match (it.result.name, text.parse(), text.parse()) {
                        ("int", Ok(whole), _) => self.int(whole),
                        ("float", _, Ok(real)) => self.float(real),
                        _ => self.string(text),
                    });
                }
                _ => {}
            },
            Callee::Method(Some(receiver), name) => {
                self.value(receiver)?;
                let hint = "methods can only be called, and there are no fields";
                return self.refuse(format!("`.{name}` is not supported as a value"), hint);
            }
            _ => {}
        }
        let name = &self.sources.get(self.part()).snippet.text()[self.frame.range];
        let hint = "a function can only be called, or given to the built-ins that take one: `key=`, `map` and `filter`";
        self.refuse(format!("`{name}` is not a value"), hint)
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
                    let right = this.apart(|this| this.condition(right))?;
                    this.short_circuit(it.op, left, right)
                })
            }
            _ => this.tested(node).map(|value| this.truth(value)),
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
        if before.is_empty() {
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
    fn first_decisive(&mut self, chain: &'a ast::ExprBoolOp, lower: Lower<'a>) -> Result<Typed> {
        self.check_chain(chain.values.len())?;
        let first = lower(self, &chain.values[0])?;
        chain.values[1..].iter().try_fold(first, |left, node| {
            let right = self.apart(|this| lower(this, node))?;
            if left.ty == Ty::Bool && right.1.ty == Ty::Bool {
                return self.short_circuit(chain.op, left, right);
            } else if left.ty.join(&right.1.ty).is_none() {
                let message = format!("this gives {} or {}", left.ty, right.1.ty);
                return self.refuse(message, "for a truth value, wrap it in `bool(...)`");
            }
            let left = self.reusable(left);
            let (truth, left) = (self.truth(left.clone()), (Block::new(), left));
            let (then, otherwise) = if chain.op.is_and() {
                (right, left)
            } else {
                (left, right)
            };
            self.within(node, |this| this.select(truth, then, otherwise))
        })
    }

    fn conditional(&mut self, choice: &'a ast::ExprIf, lower: Lower<'a>) -> Result<Typed> {
        let condition = self.condition(&choice.test)?;
        let then = self.apart(|this| lower(this, &choice.body))?;
        let otherwise = self.apart(|this| lower(this, &choice.orelse))?;
        self.select(condition, then, otherwise)
    }
}
