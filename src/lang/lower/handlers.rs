//! `try`: its body stops where something is raised, and its handlers test what that was.

use std::mem::take;

use ruff_python_ast as ast;

use super::exceptions::{BUILT_IN, number_of};
use super::{Lowerer, Part, Result, Ty, Typed};
use crate::lang::ir::{Block, CompareOp, Program, Stmt, StmtKind, any_stmt};
use crate::lang::syntax::{handlers, several};

fn is_unwinding(stmt: &Stmt) -> bool {
    matches!(&stmt.kind, StmtKind::Fail(text) if text.is_empty())
}

impl<'a> Lowerer<'a> {
    /// Runs a step so that what it raises ends it, and is then left in the variable.
    fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.frame.attempts += 1;
        let outcome = self.apart(step);
        self.frame.attempts -= 1;
        let (block, result) = outcome?;
        let block = self.unwound(block, false);
        self.frame.block.extend(block);
        Ok(result)
    }

    fn unwound(&mut self, block: Block, is_in_loop: bool) -> Block {
        let (mut rest, mut done) = (block.into_iter(), Block::new());
        while let Some(mut stmt) = rest.next() {
            if is_unwinding(&stmt) {
                done.extend(is_in_loop.then(|| self.statement_of(StmtKind::Break)));
                break;
            } else if !any_stmt(std::slice::from_ref(&stmt), &is_unwinding) {
                done.push(stmt);
                continue;
            }
            let is_loop = stmt.is_loop();
            for inner in stmt.blocks_mut() {
                *inner = self.unwound(take(inner), is_in_loop || is_loop);
            }
            let is_idle = stmt.blocks().iter().all(|it| it.is_empty())
                && self.context.of_head(&stmt).is_pure();
            done.extend((!is_idle).then_some(stmt));
            let has_raised = self.has_raised();
            let (test, body) = match (is_in_loop, is_loop) {
                (true, false) => continue,
                (true, true) => (has_raised, vec![self.statement_of(StmtKind::Break)]),
                (false, _) => (
                    self.not(has_raised),
                    self.unwound(rest.by_ref().collect(), false),
                ),
            };
            if !body.is_empty() {
                std::mem::swap(&mut self.frame.block, &mut done);
                self.emit_if(test, body, Block::new());
                std::mem::swap(&mut self.frame.block, &mut done);
            }
        }
        done
    }

    /// Whether a step got through without this exception, and if so its value.
    pub fn catching(
        &mut self,
        exception: &str,
        step: impl FnOnce(&mut Self) -> Result<Typed>,
    ) -> Result<[Typed; 2]> {
        let number = number_of(exception).unwrap_or(1);
        self.learnt.handled.insert(number);
        let value = self.attempt(|this| step(this).map(|it| this.in_variable("result", it)))?;
        let [raised, _] = self.raised();
        let got_through = self.named(
            "found",
            self.relation(CompareOp::Ne, raised.clone(), self.int(number)),
        );
        self.emit_if(
            self.not(got_through.clone()),
            vec![self.assignment_of(raised, self.int(0))],
            Block::new(),
        );
        self.unwind_if_raised();
        Ok([got_through, value])
    }

    pub fn try_statement(&mut self, statement: &'a ast::StmtTry) -> Result<()> {
        let mut exits = ast::helpers::ReturnStatementVisitor::default();
        ast::visitor::Visitor::visit_body(&mut exits, &statement.body);
        let catches_all = handlers(statement).any(|it| {
            it.type_
                .as_deref()
                .is_none_or(|it| self.exception_number(it) == Some(1))
        });
        if exits.is_generator && (catches_all || !statement.finalbody.is_empty()) {
            let message =
                "Python would run this `finally` or bare `except` whenever it drops the generator";
            return self.refuse(
                message,
                "move the `yield` out of the `try`, or catch `Exception`",
            );
        }
        if statement.finalbody.is_empty() {
            return self.handled(statement);
        }
        self.learnt.handled.extend(number_of("SystemExit"));
        let start = self.frame.block.len();
        self.attempt(|this| this.handled(statement))?;
        let attempted = self.frame.block.split_off(start);
        let attempted = self.with_cleanup(attempted, &statement.finalbody, false)?;
        self.frame.block.extend(attempted);
        if self.frame.block.last().is_some_and(Stmt::diverges) {
            return Ok(());
        }
        let [raised, text] = self.raised();
        let pending = [
            self.named("pending", raised.clone()),
            self.named("pending_text", text),
        ];
        self.store(raised, self.int(0));
        let cleanup = self.body(&statement.finalbody)?;
        self.frame.block.extend(cleanup);
        if !self.frame.block.last().is_some_and(Stmt::diverges) {
            let again = self.throwing(pending[0].clone(), pending[1].clone());
            self.emit_if(
                self.relation(CompareOp::Ne, pending[0].clone(), self.int(0)),
                again,
                Block::new(),
            );
        }
        Ok(())
    }

    /// CPython would go to the handler after a thousand calls, where a translation goes on.
    pub fn refuse_caught_recursion(&self, program: &Program) -> Result<()> {
        let is_caught =
            number_of("RecursionError").is_some_and(|it| self.known.handled.contains(&it));
        if self.unit.script.is_none() || self.walk.sets_recursion_limit || !is_caught {
            return Ok(());
        }
        // The passes number the functions anew, but leave them their places.
        let recurses = |at| {
            program
                .functions
                .iter()
                .any(|it| it.recursive && it.at == at)
        };
        let guarded = self.known.guarded.iter();
        let own = guarded.filter(|&&it| self.part_of(it) < Part::Rules);
        match own.map(|&it| self.function_head(it)).find(|it| recurses(it.1)) {
            Some((name, at)) => self.refuse_at(
                at,
                format!("if `{name}` recurses deeply, an `except` would catch Python's `RecursionError`"),
                "name what it is for, as in `except EOFError:`; or call `sys.setrecursionlimit(10**6)`",
            ),
            None => Ok(()),
        }
    }

    /// Runs a `finally` before each jump out of its `try`.
    fn with_cleanup(
        &mut self,
        block: Block,
        cleanup: &'a [ast::Stmt],
        is_in_loop: bool,
    ) -> Result<Block> {
        self.block(|this| {
            for mut stmt in block {
                let is_in_loop = is_in_loop || stmt.is_loop();
                for inner in stmt.blocks_mut() {
                    *inner = this.with_cleanup(take(inner), cleanup, is_in_loop)?;
                }
                match &mut stmt.kind {
                    StmtKind::Return(Some(value)) => {
                        *value = this
                            .spill(Typed::new(value.clone(), Ty::Erased(value.ty.clone())))
                            .expr
                    }
                    StmtKind::Return(None) => {}
                    StmtKind::Break | StmtKind::Continue if !is_in_loop => {}
                    _ => {
                        this.frame.block.push(stmt);
                        continue;
                    }
                }
                let body = this.body(cleanup)?;
                if any_stmt(&body, &|it| {
                    matches!(it.kind, StmtKind::Break | StmtKind::Continue)
                }) && is_in_loop
                {
                    return this.refuse(
                        "a `finally` with a jump cannot follow a `return` in a loop",
                        "move it after the `try`",
                    );
                }
                let goes_on = !body.iter().any(Stmt::diverges);
                this.frame
                    .block
                    .extend(body.into_iter().chain(goes_on.then_some(stmt)));
            }
            Ok(())
        })
    }

    /// The body, the handlers and the `else`.
    fn handled(&mut self, statement: &'a ast::StmtTry) -> Result<()> {
        self.attempt(|this| {
            this.body(&statement.body)
                .map(|it| this.frame.block.extend(it))
        })?;
        let may_go_on = !self.frame.block.last().is_some_and(Stmt::diverges);
        let (mut arms, [raised, text]) = (Vec::new(), self.raised());
        for handler in handlers(statement) {
            let classes = handler
                .type_
                .as_deref()
                .map(|it| several(it).unwrap_or(std::slice::from_ref(it)));
            let bases = classes.map_or(Ok(vec![1]), |all| {
                all.iter().map(|it| self.exception_of(it)).collect()
            })?;
            if number_of("RecursionError").is_some_and(|it| bases.contains(&it)) {
                let hint =
                    "recursion has no limit but the stack's size; count the depth in a parameter";
                return self.within(handler, |this| {
                    this.refuse("`RecursionError` cannot be caught", hint)
                });
            }
            let all = 1..=(BUILT_IN.len() + self.names.classes.len()) as i64;
            let is_raisable = |it: &i64| {
                self.is_subclass(*it, 2)
                    || self.unit.script.is_some() && Some(*it) == number_of("SystemExit")
            };
            let (numbers, others): (Vec<_>, Vec<_>) = all
                .filter(is_raisable)
                .partition(|&it| bases.iter().any(|&base| self.is_subclass(it, base)));
            let tests = numbers
                .iter()
                .map(|&it| self.relation(CompareOp::Eq, raised.clone(), self.int(it)));
            let test = tests
                .reduce(|any, next| self.either(any, next))
                .unwrap_or_else(|| self.boolean(false));
            let is_exit = |it: &i64| Some(*it) == number_of("SystemExit");
            let test = if others.iter().all(|it| is_exit(it) && !self.known.exits) {
                self.has_raised()
            } else {
                test
            };
            self.learnt.handled.extend(&numbers);
            // A name with no type is for classes that nothing raises.
            let name = handler.name.as_ref().and_then(|it| self.named_variable(it));
            if name.is_some_and(|it| self.locals[it.0].ty == Ty::Unknown) {
                continue;
            }
            let body = self.block(|this| {
                let mut caught = Block::new();
                if handler.body.iter().any(raises_again) {
                    let objects: Vec<_> = this
                        .raised_objects()
                        .into_iter()
                        .map(|it| this.raised_object(it))
                        .collect();
                    for holder in objects.into_iter().chain([raised.clone(), text.clone()]) {
                        let saved = this.named("caught", holder.clone());
                        caught.push(this.assignment_of(holder, saved));
                    }
                }
                if let Some(name) = &handler.name {
                    this.bind_exception(name, &numbers)?;
                }
                this.store(raised.clone(), this.int(0));
                this.frame.caught.push(caught);
                let body = this.body(&handler.body);
                this.frame.caught.pop();
                body.map(|it| this.frame.block.extend(it))
            })?;
            arms.push((test, body));
        }
        arms.push((self.has_raised(), vec![self.unwinding()]));
        let mut otherwise = self.body(&statement.orelse)?;
        if statement.body.iter().any(crate::lang::syntax::diverges) {
            otherwise = vec![self.statement_of(StmtKind::Fail("this is never reached".to_owned()))];
        }
        let branches = arms
            .into_iter()
            .map(|(test, body)| crate::lang::ir::Branch {
                condition: test.expr,
                body,
            })
            .collect();
        if may_go_on {
            self.emit(StmtKind::If {
                branches,
                otherwise,
            });
        }
        Ok(())
    }
}

fn raises_again(stmt: &ast::Stmt) -> bool {
    let inner = crate::lang::syntax::blocks(stmt)
        .into_iter()
        .flatten()
        .any(raises_again);
    inner || stmt.as_raise_stmt().is_some_and(|it| it.exc.is_none())
}
