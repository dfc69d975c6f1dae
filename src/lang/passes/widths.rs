//! Chooses between `Int` and `Big` for every integer, and between `Number` and `Float`.
//!
//! An integer has 64 bits where its range proves that they suffice. Everywhere else it is exact.

use std::collections::BTreeSet;
use std::mem::take;

use super::edit::each_block_mut;
use crate::lang::ir::analysis::{Ranges, Shape, Shapes};
use crate::lang::ir::primitive::Aliasing;
use crate::lang::ir::{
    BinaryOp, Block, Builtin, CompareOp, Expr, ExprKind, FunctionId, Program, Retyper, Stmt,
    StmtKind, VarId, Variable, each_expr, each_expr_mut, each_stmt_mut,
};
use crate::lang::{Integers, Type};

/// `analyse` gives the ranges of the program as it then is. Says whether anything has changed.
pub fn choose_widths(
    program: &mut Program,
    ranges: &Ranges,
    analyse: &dyn Fn(&mut Program) -> Ranges,
) -> bool {
    let narrowed = super::floats::narrow_numbers(program, ranges);
    if program.width == Integers::Word {
        return narrowed;
    }
    let reduced = reduce_early(program, ranges);
    let fresh = (narrowed || reduced).then(|| analyse(program));
    let ranges = fresh.as_ref().unwrap_or(ranges);
    let mut widener = Widener::new(program, ranges);
    if widener.needs_nothing(program) {
        return narrowed || reduced;
    }
    widener.rewrite(program);
    true
}

/// Takes the remainder of each product within a sum, where only the whole would overflow:
/// `(a * b + c) % m` becomes `(a * b % m + c) % m`.
fn reduce_early(program: &mut Program, ranges: &Ranges) -> bool {
    // A few products of residues still fit an exact int's word, where one remainder is faster than two.
    fn reduce(expr: &mut Expr, modulus: &Expr, ranges: &Ranges, is_small_sum: bool) -> bool {
        use BinaryOp::{Add, Mul, Sub};
        let (false, ExprKind::Binary(op @ (Add | Sub | Mul), a, b)) =
            (ranges.exact(expr).fits_a_word(), &mut expr.kind)
        else {
            return false;
        };
        let is_exact = is_small_sum
            && [&a, &b]
                .iter()
                .any(|it| it.is_place() && !ranges.exact(it).fits_a_word());
        let is_small_sum = is_small_sum && *op != Mul;
        let reduced =
            reduce(a, modulus, ranges, is_small_sum) | reduce(b, modulus, ranges, is_small_sum);
        if *op == Mul && !is_exact {
            *expr = Expr::builtin(
                Builtin::MulMod,
                vec![(**a).clone(), (**b).clone(), modulus.clone()],
                Type::Int,
                expr.at,
            );
            return true;
        }
        reduced
    }
    let mut changed = false;
    for body in program.bodies_mut() {
        each_expr_mut(body, &mut |expr| {
            let is_remainder = matches!(
                expr.kind,
                ExprKind::Binary(BinaryOp::Mod, ..) | ExprKind::Builtin(Builtin::MulMod, _)
            );
            if let (true, [operands @ .., modulus]) = (is_remainder, &mut expr.children_mut()[..])
                && modulus.children().is_empty()
                && ranges.exact(modulus).fits_a_word()
            {
                let mut products = 0;
                operands[0].each(&mut |it| {
                    products += usize::from(matches!(it.kind, ExprKind::Binary(BinaryOp::Mul, ..)))
                });
                let is_small_sum = operands.len() == 1 && products <= 4;
                operands
                    .iter_mut()
                    .for_each(|it| changed |= reduce(it, modulus, ranges, is_small_sum));
            }
        });
    }
    changed
}

struct Widener<'a> {
    ranges: &'a Ranges,
    shapes: Shapes,
    big: BTreeSet<Shape>,
    retyper: Retyper,
}

impl<'a> Widener<'a> {
    fn new(program: &Program, ranges: &'a Ranges) -> Self {
        let mut shapes = ranges.shapes.clone();
        for (from, to) in take(&mut shapes.copies) {
            shapes.unite(from, to);
        }
        let mut big = BTreeSet::new();
        let overflows =
            |shape| *ranges.shapes.ty(shape) == Type::Int && !ranges.summary(shape).fits_a_word();
        big.extend(
            (0..shapes.count())
                .map(Shape)
                .filter(|&it| overflows(it))
                .map(|it| shapes.root(it)),
        );
        // The nearest word is as good an end for a range, unless its counter gets that far.
        for body in program.bodies() {
            crate::lang::ir::each_stmt(body, &mut |stmt| {
                if let StmtKind::ForRange { var, stop, .. } = &stmt.kind
                    && !ranges.exact(stop).fits_a_word()
                {
                    let counter = ranges.shapes.variable(*var);
                    big.extend(
                        (ranges.summary(counter).magnitude() >= i64::MAX.into())
                            .then(|| shapes.root(counter)),
                    );
                }
            });
        }
        // What is looked for must have the type of what it is compared with.
        for body in program.bodies() {
            each_expr(body, &mut |expr| {
                let sought = shapes.destination(expr).filter(|it| !it.is_stored);
                big.extend(
                    sought
                        .filter(|_| expr.ty == Type::Int && !ranges.exact(expr).fits_a_word())
                        .map(|it| it.shape),
                );
            });
        }
        Self {
            ranges,
            shapes,
            big,
            retyper: Retyper::default(),
        }
    }

