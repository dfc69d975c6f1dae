//! Lists the branches that tests must take each way, and makes the hidden ones visible.
//!
//! The interpreter records conditions only. A `min`, a quotient that stays zero, a look-up that
//! always finds the same and a loop that does not run are branches too, so a copy of the program
//! gets an idle condition for each.

use rustc_hash::FxHashMap;

use super::bounds;
use super::dependence::Varying;
use super::instruments::{Instruments, node};
use super::{TRIVIAL_CONSTANT, value};
use crate::input::Format;
use crate::lang::Type;
use crate::lang::ir::analysis::Ranges;
use crate::lang::ir::analysis::uses::has_effects;
use crate::lang::ir::{
    BinaryOp, Block, Branch, Builtin, CompareOp, Expr, ExprKind, Location, NodeId, Program, Stmt,
    StmtKind, VarId, any_stmt, each_stmt_mut,
};

/// A branch that depends on the input, and is not known to go only one way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ForkKind {
    Condition,
    /// One side of a `min`, a `max` or an `abs`.
    Side,
    Quotient {
        modulus: Option<i64>,
    },
    Loop,
    /// An integer that may stay the same over long stretches of inputs, such as a table's entry.
    Step,
}

/// By the node that the interpreter records.
pub type Forks = FxHashMap<NodeId, ForkKind>;

impl ForkKind {
    /// Whether a test has to take it this way.
    pub fn needs(self, way: bool) -> bool {
        way || self == Self::Condition
    }
}

/// A program that does the same, and whose recorded conditions include all the forks.
pub fn with_probes(original: &Program, format: &Format) -> (Program, Forks) {
    let mut program = original.clone();
    program
        .bodies_mut()
        .for_each(|body| each_stmt_mut(body, &mut spell_out_division));
    program.distinguish_clones();
    let mut prober = Prober {
        program: &program,
        ranges: bounds::ranges(&program, format),
        varying: Varying::of(&program),
        forks: Forks::default(),
        instruments: Instruments::new(&program),
    };
    let mut probed = program.clone();
    for stmt in probed.bodies_mut().flatten() {
        prober.statement(stmt);
    }
    (prober.instruments.added_to(probed), prober.forks)
}

/// `x %= m` as `x = x % m`.
fn spell_out_division(stmt: &mut Stmt) {
    if let StmtKind::Update { target, op, value } = &stmt.kind
        && matches!(op, BinaryOp::FloorDiv | BinaryOp::Mod | BinaryOp::Shr)
        && target.as_var().is_some()
    {
        let kind = ExprKind::Binary(*op, target.clone().into(), value.clone().into());
        stmt.kind = StmtKind::Assign {
            target: target.clone(),
            value: node(kind, &target.ty, stmt.at),
        };
    }
}

struct Prober<'a> {
    program: &'a Program,
    ranges: Ranges,
    varying: Varying,

    forks: Forks,
    instruments: Instruments,
}

