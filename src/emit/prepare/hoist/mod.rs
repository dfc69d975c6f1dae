//! Binds operands to variables first, where the target language could not take them in place.
//!
//! Rust refuses `g[u].push(g[v].len())`. C++ leaves open whether `d[k] = len(d)` inserts before
//! it counts, and before C++11 has no list literal that is an expression.

mod guards;

use std::collections::BTreeMap;
use std::mem::{replace, take};

pub use self::guards::holds_guard;
use self::guards::is_guarded;
use crate::emit::language::Language;
use crate::lang::Type;
use crate::lang::ir::BinaryOp::{FloorDiv, Mod, Pow, Shl, Shr};
use crate::lang::ir::analysis::uses::{has_effects, mentions, own_writes};
use crate::lang::ir::{
    Block, Branch, Builtin, Expr, ExprKind, FunctionId, Program, Scope, Stmt, StmtKind, UnaryOp,
    VarId, Variable,
};

pub fn hoist(program: &mut Program, language: Language) {
    let mut hoister = Hoister {
        program,
        language,
        scope: Scope::Setup,
        alias_roots: BTreeMap::new(),
    };
    hoister.body(Scope::Setup, |program| &mut program.setup);
    if let Some(mut reading) = hoister.program.reading.take() {
        hoister.scope = Scope::Case;
        hoister.block(&mut reading.body);
        hoister.program.reading = Some(reading);
    }
    hoister.body(Scope::Case, |program| &mut program.case);
    for index in 0..hoister.program.functions.len() {
        let scope = Scope::Local(FunctionId(index));
        hoister.body(scope, |program| &mut program.functions[index].body);
    }
}

struct Hoister<'a> {
    program: &'a mut Program,
    language: Language,
    scope: Scope,
    /// The variable that each alias is a part of.
    alias_roots: BTreeMap<VarId, VarId>,
}

/// What an operand must not do while a variable is being changed.
#[derive(Clone, Copy)]
enum Clash {
    Mention(VarId),
    Write(VarId),
    Effect,
    /// Borrow through a reference.
    Guard,
}

