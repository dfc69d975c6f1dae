//! Evaluates expressions on intervals: a number gives its range, and a collection its length.

use super::growth::Term;
use super::solver::{Section, Solver};
use super::{ANY_LENGTH, Ranges};
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::analysis::Shape;
use crate::lang::ir::primitive::{Aliasing, Effect, PrimitiveKind, RangeRule};
use crate::lang::ir::{BinaryOp, Builtin, Expr, ExprKind, Piece, Read, UnaryOp, VarId};

/// The longest text of an int of 64 bits.
const WORD_DIGITS: i128 = 20;

pub fn operate(op: BinaryOp, a: Interval, b: Interval) -> Interval {
    // Compilers work these out, and reject a division by the result if it is zero.
    let single = |it: Interval| u32::try_from(it.lo).ok().filter(|_| it.lo == it.hi);
    let exact = single(a).zip(single(b)).and_then(|(a, b)| match op {
        BinaryOp::Mod => a.checked_rem(b),
        BinaryOp::BitAnd => Some(a & b),
        BinaryOp::BitXor => Some(a ^ b),
        _ => None,
    });
    match op {
        _ if let Some(value) = exact => Interval::new(value.into(), value.into()),
        BinaryOp::Add => a.plus(b),
        BinaryOp::Sub => a.minus(b),
        BinaryOp::Mul => a.times(b),
        BinaryOp::FloorDiv => a.floor_div(b),
        BinaryOp::Mod => a.floor_mod(b),
        BinaryOp::BitAnd => a.and(b),
        BinaryOp::BitOr | BinaryOp::BitXor => a.or(b),
        BinaryOp::Shl => a.shift_left(b),
        BinaryOp::Shr => a.shift_right(b),
        BinaryOp::Pow => a.power(b),
        BinaryOp::Div => a.floor_div(b).plus(Interval::new(0, 1)),
    }
}

/// Holds the floats nearest to the numbers in a range, and those next to them.
fn rounded(range: Interval) -> Interval {
    match range.within(Ranges::EXACT_FLOATS) {
        true => range,
        false => range.plus(Interval::new(range.lo.min(0) >> 50, range.hi.max(0) >> 50)),
    }
}

