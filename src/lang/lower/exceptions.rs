//! `try` and `raise`, by a variable that says what has been raised.
//!
//! Code that may run within a `try` is *guarded*: where it would fail, it sets that variable and
//! unwinds. Everywhere else a failure ends the program, and costs nothing until then.

use std::mem::take;

use ruff_python_ast::{self as ast, Expr};

use super::VariableKey;
use super::{Lowerer, Owner, Part, Result, Ty, Typed};
use crate::lang::ir::{Block, CompareOp, FunctionId, Stmt, StmtKind, any_stmt};
use crate::lang::resolve::{Binding, ClassId};
use crate::lang::syntax::{handlers, several};

/// Each with its base. An exception's number is its position from 1; the program's classes follow.
const BUILT_IN: [(&str, &str); 18] = [
    ("BaseException", ""),
    ("Exception", "BaseException"),
    ("ArithmeticError", "Exception"),
    ("AssertionError", "Exception"),
    ("AttributeError", "Exception"),
    ("EOFError", "Exception"),
    ("IndexError", "LookupError"),
    ("KeyError", "LookupError"),
    ("KeyboardInterrupt", "BaseException"),
    ("LookupError", "Exception"),
    ("NotImplementedError", "RuntimeError"),
    ("OverflowError", "ArithmeticError"),
    ("RecursionError", "RuntimeError"),
    ("RuntimeError", "Exception"),
    ("StopIteration", "Exception"),
    ("TypeError", "Exception"),
    ("ValueError", "Exception"),
    ("ZeroDivisionError", "ArithmeticError"),
];

/// Stands for the text of one of Python's own errors, which changes from version to version.
const NO_TEXT: &str = "\u{1}\u{1}";

fn number_of(name: &str) -> Option<i64> {
    BUILT_IN
        .iter()
        .position(|it| it.0 == name)
        .map(|at| at as i64 + 1)
}

/// Until its `try` is complete, a `Fail` with no text marks where control leaves the body.
fn is_unwinding(stmt: &Stmt) -> bool {
    matches!(&stmt.kind, StmtKind::Fail(text) if text.is_empty())
}

impl<'a> Lowerer<'a> {
    pub fn exception_number(&self, node: &'a Expr) -> Option<i64> {
        match self.names.binding(self.part(), node) {
            Some(Binding::Class(class)) => Some((BUILT_IN.len() + class.0 + 1) as i64),
            _ => number_of(self.provided(node)?),
        }
    }

    fn is_subclass(&self, number: i64, base: i64) -> bool {
        let at = number as usize - 1;
        let Some(class) = at
            .checked_sub(BUILT_IN.len())
            .map(|it| &self.names.classes[it])
        else {
            return number == base
                || number_of(BUILT_IN[at].1).is_some_and(|it| self.is_subclass(it, base));
        };
        let number_in = |node: &Expr| match self.names.binding(class.part, node) {
            Some(Binding::Class(it)) => {
                Some((BUILT_IN.len() + it.0 + 1) as i64).filter(|it| *it < number)
            }
            _ => number_of(&node.as_name_expr()?.id),
        };
        number == base
            || class
                .ast
                .bases()
                .iter()
                .filter_map(number_in)
                .any(|it| self.is_subclass(it, base))
    }

    /// The number of what has been raised, or 0; and its text.
    fn raised(&mut self) -> [Typed; 2] {
        let text = self.as_str(self.string("")).unwrap_or_else(|_| self.none());
        [
            self.hoisted("raised", "raised", self.int(0)),
            self.hoisted("raised_text", "raised_text", text),
        ]
    }

    fn has_raised(&mut self) -> Typed {
        let [number, _] = self.raised();
        self.relation(CompareOp::Ne, number, self.int(0))
    }

    fn is_guarded(&self) -> bool {
        self.frame.attempts > 0
            || matches!(self.host(), Owner::Function(it) if self.known.guarded.contains(&it))
    }

    pub fn may_catch(&self, exception: &str) -> bool {
        self.is_guarded() && number_of(exception).is_some_and(|it| self.known.handled.contains(&it))
    }

    /// Leaves for the nearest handler, or the caller.
    fn unwinding(&self) -> Stmt {
        self.statement_of(match self.host() {
            _ if self.frame.attempts > 0 => StmtKind::Fail(String::new()),
            Owner::Function(it) if self.is_guarded() => {
                let result = Some(self.result(it)).filter(|ty| *ty != Ty::None);
                StmtKind::Return(result.map(|ty| self.placeholder(&ty).expr))
            }
            _ => StmtKind::Fail("an exception is raised, and nothing catches it".to_owned()),
        })
    }

    fn throwing(&mut self, number: Typed, text: Typed) -> Block {
        let [raised, raised_text] = self.raised();
        vec![
            self.assignment_of(raised_text, text),
            self.assignment_of(raised, number),
            self.unwinding(),
        ]
    }

    /// Raises one of Python's own errors, in guarded code.
    pub fn raising(&mut self, exception: &str) -> Block {
        self.throwing(
            self.int(number_of(exception).unwrap_or(1)),
            self.string(NO_TEXT),
        )
    }

    pub fn raise(&mut self, exception: &str, message: &str) {
        let block = match self.may_catch(exception) {
            true => self.raising(exception),
            false => vec![self.statement_of(StmtKind::Fail(message.to_owned()))],
        };
        self.frame.block.extend(block);
    }

