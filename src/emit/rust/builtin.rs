//! The built-in operations in Rust.

use super::Printer;
use super::integers::cast;
use crate::emit::code::{Code, Operator};
use crate::emit::prepare::holds_float;
use crate::emit::shapes::reader_method;
use crate::lang::Type;
use crate::lang::ir::{BinaryOp, Builtin, Expr, ExprKind, Math};

impl Printer<'_> {
    /// Those that can give a `usize` do; the ones that suit either type are with the integers.
    pub fn builtin(&self, builtin: Builtin, args: &[Expr], ty: &Type, pin: bool) -> Code {
        use Builtin::*;
        let value = |index: usize| self.value(&args[index]);
        let first = || self.glanced(&args[0]).code;
        let on_numbers = |name| self.helper(name, (0..args.len()).map(value));
        let borrowed = |index: usize| self.glanced(&args[index]).borrow();
        match builtin {
            IntToFloat | ExactFloat => self.to_float(&args[0], pin),
            FloatToInt => cast(self.exact(&args[0]), "i64"),
            CharToStr => cast(value(0), "char").then(".to_string()"),
            Chr => cast(self.any_integer(&args[0], true), "u8"),
            ParseInt | ParseFloat => {
                first().then(&format!(".trim().parse::<{}>().unwrap()", self.ty(ty)))
            }
            Abs => self.exact(&args[0]).then(".abs()"),
            Min | Max if holds_float(ty) => {
                self.helper(extreme(builtin), [self.exact(&args[0]), value(1)])
            }
            Min => self.exact(&args[0]).method("min", [value(1)]),
            Max => self.exact(&args[0]).method("max", [value(1)]),
            MulMod if self.ranges.is_plain_mul_mod(args) => {
                let product = self.code(&args[0], self.is_loose(&args[1]));
                let product = product.infix(Operator::arithmetic(BinaryOp::Mul), value(1));
                product.infix(Operator::arithmetic(BinaryOp::Mod), value(2))
            }
            MulMod => on_numbers("mul_mod"),
            PowMod if self.ranges.is_natural(&args[1]) => on_numbers("pow_mod"),
            PowMod => on_numbers("signed_pow_mod"),
            Gcd => on_numbers("gcd"),
            Isqrt => on_numbers("isqrt"),
            BitLength => on_numbers("bit_length"),
            Math(function) => self.math(function, args),
            Len => first().method(self.dict_method(&args[0].ty, "len"), []),
            IsEmpty => first().method(self.dict_method(&args[0].ty, "is_empty"), []),
            Contains => self.contains(&args[0], &args[1]),
            Find => self.helper("find_from", [borrowed(0), borrowed(1), value(2)]),
            Get => {
                let found =
                    first().method(self.dict_method(&args[0].ty, "get"), [self.key(&args[1])]);
                found.method(copier(ty), []).method("unwrap_or", [value(2)])
            }
            Sum => first().then(".iter().sum::<i64>()"),
            MinOf | MaxOf => self.extreme_of(builtin, first().then(".iter()"), ty),
            BisectLeft => self.helper("bisect_left", [borrowed(0), self.key(&args[1])]),
            BisectRight => self.helper("bisect_right", [borrowed(0), self.key(&args[1])]),
            Filled => Code::atom(format!(
                "vec![{}; {}]",
                self.code(&args[0], pin),
                self.count(&args[1])
            )),
            Concat => self.helper("concat", [borrowed(0), borrowed(1)]),
            Repeat if ty.item().is_some_and(Type::is_plain) => {
                first().method("repeat", [self.count(&args[1])])
            }
            Repeat => self.helper("repeat", [borrowed(0), self.count(&args[1])]),
            Read(read) => {
                let name = format!("Input/{}", reader_method(read));
                Code::atom("input").method(self.helpers.add(&name), (0..args.len()).map(value))
            }
            Pop | PopFront | Remove | HeapPop => {
                let taken = self.mutation(builtin, args);
                match (builtin, &args[0].ty) {
                    (HeapPop, _) if self.is_heap(&args[0]) => taken.then(".unwrap().0"),
                    (HeapPop, _) | (Remove, Type::List(_)) => taken,
                    _ => taken.then(".unwrap()"),
                }
            }
            _ => self.mutation(builtin, args),
        }
    }

    /// What takes an item out gives it as Rust's own method does, mostly in an `Option`.
    pub fn mutation(&self, builtin: Builtin, args: &[Expr]) -> Code {
        use Builtin::*;
        let target = || self.place(&args[0], true);
        let rest = || args[1..].iter().map(|arg| self.value(arg));
        let method = |name| target().code.method(name, rest());
        let helper = |name| self.helper(name, std::iter::once(target().borrow_mut()).chain(rest()));
        let with_list =
            |name| self.helper(name, [target().borrow_mut(), self.held(&args[1]).borrow()]);
        let ty = &args[0].ty;
        match (builtin, ty) {
            (Push, Type::Str) => target().code.method("push", [self.character(&args[1])]),
            (Push, Type::Deque(_)) => method("push_back"),
            (Push, _) => method("push"),
            (PushFront, _) => method("push_front"),
            (Extend, _) => {
                let name = if *ty == Type::Str {
                    "push_str"
                } else {
                    "extend_from_slice"
                };
                let is_own_part = args[1]
                    .children()
                    .iter()
                    .any(|part| part.root() == args[0].root());
                let more = if is_own_part {
                    self.held(&args[1])
                } else {
                    self.glanced(&args[1])
                };
                target().code.method(name, [more.borrow()])
            }
            (Insert, _) if args[1].as_int() == Some(0) => method("insert"),
            (Insert, _) => helper("insert_at"),
            (Pop, Type::Deque(_)) => method("pop_back"),
            (Pop, _) => method("pop"),
            (PopFront, _) => method("pop_front"),
            (Remove | Discard, Type::Dict(..) | Type::Set(_)) => target()
                .code
                .method(self.dict_method(ty, "remove"), [self.key(&args[1])]),
            (Remove, _) if self.ranges.is_natural(&args[1]) => {
                target().code.method("remove", [self.size(&args[1])])
            }
            (Remove, _) => helper("remove_at"),
            (Add, _) => method("insert"),
            (Clear, _) => method(self.dict_method(ty, "clear")),
            (Reverse, Type::Deque(_)) => target().code.then(".make_contiguous().reverse()"),
            (Reverse, _) => method("reverse"),
            (Sort, _) if holds_float(ty) => target()
                .code
                .then(".sort_by(|a, b| a.partial_cmp(b).unwrap())"),
            (Sort, _) => method("sort_unstable"),
            (SortBy, _) => with_list("sort_by"),
            (SortByDescending, _) => with_list("sort_by_descending"),
            (Heapify, _) => helper("heapify"),
            (HeapPush, _) if self.is_heap(&args[0]) => target()
                .code
                .method("push", [Code::call("Reverse", rest())]),
            (HeapPush, _) => helper("heap_push"),
            (HeapPop, _) if self.is_heap(&args[0]) => method("pop"),
            (HeapPop, _) => helper("heap_pop"),
            _ => {
                unreachable!("{builtin:?} is for the interpreter, or is printed with the integers")
            }
        }
    }

    /// A `char`, from a byte.
    pub fn character(&self, byte: &Expr) -> Code {
        let code = self.value(byte);
        match byte.kind {
            ExprKind::Char(_) => Code::atom(&code.text[1..]),
            _ => cast(code, "char"),
        }
    }

    fn contains(&self, items: &Expr, item: &Expr) -> Code {
        let all = match &items.kind {
            ExprKind::Collection(all) if !all.is_empty() => self.array(all, true),
            _ => self.glanced(items).code,
        };
        match (&items.ty, &item.ty) {
            (Type::Dict(..), _) => all.method(
                self.dict_method(&items.ty, "contains_key"),
                [self.key(item)],
            ),
            (Type::Str, Type::Char) => all.method("contains", [self.character(item)]),
            (Type::Str | Type::Set(_), _) => all.method("contains", [self.key(item)]),
            _ => {
                self.make_comparable(&item.ty);
                let wanted = self.held(item);
                if wanted.is_view() {
                    self.helper("contains", [all.then(".iter()"), wanted.share()])
                } else {
                    all.method("contains", [self.key_or_copy(item)])
                }
            }
        }
    }

    /// A reference to the very type of the items, which a slice would not be.
    fn key_or_copy(&self, item: &Expr) -> Code {
        if item.ty.is_plain() {
            self.key(item)
        } else {
            self.held(item).share()
        }
    }

    fn extreme_of(&self, builtin: Builtin, items: Code, ty: &Type) -> Code {
        let is_least = builtin == Builtin::MinOf;
        let found = if holds_float(ty) {
            let pick =
                self.helpers
                    .add(extreme(if is_least { Builtin::Min } else { Builtin::Max }));
            items
                .method(copier(ty), [])
                .method("reduce", [Code::atom(pick)])
        } else {
            items
                .method(if is_least { "min" } else { "max" }, [])
                .method(copier(ty), [])
        };
        found.then(".unwrap()")
    }

    fn math(&self, function: Math, args: &[Expr]) -> Code {
        let number = self.exact(&args[0]);
        let rest = args[1..].iter().map(|arg| self.value(arg));
        let name = match function {
            Math::Fmod => {
                return number.infix(Operator::arithmetic(BinaryOp::Mod), self.value(&args[1]));
            }
            Math::Sqrt => "sqrt",
            Math::Floor => "floor",
            Math::Ceil => "ceil",
            Math::RoundEven => return self.helper("round_even", [self.value(&args[0])]),
            Math::Exp => "exp",
            Math::Log => "ln",
            Math::Log2 => "log2",
            Math::Log10 => "log10",
            Math::Sin => "sin",
            Math::Cos => "cos",
            Math::Tan => "tan",
            Math::Asin => "asin",
            Math::Acos => "acos",
            Math::Atan => "atan",
            Math::Atan2 => "atan2",
        };
        number.method(name, rest)
    }
}

/// The helper for types that have no total order.
fn extreme(builtin: Builtin) -> &'static str {
    if builtin == Builtin::Min {
        "least"
    } else {
        "greatest"
    }
}

fn copier(ty: &Type) -> &'static str {
    if ty.is_plain() { "copied" } else { "cloned" }
}