    fn needs_nothing(&self, program: &Program) -> bool {
        let mut fits = self.big.is_empty();
        for body in program.bodies() {
            each_expr(body, &mut |expr| {
                fits &= expr.ty != Type::Int || self.ranges.exact(expr).fits_a_word()
            });
        }
        fits
    }

    fn ty(&mut self, ty: &Type, shape: Shape) -> Type {
        fn widened(
            retyper: &mut Retyper,
            ty: &Type,
            shape: Shape,
            all: (&Shapes, &BTreeSet<Shape>),
        ) -> Type {
            match ty {
                Type::Int if all.1.contains(&shape) => Type::Big,
                _ => retyper.parts(ty, |retyper, at, part| {
                    widened(retyper, part, all.0.part(shape, at), all)
                }),
            }
        }
        widened(&mut self.retyper, ty, shape, (&self.shapes, &self.big))
    }

    fn rewrite(&mut self, program: &mut Program) {
        for (var, variable) in (0..).map(VarId).zip(&mut program.variables) {
            variable.ty = self.ty(&variable.ty, self.shapes.variable(var));
        }
        for (id, function) in (0..).map(FunctionId).zip(&mut program.functions) {
            function.result = self.ty(&function.result, self.shapes.result(Some(id)));
        }
        let mut variables = take(&mut program.variables);
        for body in program.bodies_mut() {
            each_stmt_mut(body, &mut |stmt| self.stmt(stmt));
            each_block_mut(body, &mut |block| count_by_hand(block, &mut variables));
        }
        program.variables = variables;
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        let (id, targets) = (stmt.id, stmt.targets().len());
        for (at, expr) in stmt.exprs_mut().into_iter().enumerate() {
            if at < targets {
                self.expr(expr)
            } else {
                self.operand(expr)
            }
        }
        let StmtKind::Update { target, op, value } = &mut stmt.kind else {
            return;
        };
        let fits = self.ranges.update(id).fits_a_word();
        if target.ty == Type::Big {
            convert(value, &Type::Big);
        } else if target.ty == Type::Int && (value.ty == Type::Big || !fits) {
            let [mut a, mut b] = [target.clone(), value.clone()];
            [&mut a, &mut b]
                .into_iter()
                .for_each(|it| convert(it, &Type::Big));
            let mut value = Expr::new(
                ExprKind::Binary(*op, Box::new(a), Box::new(b)),
                Type::Big,
                stmt.at,
            );
            convert(&mut value, &Type::Int);
            stmt.kind = StmtKind::Assign {
                target: target.clone(),
                value,
            };
        }
    }

