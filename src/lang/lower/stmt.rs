//! Statements other than assignments.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::{Call, Lowerer, Owner, Part, Result};
use crate::lang::ir::{self, Block, Branch, ExprKind, StmtKind};
use crate::lang::syntax::{branches, breaks, reachable};
use crate::lang::ty::{Missing, Ty};

/// An `elif` whose condition needs statements nests one level deeper.
const MAX_NESTED_BRANCHES: usize = 50;

type Statement<'s, 'a> = dyn FnMut(&mut Lowerer<'a>, &'a Expr) -> Result<()> + 's;

impl<'a> Lowerer<'a> {
    pub fn body(&mut self, body: &'a [Stmt]) -> Result<Block> {
        self.block(|this| {
            for stmt in reachable(body) {
                if this.frame.block.last().is_some_and(|last| last.diverges()) {
                    break;
                }
                let loops = this.frame.loops.len();
                let step =
                    |this: &mut Self| this.statement(stmt).and_then(|()| this.assign_names(stmt));
                match this.block(|this| this.within(stmt, step)) {
                    Ok(block) => this.frame.block.extend(block),
                    // The library has no place of its own, so its caller is refused.
                    Err(error) if this.part().is_python() => return Err(error),
                    Err(error) => {
                        this.walk.errors.push(error);
                        this.frame.loops.truncate(loops);
                    }
                }
            }
            Ok(())
        })
    }

    pub fn statement(&mut self, stmt: &'a Stmt) -> Result<()> {
        if !stmt.is_function_def_stmt() && !self.part().is_provided() {
            for remark in self.sources.get(self.part()).remarks(stmt) {
                self.emit(remark);
            }
        }
        match stmt {
            Stmt::Expr(it) => self.expression_statement(&it.value),
            Stmt::Assign(it) => self.assignment(&it.targets, &it.value),
            Stmt::AnnAssign(it) if let Some(value) = &it.value => {
                self.assignment(std::slice::from_ref(&it.target), value)
            }
            Stmt::AugAssign(it) => self.update(it),
            Stmt::Delete(it) => it.targets.iter().try_for_each(|target| self.delete(target)),
            Stmt::If(it) => self.if_statement(it),
            Stmt::While(it) => self.with_else(&it.body, &it.orelse, |this| this.while_loop(it)),
            Stmt::For(it) => self.with_else(&it.body, &it.orelse, |this| this.for_loop(it)),
            Stmt::Break(_) => {
                if let Some(Some(finished)) = self.frame.loops.last() {
                    let finished = self.node(finished.expr.kind.clone(), Ty::Bool);
                    self.store(finished, self.boolean(false));
                }
                self.jump(StmtKind::Break)
            }
            Stmt::Continue(_) => self.jump(StmtKind::Continue),
            Stmt::Return(it) => self.return_statement(it.value.as_deref()),
            Stmt::Assert(it) => self.assertion(it),
            Stmt::FunctionDef(it) => self.def_statement(it),
            Stmt::ClassDef(it) => self.class_definition(it),
            Stmt::Try(it) if it.is_star => {
                self.refuse("`except*` is not supported", "write `except`")
            }
            Stmt::Try(it) => self.try_statement(it),
            Stmt::Raise(it) => self.raise_statement(it),
            Stmt::Import(it) => self.import(it.names.iter().map(|it| it.name.to_string())),
            Stmt::ImportFrom(ast::StmtImportFrom {
                module: Some(module),
                names,
                ..
            }) => self.import(names.iter().map(|it| format!("{module}.{}", it.name))),
            Stmt::With(_) => self.refuse(
                "`with` is not supported",
                "it only serves for `with open(0) as file`, in a whole program",
            ),
            Stmt::Match(_) => self.refuse("`match` is not supported", "write `if` and `elif`"),
            // Declarations have done their work on names.
            _ => Ok(()),
        }
    }