impl Hoister<'_> {
    fn body(&mut self, scope: Scope, find: impl Fn(&mut Program) -> &mut Block) {
        let mut body = take(find(self.program));
        self.scope = scope;
        self.block(&mut body);
        *find(self.program) = body;
    }

    fn block(&mut self, block: &mut Block) {
        for mut stmt in take(block) {
            (stmt.blocks_mut().into_iter()).for_each(|inner| self.block(inner));
            self.note_alias(&stmt);
            copy_what_is_still_needed(self.program, &mut stmt);
            self.stmt(&mut stmt, block);
            block.push(stmt);
        }
    }

    fn note_alias(&mut self, stmt: &Stmt) {
        if let StmtKind::Let(var, Some(value)) = &stmt.kind
            && let Some(root) = value.root().filter(|_| self.program[*var].borrowed)
        {
            let root = self.alias_roots.get(&root).copied().unwrap_or(root);
            self.alias_roots.insert(*var, root);
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt, before: &mut Block) {
        self.spell_out_update(stmt, before);
        match &mut stmt.kind {
            StmtKind::If {
                branches,
                otherwise,
            } => self.branches(branches, otherwise, before),
            StmtKind::While { condition, body } => {
                let mut first = Block::new();
                self.expr(condition, &mut first);
                if !first.is_empty() {
                    let done = negation(replace(condition, boolean(true)));
                    first.push(when(
                        done,
                        vec![Stmt::synthetic(StmtKind::Break)],
                        Vec::new(),
                    ));
                    body.splice(0..0, first);
                }
            }
            StmtKind::Let(_, Some(value)) | StmtKind::ForEach { items: value, .. }
                if matches!(value.kind, ExprKind::Collection(_)) =>
            {
                (value.children_mut().into_iter()).for_each(|item| self.expr(item, before));
            }
            _ => (stmt.exprs_mut().into_iter()).for_each(|expr| self.expr(expr, before)),
        }
        match &mut stmt.kind {
            StmtKind::Assign { target, value } => {
                let inserts =
                    (target.container()).is_some_and(|of| matches!(of.ty, Type::Dict(..)));
                self.assignment(target, value, inserts, before);
            }
            StmtKind::ForRange {
                start, stop, step, ..
            } if self.language == Language::Rust => {
                for bound in [start, stop, step] {
                    self.bind_if_clashing(bound, "bound", false, Clash::Guard, before);
                }
            }
            StmtKind::ForEach { items, .. } if items.is_place() => {
                self.hold_reference(items, before)
            }
            StmtKind::ForEach { items, .. } if self.language == Language::Rust => {
                self.bind_if_clashing(items, "items", false, Clash::Guard, before);
            }
            StmtKind::Update { target, op, value } => {
                self.assignment(target, value, false, before);
                // These may become `target = helper(target, value)`.
                if matches!(op, FloorDiv | Mod | Pow | Shl | Shr) {
                    self.indexes(target, Clash::Effect, before);
                }
            }
            StmtKind::Swap(a, b) => {
                let (roots, are_siblings) = (
                    [a.root(), b.root()],
                    a.container().is_some() && a.container() == b.container(),
                );
                let mut settle = |place: &mut Expr| {
                    roots
                        .into_iter()
                        .flatten()
                        .for_each(|root| self.indexes(place, Clash::Mention(root), before));
                    self.release_guards(place, before);
                };
                settle(a);
                if let Some(list) = a.container().filter(|_| are_siblings) {
                    b.children_mut()[0].clone_from(list);
                }
                settle(b);
            }
            _ => {}
        }
    }

    /// An `elif` that needs statements before it becomes an `if` inside the `else`.
    fn branches(&mut self, branches: &mut Vec<Branch>, otherwise: &mut Block, before: &mut Block) {
        self.expr(&mut branches[0].condition, before);
        for index in (1..branches.len()).rev() {
            let mut first = Block::new();
            self.expr(&mut branches[index].condition, &mut first);
            if !first.is_empty() {
                first.push(Stmt::synthetic(StmtKind::If {
                    branches: branches.split_off(index),
                    otherwise: take(otherwise),
                }));
                *otherwise = first;
            }
        }
    }

    fn assignment(&mut self, target: &mut Expr, value: &mut Expr, inserts: bool, to: &mut Block) {
        if self.language == Language::Rust
            && target
                .root()
                .is_some_and(|root| is_guarded(self.program, root))
        {
            self.operand(value, true, Clash::Guard, to);
            self.release_guards(target, to);
        }
        let Some(root) = target.container().and_then(Expr::root) else {
            return;
        };
        let clash = if inserts {
            Clash::Mention(root)
        } else {
            self.clash(target, root)
        };
        // Rust computes the right of `=` first, and of `+=` on the machine's own numbers.
        if inserts || self.language == Language::Cpp {
            self.operand(value, true, clash, to);
        }
        self.indexes(target, clash, to);
    }

    /// What clashes with changing this place.
    fn clash(&self, place: &Expr, root: VarId) -> Clash {
        let inserts = place.any(&|part| matches!(part.kind, ExprKind::Entry { .. }));
        if inserts || self.language == Language::Rust {
            Clash::Mention(root)
        } else {
            Clash::Write(root)
        }
    }

    fn expr(&mut self, expr: &mut Expr, before: &mut Block) {
        match expr.kind {
            ExprKind::And(..) | ExprKind::Or(..) => return self.short_circuit(expr, before),
            ExprKind::IfElse { .. } => return self.choice(expr, before),
            _ => (expr.children_mut().into_iter()).for_each(|child| self.expr(child, before)),
        }
        if self.language == Language::Rust {
            self.separate_guards(expr, before);
        }
        match &mut expr.kind {
            ExprKind::Collection(items) if items.len() > 1 && self.language == Language::Cpp => {
                self.bind(expr, "items", true, before);
            }
            ExprKind::Index(of, index) => {
                if let Some(root) = of.root() {
                    self.operand(index, false, Clash::Write(root), before);
                }
            }
            ExprKind::Entry { .. } => {
                if let Some(root) = expr.root() {
                    self.indexes(expr, Clash::Mention(root), before);
                }
            }
            ExprKind::Builtin(builtin, args) if builtin.mutates() => {
                self.mutation(*builtin, args, before);
            }
            ExprKind::Call(id, args) => self.call(*id, args, before),
            _ => {}
        }
    }

    fn mutation(&mut self, builtin: Builtin, args: &mut [Expr], before: &mut Block) {
        let Some(root) = args[0].root() else { return };
        let clash = self.clash(&args[0], root);
        self.indexes(&mut args[0], clash, before);
        // Rust lets `a.push(…)` read `a`, where that is a variable.
        let is_method = matches!(builtin, Builtin::Push | Builtin::PushFront | Builtin::Add);
        let clash = if is_method && args[0].as_var().is_some() {
            Clash::Write(root)
        } else {
            clash
        };
        for (index, arg) in args.iter_mut().enumerate().skip(1) {
            self.operand(arg, builtin.stores(index), clash, before);
        }
    }

    fn call(&mut self, id: FunctionId, args: &mut [Expr], before: &mut Block) {
        let params = self.program[id].params.clone();
        for (changed, param) in params.into_iter().enumerate() {
            // C++ lets no function change a temporary.
            let variable = &self.program[param];
            if variable.mutated
                && variable.borrowed
                && !args[changed].is_place()
                && self.language == Language::Cpp
            {
                self.bind(&mut args[changed], "value", false, before);
            }
            let Some(root) = args[changed].root().filter(|_| self.program[param].mutated) else {
                continue;
            };
            let clash = self.clash(&args[changed], root);
            self.indexes(&mut args[changed], clash, before);
            // Rust evaluates from the left, so it has finished with the arguments before this one.
            let first = if self.language == Language::Rust {
                changed
            } else {
                0
            };
            for index in (first..args.len()).filter(|&index| index != changed) {
                self.operand(&mut args[index], false, clash, before);
            }
        }
    }

    fn indexes(&mut self, place: &mut Expr, clash: Clash, before: &mut Block) {
        match &mut place.kind {
            ExprKind::Field(of, _) => self.indexes(of, clash, before),
            ExprKind::Deref(reference) => {
                self.bind_if_clashing(reference, "shared", false, clash, before)
            }
            ExprKind::Index(of, index) => {
                self.indexes(of, clash, before);
                self.bind_if_clashing(index, "index", false, clash, before);
            }
            ExprKind::Entry { dict, key, default } => {
                self.indexes(dict, clash, before);
                self.bind_if_clashing(key, "key", false, clash, before);
                self.operand(default, true, clash, before);
            }
            _ => {}
        }
    }

    fn operand(&mut self, operand: &mut Expr, stored: bool, clash: Clash, before: &mut Block) {
        self.bind_if_clashing(operand, "value", stored, clash, before);
    }

    fn bind_if_clashing(
        &mut self,
        operand: &mut Expr,
        name: &str,
        stored: bool,
        clash: Clash,
        before: &mut Block,
    ) {
        let is_borrow = |operand: &Expr| !operand.ty.is_plain() && operand.container().is_some();
        if self.clashes(operand, clash) && is_borrow(operand) {
            self.indexes(operand, clash, before);
        }
        if self.clashes(operand, clash) {
            self.bind(operand, name, stored, before);
        }
    }

    fn clashes(&self, operand: &Expr, clash: Clash) -> bool {
        match clash {
            Clash::Effect => has_effects(operand),
            Clash::Guard => holds_guard(operand),
            Clash::Write(var) => operand.any(&|part| own_writes(self.program, part).contains(&var)),
            Clash::Mention(var) => {
                let aliases = self.alias_roots.iter().filter(|(_, root)| **root == var);
                let mut names = aliases.map(|(alias, _)| *alias).chain([var]);
                names.any(|name| mentions(self.program, operand, name))
            }
        }
    }

    fn bind(&mut self, operand: &mut Expr, name: &str, stored: bool, before: &mut Block) {
        let ty = operand.ty.clone();
        let var = self
            .program
            .add_variable(Variable::new(name, ty.clone(), self.scope));
        let mut value = replace(operand, use_of(var, &ty, stored));
        own(&mut value);
        before.push(Stmt::synthetic(StmtKind::Let(var, Some(value))));
    }

    /// `a && b` becomes an `if` when `b` needs statements before it.
    fn short_circuit(&mut self, expr: &mut Expr, before: &mut Block) {
        let is_and = matches!(expr.kind, ExprKind::And(..));
        let (ExprKind::And(left, right) | ExprKind::Or(left, right)) = &mut expr.kind else {
            return;
        };
        self.expr(left, before);
        let mut inner = Block::new();
        self.expr(right, &mut inner);
        if !inner.is_empty() {
            self.bind(left, "holds", false, before);
            let flag = (**left).clone();
            inner.push(assign(flag.clone(), (**right).clone()));
            let undecided = if is_and {
                flag.clone()
            } else {
                negation(flag.clone())
            };
            before.push(when(undecided, inner, Vec::new()));
            *expr = flag;
        }
    }

    fn choice(&mut self, expr: &mut Expr, before: &mut Block) {
        let ExprKind::IfElse {
            condition,
            then,
            otherwise,
        } = &mut expr.kind
        else {
            return;
        };
        self.expr(condition, before);
        let (mut first, mut second) = (Block::new(), Block::new());
        self.expr(then, &mut first);
        self.expr(otherwise, &mut second);
        if !first.is_empty() || !second.is_empty() {
            let var =
                self.program
                    .add_variable(Variable::new("chosen", expr.ty.clone(), self.scope));
            own(then);
            own(otherwise);
            first.push(assign(use_of(var, &expr.ty, false), (**then).clone()));
            second.push(assign(use_of(var, &expr.ty, false), (**otherwise).clone()));
            before.push(Stmt::synthetic(StmtKind::Let(var, None)));
            before.push(when((**condition).clone(), first, second));
            *expr = use_of(var, &expr.ty, true);
        }
    }
}

