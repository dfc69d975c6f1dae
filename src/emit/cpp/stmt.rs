//! C++ statements, other than loops and printing.

use super::CppPrinter;
use super::expr::field;
use super::library::library;
use super::types::{as_item, is_hash_table, ty};
use crate::emit::doc::{BlockDoc, Doc, StmtDoc, braced, docs, if_chain, is_blank, simple};
use crate::emit::expr_doc::{ExprDoc, InfixOp, assign, assign_with, atom, call};
use crate::emit::idioms::binary;
use crate::emit::text::comment;
use crate::emit::wide::operator;
use crate::lang::Type;
use crate::lang::ir::analysis::uses::{has_effects, mentions};
use crate::lang::ir::{
    BinaryOp, Branch, Builtin, Expr, ExprKind, Pattern, Stmt, StmtKind, VarId, any_type,
};

/// Two things share a line only if they are this short together.
const SHARED_LINE_WIDTH: usize = 78;

/// `head statement;` where that is short, and braces otherwise.
pub fn with_body(head: Doc, body: BlockDoc) -> StmtDoc {
    let mut lines = body.iter().filter(|line| !matches!(line, StmtDoc::Blank));
    StmtDoc::Complete(match (lines.next(), lines.next()) {
        (Some(StmtDoc::Simple(only)), None) if head.width + only.width <= SHARED_LINE_WIDTH => {
            let (open, close) = (docs![" {"], docs![Doc::newline(), "}"]);
            let only = docs![Doc::line(), only.clone(), ";"].indented();
            docs![
                head,
                docs![open.if_broken(), only, close.if_broken()].group()
            ]
        }
        _ => braced(head.indented(), body),
    })
}