    fn expression_statement(&mut self, node: &'a Expr) -> Result<()> {
        match node {
            Expr::StringLiteral(_) | Expr::EllipsisLiteral(_) => {}
            Expr::Yield(it) => self.yield_statement(it.value.as_deref())?,
            Expr::YieldFrom(it) => self.yield_each(&it.value)?,
            Expr::If(_) => self.each_branch(node, &mut Self::expression_statement)?,
            // `(a if c else b).append(x)` changes `a` or `b` itself, so each gets its own call.
            Expr::Call(call)
                if let Expr::Attribute(method) = &*call.func
                    && method.value.is_if_expr() =>
            {
                self.each_branch(&method.value, &mut |this, receiver| {
                    let call = Call::new(&method.attr, &call.arguments);
                    this.within(receiver, |this| this.call_method(Some(receiver), call))
                        .map(|it| _ = this.discard(it))
                })?;
            }
            _ => _ = self.expr(node).map(|it| self.discard(it))?,
        }
        Ok(())
    }

    fn each_branch(&mut self, node: &'a Expr, lower: &mut Statement<'_, 'a>) -> Result<()> {
        let Expr::If(choice) = node else {
            return lower(self, node);
        };
        let condition = self.condition(&choice.test)?;
        let then = self.block(|this| this.each_branch(&choice.body, lower))?;
        let otherwise = self.block(|this| this.each_branch(&choice.orelse, lower))?;
        self.emit_if(condition, then, otherwise);
        Ok(())
    }

    fn if_statement(&mut self, choice: &'a ast::StmtIf) -> Result<()> {
        let mut chains: Vec<(Block, Vec<Branch>)> = Vec::new();
        let mut otherwise = Block::new();
        for (test, body) in branches(choice) {
            let Some(test) = test else {
                otherwise = self.body(body)?;
                break;
            };
            let (before, condition) = self.apart(|this| this.condition(test))?;
            // What the types rule out may make no sense for them.
            match condition.expr.kind {
                ExprKind::Bool(false) if before.is_empty() => continue,
                ExprKind::Bool(true) => {
                    otherwise = [before, self.body(body)?].concat();
                    break;
                }
                _ => {}
            }
            let body = if condition.expr.kind == ExprKind::Bool(false) {
                Block::new()
            } else {
                self.body(body)?
            };
            let condition = condition.expr;
            let branch = Branch { condition, body };
            match chains.last_mut() {
                Some((_, branches)) if before.is_empty() => branches.push(branch),
                _ => chains.push((before, vec![branch])),
            }
        }
        if chains.len() > MAX_NESTED_BRANCHES {
            let hint = "compute them before the `if`";
            return self.refuse("too many `elif`s here need a loop", hint);
        }
        for (mut before, branches) in chains.into_iter().rev() {
            let choice = StmtKind::If {
                branches,
                otherwise,
            };
            before.push(ir::Stmt::new(choice, self.at()));
            otherwise = before;
        }
        self.frame.block.extend(otherwise);
        Ok(())
    }

    fn with_else(
        &mut self,
        body: &'a [Stmt],
        orelse: &'a [Stmt],
        looped: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let may_skip = !orelse.is_empty() && breaks(body);
        let finished = may_skip.then(|| self.named("finished", self.boolean(true)));
        self.frame.loops.push(finished.clone());
        looped(self)?;
        self.frame.loops.pop();
        let orelse = self.body(orelse)?;
        match finished {
            _ if self.frame.block.last().is_some_and(|it| it.diverges()) => {}
            Some(finished) => self.emit_if(finished, orelse, Block::new()),
            None => self.frame.block.extend(orelse),
        }
        Ok(())
    }