/// A variable cannot be moved by a statement that also looks at it, as `d[s] = s` does.
fn copy_what_is_still_needed(program: &Program, stmt: &mut Stmt) {
    let operands = match &mut stmt.kind {
        StmtKind::Assign { target, value } if target.as_var().is_some() => vec![value],
        _ => stmt.exprs_mut(),
    };
    let mut looked_at = Vec::new();
    for operand in &operands {
        operand.each(&mut |part| match &part.kind {
            ExprKind::Var(var) => looked_at.push(*var),
            ExprKind::Call(id, _) => looked_at.extend(program[*id].outer.iter().map(|o| o.var)),
            _ => {}
        });
    }
    for operand in operands {
        operand.each_mut(&mut |part| match part.kind {
            ExprKind::Move(var) if looked_at.contains(&var) => {
                part.kind = ExprKind::Copy(Box::new(use_of(var, &part.ty, false)));
            }
            _ => {}
        });
    }
}

/// Copies a value that was only lent, as the branches of an alias are, so that it can be stored.
pub fn own(value: &mut Expr) {
    if let ExprKind::IfElse {
        then, otherwise, ..
    } = &mut value.kind
    {
        own(then);
        own(otherwise);
    } else if !value.ty.is_plain() && value.is_borrow() {
        *value = Expr::synthetic(ExprKind::Copy(Box::new(value.clone())), value.ty.clone());
    }
}

fn use_of(var: VarId, ty: &Type, stored: bool) -> Expr {
    let moves = stored && !ty.is_plain();
    Expr::synthetic(
        if moves {
            ExprKind::Move(var)
        } else {
            ExprKind::Var(var)
        },
        ty.clone(),
    )
}

fn boolean(value: bool) -> Expr {
    Expr::synthetic(ExprKind::Bool(value), Type::Bool)
}

fn negation(condition: Expr) -> Expr {
    Expr::synthetic(
        ExprKind::Unary(UnaryOp::Not, Box::new(condition)),
        Type::Bool,
    )
}

fn assign(target: Expr, value: Expr) -> Stmt {
    Stmt::synthetic(StmtKind::Assign { target, value })
}

fn when(condition: Expr, body: Block, otherwise: Block) -> Stmt {
    let branches = vec![Branch { condition, body }];
    Stmt::synthetic(StmtKind::If {
        branches,
        otherwise,
    })
}