impl Prober<'_> {
    fn statement(&mut self, stmt: &mut Stmt) {
        let entry = self.loop_entry(stmt);
        match &stmt.kind {
            // Where it fails the reference has no answer, so there is nothing to get wrong.
            StmtKind::Assert(..) => return,
            StmtKind::If { .. } | StmtKind::While { .. } => {
                stmt.exprs().into_iter().for_each(|it| self.condition(it));
            }
            _ => {}
        }
        let may_never_end = runs_over_items_until_left(stmt);
        stmt.exprs_mut().into_iter().for_each(|it| self.visit(it));
        for id in may_never_end {
            self.forks.remove(&id);
        }
        for inner in stmt.blocks_mut().into_iter().flatten() {
            self.statement(inner);
        }
        if let Some(entry) = entry {
            // The loop's bounds hold probes too, so it is reached even where it does not run.
            let always = node(ExprKind::Bool(true), &Type::Bool, stmt.at);
            *stmt = guarded(always, vec![guarded(entry, Vec::new()), stmt.clone()]);
        }
    }

    /// The condition under which a `range` loop runs at all.
    fn loop_entry(&mut self, stmt: &Stmt) -> Option<Expr> {
        let StmtKind::ForRange {
            start, stop, step, ..
        } = &stmt.kind
        else {
            return None;
        };
        let step = value(self.program, step)?;
        let operator = match step {
            1.. => CompareOp::Lt,
            0 => return None,
            _ => CompareOp::Gt,
        };
        let varies = [start, stop].iter().any(|end| self.varies(end));
        let is_open = stmt.at.is_in_spec() && bounds::may_run(&self.ranges, stmt, step);
        (varies && is_open && is_repeatable(start) && is_repeatable(stop))
            .then(|| self.probe(stmt.at, ForkKind::Loop, operator, [start, stop]))
    }

    fn varies(&self, expr: &Expr) -> bool {
        self.varying.reaches(self.program, expr)
    }

    fn is_open(&self, expr: &Expr) -> bool {
        expr.at.is_in_spec() && bounds::is_open(&self.ranges, expr)
    }

    fn condition(&mut self, condition: &Expr) {
        let is_fork = match &condition.kind {
            ExprKind::Unary(_, inner) => return self.condition(inner),
            // Who wins is the very thing that is conjectured.
            ExprKind::Builtin(Builtin::Wins | Builtin::WinsSum, _) => false,
            ExprKind::And(..) | ExprKind::Or(..) => false,
            // The comparison that it holds is a fork already.
            ExprKind::Var(var) if self.holds_first_operand(*var, condition.at) => false,
            ExprKind::Compare(..) | ExprKind::Builtin(Builtin::IsEmpty, _) => {
                self.is_open(condition)
            }
            _ => condition.at.is_in_spec(),
        };
        if is_fork && self.varies(condition) {
            self.forks.insert(condition.id, ForkKind::Condition);
        }
    }

    /// Whether a variable was made to hold the comparison with which an `and` or an `or` begins.
    fn holds_first_operand(&self, var: VarId, at: Location) -> bool {
        let begins = |stmt: &Stmt| match &stmt.kind {
            StmtKind::Let(bound, Some(value)) if *bound == var => {
                value.at.span.start == at.span.start && matches!(value.kind, ExprKind::Compare(..))
            }
            _ => false,
        };
        self.program.bodies().any(|body| any_stmt(body, &begins))
    }

    fn visit(&mut self, expr: &mut Expr) {
        match &expr.kind {
            ExprKind::Compare(..) => self.condition(expr),
            ExprKind::IfElse { condition, .. } => self.condition(condition),
            ExprKind::And(first, second) | ExprKind::Or(first, second) => {
                self.condition(first);
                self.condition(second);
            }
            _ => {}
        }
        let (hidden, is_step) = (self.hidden_fork(expr), self.is_step(expr));
        expr.children_mut()
            .into_iter()
            .for_each(|it| self.visit(it));
        if let Some(kind) = hidden {
            self.call_with_probes(expr, kind);
        } else if is_step {
            let watched = self.instruments.watch(expr);
            self.forks.insert(watched, ForkKind::Step);
        }
    }

    fn is_step(&self, expr: &Expr) -> bool {
        use Builtin::{BisectLeft, BisectRight, BoolToInt, Find, FloatToInt, Gcd, Get, Len};
        let is_input = |of: &Expr| {
            of.as_var()
                .is_some_and(|it| self.program.inputs.contains(&it))
        };
        let may_stall = match &expr.kind {
            ExprKind::Index(table, _) => !self.varies(table),
            ExprKind::Binary(BinaryOp::BitAnd, ..) => true,
            ExprKind::Call(function, _) => {
                let mut body = self.program[*function].body.iter();
                body.all(|stmt| !stmt.at.is_in_spec())
            }
            ExprKind::Builtin(builtin, arguments) => match (builtin, &arguments[..]) {
                (FloatToInt | Find | Gcd | Get | BisectLeft | BisectRight, _) => true,
                (Len, [of]) => of.ty == Type::Str && !is_input(of),
                (BoolToInt, [truth]) => matches!(
                    truth.kind,
                    ExprKind::Call(..) | ExprKind::Builtin(Builtin::Contains, _)
                ),
                _ => false,
            },
            _ => false,
        };
        may_stall && expr.ty == Type::Int && expr.at.is_in_spec() && self.varies(expr)
    }

    fn hidden_fork(&self, expr: &Expr) -> Option<ForkKind> {
        let kind = match &expr.kind {
            ExprKind::Builtin(Builtin::Min | Builtin::Max | Builtin::Abs, _) => {
                // The language has its own uses for these, as in `zip`.
                let text = &self.program.files[usize::from(expr.at.file)].text;
                let name = text.get(expr.at.span.range())?.get(..3)?;
                ["min", "max", "abs"]
                    .contains(&name)
                    .then_some(ForkKind::Side)?
            }
            ExprKind::Binary(BinaryOp::Shr, ..) => ForkKind::Quotient { modulus: None },
            ExprKind::Binary(operator @ (BinaryOp::FloorDiv | BinaryOp::Mod), _, divisor) => {
                match value(self.program, divisor) {
                    Some(..=TRIVIAL_CONSTANT) => return None,
                    divisor => ForkKind::Quotient {
                        modulus: divisor.filter(|_| *operator == BinaryOp::Mod),
                    },
                }
            }
            _ => return None,
        };
        let is_number = matches!(expr.ty, Type::Int | Type::Float);
        (is_number && self.is_open(expr) && self.varies(expr)).then_some(kind)
    }

    /// Moves an operation into a function that looks at its operands first, so that each is still
    /// evaluated once.
    fn call_with_probes(&mut self, expr: &mut Expr, kind: ForkKind) {
        let (at, ty) = (expr.at, expr.ty.clone());
        let mut operands = Vec::new();
        for operand in expr.children_mut() {
            let var = self.instruments.parameter(&ty);
            let value = std::mem::replace(operand, node(ExprKind::Var(var), &ty, at));
            operands.push((var, value));
        }
        let zero = match ty {
            Type::Float => node(ExprKind::Float(0.0), &ty, at),
            _ => node(ExprKind::Int(0), &ty, at),
        };
        let probes = if kind == ForkKind::Side {
            let operands = expr.children();
            let pair = [operands[0], operands.get(1).copied().unwrap_or(&zero)];
            [CompareOp::Lt, CompareOp::Gt]
                .map(|operator| self.probe(at, kind, operator, pair))
                .to_vec()
        } else {
            let mut quotient = expr.clone();
            if let ExprKind::Binary(operator @ BinaryOp::Mod, ..) = &mut quotient.kind {
                *operator = BinaryOp::FloorDiv;
            }
            vec![self.probe(at, kind, CompareOp::Ne, [&quotient, &zero])]
        };
        let idle = probes.into_iter().map(|probe| guarded(probe, Vec::new()));
        self.instruments
            .move_into_function(expr, operands, idle.collect());
    }

    fn probe(
        &mut self,
        written: Location,
        kind: ForkKind,
        operator: CompareOp,
        [left, right]: [&Expr; 2],
    ) -> Expr {
        let comparison = ExprKind::Compare(operator, left.clone().into(), right.clone().into());
        let probe = node(comparison, &Type::Bool, written);
        self.forks.insert(probe.id, kind);
        probe
    }
}