    fn while_loop(&mut self, looped: &'a ast::StmtWhile) -> Result<()> {
        let (mut body, mut condition) = self.apart(|this| this.condition(&looped.test))?;
        if condition.expr.kind == ExprKind::Bool(false) {
            self.frame.block.extend(body);
            return Ok(());
        } else if !body.is_empty() {
            let over = self.not(std::mem::replace(&mut condition, self.boolean(true)));
            body.extend(self.block(|this| this.when(over, |this| this.jump(StmtKind::Break)))?);
        }
        self.frame.repeats += 1;
        let inner = self.body(&looped.body);
        self.frame.repeats -= 1;
        body.extend(inner?);
        let condition = condition.expr;
        self.jump(StmtKind::While { condition, body })
    }

    fn for_loop(&mut self, looped: &'a ast::StmtFor) -> Result<()> {
        let source = self.walked(&looped.iter)?;
        if source.is_nested() {
            let hint = "write the loops themselves, or make it a list with `[...]`";
            return self.refuse("cannot loop over a generator with several `for`s", hint);
        }
        self.walk(source, None, &mut |this, item| {
            this.bind(&looped.target, item)?;
            let body = this.body(&looped.body)?;
            this.frame.block.extend(body);
            Ok(())
        })
    }

    fn return_statement(&mut self, value: Option<&'a Expr>) -> Result<()> {
        let value = value.filter(|value| !value.is_none_literal_expr());
        match (self.frame.owner, value) {
            (Owner::Function(function), _) => self.leave(function, value),
            (Owner::Top(Part::Code | Part::Reader), None) => self.jump(StmtKind::Return(None)),
            (Owner::Top(Part::Code), _) => self.refuse(
                "`code` cannot return a value",
                "`print` the answer, then write a bare `return`",
            ),
            _ => self.refuse(
                "`return` is outside a function",
                "put what follows under an `if`",
            ),
        }
    }

    fn assertion(&mut self, assertion: &'a ast::StmtAssert) -> Result<()> {
        let condition = self.condition(&assertion.test)?;
        let text = assertion.msg.as_deref();
        let message = match (text.and_then(Expr::as_string_literal_expr), self.part()) {
            (Some(text), Part::Library | Part::Search | Part::Provided(_)) => {
                text.value.to_string()
            }
            (Some(text), _) => format!("assertion failed: {}", text.value),
            (None, _) => "assertion failed".to_owned(),
        };
        let exception = match message.as_str() {
            // It marks a limit of the language, which no handler should hide.
            _ if self.part().is_provided() && text.is_some() => "",
            _ if self.part() != Part::Library => "AssertionError",
            "division by zero" => "ZeroDivisionError",
            "the heap is empty" => "IndexError",
            "the set is empty" => "KeyError",
            "the index is outside the range" => "IndexError",
            _ => "ValueError",
        };
        match condition.expr.kind {
            ExprKind::Bool(false) => self.raise(exception, &message),
            _ => self.check(condition, exception, &message),
        }
        Ok(())
    }

    fn delete(&mut self, target: &'a Expr) -> Result<()> {
        let hint = "`del` removes an item or a slice, as in `del table[key]`";
        if target.is_name_expr() && self.unit.script.is_some() {
            if let Some(var) = self.named_variable(target) {
                self.delete_variable(var);
            }
            return Ok(());
        }
        let Some(item) = target.as_subscript_expr() else {
            return self.within(target, |this| this.refuse("cannot delete this", hint));
        };
        let of = self
            .value(&item.value)
            .map(|it| self.narrowed(it, Ty::is_mutable))?;
        if let Expr::Slice(slice) = &*item.slice {
            return self.delete_slice(of, slice);
        }
        let (of, index) = self.then(of, |this| this.value(&item.slice))?;
        let removed = match of.ty {
            Ty::Dict(.., Missing::Counter) => self.pop_or(of, index, self.int(0))?,
            Ty::Dict(..) | Ty::List(_) => {
                self.remove_at(of, index).and_then(|it| self.guarded(it))?
            }
            Ty::Object(..) => self.dunder(of, "__delitem__", vec![index])?,
            _ => return self.refuse(format!("cannot delete from {}", of.ty), hint),
        };
        self.discard(removed);
        Ok(())
    }
}