impl CppPrinter<'_> {
    /// A block with a scope of its own.
    pub fn block(&mut self, block: &[Stmt]) -> BlockDoc {
        let mark = self.names.mark();
        let lines = self.statements(block);
        self.names.leave(mark);
        lines
    }

    pub fn statements(&mut self, block: &[Stmt]) -> BlockDoc {
        let mut lines = BlockDoc::new();
        let mut previous = None;
        for stmt in crate::emit::idioms::until_exit(block) {
            let Some((var, value)) = self.brief_declaration(stmt) else {
                lines.extend(self.stmt(stmt));
                previous = None;
                continue;
            };
            let name = self.names.declare(var);
            let declarator = self.initialised(name.into(), value);
            match (lines.last_mut(), previous.replace(var)) {
                (Some(StmtDoc::Simple(last)), Some(other))
                    if self.have_one_type(var, other)
                        && last.width + ", ".len() + declarator.width <= SHARED_LINE_WIDTH =>
                {
                    *last = Doc::list([last.clone(), declarator]);
                }
                _ => lines.push(simple(docs![self.type_of(var), " ", declarator])),
            }
        }
        lines
    }

    /// One that is simple enough to share a line with others like it.
    fn brief_declaration<'s>(&self, stmt: &'s Stmt) -> Option<(VarId, &'s Expr)> {
        let StmtKind::Let(var, Some(value)) = &stmt.kind else {
            return None;
        };
        let is_brief = match &value.kind {
            ExprKind::Builtin(Builtin::Filled, args) => args[0].is_default(),
            ExprKind::Builtin(Builtin::Read(_), _) | ExprKind::Index(..) | ExprKind::Int(_) => true,
            _ => false,
        };
        let variable = &self.program[*var];
        (is_brief && !variable.captured && !variable.borrowed).then_some((*var, value))
    }

    fn stmt(&mut self, stmt: &Stmt) -> BlockDoc {
        let line = match &stmt.kind {
            StmtKind::Comment(text) => comment(text),
            StmtKind::Blank => StmtDoc::Blank,
            StmtKind::Let(var, Some(value)) => return self.binding(*var, value),
            StmtKind::Let(var, None) => return Vec::from_iter(self.unset(*var)),
            StmtKind::Unpack(pattern, tuple) => return self.unpack(pattern, tuple),
            StmtKind::Assign { target, value } => simple(self.assignment(target, value)),
            StmtKind::Update { target, op, value } => simple(self.update(target, *op, value)),
            StmtKind::Swap(a, b) => return swap(self.expr(a), self.expr(b), &a.ty),
            StmtKind::Eval(value) => simple(self.for_effect(value)),
            StmtKind::Print(pieces) => return self.print(pieces),
            StmtKind::If {
                branches,
                otherwise,
            } => self.branches(branches, otherwise),
            StmtKind::While { condition, body } => {
                let head = docs!["while (", self.expr(condition), ")"];
                self.with_loop_body(head, BlockDoc::new(), body)
            }
            StmtKind::ForRange { .. } => self.for_range(stmt),
            StmtKind::ForEach { .. } => return self.for_each(stmt),
            StmtKind::Break => simple("break"),
            StmtKind::Continue => simple("continue"),
            StmtKind::Return(None) => simple(self.returns[usize::from(self.loop_depth > 0)]),
            StmtKind::Return(Some(value)) => match value.kind {
                ExprKind::Move(var) => simple(docs!["return ", self.names.of(var)]),
                _ => simple(docs!["return ", self.stored(value)]),
            },
            StmtKind::Assert(condition, text) => {
                self.assertion(condition, stmt.at.is_first_call.then_some(text))
            }
            StmtKind::Fail(text) if stmt.at.is_first_call => fail(text),
            StmtKind::Fail(_) => abort(),
            StmtKind::Yield(_) => unreachable!("a standalone program has its own game search"),
        };
        vec![line]
    }

    /// What stands before `=` where the variable gets its first value.
    pub fn declaration(&mut self, var: VarId) -> Doc {
        let (variable, name) = (&self.program[var], self.names.declare(var));
        if variable.captured {
            name.into()
        } else if variable.borrowed {
            docs!["const ", self.type_of(var), "& ", name]
        } else {
            docs![self.type_of(var), " ", name]
        }
    }

    fn unset(&mut self, var: VarId) -> Option<StmtDoc> {
        let value = match self.program[var].ty {
            _ if self.program[var].captured => return None,
            Type::Int | Type::Float | Type::Char => " = 0",
            Type::Bool => " = false",
            _ => "",
        };
        Some(simple(docs![self.declaration(var), value]))
    }

    fn binding(&mut self, var: VarId, value: &Expr) -> BlockDoc {
        let left = self.declaration(var);
        let is_shared = self.program[var].captured;
        match &value.kind {
            ExprKind::Collection(items) if self.usage.heaps.contains(&var) => {
                let empty = if is_shared { self.new_heap(var) } else { left };
                let push = |item| simple(atom(self.names.of(var)).method("push", [item]));
                let pushes = self.all(items).into_iter().map(push);
                std::iter::once(simple(empty)).chain(pushes).collect()
            }
            ExprKind::Collection(items) if items.len() > 1 => {
                let array = self.names.fresh(&format!("{}_items", self.names.of(var)));
                let ends = [atom(&*array), atom(format!("{array} + {}", items.len()))];
                let filled = call(docs![left, is_shared.then_some(".assign")], ends);
                vec![self.array(&array, items), simple(filled)]
            }
            _ if is_shared => vec![simple(self.store(var, value))],
            _ => vec![simple(self.initialised(left, value))],
        }
    }

    /// A new variable with its value, as the arguments of a constructor where that is shorter.
    fn initialised(&self, left: Doc, value: &Expr) -> Doc {
        match &value.kind {
            ExprKind::Collection(items) if items.len() == 1 => {
                call(left, [atom("1"), self.expr(&items[0])]).doc
            }
            ExprKind::Builtin(Builtin::Filled, args) => call(left, self.fill_arguments(args)).doc,
            _ if value.is_default() && !value.ty.is_scalar() => left,
            _ => assign(left, self.stored(value)),
        }
    }

    pub fn array(&self, name: &str, items: &[Expr]) -> StmtDoc {
        let (ty, items) = (ty(as_item(&items[0].ty)), Doc::list(self.all(items)));
        simple(docs!["const ", ty, " ", name, "[] = {", items, "}"])
    }

    fn new_heap(&self, var: VarId) -> Doc {
        assign(self.names.of(var), call(self.type_of(var), []))
    }

    fn assignment(&self, target: &Expr, value: &Expr) -> Doc {
        match &target.kind {
            ExprKind::Var(var) if self.is_heap(target) => self.new_heap(*var),
            ExprKind::Var(var) => self.store(*var, value),
            ExprKind::Index(dict, key) if matches!(dict.ty, Type::Dict(..)) => {
                self.plain_store(self.expr(dict).index(self.expr(key)), value)
            }
            _ => self.plain_store(self.expr(target), value),
        }
    }

    /// Gives a whole variable a new value, reusing its memory where that is simple.
    fn store(&self, var: VarId, value: &Expr) -> Doc {
        let name = atom(self.names.of(var));
        match value.args_of(Builtin::Filled) {
            Some(args) if !mentions(self.program, value, var) => {
                let count = self.fill_arguments(args).swap_remove(0);
                name.method("assign", [count, self.expr(&args[0])]).doc
            }
            _ => self.plain_store(name, value),
        }
    }

    fn plain_store(&self, place: ExprDoc, value: &Expr) -> Doc {
        let is_sequence = matches!(value.ty, Type::List(_) | Type::Deque(_) | Type::Str);
        match value.kind {
            ExprKind::Move(source) if is_sequence || is_hash_table(&value.ty) => {
                place.method("swap", [atom(self.names.of(source))]).doc
            }
            _ if is_sequence && value.is_default() => docs![place, ".clear()"],
            _ => assign(place, self.stored(value)),
        }
    }

    fn update(&self, target: &Expr, op: BinaryOp, value: &Expr) -> Doc {
        let (place, symbol) = (self.expr(target), InfixOp::from(op).symbol);
        let has_helper = target.ty == Type::Int && self.helper_for(op, target, value).is_some();
        match op {
            _ if has_helper || op == BinaryOp::Pow => {
                assign(place, self.expr(&binary(op, target, value)))
            }
            _ if target.ty.is_wide() => {
                assign_with(place, symbol, self.stored(value)).needing([operator(op, &target.ty)])
            }
            BinaryOp::Add | BinaryOp::Sub if value.as_int() == Some(1) => {
                docs![symbol, symbol, place]
            }
            BinaryOp::Add | BinaryOp::Sub => assign_with(place, symbol, self.addend(value, target)),
            _ => assign_with(place, symbol, self.expr(value)),
        }
    }

    /// Code that the user did not write says what went wrong.
    fn assertion(&self, condition: &Expr, message: Option<&String>) -> StmtDoc {
        let mut test = self.expr(condition);
        if has_effects(condition) {
            return with_body(
                docs!["if (", test.prefixed("!"), ")"],
                vec![message.map_or_else(abort, |it| fail(it))],
            );
        }
        if let Some(message) = message {
            test = atom(docs![
                "(",
                test,
                ") && ",
                crate::emit::text::cpp_literal(message, '"')
            ]);
        }
        // The macro would split `std::pair<A, B>(…)` at its comma.
        let has_comma = |ty: &Type| matches!(ty, Type::Tuple(_) | Type::Union(_) | Type::Dict(..));
        let may_name_a_type = |part: &Expr| !part.is_place() && any_type(&part.ty, &has_comma);
        let line = match condition.any(&may_name_a_type) {
            true => docs!["assert((", test, "))"],
            false => docs!["assert(", test, ")"],
        };
        simple(line.importing("cassert"))
    }

    fn branches(&mut self, branches: &[Branch], otherwise: &[Stmt]) -> StmtDoc {
        let branch = |Branch { condition, body }: &Branch| {
            (docs!["if (", self.expr(condition), ")"], self.block(body))
        };
        let mut branches: Vec<_> = branches.iter().map(branch).collect();
        let otherwise = self.block(otherwise);
        if branches.len() > 1 || !is_blank(&otherwise) {
            return if_chain(branches, otherwise);
        }
        let (head, body) = branches.remove(0);
        with_body(head, body)
    }

    fn unpack(&mut self, pattern: &Pattern, tuple: &Expr) -> BlockDoc {
        let value = self.expr(tuple);
        if pattern.vars().len() == 1 || (tuple.is_place() && !has_effects(tuple)) {
            return self.destructure([(pattern, value)]);
        }
        let is_top = matches!(
            tuple.kind,
            ExprKind::Builtin(Builtin::HeapPop | Builtin::Pop, _)
        );
        let name = self.names.fresh(if is_top { "top" } else { "fields" });
        let mut lines = vec![simple(assign(docs![ty(&tuple.ty), " ", &*name], value))];
        lines.extend(self.destructure([(pattern, atom(name))]));
        lines
    }

    /// Declares the variables of each pattern from the value beside it, which has no effects.
    pub fn destructure<const N: usize>(&mut self, values: [(&Pattern, ExprDoc); N]) -> BlockDoc {
        let bindings: Vec<_> = values.into_iter().flat_map(bindings).collect();
        let program = self.program;
        let share_a_line = |a: &(VarId, ExprDoc), b: &(VarId, ExprDoc)| {
            let (a, b) = (&program[a.0], &program[b.0]);
            a.ty == b.ty && a.ty.is_plain() && !a.captured && !b.captured
        };
        let lines = bindings.chunk_by(share_a_line).map(|run| {
            let declarators = run.iter().enumerate().map(|(at, (var, value))| match at {
                0 => assign(self.declaration(*var), value.clone()),
                _ => assign(self.names.declare(*var), value.clone()),
            });
            simple(Doc::list(declarators))
        });
        lines.collect()
    }
}