    /// An integer gets the width of its destination, or else the least that holds it.
    fn operand(&mut self, expr: &mut Expr) {
        let (destination, fits) = (
            self.shapes.destination(expr),
            self.ranges.exact(expr).fits_a_word(),
        );
        self.expr(expr);
        match destination {
            _ if !expr.ty.is_integer() => {}
            Some(it) => convert(expr, &self.ty(&Type::Int, it.shape)),
            None if fits => convert(expr, &Type::Int),
            None => {}
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        let (shape, fits) = (
            self.shapes.expr(expr),
            self.ranges.exact(expr).fits_a_word(),
        );
        expr.children_mut()
            .into_iter()
            .for_each(|it| self.operand(it));
        let is_arithmetic = match &expr.kind {
            ExprKind::Unary(..)
            | ExprKind::Binary(..)
            | ExprKind::Compare(..)
            | ExprKind::IfElse { .. } => true,
            ExprKind::Builtin(builtin, _) => {
                let is_computed =
                    matches!(builtin.row().origin, Aliasing::Fresh | Aliasing::Either);
                is_computed && expr.ty == Type::Int && *builtin != Builtin::Default
            }
            _ => false,
        };
        let is_big =
            expr.ty == Type::Int && !fits || expr.children().iter().any(|it| it.ty == Type::Big);
        expr.ty = self.ty(&expr.ty, shape);
        let is_integer = expr.ty.is_integer();
        let narrow = |all: Vec<&mut Expr>| all.into_iter().for_each(|it| convert(it, &Type::Int));
        match &mut expr.kind {
            ExprKind::Index(of, index) if !matches!(of.ty, Type::Dict(..)) => {
                convert(index, &Type::Int)
            }
            ExprKind::Slice { .. } => narrow(expr.children_mut()),
            ExprKind::Builtin(builtin, args)
                if let Some(at) = counting_argument(*builtin, &args[..]) =>
            {
                convert(&mut args[at], &Type::Int)
            }
            ExprKind::Builtin(Builtin::Sum, args) if args[0].ty.item() == Some(&Type::Big) => {
                expr.ty = Type::Big
            }
            ExprKind::Builtin(
                Builtin::BitLength | Builtin::BitCount | Builtin::BisectLeft | Builtin::BisectRight,
                _,
            ) => {}
            _ if is_arithmetic && is_big => {
                expr.children_mut()
                    .into_iter()
                    .for_each(|it| convert(it, &Type::Big));
                if is_integer {
                    expr.ty = Type::Big;
                }
                split_mul_mod(expr);
            }
            _ => {}
        }
    }
}

/// The argument that is a position or a count, for which the nearest word is as good as any.
fn counting_argument(builtin: Builtin, args: &[Expr]) -> Option<usize> {
    match builtin {
        Builtin::Chr => Some(0),
        Builtin::System(_) if !args.is_empty() => Some(0),
        Builtin::Filled | Builtin::Repeat | Builtin::Insert | Builtin::Scientific => Some(1),
        Builtin::Remove if matches!(args[0].ty, Type::List(_)) => Some(1),
        Builtin::Find => Some(2),
        _ => None,
    }
}

fn split_mul_mod(expr: &mut Expr) {
    if let Some([a, b, modulus]) = expr.args_of(Builtin::MulMod) {
        let product = binary(BinaryOp::Mul, a, b);
        expr.kind = binary(BinaryOp::Mod, &product, modulus).kind;
    }
}

fn binary(op: BinaryOp, a: &Expr, b: &Expr) -> Expr {
    Expr::new(
        ExprKind::Binary(op, Box::new(a.clone()), Box::new(b.clone())),
        a.ty.clone(),
        a.at,
    )
}

/// Gives an integer another width. Two conversions in a row cancel, since the first lost nothing.
fn convert(expr: &mut Expr, ty: &Type) {
    match expr.args_of(Builtin::Convert) {
        _ if !expr.ty.is_integer() || expr.ty == *ty => {}
        Some([inner]) if inner.ty == *ty => *expr = inner.clone(),
        _ => expr.wrap(ty.clone(), |inner| {
            ExprKind::Builtin(Builtin::Convert, vec![inner])
        }),
    }
}

/// A range whose counter may pass 64 bits becomes a `while` loop.
fn count_by_hand(block: &mut Block, variables: &mut Vec<Variable>) {
    for mut stmt in take(block) {
        let at = stmt.at;
        let StmtKind::ForRange {
            var,
            start,
            stop,
            step,
            body,
        } = &mut stmt.kind
        else {
            block.push(stmt);
            continue;
        };
        if variables[var.0].ty == Type::Int {
            [start, stop, step]
                .into_iter()
                .for_each(|it| convert(it, &Type::Int));
            block.push(stmt);
            continue;
        }
        let direction = step.as_int().map(i64::signum);
        [&mut *start, stop, step]
            .into_iter()
            .for_each(|it| convert(it, &Type::Big));
        let next = Expr::new(ExprKind::Var(VarId(variables.len())), Type::Big, at);
        block.push(Stmt::new(
            StmtKind::Let(VarId(variables.len()), Some(start.clone())),
            at,
        ));
        variables.push(Variable::new("next", Type::Big, variables[var.0].scope));
        let compare = |op, a: &Expr, b: &Expr| {
            Box::new(Expr::new(
                ExprKind::Compare(op, Box::new(a.clone()), Box::new(b.clone())),
                Type::Bool,
                at,
            ))
        };
        let [then, otherwise] = [CompareOp::Lt, CompareOp::Gt].map(|op| compare(op, &next, stop));
        let condition = match direction {
            Some(1) => *then,
            Some(_) => *otherwise,
            None => {
                let mut zero = Expr::new(ExprKind::Int(0), Type::Int, at);
                convert(&mut zero, &Type::Big);
                let condition = compare(CompareOp::Gt, step, &zero);
                Expr::new(
                    ExprKind::IfElse {
                        condition,
                        then,
                        otherwise,
                    },
                    Type::Bool,
                    at,
                )
            }
        };
        let advance = StmtKind::Update {
            target: next.clone(),
            op: BinaryOp::Add,
            value: step.clone(),
        };
        let mut round = vec![
            Stmt::new(StmtKind::Let(*var, Some(next)), at),
            Stmt::new(advance, at),
        ];
        if !crate::lang::ir::any_expr(body, &|it| it.as_var() == Some(*var)) {
            round.remove(0);
        }
        round.append(body);
        block.push(Stmt::new(
            StmtKind::While {
                condition,
                body: round,
            },
            at,
        ));
    }
}
