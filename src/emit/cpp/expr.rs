//! C++ expressions.

use super::CppPrinter;
use super::library::{library, std_string};
use super::types::{cast, equality, ty};
use crate::emit::doc::{Doc, docs};
use crate::emit::expr_doc::{ExprDoc, InfixOp, Precedence, atom, call, helper, number};
use crate::emit::helpers::field_name;
use crate::emit::idioms::{divisibility, is_literal_text};
use crate::emit::text::cpp_literal;
use crate::emit::wide::{self, WideOperands, widened};
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::analysis::uses::has_effects;
use crate::lang::ir::{
    BinaryOp, Builtin, CompareOp, Expr, ExprKind, FunctionId, HEAP, UnaryOp, VarId,
};

const INT: Interval = Interval {
    lo: -(i32::MAX as i128),
    hi: i32::MAX as i128,
};

impl CppPrinter<'_> {
    /// Converts to the expression's own type wherever C++ would give it another.
    pub fn exact(&self, expr: &Expr) -> ExprDoc {
        match (&expr.kind, &expr.ty) {
            _ if !self.has_other_type(expr) => self.expr(expr),
            (ExprKind::Int(value), _) => integer(*value, "LL"),
            (_, Type::Str) => call(std_string(), [self.expr(expr)]),
            (_, ty) => cast(self.expr(expr), ty),
        }
    }

    /// Whether its C++ type may be `int` for `ll`, `char` for `bool`, or `const char*` for a string.
    fn has_other_type(&self, expr: &Expr) -> bool {
        let is_integer = expr.ty == Type::Int;
        match &expr.kind {
            ExprKind::Int(value) => Interval::point((*value).into()).within(INT),
            ExprKind::Unary(_, operand) if is_integer => self.has_other_type(operand),
            ExprKind::Binary(op, a, b) if is_integer => self.stays_narrow(*op, expr, a, b),
            ExprKind::IfElse { .. } if is_integer => {
                (expr.children()[1..].iter()).all(|branch| self.has_other_type(branch))
            }
            ExprKind::Builtin(Builtin::Ord, _) => true,
            ExprKind::Builtin(Builtin::IsEmpty | Builtin::Contains, _) => false,
            ExprKind::Index(..) | ExprKind::Builtin(..) if expr.ty == Type::Bool => {
                (expr.children().first()).is_some_and(|of| of.ty.item() == Some(&Type::Bool))
            }
            ExprKind::Copy(source) => self.has_other_type(source),
            _ => is_literal_text(expr),
        }
    }

    /// Whether it is computed in `int`, and fits.
    fn stays_narrow(&self, op: BinaryOp, whole: &Expr, a: &Expr, b: &Expr) -> bool {
        matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul)
            && self.ranges.interval(whole).within(INT)
            && self.has_other_type(a)
            && self.has_other_type(b)
    }

    pub fn all(&self, exprs: &[Expr]) -> Vec<ExprDoc> {
        exprs.iter().map(|expr| self.stored(expr)).collect()
    }

    /// For a place of a known type, to which C++ converts an integer by itself.
    pub fn stored(&self, expr: &Expr) -> ExprDoc {
        self.expr(
            widened(expr)
                .filter(|_| expr.ty == Type::Big)
                .unwrap_or(expr),
        )
    }

    pub fn is_heap(&self, expr: &Expr) -> bool {
        (expr.as_var()).is_some_and(|var| self.usage.heaps.contains(&var))
    }

    pub fn expr(&self, expr: &Expr) -> ExprDoc {
        if let Some(printed) = wide::arithmetic(self, expr) {
            return printed;
        }
        match &expr.kind {
            ExprKind::Int(i64::MIN) => integer(-i64::MAX, "LL").infix(BinaryOp::Sub, atom("1")),
            ExprKind::Int(value) if self.has_other_type(expr) => integer(*value, ""),
            ExprKind::Int(value) => integer(*value, "LL"),
            ExprKind::Bool(value) => atom(value.to_string()),
            ExprKind::Float(value) => float(*value),
            ExprKind::Char(byte) => atom(cpp_literal(&char::from(*byte).to_string(), '\'')),
            ExprKind::Str(text) => string(text),
            ExprKind::Var(var) => atom(self.names.of(*var)),
            ExprKind::Move(var) => helper("take", [atom(self.names.of(*var))]),
            ExprKind::Copy(source) => self.expr(source),
            ExprKind::Tuple(fields) => self.tuple(&expr.ty, fields),
            ExprKind::Deref(reference) => self.expr(reference).prefixed("*"),
            // Longer literals have been given a declaration of their own.
            ExprKind::Collection(items) => {
                let only = items.iter().flat_map(|item| [atom("1"), self.expr(item)]);
                call(ty(&expr.ty), only)
            }
            ExprKind::Index(of, index) => self.index(of, index),
            ExprKind::Field(of, index) => self.field(of, *index),
            ExprKind::Entry { dict, key, default } if default.is_default() => {
                self.expr(dict).index(self.expr(key))
            }
            ExprKind::Entry { dict, key, default } => {
                let args = [self.expr(key), self.expr(default)];
                (self.expr(dict)).method(Doc::helper("Dict/set_default"), args)
            }
            ExprKind::Slice {
                of,
                start,
                stop,
                step,
            } => self.slice(of, [start, stop, step].map(Option::as_deref)),
            ExprKind::Unary(op, operand) => self.expr(operand).prefixed(match op {
                UnaryOp::Negate => "-",
                UnaryOp::Invert => "~",
                UnaryOp::Not => "!",
            }),
            ExprKind::Binary(op, a, b) => self.binary(*op, expr, a, b),
            ExprKind::Compare(op, a, b) => self.comparison(*op, a, b),
            ExprKind::And(a, b) => self.expr(a).infix(InfixOp::AND, self.expr(b)),
            ExprKind::Or(a, b) => self.expr(a).infix(InfixOp::OR, self.expr(b)),
            ExprKind::IfElse {
                condition,
                then,
                otherwise,
            } => {
                let branch = |value: &Expr| match value.ty {
                    Type::Bool => self.exact(value),
                    _ => self.expr(value),
                };
                conditional(self.expr(condition), branch(then), branch(otherwise))
            }
            ExprKind::Call(id, args) => self.call(*id, args),
            ExprKind::Builtin(builtin, args) => self.builtin(*builtin, args, &expr.ty),
            ExprKind::Format(pieces) => self.formatted(pieces),
        }
    }

    /// A reference parameter would bind to the original of a copy, so the copy is spelled out
    /// wherever the function could change that original.
    fn call(&self, id: FunctionId, args: &[Expr]) -> ExprDoc {
        let (program, function) = (self.program, &self.program[id]);
        let outer = function.outer.iter().filter(|outer| outer.written);
        let params = function.params.iter().filter(|it| program[**it].mutated);
        let mut written = outer.map(|outer| &outer.var).chain(params);
        let changes_collections = written.any(|&var| var == HEAP || !program[var].ty.is_plain());
        let argument = |(&param, arg): (&VarId, &Expr)| {
            if changes_collections && program[param].borrowed && is_implicit_copy(arg) {
                return call(ty(&arg.ty), [self.expr(arg)]);
            }
            self.stored(arg)
        };
        let args = function.params.iter().zip(args).map(argument);
        call(self.names.of_function(id), args)
    }

    fn index(&self, of: &Expr, index: &Expr) -> ExprDoc {
        if self.is_heap(of) {
            self.expr(of).then(".top()")
        } else if matches!(of.ty, Type::Dict(..)) {
            (self.expr(of)).method(Doc::helper("Dict/at"), [self.expr(index)])
        } else if self.ranges.is_natural(index) {
            let is_array = self.has_other_type(of) && index.as_int().is_none();
            self.expr(of).index(match is_array {
                true => self.exact(index),
                false => self.expr(index),
            })
        } else if index.as_int() == Some(-1) && of.ty != Type::Str {
            self.expr(of).then(".back()")
        } else {
            helper("at", [self.exact(of), self.expr(index)])
        }
    }

    fn slice(&self, of: &Expr, [start, stop, step]: [Option<&Expr>; 3]) -> ExprDoc {
        let items = self.exact(of);
        let bound =
            |end: &Expr| match step.is_some() && self.ranges.exact(end).lo <= i64::MIN.into() {
                true => call(
                    library("algorithm", "max<ll>"),
                    [self.expr(end), atom(docs![Doc::helper("OPEN"), " + 1"])],
                ),
                false => self.expr(end),
            };
        let [start, stop] = [start, stop].map(|end| end.map(bound));
        match (start, stop, step.filter(|step| step.as_int() != Some(1))) {
            (None, None, None) => call(ty(&of.ty), [items]),
            (None, None, Some(step)) if step.as_int() == Some(-1) => helper("reversed", [items]),
            (start, stop, None) => {
                let start = start.unwrap_or_else(|| atom("0"));
                helper("slice", [items, start].into_iter().chain(stop))
            }
            (start, stop, Some(step)) => {
                let open = || atom(Doc::helper("OPEN"));
                let [start, stop] = [start, stop].map(|end| end.unwrap_or_else(open));
                helper("slice_by", [items, start, stop, self.expr(step)])
            }
        }
    }

    /// The helper that stands for an operator on integers, where C++'s own might be wrong.
    pub fn helper_for(&self, op: BinaryOp, a: &Expr, b: &Expr) -> Option<&'static str> {
        let (left, right) = (self.ranges.interval(a), self.ranges.interval(b));
        let truncates = left.lo >= 0 && right.lo >= 0 && right.hi > 0;
        let is_count = right.within(Interval::new(0, 63));
        let may_be_count = right.lo <= 63 && right.hi >= 0;
        match op {
            BinaryOp::FloorDiv if !truncates => Some("floor_div"),
            BinaryOp::Mod if !truncates => Some("floor_mod"),
            BinaryOp::Pow => Some("power"),
            BinaryOp::Shl if left.lo > 0 && may_be_count || left.lo == 0 && is_count => None,
            BinaryOp::Shl => Some("shift_left"),
            BinaryOp::Shr if right.hi > 63 || !may_be_count => Some("shift_right"),
            _ => None,
        }
    }

    fn binary(&self, op: BinaryOp, whole: &Expr, a: &Expr, b: &Expr) -> ExprDoc {
        let native = || self.expr(a).infix(op, self.expr(b));
        let function = |name| helper(name, [self.expr(a), self.expr(b)]);
        match (&a.ty, op) {
            (Type::Bool, BinaryOp::BitXor) => self.expr(a).infix(CompareOp::Ne, self.expr(b)),
            (Type::Bool, _) if has_effects(b) => cast(native(), &Type::Bool),
            (Type::Bool, BinaryOp::BitAnd) => self.expr(a).infix(InfixOp::AND, self.expr(b)),
            (Type::Bool, _) => self.expr(a).infix(InfixOp::OR, self.expr(b)),
            (Type::Float, BinaryOp::Pow) => function("float_pow"),
            // g++ 12 folds `0.0 - (double) i` to `-(double) i`, which gives the zero a sign.
            (Type::Float, BinaryOp::Add | BinaryOp::Sub) => {
                let [a, b] = [a, b].map(|it| {
                    match !self.is_constant(it) || self.ranges.exact(it).only() != Some(0) {
                        true => self.expr(it),
                        false => helper("at_run_time", [self.expr(it)]),
                    }
                });
                a.infix(op, b)
            }
            (Type::Float, _) => native(),
            (_, BinaryOp::Div) if self.ranges.fits_a_float(a) && self.ranges.fits_a_float(b) => {
                self.to_float(a).infix(op, self.to_float(b))
            }
            (_, BinaryOp::Div) => function("divide"),
            (_, BinaryOp::Pow) if b.as_int() == Some(2) && a.as_var().is_some() => {
                self.expr(a).infix(BinaryOp::Mul, self.expr(a))
            }
            _ => match (self.helper_for(op, a, b), op) {
                (Some(name), _) => function(name),
                _ if self.stays_narrow(op, whole, a, b) => native(),
                _ if matches!(op, BinaryOp::Shl | BinaryOp::Shr) || self.has_other_type(b) => {
                    self.exact(a).infix(op, self.expr(b))
                }
                (_, BinaryOp::Add | BinaryOp::Sub) => self.expr(a).infix(op, self.addend(b, a)),
                _ => native(),
            },
        }
    }

    /// A `bool` needs no cast to be added to an `ll`.
    pub fn addend(&self, expr: &Expr, other: &Expr) -> ExprDoc {
        let flag = expr
            .args_of(Builtin::BoolToInt)
            .filter(|_| !self.has_other_type(other));
        self.expr(flag.map_or(expr, |args| &args[0]))
    }

    pub fn to_float(&self, integer: &Expr) -> ExprDoc {
        match integer.as_int() {
            Some(value) => float(value as f64),
            None => cast(self.expr(integer), &Type::Float),
        }
    }

    fn comparison(&self, op: CompareOp, a: &Expr, b: &Expr) -> ExprDoc {
        if a.ty == Type::Big && widened(a).is_none() {
            return self.expr(a).infix(op, self.stored(b));
        }
        let left = match divisibility(op, a, b) {
            Some([number, divisor]) if self.ranges.is_positive(divisor) => {
                self.expr(number).infix(BinaryOp::Mod, self.expr(divisor))
            }
            _ if a.ty == Type::Str && self.has_other_type(b) => self.exact(a),
            _ => self.compared(a, b),
        };
        left.infix(op, self.compared(b, a)).needing(equality(&a.ty))
    }

    /// g++ warns of a `char` beside a constant that no `char` can pass, even through a cast.
    fn compared(&self, side: &Expr, other: &Expr) -> ExprDoc {
        let is_beyond = |range: Interval| range.lo == range.hi && !(1..=126).contains(&range.lo);
        match side.args_of(Builtin::Ord) {
            Some(args) if is_beyond(self.ranges.interval(other)) => helper("ord", self.all(args)),
            _ => self.expr(side),
        }
    }
}

