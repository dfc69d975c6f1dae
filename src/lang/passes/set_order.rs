//! Finds loops over a set whose outcome could depend on the order of its items.

use std::collections::{BTreeMap, BTreeSet};

use crate::lang::Type;
use crate::lang::draft::{Draft, VariableRole};
use crate::lang::ir::Location;
use crate::lang::ir::analysis::Counts;
use crate::lang::ir::{
    BinaryOp, Branch, Builtin, CompareOp, Expr, ExprKind, Stmt, StmtKind, VarId, each_expr,
};

/// The type of the first such set's items, and where it is walked.
pub fn shown(draft: &Draft) -> Option<(Type, Location)> {
    let counts = Counts::of_program(&draft.program);
    draft.bodies().into_iter().find_map(|body| {
        let whole = draft.block(body);
        check_block(
            &OrderCheck {
                draft,
                counts: &counts,
                whole,
            },
            whole,
        )
    })
}

struct OrderCheck<'a> {
    draft: &'a Draft,
    counts: &'a Counts,
    whole: &'a [Stmt],
}

fn check_block(checker: &OrderCheck, block: &[Stmt]) -> Option<(Type, Location)> {
    block
        .iter()
        .enumerate()
        .find_map(|(at, stmt)| match &stmt.kind {
            StmtKind::ForEach { items, body, .. }
                if let Type::Set(item) = &items.ty
                    && !checker.is_order_free(stmt, body, &block[at + 1..]) =>
            {
                Some(((**item).clone(), items.at))
            }
            _ => stmt
                .blocks()
                .into_iter()
                .find_map(|inner| check_block(checker, inner)),
        })
}

/// A way of updating a variable in which any two updates commute.
#[derive(PartialEq)]
enum CommutingUpdate<'a> {
    Operator(BinaryOp),
    Modular(BinaryOp, &'a Expr),
    Builtin(Builtin),
    Constant(&'a Expr),
}

/// What a loop's body does that outlasts it.
struct LoopResults<'a> {
    draft: &'a Draft,
    /// The variables that it writes and that are seen outside it.
    results: BTreeSet<VarId>,
    /// All that it writes, the loop's own variables included.
    written: BTreeSet<VarId>,
    folds: BTreeMap<VarId, CommutingUpdate<'a>>,
    /// Each `Break` or `Return`, with the statement before it.
    exits: Vec<(&'a Stmt, Option<&'a Stmt>)>,
    yields: bool,
}

impl OrderCheck<'_> {
    fn is_order_free(&self, stmt: &Stmt, body: &[Stmt], after: &[Stmt]) -> bool {
        let draft = self.draft;
        let inside = Counts::of(std::slice::from_ref(stmt));
        let effects = draft.context.of_block(body);
        let live_at_exit = effects.written().filter(|&var| {
            var == crate::lang::ir::HEAP
                || !draft.is_memo(var) && inside.mentions(var) != self.counts.mentions(var)
        });
        let (unordered, results): (BTreeSet<_>, _) =
            live_at_exit.partition(|var| draft.roles[var.0] == VariableRole::Unordered);
        let mut outcome = LoopResults {
            draft,
            results,
            written: effects.written().chain(stmt.declared()).collect(),
            folds: BTreeMap::new(),
            exits: Vec::new(),
            yields: false,
        };
        let only_flags = unordered.iter().all(|&var| draft[var].ty == Type::Bool);
        !effects.io
            && outcome.allows_all(body, false)
            && (outcome.exits.is_empty() || (only_flags && outcome.exits_alike()))
            && (outcome.folds.iter()).all(|(&var, fold)| {
                *fold != CommutingUpdate::Builtin(Builtin::Push) || self.forgets_order(var, after)
            })
    }

    /// Whether a list is sorted next, or is only ever used as a bag.
    fn forgets_order(&self, list: VarId, after: &[Stmt]) -> bool {
        use Builtin::{Contains, IsEmpty, Len, MaxOf, MinOf, Push, Sort, Sum};
        let applied = |expr: &Expr| match &expr.kind {
            ExprKind::Builtin(op, args) if args.first().and_then(Expr::as_var) == Some(list) => {
                Some(*op)
            }
            _ => None,
        };
        let is_near = |stmt: &&Stmt| {
            stmt.diverges()
                || stmt.breaks()
                || self
                    .draft
                    .context
                    .of_block(std::slice::from_ref(stmt))
                    .touches(list)
        };
        if let Some(StmtKind::Eval(next)) = after.iter().find(is_near).map(|stmt| &stmt.kind)
            && applied(next) == Some(Sort)
        {
            return true;
        }
        let mut blind = self.counts.bindings(list);
        each_expr(self.whole, &mut |expr| {
            blind += usize::from(matches!(
                applied(expr),
                Some(Push | Len | IsEmpty | Sum | MinOf | MaxOf | Contains)
            ));
        });
        blind == self.counts.mentions(list)
            && self.counts.bindings(list) == Counts::of(self.whole).bindings(list)
    }
}