/// The condition of a loop over a queue or a growing list, if the loop has another way out.
fn runs_over_items_until_left(stmt: &Stmt) -> Vec<NodeId> {
    let StmtKind::While { condition, body } = &stmt.kind else {
        return Vec::new();
    };
    let returns = |inner: &Stmt| matches!(inner.kind, StmtKind::Return(_));
    let test = match &condition.kind {
        ExprKind::Unary(_, inner) => inner,
        _ => condition,
    };
    let is_over_items = match &test.kind {
        ExprKind::Compare(CompareOp::Lt, at, end) => {
            at.as_var().is_some() && end.args_of(Builtin::Len).is_some()
        }
        _ => test.args_of(Builtin::IsEmpty).is_some(),
    };
    let is_left = body.iter().any(Stmt::breaks) || any_stmt(body, &returns);
    Vec::from_iter((is_over_items && is_left).then_some(test.id))
}

/// Whether evaluating it twice changes nothing.
fn is_repeatable(expr: &Expr) -> bool {
    !has_effects(expr) && !expr.any(&|part| matches!(part.kind, ExprKind::Move(_)))
}

fn guarded(condition: Expr, body: Block) -> Stmt {
    let at = condition.at;
    let (branches, otherwise) = (vec![Branch { condition, body }], Vec::new());
    Stmt::new(
        StmtKind::If {
            branches,
            otherwise,
        },
        at,
    )
}
