//! Rust expressions, as values of their own.

use super::RustPrinter;
use super::integers::cast;
use super::place::{Indirection, RustValue};
use super::types::is_copy;
use crate::emit::doc::{Doc, docs};
use crate::emit::expr_doc::{ExprDoc, InfixOp, Precedence, atom, call, helper, number};
use crate::emit::idioms::is_literal_text;
use crate::emit::text::rust_character;
use crate::emit::wide::{self, WideOperands, widened};
use crate::lang::Type;
use crate::lang::ir::{BinaryOp, Builtin, CompareOp, Expr, ExprKind, FunctionId, VarId};

impl RustPrinter<'_> {
    /// For a place whose type Rust knows already.
    pub fn value(&self, expr: &Expr) -> ExprDoc {
        self.expr(expr, false)
    }

    /// For anywhere else, where a literal would default to `i32` or have no type at all.
    pub fn typed(&self, expr: &Expr) -> ExprDoc {
        self.expr(expr, true)
    }

    pub fn value_for(&self, var: VarId, value: &Expr) -> ExprDoc {
        if self.is_size(var) {
            self.size(value)
        } else if self.is_str(var) {
            self.operand(value).code
        } else {
            self.value(value)
        }
    }

    /// Whether its type, unless spelled out, depends on what surrounds it.
    pub fn is_untyped(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Int(_) | ExprKind::Float(_) => true,
            ExprKind::Unary(_, operand) => self.is_untyped(operand),
            ExprKind::Binary(BinaryOp::Shl | BinaryOp::Shr, a, _) => self.is_untyped(a),
            ExprKind::Binary(_, a, b) => self.is_untyped(a) && self.is_untyped(b),
            ExprKind::IfElse { .. } => expr.children()[1..].iter().all(|it| self.is_untyped(it)),
            ExprKind::Tuple(_) if matches!(expr.ty, Type::Record(_)) => false,
            ExprKind::Tuple(fields) => fields.iter().any(|field| self.is_untyped(field)),
            ExprKind::Collection(items) => items.iter().all(|item| self.is_untyped(item)),
            ExprKind::Builtin(Builtin::Filled, args) => self.is_untyped(&args[0]),
            ExprKind::Builtin(Builtin::IntToFloat, args) => args[0].as_int().is_some(),
            ExprKind::Builtin(Builtin::New, args) => self.is_untyped(&args[0]),
            ExprKind::Builtin(Builtin::Default, _) => !matches!(expr.ty, Type::Record(_)),
            _ => false,
        }
    }

    /// With `typed`, its type does not depend on what surrounds it.
    pub fn expr(&self, expr: &Expr, typed: bool) -> ExprDoc {
        match expr.ty {
            Type::Int => self.signed(expr, typed),
            _ => self.general(expr, typed),
        }
    }

    /// All but the arithmetic of integers.
    pub fn general(&self, expr: &Expr, typed: bool) -> ExprDoc {
        if let Some(printed) = wide::arithmetic(self, expr) {
            return printed;
        }
        match &expr.kind {
            ExprKind::Int(_) => self.signed(expr, typed),
            ExprKind::Bool(value) => atom(value.to_string()),
            ExprKind::Float(value) => float(*value, typed),
            ExprKind::Char(byte) => atom(docs!["b", rust_character(*byte)]),
            ExprKind::Str(text) if text.is_empty() => atom("String::new()"),
            ExprKind::Str(_) => self.operand(expr).copy(&expr.ty),
            ExprKind::Var(var)
                if self.storage.uses.last_uses.contains(&expr.id)
                    && !super::types::is_copy(&expr.ty) =>
            {
                self.moved(*var)
            }
            ExprKind::Var(_)
            | ExprKind::Index(..)
            | ExprKind::Field(..)
            | ExprKind::Deref(_)
            | ExprKind::Entry { .. } => self.place(expr, false).copy(&expr.ty),
            ExprKind::Move(var) => self.moved(*var),
            ExprKind::Copy(source) => self.viewed(source).copy(&expr.ty),
            ExprKind::Tuple(fields) => self.tuple(&expr.ty, fields, typed),
            ExprKind::Collection(items) if items.is_empty() => self.empty(&expr.ty, typed),
            ExprKind::Collection(items) => atom(docs!["vec!", self.array(items, typed)]),
            ExprKind::Slice {
                of,
                start,
                stop,
                step,
            } => match step {
                Some(step) => self.stepped(of, [start, stop].map(Option::as_deref), step),
                None => self.viewed(expr).copy(&expr.ty),
            },
            ExprKind::Unary(_, operand) if expr.ty == Type::Bool => {
                self.expr(operand, typed).prefixed("!")
            }
            ExprKind::Unary(_, operand) => self.expr(operand, typed).prefixed("-"),
            ExprKind::Binary(op, a, b) => self.binary(*op, a, b, typed),
            ExprKind::Compare(op, a, b) => self.comparison(*op, a, b),
            ExprKind::And(a, b) => self.value(a).infix(InfixOp::AND, self.value(b)),
            ExprKind::Or(a, b) => self.value(a).infix(InfixOp::OR, self.value(b)),
            ExprKind::IfElse { .. } if is_literal_text(expr) => {
                call("String::from", [self.operand(expr).code])
            }
            ExprKind::IfElse { .. } => {
                let typed = typed && self.is_untyped(expr);
                self.conditional(expr, &|it, is_first| self.expr(it, typed && is_first))
            }
            ExprKind::Call(id, args) => self.call(*id, args),
            ExprKind::Builtin(builtin, args) => self.builtin(*builtin, args, &expr.ty, typed),
            ExprKind::Format(pieces) => self.formatted(pieces),
        }
    }

    fn moved(&self, var: VarId) -> ExprDoc {
        let value = self.variable(var);
        match value.indirection {
            // A function may yet be handed the variable, if only to assign it.
            Indirection::Owned if self.program[var].captured => {
                call("std::mem::take", [value.borrow_mut()])
            }
            Indirection::Owned => value.code,
            _ => value.copy(&self.program[var].ty),
        }
    }

    pub fn array(&self, items: &[Expr], typed: bool) -> ExprDoc {
        let typed = typed && items.iter().all(|item| self.is_untyped(item));
        let item = |(at, item)| self.expr(item, typed && at == 0);
        let items = Doc::list(items.iter().enumerate().map(item));
        atom(docs!["[", items, "]"])
    }

    fn stepped(&self, of: &Expr, ends: [Option<&Expr>; 2], step: &Expr) -> ExprDoc {
        let items = self.viewed(of);
        let (reversed, name) = match of.ty {
            Type::Str => (".chars().rev().collect::<String>()", "substring_by"),
            _ => (".iter().rev().cloned().collect::<Vec<_>>()", "slice_by"),
        };
        if ends == [None, None] && step.as_int() == Some(-1) {
            return items.code.then(reversed);
        }
        let [start, stop] = ends.map(|end| match end {
            Some(end) => call("Some", [self.value(end)]),
            None => atom("None"),
        });
        helper(name, [items.borrow(), start, stop, self.value(step)])
    }

    /// An `if` with its `else if`s. `branch` is also told whether it has the first one.
    pub fn conditional(&self, mut expr: &Expr, branch: &dyn Fn(&Expr, bool) -> ExprDoc) -> ExprDoc {
        let block = |value| docs!["{", docs![Doc::line(), value].indented(), Doc::line(), "}"];
        let mut parts = Vec::new();
        while let ExprKind::IfElse {
            condition,
            then,
            otherwise,
        } = &expr.kind
        {
            let condition = self.value(condition).doc.indented();
            parts.push(docs![
                "if ",
                condition,
                " ",
                block(branch(then, parts.is_empty()))
            ]);
            expr = otherwise;
        }
        parts.push(block(branch(expr, false)));
        let whole = Doc::join(parts, " else ".into());
        ExprDoc::new(whole.group(), Precedence::Lowest)
    }

    fn binary(&self, op: BinaryOp, a: &Expr, b: &Expr, typed: bool) -> ExprDoc {
        match (&a.ty, op) {
            (Type::Int, _) if self.ranges.fits_a_float(a) && self.ranges.fits_a_float(b) => {
                self.to_float(a, typed).infix(op, self.to_float(b, false))
            }
            (Type::Int, _) => helper("divide", [self.value(a), self.value(b)]),
            (_, BinaryOp::Pow) => helper("float_pow", [self.value(a), self.value(b)]),
            _ => (self.expr(a, typed && self.is_untyped(b))).infix(op, self.value(b)),
        }
    }

    pub fn to_float(&self, integer: &Expr, typed: bool) -> ExprDoc {
        match integer.as_int() {
            Some(value) => float(value as f64, typed),
            None => cast(self.any_integer(integer, true), "f64"),
        }
    }

    fn comparison(&self, op: CompareOp, a: &Expr, b: &Expr) -> ExprDoc {
        if a.ty == Type::Int {
            return self.integer_comparison(op, a, b);
        }
        match (widened(a), widened(b)) {
            _ if a.ty != Type::Big => {}
            (None, Some(word)) => return self.operand(a).dereference().infix(op, self.word(word)),
            (Some(_), None) => return self.comparison(op.mirrored(), b, a),
            _ => {}
        }
        if is_copy(&a.ty) {
            return self.expr(a, self.is_untyped(b)).infix(op, self.value(b));
        }
        let (left, right) = (self.viewed(a), self.viewed(b));
        // A `String` equals a `&str`, and a `Vec` a slice, but only like things have an order.
        let needs_slices =
            !matches!(op, CompareOp::Eq | CompareOp::Ne) && left.is_slice() != right.is_slice();
        let side = |value: RustValue| match needs_slices || value.is_slice() {
            true => value.into_slice(&a.ty),
            false => value.dereference(),
        };
        (side(left).infix(op, side(right))).needing(self.equality(&a.ty))
    }

    fn call(&self, id: FunctionId, args: &[Expr]) -> ExprDoc {
        let function = &self.program[id];
        let own = function.params.iter().zip(args).map(|(&param, arg)| {
            match (self.program[param].borrowed, self.program[param].mutated) {
                (true, true) => self.place(arg, true).borrow_mut(),
                (true, false) => self.operand(arg).borrow(),
                (false, _) => self.value_for(param, arg),
            }
        });
        let outer = function.captures().map(|outer| {
            let value = self.variable(outer.var);
            match (outer.written, self.program[outer.var].ty.is_plain()) {
                (true, _) => value.borrow_mut(),
                (false, true) => value.copy(&self.program[outer.var].ty),
                (false, false) => value.borrow(),
            }
        });
        let out = function.prints.then(|| atom("out"));
        let (name, rest) = (self.names.of_function(id), own.chain(outer).chain(out));
        match self.receiver_of(id) {
            Some(_) if self.program[function.params[0]].mutated => {
                self.place(&args[0], true).code.method(name, rest.skip(1))
            }
            Some(_) => self.operand(&args[0]).code.method(name, rest.skip(1)),
            None => call(name, rest),
        }
    }

    /// An `i64` where a wide number would do too.
    fn word(&self, expr: &Expr) -> ExprDoc {
        self.expr(
            expr,
            expr.as_int().is_none_or(|it| i32::try_from(it).is_err()),
        )
    }
}