fn fail(message: &str) -> StmtDoc {
    simple(crate::emit::expr_doc::helper(
        "fail",
        [atom(crate::emit::text::cpp_literal(message, '"'))],
    ))
}

fn abort() -> StmtDoc {
    simple(call(library("cstdlib", "abort"), []))
}

/// Before C++11, `std::swap` copies all but the library's own containers.
fn swap(a: ExprDoc, b: ExprDoc, ty: &Type) -> BlockDoc {
    match ty {
        Type::Tuple(fields) if !ty.is_plain() => {
            let swap_field = |(at, ty)| swap(field(a.clone(), at), field(b.clone(), at), ty);
            fields.iter().enumerate().flat_map(swap_field).collect()
        }
        _ if is_hash_table(ty) => vec![simple(a.method("swap", [b]))],
        _ => vec![simple(call(library("algorithm", "swap"), [a, b]))],
    }
}

/// Each variable of the pattern, with its part of the value.
fn bindings((pattern, value): (&Pattern, ExprDoc)) -> Vec<(VarId, ExprDoc)> {
    match pattern {
        Pattern::Ignore => Vec::new(),
        Pattern::Var(var) => vec![(*var, value)],
        Pattern::Tuple(patterns) => {
            let part = |(at, pattern)| bindings((pattern, field(value.clone(), at)));
            patterns.iter().enumerate().flat_map(part).collect()
        }
    }
}
