//! The primitives in Rust.

use super::RustPrinter;
use super::integers::{IntType, cast};
use super::types::{copier, is_copy, reverse};
use crate::emit::doc::{Doc, docs};
use crate::emit::expr_doc::{ExprDoc, atom, call, helper};
use crate::emit::idioms::reader_method;
use crate::emit::text::rust_character;
use crate::lang::Type;
use crate::lang::ir::primitive::PrimitiveKind;
use crate::lang::ir::{
    BinaryOp, Builtin, Expr, ExprKind, Math, has_visible_ties, integer_function,
};

impl RustPrinter<'_> {
    /// Those that can give a `usize` do; the ones that suit either type are with the integers.
    pub fn builtin(&self, builtin: Builtin, args: &[Expr], ty: &Type, typed: bool) -> ExprDoc {
        let result = self.operation(builtin, args, ty, typed);
        match builtin {
            Builtin::HeapPop if self.is_heap(&args[0]) => result.then(".unwrap().0"),
            Builtin::Remove if matches!(args[0].ty, Type::List(_)) => result,
            Builtin::Pop | Builtin::PopFront | Builtin::Remove => result.then(".unwrap()"),
            _ => result,
        }
    }

    /// The same, but what removes an item gives it as Rust's own method does, mostly in an `Option`.
    pub fn operation(&self, builtin: Builtin, args: &[Expr], ty: &Type, typed: bool) -> ExprDoc {
        use Builtin::*;
        let value = |index: usize| self.value(&args[index]);
        let rest = || (1..args.len()).map(value);
        let borrowed = |index: usize| self.viewed(&args[index]).borrow();
        let function = |name| helper(name, (0..args.len()).map(value));
        // The first argument, to read and to change.
        let first = || self.viewed(&args[0]).code;
        let target = || self.place(&args[0], true);
        let named = |name| self.method_of(&args[0].ty, name);
        let method = |name| target().code.method(named(name), rest());
        let in_place = |name| helper(name, [target().borrow_mut()].into_iter().chain(rest()));
        let by_keys = |name| {
            helper(
                name,
                [target().borrow_mut(), self.operand(&args[1]).borrow()],
            )
        };
        let is_deque = || matches!(args[0].ty, Type::Deque(_));
        let copier = copier(ty);
        let (extreme, partial_extreme) = match builtin {
            Min | MinOf => ("min", "least"),
            _ => ("max", "greatest"),
        };
        match builtin {
            Math(self::Math::RoundEven) => function("round_even"),
            Math(self::Math::Fmod) => self.typed(&args[0]).infix(BinaryOp::Mod, value(1)),
            integer_function!() | Math(_) => match &builtin.row().implementation {
                PrimitiveKind::Integer(row) => function(row.helper),
                PrimitiveKind::Float(row) => self.typed(&args[0]).method(row.rust, rest()),
                PrimitiveKind::Custom => unreachable!("{builtin:?} has an arm of its own"),
            },
            IntToFloat => self.to_float(&args[0], typed),
            Convert | IsFloat => unreachable!("only wide numbers have these"),
            Default => self.default_of(ty, typed),
            New => {
                let class = Doc::helper(if ty.is_object() { "Ref" } else { "Shared" });
                call(docs![class, "::new"], [self.expr(&args[0], typed)])
            }
            IsNull => first().then(".is_null()"),
            Address => cast(first().then(".address()"), "i64"),
            Same => first().method("is", [self.operand(&args[1]).share()]),
            Scientific => call(
                "format!",
                [
                    atom("\"{:.*e}\""),
                    self.size(&args[1]),
                    self.typed(&args[0]),
                ],
            ),
            BoolToInt | Ord | FloatToInt => IntType::Signed.cast(self.typed(&args[0])),
            CharToStr => cast(value(0), "char").then(".to_string()"),
            Chr if !self.ranges.is_ascii(&args[0]) => function("ascii_character"),
            Encode => helper("encode", [borrowed(0)]),
            Decode => helper("decode", [borrowed(0)]),
            Chr => cast(self.any_integer(&args[0], true), "u8"),
            ParseInt | ParseFloat => {
                first().then(docs![".trim().parse::<", self.ty(ty), ">().unwrap()"])
            }
            ParseInts => {
                let parse = if ty.item() == Some(&Type::Big) {
                    docs!["Int::", Doc::helper("Int/parse")]
                } else {
                    docs!["|word| word.parse::<i64>().unwrap()"]
                };
                first()
                    .then(".split_ascii_whitespace()")
                    .method("map", [atom(parse)])
                    .then(".collect::<Vec<_>>()")
            }
            Abs => self.typed(&args[0]).then(".abs()"),
            Min | Max if has_visible_ties(ty) => {
                helper(partial_extreme, [self.typed(&args[0]), value(1)])
            }
            Min | Max => self.typed(&args[0]).method(extreme, rest()),
            MulMod if self.ranges.is_plain_mul_mod(args) => {
                let product = self.expr(&args[0], self.is_untyped(&args[1]));
                (product.infix(BinaryOp::Mul, value(1))).infix(BinaryOp::Mod, value(2))
            }
            MulMod => function("mul_mod"),
            PowMod if self.ranges.is_natural(&args[1]) => function("pow_mod"),
            PowMod => function("signed_pow_mod"),
            Len => first().method(named("len"), []),
            IsEmpty => first().method(named("is_empty"), []),
            Contains => self.contains(&args[0], &args[1]),
            Find => helper("find_from", [borrowed(0), borrowed(1), value(2)]),
            Get => {
                let found = first().method(named("get"), [self.key(&args[1])]);
                found.then(copier).method("unwrap_or", [value(2)])
            }
            Sum => first().then(".iter().sum::<i64>()"),
            MinOf | MaxOf if has_visible_ties(ty) => {
                let reduce = docs![".reduce(", Doc::helper(partial_extreme), ")"];
                first().then(docs![".iter()", copier, reduce, ".unwrap()"])
            }
            MinOf | MaxOf => first().then(format!(".iter().{extreme}(){copier}.unwrap()")),
            BisectLeft => helper("bisect_left", [borrowed(0), self.key(&args[1])]),
            BisectRight => helper("bisect_right", [borrowed(0), self.key(&args[1])]),
            Filled => {
                let count = self.count(&args[1]).doc.wrapped(Doc::line());
                atom(docs!["vec![", self.expr(&args[0], typed), ";", count, "]"])
            }
            Concat => helper("concat", [borrowed(0), borrowed(1)]),
            Repeat if ty.item().is_some_and(is_copy) => {
                first().method("repeat", [self.count(&args[1])])
            }
            Repeat => helper("repeat", [borrowed(0), self.count(&args[1])]),
            Push if args[0].ty == Type::Str => {
                target().code.method("push", [self.character(&args[1])])
            }
            Push if is_deque() => method("push_back"),
            Push => method("push"),
            PushFront => method("push_front"),
            Extend => self.extend(&args[0], &args[1]),
            Insert if args[1].as_int() == Some(0) => method("insert"),
            Insert => in_place("insert_at"),
            Pop if is_deque() => method("pop_back"),
            Pop => method("pop"),
            PopFront => method("pop_front"),
            Remove if matches!(args[0].ty, Type::List(_)) => match self.ranges.is_natural(&args[1])
            {
                true => target().code.method("remove", [self.size(&args[1])]),
                false => in_place("remove_at"),
            },
            Remove | Discard => target().code.method(named("remove"), [self.key(&args[1])]),
            Add => method("insert"),
            Clear => method("clear"),
            Reverse if is_deque() => target().code.then(".make_contiguous().reverse()"),
            Reverse => method("reverse"),
            Sort if has_visible_ties(&args[0].ty) => {
                (target().code).then(".sort_by(|a, b| a.partial_cmp(b).unwrap())")
            }
            Sort => method("sort_unstable"),
            SortBy => by_keys("sort_by"),
            SortByDescending => by_keys("sort_by_descending"),
            Heapify => in_place("heapify"),
            HeapPush if self.is_heap(&args[0]) => {
                target().code.method("push", [call(reverse(), rest())])
            }
            HeapPush => in_place("heap_push"),
            HeapPop if self.is_heap(&args[0]) => method("pop"),
            HeapPop => in_place("heap_pop"),
            Read(read) => {
                let name = Doc::helper(reader_method(read));
                atom("input").method(name, (0..args.len()).map(value))
            }
            System(call) => {
                let operand = |at: usize| {
                    if args[at].ty == Type::Str {
                        borrowed(at)
                    } else {
                        value(at)
                    }
                };
                let out = (call != crate::lang::ir::System::Mark)
                    .then(|| atom("out").needing(["Output"]));
                helper(call.helper(), (0..args.len()).map(operand).chain(out))
            }
            Wins | WinsSum | Grundy => unreachable!("a standalone program has its own game search"),
        }
    }

    fn extend(&self, target: &Expr, more: &Expr) -> ExprDoc {
        let name = match target.ty {
            Type::Str => "push_str",
            _ => "extend_from_slice",
        };
        let is_own_part = more.children().iter().any(|it| it.root() == target.root());
        let more = match is_own_part {
            true => self.operand(more),
            false => self.viewed(more),
        };
        self.place(target, true).code.method(name, [more.borrow()])
    }

    /// A `char`, from a byte.
    pub fn character(&self, byte: &Expr) -> ExprDoc {
        match byte.kind {
            ExprKind::Char(byte) => atom(rust_character(byte)),
            _ => cast(self.value(byte), "char"),
        }
    }

    fn contains(&self, items: &Expr, item: &Expr) -> ExprDoc {
        let all = match &items.kind {
            ExprKind::Collection(all) if !all.is_empty() => self.array(all, true),
            _ => self.viewed(items).code,
        };
        match (&items.ty, &item.ty) {
            (Type::Dict(..), _) => {
                all.method(self.method_of(&items.ty, "contains_key"), [self.key(item)])
            }
            (Type::Str, Type::Char) => all.method("contains", [self.character(item)]),
            (Type::Str | Type::Set(_), _) => all.method("contains", [self.key(item)]),
            (_, ty) if ty.is_plain() => all.method("contains", [self.key(item)]),
            (_, ty) => {
                // The method takes only the very type of the items, which a slice is not.
                let test = match self.operand(item) {
                    it if it.is_slice() => helper("contains", [all.then(".iter()"), it.share()]),
                    it => all.method("contains", [it.share()]),
                };
                test.needing(self.equality(ty))
            }
        }
    }
}