impl WideOperands for CppPrinter<'_> {
    fn receiver(&self, expr: &Expr) -> ExprDoc {
        self.expr(expr)
    }

    fn left(&self, expr: &Expr) -> ExprDoc {
        self.expr(expr)
    }

    fn right(&self, expr: &Expr) -> ExprDoc {
        self.stored(expr)
    }

    fn converted(&self, source: &Expr, to: &Type) -> ExprDoc {
        match (&source.ty, to) {
            (Type::Int, Type::Number) => call(ty(to), [self.exact(source)]),
            _ => call(ty(to), [self.expr(source)]),
        }
    }

    fn source(&self, expr: &Expr) -> ExprDoc {
        self.expr(expr)
    }
}

pub fn conditional(condition: ExprDoc, then: ExprDoc, otherwise: ExprDoc) -> ExprDoc {
    // g++ wants to be told that `a & b ? c : d` is meant.
    let condition = match condition.precedence > Precedence::Compare {
        true => condition.at_least(Precedence::Prefix),
        false => condition.at_least(Precedence::Or),
    };
    let then = then.at_least(Precedence::Or);
    let branches = docs!["? ", then, docs![Doc::line(), ": ", otherwise].group()];
    let whole = docs![condition, branches.wrapped(Doc::line())];
    ExprDoc::new(whole, Precedence::Lowest)
}