impl<'a> LoopResults<'a> {
    fn allows_all(&mut self, block: &'a [Stmt], in_inner_loop: bool) -> bool {
        block.iter().enumerate().all(|(at, stmt)| {
            if matches!(stmt.kind, StmtKind::Return(_))
                || (stmt.kind == StmtKind::Break && !in_inner_loop)
            {
                self.exits.push((stmt, block[..at].last()));
            }
            self.allows(stmt, in_inner_loop)
        })
    }

    fn allows(&mut self, stmt: &'a Stmt, in_inner_loop: bool) -> bool {
        if let Some((target, fold, operands)) = as_fold(stmt)
            && let Some(var) = target.root().filter(|var| self.results.contains(var))
        {
            let indexes = std::iter::successors(Some(target), |place| place.container());
            let indexes = indexes.flat_map(|place| place.children().into_iter().skip(1));
            let is_steady = !matches!(fold, CommutingUpdate::Modular(_, modulus) if modulus.as_var().is_some_and(|it| self.written.contains(&it)));
            let ignores_results = is_steady
                && indexes
                    .chain(operands)
                    .all(|expr| self.ignores_results(expr));
            return ignores_results && self.folds.get(&var).is_none_or(|known| *known == fold) && {
                self.folds.insert(var, fold);
                true
            };
        }
        self.yields |= matches!(stmt.kind, StmtKind::Yield(_));
        let head = self.draft.context.of_head(stmt);
        let is_loop = !matches!(stmt.kind, StmtKind::If { .. });
        let only_checks = matches!(stmt.kind, StmtKind::Assert(..)) && head.is_pure();
        (only_checks
            || !head
                .touched()
                .chain(head.written())
                .any(|var| self.results.contains(&var)))
            && stmt
                .blocks()
                .into_iter()
                .all(|inner| self.allows_all(inner, in_inner_loop || is_loop))
    }

    fn ignores_results(&self, expr: &Expr) -> bool {
        !self
            .draft
            .context
            .of_expr(expr)
            .touched()
            .any(|var| self.results.contains(&var))
    }

    /// Whether it is all one which item makes the loop stop.
    fn exits_alike(&self) -> bool {
        let first = &self.exits[0].0.kind;
        let sets_flag = |before: Option<&Stmt>, flag| {
            before
                .and_then(Stmt::as_binding)
                .is_some_and(|(var, _)| var == flag)
        };
        let is_fixed = match first {
            StmtKind::Return(Some(value)) => {
                value.children().is_empty() && value.as_var().is_none()
            }
            _ => true,
        };
        is_fixed
            && !self.yields
            && self.exits.iter().all(|(exit, _)| exit.kind == *first)
            && self.folds.iter().all(|(&var, fold)| {
                matches!(fold, CommutingUpdate::Constant(_))
                    && self.exits.iter().all(|&(_, before)| sets_flag(before, var))
            })
    }
}

