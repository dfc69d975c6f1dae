//! What only a whole program does: using its streams, and exiting.

use ruff_python_ast::Expr;

use super::exceptions::number_of;
use super::{Call, Lowerer, Owner, Part, Result, Ty, Typed};
use crate::lang::ir::{Block, Builtin, CompareOp, Piece, Stmt, StmtKind, System};
use crate::lang::resolve::{Binding, NO_EXIT, NO_INPUT};

impl<'a> Lowerer<'a> {
    pub fn check_system(&self, op: Builtin) -> Result<()> {
        match op {
            _ if self.unit.script.is_some() => Ok(()),
            Builtin::System(System::Clock) => self.refuse(
                "only a whole program has a clock and random numbers",
                "step a generator of your own, as in `x = x * 48271 % (2**31 - 1)`",
            ),
            Builtin::System(System::Warn) => self.refuse(
                "only a whole program has a standard error",
                "write the answer with `print`",
            ),
            Builtin::System(_) => self.refuse("only a whole program reads for itself", NO_INPUT),
            _ => Ok(()),
        }
    }

    pub fn whole_code(&mut self) -> Result<Block> {
        let mut code = self.top_level(Part::Code)?;
        if !code.iter().any(Stmt::diverges) {
            code.extend(self.block(Self::before_exit)?);
            // Freeing a collection of collections takes long, and exiting frees nothing.
            let is_nested = |ty: &Ty| {
                ty.is_collection()
                    && ty
                        .parts()
                        .iter()
                        .any(|it| it.holds(&|it| it.is_collection() || *it == Ty::Str))
            };
            if self.unit.script.is_some()
                && self.locals.iter().any(|it| {
                    it.key.is_some() && it.owner == Owner::Top(Part::Code) && is_nested(&it.ty)
                })
            {
                code.extend(self.block(|this| this.exit_at_once(this.int(0)))?);
            }
        }
        Ok(code)
    }

    /// `sys.stdout`, if the program assigns it.
    pub fn replaced_output(&mut self) -> Result<Option<Typed>> {
        match self.names.export("sys", "stdout") {
            Some(it @ Binding::Variable(symbol))
                if self
                    .types
                    .binding_count(self.types.key_of(self.frame.owner, symbol))
                    > 1 =>
            {
                self.value_of_binding(it).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub fn flush(&mut self, file: Option<Typed>) -> Result<()> {
        match file {
            Some(file) => {
                _ = self
                    .call_on(file, &Call::ready(Vec::new()).named("flush"))
                    .map(|it| self.discard(it))?
            }
            None if self.unit.script.is_some() => {
                _ = self.perform(Builtin::System(System::Flush), [])
            }
            None => {}
        }
        Ok(())
    }

    fn before_exit(&mut self) -> Result<()> {
        if let Some(run) = self.types.exported("atexit", "_run") {
            self.call_callable(run, Call::ready(Vec::new()))
                .map(|it| self.discard(it))?;
        }
        self.replaced_output()?
            .map_or(Ok(()), |file| self.flush(Some(file)))
    }

    /// `raise SystemExit(...)`, which is what `exit` does.
    pub fn exit_statement(&mut self, argument: Option<&'a Expr>) -> Result<()> {
        if self.unit.script.is_none() {
            return self.refuse("only a whole program can exit", NO_EXIT);
        }
        let given = argument.map_or(Ok(self.none()), |it| self.value(it))?;
        let status = self.all_cases(given, &mut |this, given| match given.ty {
            Ty::None => Ok(this.int(0)),
            ref ty if ty.is_integer() => this.as_int(given),
            _ => {
                let text = Piece::Value(this.text_of(given)?.expr);
                this.perform(
                    Builtin::System(System::Warn),
                    [this.formatted(vec![text, Piece::Text("\n".to_owned())])],
                );
                Ok(this.int(1))
            }
        })?;
        if !self.may_catch("SystemExit") {
            return self.exit(status);
        }
        self.learnt.exits = true;
        let holder = self.hoisted("exit_status", "exit_status", self.int(0));
        self.store(holder, status);
        self.raise("SystemExit", "");
        Ok(())
    }

    fn exit(&mut self, status: Typed) -> Result<()> {
        let status = self.spill(status);
        if !std::mem::replace(&mut self.frame.is_exiting, true) {
            let outcome = self.before_exit();
            self.frame.is_exiting = false;
            outcome?;
        }
        if matches!(self.host(), Owner::Top(_)) && status.expr.as_int() == Some(0) {
            return self.jump(StmtKind::Return(None));
        }
        self.exit_at_once(status)
    }

    fn exit_at_once(&mut self, status: Typed) -> Result<()> {
        self.perform(Builtin::System(System::Exit), [status]);
        self.jump(StmtKind::Fail("the program has exited".to_owned()))
    }

    /// Ends the program, for an exception that has passed every handler.
    pub fn uncaught(&mut self) -> Stmt {
        let failure = self.statement_of(StmtKind::Fail(
            "an exception is raised, and nothing catches it".to_owned(),
        ));
        if !self.known.exits || self.frame.is_exiting {
            return failure;
        }
        let ([raised, _], status) = (
            self.raised(),
            self.hoisted("exit_status", "exit_status", self.int(0)),
        );
        let is_exit = self.relation(
            CompareOp::Eq,
            raised.clone(),
            self.int(number_of("SystemExit").unwrap_or(0)),
        );
        let ending = self.block(|this| {
            let exit = this.block(|this| {
                this.store(raised, this.int(0));
                this.exit(status)
            })?;
            this.emit_if(is_exit, exit, vec![failure.clone()]);
            Ok(())
        });
        ending
            .map_err(|error| self.walk.errors.push(error))
            .ok()
            .and_then(|mut it| it.pop())
            .unwrap_or(failure)
    }
}