    /// After a call, passes on what it has raised.
    pub fn propagate(&mut self, function: FunctionId, call: Typed) -> Typed {
        // The steppers of `itertools` stand in the condition of a loop.
        let is_stepper = self.part_of(function) == Part::Library
            && self.types.def(function).name.starts_with("next_");
        if self.is_guarded() && !is_stepper {
            self.learnt.guarded.insert(function);
        }
        if !self.known.guarded.contains(&function) {
            return call;
        }
        let result = if call.ty == Ty::None {
            self.discard(call)
        } else {
            self.named("result", call)
        };
        let has_raised = self.has_raised();
        self.emit_if(has_raised, vec![self.unwinding()], Block::new());
        result
    }

    pub fn exception_text(&mut self, exception: Typed) -> Typed {
        let text = self.reusable(Typed::new(exception.expr, Ty::Str));
        let is_known = self.relation(CompareOp::Ne, text.clone(), self.string(NO_TEXT));
        self.emit(StmtKind::Assert(
            is_known.expr,
            "the text of this exception is not known".to_owned(),
        ));
        text
    }

    pub fn raise_statement(&mut self, raise: &'a ast::StmtRaise) -> Result<()> {
        let Some(node) = raise.exc.as_deref() else {
            let Some(again) = self.frame.caught.last().cloned() else {
                return self.refuse("there is nothing to raise again here", "name an exception");
            };
            self.frame.block.extend(
                again
                    .into_iter()
                    .chain([self.unwinding()])
                    .collect::<Block>(),
            );
            return Ok(());
        };
        let (class, arguments) = node
            .as_call_expr()
            .map_or((node, &[][..]), |it| (&*it.func, &it.arguments.args));
        let number = self.exception_of(class)?;
        let mut text = self.string(if arguments.is_empty() { "" } else { NO_TEXT });
        let stateful = self.names.stateful_class(self.part(), class);
        if let Some(class) = stateful {
            let (object, holder) = (self.value(node)?, self.raised_object(class));
            self.coerce(object, &holder.ty)
                .map(|it| self.store(holder, it))?;
        }
        for argument in arguments.iter().filter(|_| stateful.is_none()) {
            let shown = self.shown(argument, false)?;
            // A `KeyError` shows its argument quoted.
            if arguments.len() == 1
                && !number_of("KeyError").is_some_and(|it| self.is_subclass(number, it))
            {
                text = self.as_str(shown)?;
            } else {
                self.discard(shown);
            }
        }
        if !self.is_guarded() || !self.known.handled.contains(&number) {
            let detail =
                super::print::literal_text(&text.expr).filter(|it| !it.is_empty() && it != NO_TEXT);
            let name = class.as_name_expr().map_or("an exception", |it| &it.id);
            return self.jump(StmtKind::Fail(
                detail.map_or(format!("{name} is raised"), |it| format!("{name}: {it}")),
            ));
        }
        let block = self.throwing(self.int(number), text);
        self.frame.block.extend(block);
        Ok(())
    }

    /// The classes with a state that something raises.
    fn raised_objects(&self) -> Vec<ClassId> {
        let all = (0..self.names.classes.len()).map(ClassId);
        all.filter(|&it| self.type_of(VariableKey::Raised(it)) != Ty::Unknown)
            .collect()
    }

    /// Holds the last exception of a class with a state.
    fn raised_object(&mut self, class: ClassId) -> Typed {
        let key = VariableKey::Raised(class);
        let name = self.types.name_of(key);
        self.hoisted(
            &format!("{key:?}"),
            &name,
            self.default_of(&self.type_of(key)),
        )
    }

    /// Binds the name after `as`. `numbers` are of what the handler catches.
    fn bind_exception(&mut self, name: &ast::Identifier, numbers: &[i64]) -> Result<()> {
        let ([raised, text], Some(var)) = (self.raised(), self.named_variable(name)) else {
            return Ok(());
        };
        if self.locals[var.0].ty.members().contains(&Ty::Exception) {
            self.assign(var, Typed::new(text.expr, Ty::Exception))?;
        }
        for class in self.raised_objects() {
            let (number, holder) = (
                (BUILT_IN.len() + class.0 + 1) as i64,
                self.raised_object(class),
            );
            if numbers.contains(&number) {
                self.when(
                    self.relation(CompareOp::Eq, raised.clone(), self.int(number)),
                    |this| this.assign(var, holder),
                )?;
            }
        }
        Ok(())
    }

    fn exception_of(&mut self, class: &'a Expr) -> Result<i64> {
        let hint = "name its class, such as `ValueError`; to raise again, write a bare `raise`";
        let number = self
            .exception_number(class)
            .filter(|&it| self.is_subclass(it, 1));
        number.map_or_else(
            || {
                self.within(class, |this| {
                    this.refuse("this is not a class of exceptions", hint)
                })
            },
            Ok,
        )
    }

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
        let has_raised = self.has_raised();
        self.emit_if(has_raised, vec![self.unwinding()], Block::new());
        Ok([got_through, value])
    }

    pub fn try_statement(&mut self, statement: &'a ast::StmtTry) -> Result<()> {
        if statement.finalbody.is_empty() {
            return self.handled(statement);
        }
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
            let all = 1..=(BUILT_IN.len() + self.names.classes.len()) as i64;
            let is_raisable = |it: &i64| self.is_subclass(*it, 2);
            let (numbers, others): (Vec<_>, Vec<_>) = all
                .filter(is_raisable)
                .partition(|&it| bases.iter().any(|&base| self.is_subclass(it, base)));
            let tests = numbers
                .iter()
                .map(|&it| self.relation(CompareOp::Eq, raised.clone(), self.int(it)));
            let test = tests
                .reduce(|any, next| self.either(any, next))
                .unwrap_or_else(|| self.boolean(false));
            let test = if others.is_empty() {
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