/// The place that a statement updates, in what way, and with what.
fn as_fold(stmt: &Stmt) -> Option<(&Expr, CommutingUpdate<'_>, Vec<&Expr>)> {
    match &stmt.kind {
        StmtKind::Assign { target, value } => {
            assigned_fold(target, value).map(|(fold, with)| (target, fold, with))
        }
        StmtKind::Eval(Expr {
            kind: ExprKind::Builtin(op, args),
            ..
        }) => {
            let commutes = matches!(op, Builtin::Add | Builtin::Discard)
                || (*op == Builtin::Push && args[0].as_var().is_some());
            commutes.then(|| (&args[0], CommutingUpdate::Builtin(*op), vec![&args[1]]))
        }
        // `if x > best: best = x`
        StmtKind::If {
            branches,
            otherwise,
        } if otherwise.is_empty() => {
            let [Branch { condition, body }] = &branches[..] else {
                return None;
            };
            let (
                [
                    Stmt {
                        kind: StmtKind::Assign { target, value },
                        ..
                    },
                ],
                ExprKind::Compare(op, a, b),
            ) = (&body[..], &condition.kind)
            else {
                return None;
            };
            let (greater, lesser) = match op {
                CompareOp::Gt | CompareOp::Ge => (&**a, &**b),
                CompareOp::Lt | CompareOp::Le => (&**b, &**a),
                _ => return None,
            };
            let op = [
                (Builtin::Max, (value, target)),
                (Builtin::Min, (target, value)),
            ]
            .into_iter()
            .find(|it| it.1 == (greater, lesser))?
            .0;
            Some((target, CommutingUpdate::Builtin(op), vec![value]))
        }
        _ => None,
    }
}

fn assigned_fold<'a>(
    target: &'a Expr,
    value: &'a Expr,
) -> Option<(CommutingUpdate<'a>, Vec<&'a Expr>)> {
    use BinaryOp::{Add, BitAnd, BitOr, BitXor, Mod, Mul, Sub};
    let other = |a: &'a Expr, b: &'a Expr| {
        [(a, b), (b, a)]
            .into_iter()
            .find(|it| it.0 == target)
            .map(|it| it.1)
    };
    let is_fixed = |modulus: &Expr| modulus.children().is_empty();
    let inserts = target
        .container()
        .is_some_and(|of| matches!(of.ty, Type::Dict(..)));
    match &value.kind {
        _ if matches!(value.ty, Type::Number) => None,
        ExprKind::Int(_) | ExprKind::Bool(_) | ExprKind::Char(_) | ExprKind::Str(_) if !inserts => {
            Some((CommutingUpdate::Constant(value), Vec::new()))
        }
        ExprKind::Builtin(op @ (Builtin::Min | Builtin::Max | Builtin::Gcd), args) => Some((
            CommutingUpdate::Builtin(*op),
            vec![other(&args[0], &args[1])?],
        )),

        _ if value.ty == Type::Float => None,
        ExprKind::Binary(Sub, a, b) if **a == *target => {
            Some((CommutingUpdate::Operator(Add), vec![b]))
        }
        ExprKind::Binary(op @ (Add | Mul | BitAnd | BitOr | BitXor), a, b) => {
            Some((CommutingUpdate::Operator(*op), vec![other(a, b)?]))
        }
        ExprKind::Binary(Mod, sum, modulus) if is_fixed(modulus) => {
            let ExprKind::Binary(Add, a, b) = &sum.kind else {
                return None;
            };
            Some((CommutingUpdate::Modular(Add, modulus), vec![other(a, b)?]))
        }
        ExprKind::Builtin(Builtin::MulMod, args) if is_fixed(&args[2]) => Some((
            CommutingUpdate::Modular(Mul, &args[2]),
            vec![other(&args[0], &args[1])?],
        )),
        _ => None,
    }
}