impl WideOperands for RustPrinter<'_> {
    fn receiver(&self, expr: &Expr) -> ExprDoc {
        self.operand(expr).code
    }

    fn left(&self, expr: &Expr) -> ExprDoc {
        match expr.is_borrow() {
            true => self.operand(expr).share(),
            false => self.value(expr),
        }
    }

    fn right(&self, expr: &Expr) -> ExprDoc {
        widened(expr).map_or_else(|| self.left(expr), |word| self.word(word))
    }

    fn converted(&self, source: &Expr, to: &Type) -> ExprDoc {
        let value = if source.ty == Type::Int {
            self.word(source)
        } else {
            self.value(source)
        };
        call(docs![self.ty(to), "::from"], [value])
    }

    fn source(&self, expr: &Expr) -> ExprDoc {
        match expr.ty {
            Type::Float => self.value(expr),
            _ => self.viewed(expr).borrow(),
        }
    }
}

fn float(value: f64, typed: bool) -> ExprDoc {
    let suffix = if typed { "_f64" } else { "" };
    match value {
        f64::INFINITY => atom("f64::INFINITY"),
        f64::NEG_INFINITY => atom("f64::NEG_INFINITY"),
        _ if value.is_nan() => atom("f64::NAN"),
        _ => number(
            value.is_sign_negative(),
            format!("{:?}{suffix}", value.abs()),
        ),
    }
}
