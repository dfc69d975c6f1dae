//! The integers inside a value, and what the language's operations make of them.

use super::Ranges;
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::primitive::{Aliasing, RangeRule};
use crate::lang::ir::{BinaryOp, Builtin, Expr, ExprKind};

/// One interval for each `Int` that the value's type spells, from left to right. All the items of
/// a collection share theirs.
pub type Leaves = Vec<Interval>;

pub fn leaf_count(ty: &Type) -> usize {
    match ty {
        Type::Int => 1,
        Type::List(item) | Type::Set(item) | Type::Deque(item) => leaf_count(item),
        Type::Dict(key, value) => leaf_count(key) + leaf_count(value),
        Type::Tuple(fields) => fields.iter().map(leaf_count).sum(),
        _ => 0,
    }
}

/// Where the leaves of an item or a field start, among those of the outermost value.
pub fn offset_in(part: &Expr) -> usize {
    let Some(whole) = part.container() else {
        return 0;
    };
    offset_in(whole)
        + match (&part.kind, &whole.ty) {
            (ExprKind::Field(_, field), Type::Tuple(fields)) => {
                fields[..*field].iter().map(leaf_count).sum()
            }
            (_, Type::Dict(key, _)) => leaf_count(key),
            _ => 0,
        }
}

/// What a loop over this type binds.
pub fn walked(items: &Type) -> Type {
    match items {
        Type::Dict(key, value) => Type::Tuple(vec![(**key).clone(), (**value).clone()]),
        _ => items.item().cloned().unwrap_or(Type::Unit),
    }
}

pub fn hull(leaves: &[Interval]) -> Interval {
    leaves.iter().copied().fold(Interval::EMPTY, Interval::hull)
}

pub fn joined(a: &[Interval], b: &[Interval]) -> Leaves {
    a.iter().zip(b).map(|(a, b)| a.hull(*b)).collect()
}

pub fn operate(op: BinaryOp, a: Interval, b: Interval) -> Interval {
    match op {
        BinaryOp::Add => a.plus(b),
        BinaryOp::Sub => a.minus(b),
        BinaryOp::Mul => a.times(b),
        BinaryOp::FloorDiv => a.floor_div(b),
        BinaryOp::Mod => a.floor_mod(b),
        BinaryOp::BitAnd => a.and(b),
        BinaryOp::BitOr | BinaryOp::BitXor => a.or(b),
        BinaryOp::Shl => a.shift_left(b),
        BinaryOp::Shr => a.shift_right(b),
        BinaryOp::Pow => a.power(b),
        BinaryOp::Div => Interval::INT,
    }
}

/// Empty if nothing is known.
pub fn builtin_result(builtin: Builtin, call: &Expr, args: &[Leaves], ranges: &Ranges) -> Leaves {
    let row = builtin.row();
    let first = |leaves: &Leaves| leaves.first().copied().unwrap_or(Interval::INT);
    let item = || &args[0][args[0].len() - leaf_count(&call.ty)..];
    match row.range {
        RangeRule::Unbounded => Leaves::new(),
        RangeRule::Length => vec![ranges.length(call.children()[0])],
        RangeRule::Computed(rule) if call.ty == Type::Int => {
            vec![rule(&args.iter().map(first).collect::<Leaves>())]
        }
        RangeRule::Computed(_) | RangeRule::Inherited => match row.origin {
            Aliasing::Fresh => Leaves::new(),
            Aliasing::Either | Aliasing::Concatenation => joined(&args[0], &args[1]),
            Aliasing::Item | Aliasing::Filling | Aliasing::Repetition => item().to_vec(),
            Aliasing::ItemOrDefault => joined(item(), &args[args.len() - 1]),
        },
    }
}
