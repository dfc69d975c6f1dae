//! Generators, as functions that go on from where they last yielded.
//!
//! All their variables are fields of a state. A call skips every statement until it reaches the
//! `yield` that it stopped at, so the code keeps its structure.

use std::collections::BTreeSet;
use std::mem::take;

use super::{Lowerer, Owner, Result, Ty, Type, Typed, VariableKey};
use crate::lang::ir::{
    BinaryOp, Block, Branch, Builtin, CompareOp, Expr, ExprKind, FunctionId, Pattern, Stmt,
    StmtKind, VarId, any_stmt, each_expr, each_expr_mut, each_stmt,
};

/// The first fields of a state. It stopped at the `yield` of this number; 0 is the start, and -1 the end.
const STOPPED_AT: usize = 0;
const CURRENT: usize = 1;
const FIRST_VARIABLE: usize = 2;

fn suspends(stmt: &Stmt) -> bool {
    any_stmt(std::slice::from_ref(stmt), &Stmt::suspends)
}

impl Lowerer<'_> {
    pub fn start_generator(
        &mut self,
        function: FunctionId,
        arguments: Vec<Typed>,
    ) -> Result<Typed> {
        self.outlive(self.types.instances[function.0].key.parent);
        self.outlive(Owner::Function(function));
        self.require(function)?;
        let (ty, at) = (Ty::Generator(function), self.at());
        let Type::Ref(record) = self.erased(&ty) else {
            return self.untyped();
        };
        let blank = Expr::builtin(Builtin::Default, Vec::new(), *record, at);
        let state = self.named(
            "generator",
            self.node(ExprKind::Builtin(Builtin::New, vec![blank]), ty),
        );
        // Storing one must not disturb the next.
        let growth = self
            .context
            .of_block(&[self.assignment_of(self.slot(&state, STOPPED_AT, Ty::Int), self.int(0))]);
        let arguments: Vec<_> = arguments
            .into_iter()
            .map(|it| {
                if self.effects(&it).is_pure() {
                    it
                } else {
                    self.hold(it, &growth)
                }
            })
            .collect();
        for (at, value) in arguments.into_iter().enumerate() {
            self.store(
                self.slot(&state, FIRST_VARIABLE + at, value.ty.clone()),
                value,
            );
        }
        Ok(state)
    }

    /// Runs it to its next `yield`. Gives whether there was one, and what it yielded.
    pub fn resume(&mut self, state: Typed, function: FunctionId) -> Result<[Typed; 2]> {
        let current = self.slot(&state, CURRENT, self.types.type_of_result(function));
        Ok([self.invoke(function, vec![state])?, current])
    }

    pub fn yield_value(&mut self, function: FunctionId, value: Typed) -> Result<()> {
        let (state, ty) = (
            self.declared(VariableKey::State(function)),
            self.types.type_of_result(function),
        );
        let value = self.coerce(value, &ty)?;
        let value = self.spill_unless(self.effects(&value).is_pure(), value);
        self.store(self.slot(&self.var(state), CURRENT, ty), value);
        self.jump(StmtKind::Yield(self.boolean(true).expr))
    }

    /// Rewrites the body that has just been lowered.
    pub fn make_resumable(&mut self, function: FunctionId) {
        let state = self.declared(VariableKey::State(function));
        let (state, body) = (self.var(state), take(&mut self.frame.block));
        let mut body = self.with_while_loops(body);
        let (mut kept, mut local) = (
            self.params(function),
            BTreeSet::from_iter(state.expr.as_var()),
        );
        self.name_walked(&mut body, &mut local);
        each_stmt(&body, &mut |stmt| local.extend(stmt.declared()));
        each_expr(&body, &mut |expr| {
            let is_kept = |var: &VarId| {
                self.locals[var.0].owner == Owner::Function(function)
                    && !local.contains(var)
                    && !kept.contains(var)
            };
            kept.extend(expr.as_var().filter(is_kept));
        });
        let own = [
            ("stopped_at", Ty::Int),
            ("current", self.types.type_of_result(function)),
        ];
        let variables = kept.iter().map(|var| {
            (
                self.locals[var.0].name.as_str(),
                self.locals[var.0].ty.clone(),
            )
        });
        if let [Type::Record(record)] = state.expr.ty.parts()[..] {
            record.define(
                own.into_iter()
                    .chain(variables)
                    .map(|(name, ty)| (name.to_owned(), self.erased(&ty)))
                    .collect::<Vec<_>>(),
            );
        }
        each_expr_mut(&mut body, &mut |expr| {
            if let Some(at) = kept.iter().position(|&var| expr.as_var() == Some(var)) {
                expr.kind = self.slot(&state, FIRST_VARIABLE + at, Ty::Int).expr.kind;
            }
        });
        let stopped_at = self.slot(&state, STOPPED_AT, Ty::Int);
        let sought = self.named("sought", stopped_at.clone());
        // See `library/iterators.py`.
        let restarts = self.types.part(Owner::Function(function)) == super::Part::Library
            && self.types.def(function).name.starts_with("restarting_");
        self.store(stopped_at.clone(), self.int(if restarts { 0 } else { -1 }));
        let body = self.seeking(body, (&sought, &stopped_at), &mut 0);
        self.frame.block.extend(body);
        self.emit(StmtKind::Return(Some(self.boolean(false).expr)));
    }

    /// A loop cannot borrow from the state while its body writes there, so it walks a variable outside it.
    fn name_walked(&mut self, block: &mut Block, outside: &mut BTreeSet<VarId>) {
        let outer = take(&mut self.frame.block);
        for mut stmt in take(block) {
            stmt.blocks_mut()
                .into_iter()
                .for_each(|inner| self.name_walked(inner, outside));
            if let StmtKind::ForEach { items, .. } = &mut stmt.kind
                && items.is_place()
            {
                *items = self
                    .named("items", Typed::new(items.clone(), Ty::from(&items.ty)))
                    .expr;
                outside.extend(items.as_var());
            }
            self.frame.block.push(stmt);
        }
        *block = std::mem::replace(&mut self.frame.block, outer);
    }

    /// A loop that yields must keep its own place. Lowering walks only ranges and lists there.
    fn with_while_loops(&mut self, block: Block) -> Block {
        let outer = take(&mut self.frame.block);
        for mut stmt in block {
            if !suspends(&stmt) {
                self.frame.block.push(stmt);
                continue;
            }
            for inner in stmt.blocks_mut() {
                *inner = self.with_while_loops(take(inner));
            }
            let typed = |expr: Expr| Typed::new(expr.clone(), Ty::from(&expr.ty));
            let (condition, mut round, body) = match stmt.kind {
                StmtKind::ForRange {
                    var,
                    start,
                    stop,
                    step,
                    body,
                } => {
                    let (next, stop, step) = (
                        self.named("next", typed(start)),
                        self.spill(typed(stop)),
                        self.spill(typed(step)),
                    );
                    let [up, down] = [CompareOp::Lt, CompareOp::Gt]
                        .map(|op| self.relation(op, next.clone(), stop.clone()));
                    let rises = self.relation(CompareOp::Gt, step.clone(), self.int(0));
                    let condition = match step.expr.as_int() {
                        Some(1..) => up,
                        Some(_) => down,
                        None => self.either(
                            self.both(rises.clone(), up),
                            self.both(self.not(rises), down),
                        ),
                    };
                    let after = self.binary(BinaryOp::Add, next.clone(), step, Ty::Int);
                    (
                        condition,
                        vec![
                            self.assignment_of(self.var(var), next.clone()),
                            self.assignment_of(next, after),
                        ],
                        body,
                    )
                }
                StmtKind::ForEach {
                    item: Pattern::Var(item),
                    items,
                    body,
                    counter: None,
                    reversed: false,
                } => {
                    let (items, next) = (
                        self.in_variable("items", typed(items)),
                        self.named("next", self.int(0)),
                    );
                    let taken =
                        self.assignment_of(self.var(item), self.index(items.clone(), next.clone()));
                    let round = vec![
                        taken,
                        self.assignment_of(next.clone(), self.plus(next.clone(), 1)),
                    ];
                    (
                        self.relation(CompareOp::Lt, next, self.len(items)),
                        round,
                        body,
                    )
                }
                _ => {
                    self.frame.block.push(stmt);
                    continue;
                }
            };
            round.extend(body);
            self.emit(StmtKind::While {
                condition: condition.expr,
                body: round,
            });
        }
        std::mem::replace(&mut self.frame.block, outer)
    }

    /// Makes a block skip to the `yield` that is sought. `count` is of those before it.
    fn seeking(
        &self,
        block: Block,
        state @ (sought, stopped_at): (&Typed, &Typed),
        count: &mut i64,
    ) -> Block {
        let is = |op, number| self.relation(op, sought.clone(), self.int(number));
        let choice = |branches: Vec<(Typed, Block)>| {
            let branches = branches
                .into_iter()
                .map(|(test, body)| Branch {
                    condition: test.expr,
                    body,
                })
                .collect();
            self.statement_of(StmtKind::If {
                branches,
                otherwise: Block::new(),
            })
        };
        let enter = |condition: &mut Expr, body: &mut Block, count: &mut i64| {
            let before = *count;
            *body = self.seeking(take(body), state, count);
            let mut test = self.both(
                is(CompareOp::Eq, 0),
                Typed::new(condition.clone(), Ty::Bool),
            );
            if *count > before {
                test = self.either(
                    test,
                    self.both(is(CompareOp::Gt, before), is(CompareOp::Le, *count)),
                );
            }
            *condition = test.expr;
        };
        let mut rewritten = Block::new();
        for run in block.chunk_by(|a, b| !suspends(a) && !suspends(b)) {
            let mut stmt = run[0].clone();
            match &mut stmt.kind {
                _ if !suspends(&run[0]) => {
                    stmt = choice(vec![(is(CompareOp::Eq, 0), run.to_vec())])
                }
                StmtKind::If {
                    branches,
                    otherwise,
                } => {
                    branches
                        .iter_mut()
                        .for_each(|it| enter(&mut it.condition, &mut it.body, count));
                    *otherwise = self.seeking(take(otherwise), state, count);
                }
                StmtKind::While { condition, body } => enter(condition, body, count),
                _ => {
                    *count += 1;
                    let leave = self.statement_of(StmtKind::Return(Some(self.boolean(true).expr)));
                    let stop = vec![
                        self.assignment_of(stopped_at.clone(), self.int(*count)),
                        leave,
                    ];
                    let go_on = vec![self.assignment_of(sought.clone(), self.int(0))];
                    stmt = choice(vec![
                        (is(CompareOp::Eq, 0), stop),
                        (is(CompareOp::Eq, *count), go_on),
                    ]);
                }
            }
            rewritten.push(stmt);
        }
        rewritten
    }
}
