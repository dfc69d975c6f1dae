//! The primitives in C++.

use super::CppPrinter;
use super::library::{library, math_function, std_string};
use super::types::{self, cast, equality, is_hash_table};
use crate::emit::doc::{Doc, docs};
use crate::emit::expr_doc::{ExprDoc, Precedence, assign_with, atom, call, helper};
use crate::emit::idioms::reader_method;
use crate::lang::Type;
use crate::lang::ir::primitive::PrimitiveKind;
use crate::lang::ir::{
    BinaryOp, Builtin, CompareOp, Expr, ExprKind, Math, Scope, VarId, has_visible_ties,
    integer_function,
};

impl CppPrinter<'_> {
    pub fn builtin(&self, builtin: Builtin, args: &[Expr], ty: &Type) -> ExprDoc {
        use Builtin::*;
        let arg = |index: usize| self.expr(&args[index]);
        let rest = || self.all(&args[1..]);
        let exact = || args.iter().map(|arg| self.exact(arg));
        let function = |name| helper(name, self.all(args));
        // A template takes its type from the first argument, and converts the rest.
        let template = |name| helper(name, exact().take(1).chain(rest()));
        let method = |name| arg(0).method(name, rest());
        let member = |name| arg(0).method(Doc::helper(name), rest());
        let algorithm = |name| {
            let ends = [".begin()", ".end()"].map(|end| arg(0).then(end));
            call(library("algorithm", name), ends)
        };
        let is_variable = || args[0].as_var().is_some();
        match builtin {
            Math(self::Math::RoundEven) => function("round_even"),
            integer_function!() | Math(_) => self.plain_function(builtin, args),
            Chr if !self.ranges.is_ascii(&args[0]) => function("ascii_character"),
            Encode => helper("encode", exact()),
            Decode => function("decode"),
            BoolToInt | FloatToInt | Chr => cast(arg(0), ty),
            IntToFloat => self.to_float(&args[0]),
            Convert | IsFloat => unreachable!("only wide numbers have these"),
            Default => self.default_of(ty),
            New if args[0].is_default() => atom(types::ty(ty)).then("::make()"),
            New => call(docs![types::ty(ty), "::make"], exact()),
            IsNull => arg(0).then(".is_null()"),
            Same => arg(0).method("is", [arg(1)]),
            Address => cast(arg(0).then(".box").prefixed("(std::size_t) "), ty),
            Scientific => function("scientific"),
            CharToStr => call(std_string(), [atom("1"), arg(0)]),
            Ord => arg(0),
            ParseInt => function("parse_int"),
            ParseInts => {
                let parse = if ty.item() == Some(&Type::Big) {
                    docs!["Int::", Doc::helper("Int/parse")]
                } else {
                    Doc::helper("parse_int")
                };
                helper("parse_ints", [arg(0), atom(parse)])
            }
            ParseFloat => {
                let text = self.exact(&args[0]).then(".c_str()");
                call(library("cstdlib", "strtod"), [text, atom("NULL")])
            }
            Abs if *ty == Type::Float => call(math_function("fabs"), exact()),
            Abs => call(library("cstdlib", "abs"), exact()),
            Min => call(library("algorithm", "min"), exact()),
            Max => call(library("algorithm", "max"), exact()),
            MulMod if self.ranges.is_plain_mul_mod(args) => {
                let product = self.exact(&args[0]).infix(BinaryOp::Mul, arg(1));
                product.infix(BinaryOp::Mod, arg(2))
            }
            MulMod => function("mul_mod"),
            PowMod if self.ranges.is_natural(&args[1]) => function("pow_mod"),
            PowMod => function("signed_pow_mod"),
            Len => template("len"),
            IsEmpty => self.exact(&args[0]).then(".empty()"),
            Contains => self.contains(&args[0], &args[1]),
            Find => function("find_from"),
            Get => member("Dict/get"),
            Sum => template("sum"),
            MinOf => template("min_of"),
            MaxOf => template("max_of"),
            BisectLeft => template("bisect_left"),
            BisectRight => template("bisect_right"),
            Filled => call(types::ty(ty), self.fill_arguments(args)),
            Concat => template("concat"),
            Repeat => template("repeat"),
            Push | Extend if args[0].ty == Type::Str => {
                ExprDoc::new(assign_with(arg(0), "+", arg(1)), Precedence::Lowest)
            }
            Push => method("push_back"),
            PushFront => method("push_front"),
            Extend => function("extend"),
            Insert => function("insert_at"),
            Pop => function("pop"),
            PopFront => function("pop_front"),
            Remove if is_hash_table(&args[0].ty) => member("Dict/pop"),
            Remove => function("remove_at"),
            Add => method("insert"),
            Discard => member("Dict/erase"),
            Clear if is_hash_table(&args[0].ty) => member("Dict/clear"),
            Clear => method("clear"),
            Reverse if is_variable() => algorithm("reverse"),
            Reverse => function("reverse_all"),
            // 0.0 and -0.0 tie, yet print differently.
            Sort if is_variable() && !has_visible_ties(&args[0].ty) => algorithm("sort"),
            Sort => function("sort_all"),
            SortBy => function("sort_by"),
            SortByDescending => function("sort_by_descending"),
            Heapify => function("heapify"),
            HeapPush if self.is_heap(&args[0]) => method("push"),
            HeapPush => function("heap_push"),
            HeapPop if self.is_heap(&args[0]) => method("take"),
            HeapPop => function("heap_pop"),
            Read(read) => atom("in").method(Doc::helper(reader_method(read)), self.all(args)),
            System(call) => function(call.helper()),
            Wins | WinsSum | Grundy => unreachable!("a standalone program has its own game search"),
        }
    }

    /// One that its row in the table describes in full.
    fn plain_function(&self, builtin: Builtin, args: &[Expr]) -> ExprDoc {
        match &builtin.row().implementation {
            PrimitiveKind::Integer(function) => helper(function.helper, self.all(args)),
            PrimitiveKind::Float(function) => {
                let mut operands: Vec<_> = args.iter().map(|arg| self.exact(arg)).collect();
                if !function.is_exact && args.iter().all(|arg| self.is_constant(arg)) {
                    operands[0] = helper("at_run_time", [self.expr(&args[0])]);
                }
                call(math_function(function.c), operands)
            }
            PrimitiveKind::Custom => unreachable!("{builtin:?} has an arm of its own"),
        }
    }

    /// An expression whose result is not wanted.
    pub fn for_effect(&self, expr: &Expr) -> ExprDoc {
        match &expr.kind {
            ExprKind::Builtin(Builtin::Pop, args) => self.expr(&args[0]).then(".pop_back()"),
            ExprKind::Builtin(Builtin::PopFront, args) => self.expr(&args[0]).then(".pop_front()"),
            ExprKind::Builtin(Builtin::HeapPop, args) if self.is_heap(&args[0]) => {
                self.expr(&args[0]).then(".pop()")
            }
            ExprKind::Builtin(Builtin::Remove, args) if is_hash_table(&args[0].ty) => {
                self.builtin(Builtin::Discard, args, &Type::Unit)
            }
            ExprKind::Builtin(builtin, _) if builtin.mutates() => self.expr(expr),
            ExprKind::Builtin(Builtin::Read(_) | Builtin::System(_), _)
            | ExprKind::Call(..)
            | ExprKind::Entry { .. } => self.expr(expr),
            // g++ warns of the unused half of `a && f()` or `c ? f() : 0`, even after `(void)`.
            _ => helper("discard", [self.expr(expr)]),
        }
    }

    /// The arguments of the constructor, for `[item] * count`.
    pub fn fill_arguments(&self, args: &[Expr]) -> Vec<ExprDoc> {
        let (item, count) = (&args[0], &args[1]);
        let count = match self.ranges.is_natural(count) {
            true => self.expr(count),
            false => call(
                library("algorithm", "max"),
                [self.exact(count), atom("0LL")],
            ),
        };
        let item = (!item.is_default()).then(|| self.expr(item));
        std::iter::once(count).chain(item).collect()
    }

    fn contains(&self, items: &Expr, item: &Expr) -> ExprDoc {
        let (all, wanted) = (self.expr(items), self.expr(item));
        match items.ty {
            Type::Dict(..) | Type::Set(_) => all.method(Doc::helper("Dict/contains"), [wanted]),
            Type::Str if item.ty == Type::Str && !is_short_literal(item) => {
                helper("find_from", [all, wanted, atom("0")]).infix(CompareOp::Ge, atom("0"))
            }
            Type::Str => {
                let found = self.exact(items).method("find", [wanted]);
                found.infix(CompareOp::Ne, atom(std_string()).then("::npos"))
            }
            _ => helper("contains", [all, wanted]).needing(equality(&item.ty)),
        }
    }

    pub(super) fn is_constant(&self, expr: &Expr) -> bool {
        let varies = |var: VarId| self.program[var].scope != Scope::Constant;
        !expr.any(&|part| part.as_var().is_some_and(varies))
    }
}

/// `std::string::find` may take the product of the two lengths.
fn is_short_literal(text: &Expr) -> bool {
    matches!(&text.kind, ExprKind::Str(text) if text.len() <= 16)
}
