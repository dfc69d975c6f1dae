//! Raising exceptions, by a variable that says what has been raised.
//!
//! Code that may run within a `try` is *guarded*: where it would fail, it sets that variable and
//! unwinds. Everywhere else a failure ends the program, and costs nothing until then.

use ruff_python_ast::{self as ast, Expr};

use super::VariableKey;
use super::{Lowerer, Owner, Part, Result, Ty, Typed};
use crate::lang::ir::{Block, CompareOp, FunctionId, Stmt, StmtKind};
use crate::lang::resolve::{Binding, ClassId};

/// Each with its base. An exception's number is its position from 1; the program's classes follow.
pub const BUILT_IN: [(&str, &str); 28] = [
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
    ("SystemExit", "BaseException"),
    ("SystemError", "Exception"),
    ("MemoryError", "Exception"),
    ("ImportError", "Exception"),
    ("OSError", "Exception"),
    ("IOError", "OSError"),
    ("BrokenPipeError", "OSError"),
    ("FileNotFoundError", "OSError"),
    ("NameError", "Exception"),
    ("UnboundLocalError", "NameError"),
];

/// Stands for the text of one of Python's own errors, which changes from version to version.
const NO_TEXT: &str = "\u{1}\u{1}";

pub fn number_of(name: &str) -> Option<i64> {
    BUILT_IN
        .iter()
        .position(|it| it.0 == name)
        .map(|at| at as i64 + 1)
}

impl<'a> Lowerer<'a> {
    pub fn exception_number(&self, node: &'a Expr) -> Option<i64> {
        match self.names.binding(self.part(), node) {
            Some(Binding::Class(class)) => Some((BUILT_IN.len() + class.0 + 1) as i64),
            _ => number_of(self.provided(node)?),
        }
    }

    pub fn is_subclass(&self, number: i64, base: i64) -> bool {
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
    pub fn raised(&mut self) -> [Typed; 2] {
        let text = self.as_str(self.string("")).unwrap_or_else(|_| self.none());
        [
            self.hoisted("raised", "raised", self.int(0)),
            self.hoisted("raised_text", "raised_text", text),
        ]
    }

    pub fn has_raised(&mut self) -> Typed {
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

    /// Whether an operation must first test that it will not raise this.
    pub fn must_test(&self, exception: &str) -> bool {
        self.may_catch(exception) || self.unit.script.as_ref().is_some_and(|it| it.is_checked)
    }

    /// Leaves for the nearest handler, or the caller. Until its `try` is complete, the first is a `Fail`
    /// with no text.
    pub fn unwinding(&mut self) -> Stmt {
        match self.host() {
            _ if self.frame.attempts > 0 => self.statement_of(StmtKind::Fail(String::new())),
            Owner::Function(it) if self.is_guarded() => {
                self.learnt.raising.insert(it);
                let result = Some(self.result(it)).filter(|ty| *ty != Ty::None);
                self.statement_of(StmtKind::Return(
                    result.map(|ty| self.placeholder(&ty).expr),
                ))
            }
            _ => self.uncaught(),
        }
    }

    pub fn unwind_if_raised(&mut self) {
        let (has_raised, unwinding) = (self.has_raised(), self.unwinding());
        self.emit_if(has_raised, vec![unwinding], Block::new());
    }

    pub fn throwing(&mut self, number: Typed, text: Typed) -> Block {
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
        if !self.learnt.raising.contains(&function) {
            return call;
        }
        let result = if call.ty == Ty::None {
            self.discard(call)
        } else {
            self.named("result", call)
        };
        self.unwind_if_raised();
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
            let unwinding = self.unwinding();
            self.frame
                .block
                .extend(again.into_iter().chain([unwinding]));
            return Ok(());
        };
        let (class, arguments) = node
            .as_call_expr()
            .map_or((node, &[][..]), |it| (&*it.func, &it.arguments.args));
        let number = self.exception_of(class)?;
        if Some(number) == number_of("SystemExit") {
            return self.exit_statement(arguments.first());
        }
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
        let text = if self.part().is_python() {
            self.string(NO_TEXT)
        } else {
            text
        };
        let block = self.throwing(self.int(number), text);
        self.frame.block.extend(block);
        Ok(())
    }

    /// The classes with a state that something raises.
    pub fn raised_objects(&self) -> Vec<ClassId> {
        let all = (0..self.names.classes.len()).map(ClassId);
        all.filter(|&it| self.type_of(VariableKey::Raised(it)) != Ty::Unknown)
            .collect()
    }

    /// Holds the last exception of a class with a state.
    pub fn raised_object(&mut self, class: ClassId) -> Typed {
        let key = VariableKey::Raised(class);
        let name = self.types.name_of(key);
        self.hoisted(
            &format!("{key:?}"),
            &name,
            self.default_of(&self.type_of(key)),
        )
    }

    /// Binds the name after `as`. `numbers` are of what the handler catches.
    pub fn bind_exception(&mut self, name: &ast::Identifier, numbers: &[i64]) -> Result<()> {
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

    pub fn exception_of(&mut self, class: &'a Expr) -> Result<i64> {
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
}
