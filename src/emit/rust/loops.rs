//! Rust loops.

use super::RustPrinter;
use super::integers::IntType;
use super::stmt::let_keyword;
use super::types::{copier, is_copy, reverse};
use crate::emit::doc::{BlockDoc, Doc, StmtDoc, braced, docs};
use crate::emit::expr_doc::{ExprDoc, Precedence, assign, atom, helper};
use crate::emit::idioms::{integer, only_push, plus_constant, without_one};
use crate::lang::Type;
use crate::lang::ir::analysis::uses::mentions;
use crate::lang::ir::{
    BinaryOp, Builtin, Counter, Expr, ExprKind, Pattern, Stmt, StmtKind, UnaryOp, VarId, any_stmt,
};

/// The head of a `for`.
struct Iteration {
    pattern: String,
    iterator: ExprDoc,
    /// The variables that make up each item, unless it is a tuple of references.
    item: Option<Pattern>,
    /// Whether the iterator gives references to the items.
    by_reference: bool,
}

impl RustPrinter<'_> {
    pub fn loop_statement(&mut self, stmt: &Stmt) -> StmtDoc {
        let mark = self.names.mark();
        let mut body = &stmt.blocks()[0][..];
        let mut lines = BlockDoc::new();
        let head = match &stmt.kind {
            StmtKind::While { condition, .. } if condition.kind == ExprKind::Bool(true) => {
                docs!["loop"]
            }
            StmtKind::While { condition, .. } => match self.while_let(condition, body) {
                Some((head, conversions)) => {
                    (body, lines) = (&body[1..], conversions);
                    head
                }
                None => docs!["while ", self.value(condition)],
            },
            _ => {
                let head = self.iteration(stmt, false);
                if let StmtKind::ForEach { item, .. } = &stmt.kind {
                    lines = self.conversions(item);
                }
                docs!["for ", head.pattern, " in ", head.iterator]
            }
        };
        self.loop_depth += 1;
        lines.extend(self.block(body));
        self.loop_depth -= 1;
        self.names.leave(mark);
        StmtDoc::Complete(braced(head.indented(), lines))
    }

    /// For a loop that takes an item out for as long as there is one.
    fn while_let(&mut self, condition: &Expr, body: &[Stmt]) -> Option<(Doc, BlockDoc)> {
        let ExprKind::Unary(UnaryOp::Not, test) = &condition.kind else {
            return None;
        };
        let items = test.args_of(Builtin::IsEmpty)?.first()?;
        let (pattern, taken) = match &body.first()?.kind {
            StmtKind::Let(var, Some(taken)) => (Pattern::Var(*var), taken),
            StmtKind::Unpack(pattern, taken) => (pattern.clone(), taken),
            _ => return None,
        };
        let ExprKind::Builtin(builtin, args) = &taken.kind else {
            return None;
        };
        let is_heap = *builtin == Builtin::HeapPop && self.is_heap(items);
        let pops = is_heap || matches!(builtin, Builtin::Pop | Builtin::PopFront);
        if !pops || items.as_var().is_none() || args[0] != *items {
            return None;
        }
        let inner = match is_heap {
            true => docs![reverse(), "(", self.pattern(&pattern), ")"],
            false => self.pattern(&pattern).into(),
        };
        let popped = self.operation(*builtin, args, &taken.ty, false);
        let head = assign(docs!["while let Some(", inner, ")"], popped);
        Some((head, self.conversions(&pattern)))
    }

    /// One `let`, for an empty list and a loop that only pushes onto it.
    pub fn collected(&mut self, declaration: &Stmt, filling: &Stmt) -> Option<Doc> {
        let StmtKind::Let(list, Some(empty)) = &declaration.kind else {
            return None;
        };
        let converts = match &filling.kind {
            StmtKind::ForRange { .. } => false,
            StmtKind::ForEach { item, .. } => item.vars().iter().any(|var| self.is_size(*var)),
            _ => return None,
        };
        let [target, item] = only_push(filling.blocks()[0])? else {
            return None;
        };
        let is_new =
            empty.kind == ExprKind::Collection(Vec::new()) && target.as_var() == Some(*list);
        let mut operands = filling.exprs().into_iter().chain([item]);
        if converts || !is_new || operands.any(|operand| mentions(self.program, operand, *list)) {
            return None;
        }
        let name = self.names.declare(*list);
        let mark = self.names.mark();
        let head = self.iteration(filling, true);
        let items = if head.item.is_some_and(|whole| self.rebuilds(&whole, item)) {
            head.iterator
                .then(head.by_reference.then_some(copier(&item.ty)))
        } else {
            let body = self.typed(item).doc.wrapped(Doc::line());
            (head.iterator).chained(docs![".map(|", head.pattern, "|", body, ")"])
        };
        self.names.leave(mark);
        let uses = &self.storage.uses;
        let keyword = let_keyword(uses.changes[list] > 1 || self.is_taken(*list));
        // The declaration and the push are two mentions; a stub's code is yet to be written.
        let unused = (uses.counts.mentions(*list) == 2 && !self.is_stub).then_some("_");
        let left = docs![keyword, unused, name, ": ", self.type_of(*list)];
        Some(assign(left, items.then(".collect()")))
    }

    /// Whether the expression is the very value that the pattern took apart.
    fn rebuilds(&self, pattern: &Pattern, expr: &Expr) -> bool {
        match (pattern, &expr.kind) {
            (Pattern::Var(var), ExprKind::Var(same)) => var == same && !self.is_size(*var),
            (Pattern::Tuple(patterns), ExprKind::Tuple(fields)) => {
                let mut pairs = patterns.iter().zip(fields);
                patterns.len() == fields.len() && pairs.all(|(it, field)| self.rebuilds(it, field))
            }
            _ => false,
        }
    }

    /// With `chains`, methods are to follow, so it must be an `Iterator` already.
    fn iteration(&mut self, stmt: &Stmt, chains: bool) -> Iteration {
        let operands = stmt.exprs();
        match &stmt.kind {
            StmtKind::ForRange { var, body, .. } => {
                // An inclusive range is slower, which only the innermost loops notice.
                let may_include = any_stmt(body, &Stmt::is_loop);
                Iteration {
                    iterator: self.range(*var, operands[0], operands[1], operands[2], may_include),
                    pattern: match self.program[*var].read {
                        true => self.names.declare(*var),
                        false => "_".to_owned(),
                    },
                    item: Some(Pattern::Var(*var)),
                    by_reference: false,
                }
            }
            StmtKind::ForEach {
                counter,
                item,
                reversed,
                ..
            } => {
                let chains = chains || *reversed || counter.is_some();
                let mut head = self.over_items(item, operands[0], chains);
                if *reversed {
                    head.iterator = head.iterator.then(".rev()");
                }
                match counter {
                    Some(counter) => self.counted(*counter, head),
                    None => head,
                }
            }
            _ => unreachable!("a `while` has no iterator"),
        }
    }

    fn counted(&mut self, Counter { var, start }: Counter, head: Iteration) -> Iteration {
        let ty = if self.is_size(var) {
            IntType::Size
        } else {
            IntType::Signed
        };
        let iterator = if ty == IntType::Size && start == 0 {
            head.iterator.then(".enumerate()")
        } else {
            let numbers = docs!["(", self.integer(&integer(start), ty, true), "..)"];
            atom(numbers).method("zip", [head.iterator])
        };
        let item = head.item.filter(|_| !head.by_reference);
        Iteration {
            pattern: format!("({}, {})", self.names.declare(var), head.pattern),
            iterator,
            item: item.map(|item| Pattern::Tuple(vec![Pattern::Var(var), item])),
            by_reference: false,
        }
    }

    fn range(
        &self,
        var: VarId,
        start: &Expr,
        stop: &Expr,
        step: &Expr,
        may_include: bool,
    ) -> ExprDoc {
        let direction = self.ranges.interval(step);
        if direction.lo < 0 && direction.hi > 0 {
            return helper("range", [start, stop, step].map(|it| self.value(it)));
        }
        let rises = direction.lo >= 0;
        let (low, high) = match rises {
            true => (start.clone(), stop.clone()),
            false => (plus_constant(stop, 1), plus_constant(start, 1)),
        };
        let ty = match self.is_size(var) {
            true => IntType::Size,
            false if self.program[var].read => IntType::Signed,
            false => self.common_type(&low, &high),
        };
        let (dots, high) = match without_one(&high, BinaryOp::Add) {
            Some(last) if may_include && self.ranges.is_natural(last) => ("..=", last),
            _ => ("..", &high),
        };
        let typed = self.is_untyped(&low) && self.is_untyped(high);
        let end = |end, typed| self.integer(end, ty, typed).at_least(Precedence::Sum);
        let range = docs![end(&low, false), dots, end(high, typed)];
        let range = ExprDoc::new(range, Precedence::Lowest);
        let range = if rises { range } else { range.then(".rev()") };
        let stride = match step.as_int().map(i64::unsigned_abs) {
            Some(1) => return range,
            Some(stride) => atom(stride.to_string()),
            None if rises => self.size(step),
            None => IntType::Size.cast(self.typed(step).then(".unsigned_abs()")),
        };
        range.method("step_by", [stride])
    }

    fn over_items(&mut self, mut item: &Pattern, items: &Expr, chains: bool) -> Iteration {
        let all = self.operand(items);
        let (iterator, by_reference) = match (&items.kind, &items.ty, item) {
            (ExprKind::Collection(all), ..) if all.first().is_some_and(|it| is_copy(&it.ty)) => (
                self.array(all, true).then(chains.then_some(".into_iter()")),
                false,
            ),
            (_, Type::Str, _) => (all.code.then(".bytes()"), false),
            (_, Type::Dict(..), Pattern::Tuple(parts)) => {
                let method;
                (method, item) = match &parts[..] {
                    [key, Pattern::Ignore] => ("keys", key),
                    [Pattern::Ignore, value] => ("values", value),
                    _ => {
                        let [key, value] = [0, 1].map(|at| self.reference_pattern(&parts[at]));
                        return Iteration {
                            pattern: format!("({key}, {value})"),
                            iterator: all.code.method(self.method_of(&items.ty, "iter"), []),
                            item: None,
                            by_reference: true,
                        };
                    }
                };
                (all.code.method(self.method_of(&items.ty, method), []), true)
            }
            _ if chains || all.is_mutable_reference() => (all.code.then(".iter()"), true),
            _ => (all.borrow(), true),
        };
        Iteration {
            pattern: match by_reference {
                true => self.reference_pattern(item),
                false => self.pattern(item),
            },
            iterator,
            item: Some(item.clone()),
            by_reference,
        }
    }

    /// A pattern for a reference to an item.
    fn reference_pattern(&mut self, item: &Pattern) -> String {
        match item {
            Pattern::Ignore => self.pattern(item),
            Pattern::Var(var) if !is_copy(&self.program[*var].ty) => self.declare_reference(*var),
            _ => format!("&{}", self.pattern_for(item, true)),
        }
    }
}