impl Solver<'_> {
    pub fn value_of(&self, var: VarId) -> Interval {
        let summary = || self.ranges.summary(self.ranges.shapes.variable(var));
        self.here.values.get(&var).copied().unwrap_or_else(summary)
    }

    pub fn eval(&mut self, expr: &Expr) -> Interval {
        let mut range = self.compute(expr);
        if self.section == Section::TestingForTheEnd && expr.is_place() && expr.ty == Type::Int {
            range = Interval::INT;
        } else if expr.ty == Type::Float {
            range = rounded(range);
        }
        let known = self.ranges.exprs.entry(expr.id).or_insert(Interval::EMPTY);
        *known = known.hull(range);
        let is_new =
            !expr.is_borrow() && !matches!(expr.kind, ExprKind::Call(..) | ExprKind::Move(_));
        let shape = match self.ranges.shapes.destination(expr) {
            Some(destination) => destination.is_stored.then_some(destination.shape),
            None => (is_new && expr.ty.item().is_some()).then(|| self.ranges.shapes.expr(expr)),
        };
        if let Some(shape) = shape {
            self.store(shape, range, |this| this.term(expr));
        }
        range
    }

    /// Adds so many items to a collection that has just been evaluated.
    pub fn lengthen(&mut self, collection: &Expr, by: Interval) {
        let shape = self.ranges.shapes.expr(collection);
        let old = self.ranges.summary(shape);
        self.store(shape, old.plus(by), |this| {
            Term::Shifted(Box::new(this.read(shape, old)), by)
        });
    }

    fn compute(&mut self, expr: &Expr) -> Interval {
        match &expr.kind {
            ExprKind::And(..) | ExprKind::Or(..) => {
                let before = self.here.clone();
                self.split(expr);
                self.here = before;
                return Interval::EMPTY;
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
                return first.hull(second);
            }
            _ => {}
        }
        let operands: Vec<_> = expr
            .children()
            .into_iter()
            .map(|it| self.eval(it))
            .collect();
        match &expr.kind {
            ExprKind::Int(value) => Interval::point((*value).into()),
            ExprKind::Float(value) => {
                Interval::clamped(value.floor() as i128, value.ceil() as i128)
            }
            ExprKind::Str(_) | ExprKind::Collection(_) => self.ranges.length(expr),
            ExprKind::Var(var) | ExprKind::Move(var) => self.value_of(*var),
            ExprKind::Slice { .. } | ExprKind::Copy(_) => operands[0].hull(Interval::point(0)),
            ExprKind::Format(pieces) => pieces
                .iter()
                .fold(Interval::point(0), |all, it| all.plus(self.text_length(it))),
            ExprKind::Unary(op, _) => {
                let offset = Interval::point((*op == UnaryOp::Invert).into());
                operands[0].negated().minus(offset)
            }
            ExprKind::Binary(op, a, b) => {
                if matches!(op, BinaryOp::FloorDiv | BinaryOp::Mod) {
                    self.record_difference(expr.id, a, b);
                }
                self.binary(*op, a, b)
            }
            ExprKind::Compare(_, a, b) => {
                self.record_difference(expr.id, a, b);
                Interval::EMPTY
            }
            ExprKind::Builtin(builtin, args) => self.builtin(*builtin, expr, args, operands),
            kind => {
                match kind {
                    ExprKind::Entry { dict, .. } => self.lengthen(dict, Interval::point(1)),
                    ExprKind::Call(function, _) => self.frequencies.call(*function),
                    _ => {}
                }
                self.ranges.summary(self.ranges.shapes.expr(expr))
            }
        }
    }

    fn text_length(&self, piece: &Piece) -> Interval {
        match piece {
            Piece::Text(text) => Interval::new(0, text.len() as i128),
            Piece::Value(value) if value.ty == Type::Str => self.ranges.length(value),
            Piece::Value(value) if value.ty == Type::Char => Interval::point(1),
            Piece::Value(value) if self.ranges.exact(value).fits_a_word() => {
                let digits = self.ranges.exact(value).magnitude().checked_ilog10();
                Interval::new(1, digits.map_or(WORD_DIGITS, |it| i128::from(it) + 2))
            }
            Piece::Joined(items, separator)
                if separator.is_empty() && items.ty.item() == Some(&Type::Char) =>
            {
                self.ranges.length(items)
            }
            _ => ANY_LENGTH,
        }
    }

    /// Of operands that have just been evaluated.
    pub fn binary(&self, op: BinaryOp, a: &Expr, b: &Expr) -> Interval {
        let (left, right) = (self.ranges.exact(a), self.ranges.exact(b));
        match (&a.ty, op) {
            (Type::Bool, _) => Interval::EMPTY,
            (Type::Float, BinaryOp::Div) if right.contains(0) => Interval::ANY,
            (Type::Float, BinaryOp::Pow) => match b.kind {
                ExprKind::Float(0.0..=0.5) if left.fits_a_word() => {
                    Interval::new(0, left.magnitude().isqrt() + 2)
                }
                _ if right.lo < 0 => Interval::ANY,
                _ => {
                    let most = Interval::new(1, left.magnitude().max(1))
                        .power(right)
                        .plus(Interval::point(1));
                    rounded(most.hull(most.negated()))
                }
            },
            (Type::Float, _) => rounded(operate(op, left, right)),
            (Type::Number, _) | (_, BinaryOp::Div) => operate(op, left, right),
            _ => self.arithmetic(op, (a, left), (b, right)),
        }
    }

    fn builtin(
        &mut self,
        builtin: Builtin,
        call: &Expr,
        args: &[Expr],
        mut operands: Vec<Interval>,
    ) -> Interval {
        let (row, shape) = (builtin.row(), self.ranges.shapes.expr(call));
        for (range, arg) in operands
            .iter_mut()
            .zip(args)
            .filter(|it| it.1.ty.item().is_some())
        {
            *range = self.ranges.length(arg);
        }
        match (builtin.effect(), builtin) {
            (Effect::Extends, _) => self.lengthen(&args[0], operands[1]),
            (Effect::Resizes, _) if builtin.added_argument().is_some() => {
                self.lengthen(&args[0], Interval::point(1))
            }
            (_, Builtin::Min | Builtin::Max) => self.record_difference(call.id, &args[0], &args[1]),
            (_, Builtin::Sum) => {
                let items = self
                    .ranges
                    .shapes
                    .part(self.ranges.shapes.expr(&args[0]), 0);
                operands.push(self.ranges.summary(items).hull(Interval::point(0)));
            }
            (_, Builtin::Default) => self.store_zeros(shape),
            (_, Builtin::Decode) => self.store_range(
                self.ranges.shapes.part(shape, 0),
                Interval::new(0, char::MAX as i128),
            ),
            (_, Builtin::ParseInts) => self.store_range(
                self.ranges.shapes.part(shape, 0),
                self.token(&args[0]).unwrap_or(Interval::ANY),
            ),
            _ => {}
        }
        let summary = self.ranges.summary(shape);
        match (builtin, args.first().map(|it| &it.ty), &call.ty) {
            (Builtin::Read(Read::Int) | Builtin::System(_), _, Type::Int) => return Interval::INT,
            (Builtin::ParseInt, ..)
                if let ExprKind::Str(digits) = &args[0].kind
                    && let Ok(value) = digits.parse() =>
            {
                return Interval::clamped(value, value);
            }
            (Builtin::ParseInt, ..) if let Some(range) = self.token(&args[0]) => return range,
            (Builtin::Convert, Some(Type::Float), _) => return Interval::EMPTY,
            (Builtin::Convert, _, Type::Float) => return Interval::ANY,
            (Builtin::Convert, Some(Type::Big), Type::Int) if !operands[0].is_empty() => {
                return Interval::between(operands[0].ends());
            }
            // A NaN on one side, or a float among ints, leaves the other side as it is.
            (Builtin::Min | Builtin::Max, ..) if !call.ty.is_integer() => {
                return operands[0].hull(operands[1]);
            }
            _ => {}
        }
        match (row.range, row.origin, &row.implementation) {
            (.., PrimitiveKind::Float(function)) => (function.range)(operands[0]),
            (RangeRule::Length, ..) => operands[0],
            (RangeRule::Computed(rule), ..) => rule(&operands),
            (RangeRule::Unbounded, ..) if builtin == Builtin::CharToStr => Interval::point(1),
            (RangeRule::Unbounded, ..) => Interval::ANY,
            (_, Aliasing::Filling, _) => operands[1].greatest(Interval::point(0)),
            (_, Aliasing::Repetition, _) => {
                operands[0].times(operands[1].greatest(Interval::point(0)))
            }
            (_, Aliasing::Concatenation, _) => operands[0].plus(operands[1]),
            (_, Aliasing::ItemOrDefault, _) => summary.hull(operands[2]),
            _ => summary,
        }
    }

    /// The range of any int in a text, if that is a piece of an input with bounds.
    fn token(&self, text: &Expr) -> Option<Interval> {
        let (is_piece, range) = self.ranges.tokens.as_ref()?;
        is_piece[self.ranges.shapes.expr(text).0].then_some(*range)
    }

    /// A default holds zeros, as far as its fields reach.
    fn store_zeros(&mut self, shape: Shape) {
        self.store_range(shape, Interval::point(0));
        if let Type::Tuple(_) | Type::Record(_) = self.ranges.shapes.ty(shape) {
            let fields: Vec<_> = self.ranges.shapes.parts(shape).collect();
            fields.into_iter().for_each(|field| self.store_zeros(field));
        }
    }

    pub fn read(&self, shape: Shape, range: Interval) -> Term {
        match self.widened.contains(&shape) {
            true => Term::Read(shape),
            false => Term::Within(range),
        }
    }

    /// How a value that has just been evaluated follows from what is stored.
    fn term(&self, expr: &Expr) -> Term {
        let range = self.ranges.exact(expr);
        let stored = || self.read(self.ranges.shapes.expr(expr), range);
        let either = |all: &[&Expr]| Term::Either(all.iter().map(|it| self.term(it)).collect());
        match &expr.kind {
            _ if expr.ty == Type::Float => Term::Within(range),
            _ if expr.is_borrow() => stored(),
            ExprKind::Call(..) | ExprKind::Move(_) => stored(),
            ExprKind::Binary(op, a, b) => self.operation(*op, a, b, range),
            ExprKind::IfElse { .. } => either(&expr.children()[1..]),
            ExprKind::Copy(of) | ExprKind::Slice { of, .. } => {
                Term::Either(vec![self.term(of), Term::Within(Interval::point(0))])
            }
            ExprKind::Builtin(Builtin::Convert, args) if args[0].ty != Type::Float => {
                self.term(&args[0])
            }
            ExprKind::Builtin(builtin, args) => match builtin.row().origin {
                Aliasing::Either => either(&expr.children()),
                Aliasing::Item => stored(),
                Aliasing::ItemOrDefault => Term::Either(vec![stored(), self.term(&args[2])]),
                Aliasing::Concatenation => self.operation(BinaryOp::Add, &args[0], &args[1], range),
                _ => Term::Within(range),
            },
            _ => Term::Within(range),
        }
    }

    pub fn operation(&self, op: BinaryOp, a: &Expr, b: &Expr, range: Interval) -> Term {
        let (left, right) = (self.ranges.exact(a), self.ranges.exact(b));
        let shifted = |from, by| Term::Shifted(Box::new(self.term(from)), by);
        match op {
            _ if a.ty == Type::Float => Term::Within(range),
            BinaryOp::Add if right.magnitude() > left.magnitude() => shifted(b, left),
            BinaryOp::Add => shifted(a, right),
            BinaryOp::Sub => shifted(a, right.negated()),
            // It lies between the dividend and zero.
            BinaryOp::FloorDiv | BinaryOp::Shr if right.lo >= 0 => {
                Term::Either(vec![self.term(a), Term::Within(Interval::new(-1, 0))])
            }
            _ => Term::Within(range),
        }
    }
}