pub fn field(tuple: ExprDoc, index: usize) -> ExprDoc {
    tuple.then(docs![".", field_name(index)])
}

fn integer(value: i64, suffix: &str) -> ExprDoc {
    number(value < 0, format!("{}{suffix}", value.unsigned_abs()))
}

fn float(value: f64) -> ExprDoc {
    let infinity = || atom(Doc::from("HUGE_VAL").importing("cmath"));
    match value {
        f64::INFINITY => infinity(),
        f64::NEG_INFINITY => infinity().prefixed("-"),
        _ if value.is_nan() => infinity().infix(BinaryOp::Sub, infinity()),
        _ => number(value.is_sign_negative(), format!("{:?}", value.abs())),
    }
}

pub fn string(text: &str) -> ExprDoc {
    let literal = atom(cpp_literal(text, '"'));
    match text.contains('\0') {
        true => call(std_string(), [literal, atom(text.len().to_string())]),
        false => literal,
    }
}

/// Whether a value that is fresh in the IR may be printed as a mere name for an existing one.
fn is_implicit_copy(expr: &Expr) -> bool {
    use ExprKind::{Copy, Field, IfElse, Index};
    let is_lvalue = matches!(expr.kind, Copy(_) | IfElse { .. } | Index(..) | Field(..))
        || matches!(expr.kind, ExprKind::Builtin(Builtin::Min | Builtin::Max, _));
    is_lvalue && !expr.is_place() && !expr.ty.is_plain()
}
