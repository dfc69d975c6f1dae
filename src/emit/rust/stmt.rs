//! Rust statements, other than loops and printing.

use super::RustPrinter;
use super::integers::IntType;
use super::place::{Indirection, RustValue};
use super::types::{binary_heap, is_copy, reverse};
use crate::emit::doc::{BlockDoc, Doc, StmtDoc, docs, if_chain, simple};
use crate::emit::expr_doc::{ExprDoc, InfixOp, assign, assign_with, atom, call, helper};
use crate::emit::idioms::binary;
use crate::emit::prepare::holds_guard;
use crate::emit::text::comment;
use crate::emit::wide::{WideOperands, operator};
use crate::lang::Type;
use crate::lang::ir::analysis::uses::mentions;
use crate::lang::ir::{BinaryOp, Branch, Builtin, Expr, ExprKind, Pattern, Stmt, StmtKind, VarId};

use crate::emit::idioms::until_exit;

impl RustPrinter<'_> {
    /// A block with a scope of its own.
    pub fn block(&mut self, block: &[Stmt]) -> BlockDoc {
        let mark = self.names.mark();
        let lines = self.statements(block);
        self.names.leave(mark);
        lines
    }

    /// The same at the end of a function, where a value needs no `return`.
    pub fn tail_block(&mut self, block: &[Stmt]) -> BlockDoc {
        let block = until_exit(block);
        let Some(last) = block.iter().rposition(|stmt| !stmt.is_remark()) else {
            return self.block(block);
        };
        let mark = self.names.mark();
        let mut lines = self.statements(&block[..last]);
        match &block[last].kind {
            // Before 2024, a borrow in the last expression outlasts the function's variables.
            StmtKind::Return(value) if !value.as_ref().is_some_and(holds_guard) => {
                lines.extend(value.iter().map(|it| StmtDoc::Complete(self.value(it).doc)));
            }
            StmtKind::If {
                branches,
                otherwise,
            } if block[last].diverges() => {
                lines.push(self.branches(branches, otherwise, Self::tail_block));
            }
            _ => lines.extend(self.stmt(&block[last])),
        }
        lines.extend(self.statements(&block[last + 1..]));
        self.names.leave(mark);
        lines
    }

    pub fn statements(&mut self, mut block: &[Stmt]) -> BlockDoc {
        block = until_exit(block);
        let mut lines = BlockDoc::new();
        while let [stmt, rest @ ..] = block {
            let collected = rest.first().and_then(|next| self.collected(stmt, next));
            block = &rest[usize::from(collected.is_some())..];
            lines.extend(collected.map_or_else(|| self.stmt(stmt), |line| vec![simple(line)]));
        }
        lines
    }

    fn stmt(&mut self, stmt: &Stmt) -> BlockDoc {
        let line = match &stmt.kind {
            StmtKind::Comment(text) => comment(text),
            StmtKind::Blank => StmtDoc::Blank,
            StmtKind::Let(var, Some(value)) => simple(self.binding(*var, value)),
            StmtKind::Let(var, None) => simple(self.unset(*var)),
            StmtKind::Unpack(pattern, tuple) => {
                let must_clone = tuple.is_borrow()
                    && pattern
                        .vars()
                        .iter()
                        .any(|it| !is_copy(&self.program[*it].ty));
                let tuple = match must_clone {
                    true if !tuple.ty.is_plain() => {
                        self.cloned_fields(pattern, &tuple.ty, self.operand(tuple).code)
                    }
                    true => self.value(tuple),
                    false => self.operand(tuple).dereference(),
                };
                let mut lines = vec![simple(assign(docs!["let ", self.pattern(pattern)], tuple))];
                lines.extend(self.conversions(pattern));
                return lines;
            }
            StmtKind::Assign { target, value } => simple(self.assignment(target, value)),
            StmtKind::Update { target, op, value } => simple(self.update(target, *op, value)),
            StmtKind::Swap(a, b) => return self.swap(a, b),
            StmtKind::Eval(value) => simple(self.eval(value)),
            StmtKind::Print(pieces) => return self.print(pieces),
            StmtKind::If {
                branches,
                otherwise,
            } => self.branches(branches, otherwise, Self::block),
            StmtKind::While { .. } | StmtKind::ForRange { .. } | StmtKind::ForEach { .. } => {
                self.loop_statement(stmt)
            }
            StmtKind::Break => simple("break"),
            StmtKind::Continue => simple("continue"),
            StmtKind::Return(None) => simple(self.returns[usize::from(self.loop_depth > 0)]),
            StmtKind::Return(Some(value)) => simple(docs!["return ", self.value(value)]),
            StmtKind::Assert(condition, text) if stmt.at.is_first_call => {
                let message =
                    crate::emit::text::rust_string(&text.replace('{', "{{").replace('}', "}}"));
                simple(call("assert!", [self.value(condition), atom(message)]))
            }
            StmtKind::Assert(condition, _) => simple(call("assert!", [self.value(condition)])),
            StmtKind::Fail(text) if stmt.at.is_first_call => simple(call(
                "panic!",
                [atom(crate::emit::text::rust_string(
                    &text.replace('{', "{{").replace('}', "}}"),
                ))],
            )),
            StmtKind::Fail(_) => simple("unreachable!()"),
            StmtKind::Yield(_) => unreachable!("a standalone program has its own game search"),
        };
        vec![line]
    }

    fn binding(&mut self, var: VarId, value: &Expr) -> Doc {
        if self.program[var].borrowed {
            let value = self.aliased(value);
            let indirection = Indirection::shared(value.is_slice());
            self.references.insert(var, indirection);
            return assign(docs!["let ", self.names.declare(var)], value.share());
        }
        let code = match &value.kind {
            ExprKind::Collection(items) if self.usage.heaps.contains(&var) => {
                let from = |only| docs!["::from([", call(reverse(), [self.value(only)]), "])"];
                atom(binary_heap()).then(items.first().map_or(docs!["::new()"], from))
            }
            _ => self.value_for(var, value),
        };
        let ty = self
            .is_untyped(value)
            .then(|| docs![": ", self.type_of(var)]);
        assign(docs!["let ", self.binder(var), ty], code)
    }

    fn unset(&mut self, var: VarId) -> Doc {
        let (ty, variable) = (self.type_of(var), &self.program[var]);
        if let Some(&twice) = self.storage.lints.deferred.get(&var) {
            let keyword = let_keyword(twice || variable.mutated || self.is_taken(var));
            return docs![keyword, self.names.declare(var), ": ", ty];
        }
        let value = match variable.ty {
            Type::Int | Type::Char => "0",
            Type::Float => "0.0",
            Type::Bool => "false",
            _ => "Default::default()",
        };
        assign(docs!["let ", self.binder(var), ": ", ty], atom(value))
    }

    /// A tuple of just the fields that a pattern takes.
    fn cloned_fields(&self, pattern: &Pattern, ty: &Type, whole: ExprDoc) -> ExprDoc {
        match pattern {
            Pattern::Ignore => atom("()"),
            Pattern::Var(_) => RustValue::owned(whole).copy(ty),
            Pattern::Tuple(fields) => {
                let field = |(at, it)| {
                    self.cloned_fields(it, &ty.fields()[at], whole.clone().then(format!(".{at}")))
                };
                atom(docs![
                    "(",
                    Doc::list(fields.iter().enumerate().map(field)),
                    ")"
                ])
            }
        }
    }

    pub fn pattern(&mut self, pattern: &Pattern) -> String {
        self.pattern_for(pattern, false)
    }

    /// Nothing can be moved out of a value that `is_lent`.
    pub fn pattern_for(&mut self, pattern: &Pattern, is_lent: bool) -> String {
        match pattern {
            Pattern::Ignore => "_".to_owned(),
            Pattern::Var(var) if self.is_size(*var) => self.names.declare(*var),
            Pattern::Var(var)
                if self.program[*var].borrowed || is_lent && !is_copy(&self.program[*var].ty) =>
            {
                format!("ref {}", self.declare_reference(*var))
            }
            Pattern::Var(var) => self.binder(*var),
            Pattern::Tuple(fields) => {
                let fields: Vec<_> = fields
                    .iter()
                    .map(|field| self.pattern_for(field, is_lent))
                    .collect();
                format!("({})", fields.join(", "))
            }
        }
    }

    pub fn declare_reference(&mut self, var: VarId) -> String {
        self.references.insert(var, Indirection::shared(false));
        self.names.declare(var)
    }

    /// Makes `usize`s of those of a pattern's variables that are kept so.
    pub fn conversions(&self, pattern: &Pattern) -> BlockDoc {
        let convert = |var| {
            let (keyword, name) = (let_keyword(self.is_mutable(var)), self.names.of(var));
            simple(assign(docs![keyword, name], IntType::Size.cast(atom(name))))
        };
        let vars = pattern.vars().into_iter();
        vars.filter(|var| self.is_size(*var)).map(convert).collect()
    }

    fn assignment(&self, target: &Expr, value: &Expr) -> Doc {
        match &target.kind {
            ExprKind::Var(var) if self.is_heap(target) => docs![self.names.of(*var), ".clear()"],
            ExprKind::Var(var) if self.is_str(*var) => {
                assign(self.names.of(*var), self.value_for(*var, value))
            }
            ExprKind::Index(dict, key) if matches!(dict.ty, Type::Dict(..)) => {
                let insert = self.method_of(&dict.ty, "insert");
                let args = [self.owned_key(key), self.value(value)];
                self.place(dict, true).code.method(insert, args).doc
            }
            _ => self.overwrite(target, value),
        }
    }

    /// The target exists already, so a dict needs no insertion.
    fn overwrite(&self, target: &Expr, value: &Expr) -> Doc {
        let value = match target.as_var() {
            Some(var) => self.value_for(var, value),
            None => self.value(value),
        };
        assign(self.place(target, true).dereference(), value)
    }

    fn update(&self, target: &Expr, op: BinaryOp, value: &Expr) -> Doc {
        let is_size = self.int_type(target) == IntType::Size;
        let is_native = match target.ty {
            Type::Int => {
                self.is_native(op, target, value) && (!is_size || self.ranges.is_natural(value))
            }
            // Here the target is borrowed before the value is computed.
            Type::Big | Type::Number => {
                op != BinaryOp::Pow
                    && !target
                        .root()
                        .is_some_and(|it| mentions(self.program, value, it))
            }
            _ => op != BinaryOp::Pow,
        };
        let operand = match op {
            _ if !is_native => return self.overwrite(target, &binary(op, target, value)),
            _ if target.ty.is_wide() => self.right(value).needing([operator(op, &target.ty)]),
            BinaryOp::Shl | BinaryOp::Shr => self.any_integer(value, false),
            _ if is_size => self.size(value),
            _ => self.value(value),
        };
        let place = self.place(target, true).dereference();
        assign_with(place, InfixOp::from(op).symbol, operand)
    }

    fn swap(&mut self, a: &Expr, b: &Expr) -> BlockDoc {
        let (ExprKind::Index(list, i), ExprKind::Index(_, j), true) =
            (&a.kind, &b.kind, a.root() == b.root())
        else {
            let sides = [a, b].map(|side| self.place(side, true).borrow_mut());
            return vec![simple(call("std::mem::swap", sides))];
        };
        let items = self.place(list, true).code;
        if self.ranges.is_natural(i) && self.ranges.is_natural(j) {
            return vec![simple(items.method("swap", [self.size(i), self.size(j)]))];
        }
        let length = self.names.fresh("length");
        let ends = [i, j].map(|end| helper("wrap", [self.value(end), atom(&*length)]));
        let measure = assign(
            docs!["let ", length],
            self.operand(list).code.then(".len()"),
        );
        vec![simple(measure), simple(items.method("swap", ends))]
    }

    fn eval(&self, value: &Expr) -> Doc {
        match &value.kind {
            ExprKind::Builtin(builtin, args) if builtin.mutates() => {
                self.operation(*builtin, args, &value.ty, false).doc
            }
            ExprKind::Builtin(Builtin::Read(_) | Builtin::System(_), _) | ExprKind::Call(..) => {
                self.general(value, false).doc
            }
            ExprKind::Entry { .. } => self.place(value, true).code.doc,
            _ => assign("let _", self.typed(value)),
        }
    }

    fn branches(
        &mut self,
        branches: &[Branch],
        otherwise: &[Stmt],
        body_of: fn(&mut Self, &[Stmt]) -> BlockDoc,
    ) -> StmtDoc {
        let branch = |Branch { condition, body }: &Branch| {
            (docs!["if ", self.value(condition)], body_of(self, body))
        };
        let branches = branches.iter().map(branch).collect();
        if_chain(branches, body_of(self, otherwise))
    }
}

pub fn let_keyword(mutable: bool) -> &'static str {
    if mutable { "let mut " } else { "let " }
}
