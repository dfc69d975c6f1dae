//! C++ loops. C++98 has no range-based `for`, so every loop over items goes by index.

use super::CppPrinter;
use super::expr::conditional;
use super::stmt::with_body;
use super::types::{is_hash_table, ty};
use crate::emit::doc::{BlockDoc, Doc, StmtDoc, docs, simple};
use crate::emit::expr_doc::{ExprDoc, assign, assign_with, atom, helper};
use crate::emit::idioms::{integer, without_one};
use crate::lang::Type;
use crate::lang::ir::{
    BinaryOp, Builtin, CompareOp, Counter, Expr, ExprKind, Pattern, Stmt, StmtKind, VarId, any_stmt,
};

/// No loop that ends in a useful time has more.
const MAX_ROUNDS: i128 = 1 << 40;

impl CppPrinter<'_> {
    /// `lines` come before the body's own.
    pub fn with_loop_body(&mut self, head: Doc, mut lines: BlockDoc, body: &[Stmt]) -> StmtDoc {
        self.loop_depth += 1;
        lines.extend(self.block(body));
        self.loop_depth -= 1;
        with_body(head, lines)
    }

    pub fn for_range(&mut self, stmt: &Stmt) -> StmtDoc {
        let (var, operands) = (stmt.declared()[0], stmt.exprs());
        let mark = self.names.mark();
        let name = match &*self.program[var].name {
            "_" => self.names.declare_as(var, self.free_letter(stmt)),
            _ => self.names.declare(var),
        };
        let head = self.range_head(&name, operands[0], operands[1], operands[2]);
        let whole = self.with_loop_body(head, BlockDoc::new(), stmt.blocks()[0]);
        self.names.leave(mark);
        whole
    }

    fn range_head(&mut self, name: &str, start: &Expr, stop: &Expr, step: &Expr) -> Doc {
        let mut first = vec![assign(name, self.expr(start))];
        let direction = self.ranges.interval(step);
        let may_overflow = self.last_step_may_overflow(start, stop, step);
        let mut once = |bound: &Expr, wanted: &str| {
            if is_cheap(bound) {
                return self.expr(bound);
            }
            let name = self.names.fresh(wanted);
            first.push(assign(&*name, self.expr(bound)));
            atom(name)
        };
        let compare = |op: CompareOp, bound| atom(name).infix(op, bound);
        let stride = |step| match may_overflow {
            true => assign(name, helper("next_step", [atom(name), step])),
            false => assign_with(name, "+", step),
        };
        let test = if direction.lo >= 0 {
            match without_one(stop, BinaryOp::Add) {
                Some(last) => compare(CompareOp::Le, once(last, "last")),
                None => compare(CompareOp::Lt, once(stop, "stop")),
            }
        } else if direction.hi <= 0 {
            let zero = (stop.as_int() == Some(-1)).then(|| integer(0));
            match without_one(stop, BinaryOp::Sub).or(zero.as_ref()) {
                Some(last) => compare(CompareOp::Ge, once(last, "last")),
                None => compare(CompareOp::Gt, once(stop, "stop")),
            }
        } else {
            let (stop, step) = (once(stop, "stop"), once(step, "step"));
            let [below, above] = [CompareOp::Lt, CompareOp::Gt].map(|op| compare(op, stop.clone()));
            let rises = step.clone().infix(CompareOp::Gt, atom("0"));
            return for_head(first, conditional(rises, below, above), stride(step));
        };
        let advance = match step.as_int() {
            Some(1) => docs!["++", name],
            Some(-1) => docs!["--", name],
            Some(down @ -0x7fff_ffff..=-2) if !may_overflow => {
                format!("{name} -= {}", -down).into()
            }
            _ => stride(once(step, "step")),
        };
        for_head(first, test, advance)
    }

    /// The step after the last round goes past `stop`, and perhaps past 64 bits.
    fn last_step_may_overflow(&self, start: &Expr, stop: &Expr, step: &Expr) -> bool {
        let [start, stop, step] = [start, stop, step].map(|operand| self.ranges.interval(operand));
        let (least, most) = (i128::from(i64::MIN), i128::from(i64::MAX));
        let highest = stop.hi.min(start.hi + step.hi * MAX_ROUNDS);
        let lowest = stop.lo.max(start.lo + step.lo * MAX_ROUNDS);
        (step.hi > 1 && highest + step.hi > most) || (step.lo < -1 && lowest + step.lo < least)
    }

    /// A name for an index that takes none from the variables inside the loop.
    fn free_letter(&self, whole: &Stmt) -> &'static str {
        let declares = |letter: &str, stmt: &Stmt| {
            (stmt.declared().iter()).any(|var| self.program[*var].name == letter)
        };
        let is_free = |letter: &&str| {
            self.names.is_free(letter)
                && !any_stmt(std::slice::from_ref(whole), &|stmt| declares(letter, stmt))
        };
        ["i", "j", "k"].into_iter().find(is_free).unwrap_or("index")
    }

    /// What to index in each round, and its length. It is bound first unless it stays the same.
    fn indexed(&mut self, items: &Expr, body: &[Stmt], before: &mut BlockDoc) -> [ExprDoc; 2] {
        if let Some(all) = literal_items(items) {
            let name = self.names.fresh("items");
            before.push(self.array(&name, all));
            return [atom(name), atom(all.len().to_string())];
        }
        let mut source = self.expr(items);
        if !self.stays_the_same(items, body) {
            let (name, reference) = (self.names.fresh("items"), items.is_place().then_some("&"));
            let declaration = docs!["const ", ty(&items.ty), reference, " ", &*name];
            before.push(simple(assign(declaration, source)));
            source = atom(name);
        }
        [source.clone(), helper("len", [source])]
    }

    fn stays_the_same(&self, items: &Expr, body: &[Stmt]) -> bool {
        let assigns = |var: VarId, stmt: &Stmt| stmt.assigned().any(|it| it == var);
        match &items.kind {
            ExprKind::Var(_) => true,
            ExprKind::Index(of, index)
                if matches!(of.ty, Type::List(_)) && of.as_var().is_some() =>
            {
                self.ranges.is_natural(index)
                    && index.as_var().is_some_and(|var| {
                        !self.usage.written_by_function.contains(&var)
                            && !any_stmt(body, &|stmt| assigns(var, stmt))
                    })
            }
            _ => false,
        }
    }

    pub fn for_each(&mut self, stmt: &Stmt) -> BlockDoc {
        let StmtKind::ForEach {
            counter,
            item,
            items,
            reversed,
            body,
        } = &stmt.kind
        else {
            unreachable!("the other loops have heads of their own");
        };
        let mut lines = BlockDoc::new();
        let [source, length] = self.indexed(items, body, &mut lines);
        let mark = self.names.mark();
        let is_table = is_hash_table(&items.ty);
        let own_index = counter.filter(|counter| counter.start == 0 && !reversed && !is_table);
        let name = match own_index {
            Some(counter) => self.names.declare(counter.var),
            None => self.names.fresh(self.free_letter(stmt)),
        };
        let (index, one) = (|| atom(&*name), || atom("1"));
        let is_natural = index().infix(CompareOp::Ge, atom("0"));
        let (start, test, mut advance) = if is_table {
            let next = |from| source.clone().method(Doc::helper("Dict/next"), [from]);
            let advance = assign(index(), next(index().infix(BinaryOp::Add, one())));
            (next(atom("0")), is_natural, advance)
        } else if *reversed {
            let last = length.infix(BinaryOp::Sub, one());
            (last, is_natural, docs!["--", index()])
        } else {
            let is_within = index().infix(CompareOp::Lt, length);
            (atom("0"), is_within, docs!["++", index()])
        };
        let mut first = vec![assign(index(), start)];
        if let Some(Counter { var, start }) = counter.filter(|_| own_index.is_none()) {
            let name = self.names.declare(var);
            first.push(assign(&*name, self.expr(&integer(start))));
            advance = docs![advance, ", ++", name];
        }
        let entry = |part| source.clone().then(format!(".entries[{name}].{part}"));
        let mut declarations = match (&items.ty, item) {
            (Type::Dict(..), Pattern::Tuple(parts)) => {
                self.destructure([(&parts[0], entry("key")), (&parts[1], entry("value"))])
            }
            (Type::Set(_), _) => self.destructure([(item, entry("key"))]),
            _ => self.destructure([(item, source.clone().index(index()))]),
        };
        if declarations.is_empty() && literal_items(items).is_some() {
            declarations.push(simple(docs!["(void) ", source]));
        }
        lines.push(self.with_loop_body(for_head(first, test, advance), declarations, body));
        self.names.leave(mark);
        lines
    }
}

/// `for (ll first; test; advance)`
fn for_head(first: Vec<Doc>, test: ExprDoc, advance: Doc) -> Doc {
    let [test, advance] = [test.doc, advance].map(|part| docs![";", part.wrapped(Doc::line())]);
    let first = docs![ty(&Type::Int), " ", Doc::list(first)];
    docs!["for (", first, test, advance, ")"]
}

fn literal_items(items: &Expr) -> Option<&[Expr]> {
    match &items.kind {
        ExprKind::Collection(all) if !all.is_empty() => Some(all),
        _ => None,
    }
}

/// Whether working it out in every round costs next to nothing.
fn is_cheap(bound: &Expr) -> bool {
    use Builtin::{Abs, BoolToInt, Len, Max, Min, Ord};
    !bound.any(&|part| match &part.kind {
        ExprKind::Builtin(builtin, _) => {
            !matches!(builtin, Len | Min | Max | Abs | BoolToInt | Ord)
        }
        ExprKind::Binary(op, ..) => *op == BinaryOp::Pow,
        ExprKind::Index(of, _) => matches!(of.ty, Type::Dict(..)),
        ExprKind::Call(..) => true,
        _ => !part.ty.is_plain() && !part.is_place(),
    })
}
