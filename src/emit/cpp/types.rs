//! C++ types, and the helpers that hashing or comparing them calls for.

use super::CppPrinter;
use super::library::{library, std_string};
use crate::emit::doc::{Doc, docs};
use crate::emit::expr_doc::{ExprDoc, Precedence};
use crate::emit::helpers::TUPLE;
use crate::lang::Type;
use crate::lang::ir::{VarId, any_type};

impl CppPrinter<'_> {
    pub fn type_of(&self, var: VarId) -> Doc {
        match &self.program[var].ty {
            Type::List(item) if self.usage.heaps.contains(&var) => {
                generic(Doc::helper("MinHeap"), [&**item])
            }
            other => ty(other),
        }
    }

    /// Whether one declaration can hold both.
    pub fn have_one_type(&self, a: VarId, b: VarId) -> bool {
        let heaps = &self.usage.heaps;
        self.program[a].ty == self.program[b].ty && heaps.contains(&a) == heaps.contains(&b)
    }
}

pub fn ty(ty: &Type) -> Doc {
    match ty {
        Type::Unit => "void".into(),
        Type::Int => Doc::helper("ll"),
        Type::Bool => "bool".into(),
        Type::Float => "double".into(),
        Type::Char => "char".into(),
        Type::Str => std_string(),
        Type::List(item) => generic(library("vector", "vector"), [as_item(item)]),
        Type::Deque(item) => generic(library("deque", "deque"), [as_item(item)]),
        Type::Tuple(fields) => match &fields[..] {
            [Type::Int, Type::Int] => Doc::helper("pll"),
            [_, _] => generic(library("utility", "pair"), fields),
            _ => generic(Doc::helper(&format!("{TUPLE}{}", fields.len())), fields),
        },
        Type::Dict(key, value) => {
            generic(Doc::helper("Dict"), [&**key, value]).needing(hashers(key))
        }
        Type::Set(item) => generic(Doc::helper("Set"), [&**item]).needing(hashers(item)),
    }
}

/// A `std::vector<bool>` is slow, and has no references to its items.
pub fn as_item(item: &Type) -> &Type {
    match item {
        Type::Bool => &Type::Char,
        _ => item,
    }
}

pub fn cast(value: ExprDoc, to: &Type) -> ExprDoc {
    let operand = value.at_least(Precedence::Prefix);
    ExprDoc::new(docs!["(", ty(to), ") ", operand], Precedence::Prefix)
}

pub fn is_hash_table(ty: &Type) -> bool {
    matches!(ty, Type::Dict(..) | Type::Set(_))
}

/// The helper that `==` needs for values of this type.
pub fn equality(ty: &Type) -> Option<&'static str> {
    any_type(ty, &is_hash_table).then_some("Dict/equal")
}

fn generic<'t>(name: Doc, args: impl IntoIterator<Item = &'t Type>) -> Doc {
    let args: Vec<&Type> = args.into_iter().collect();
    // C++98 reads `>>` as a shift.
    let gap = args.last().filter(|last| is_generic(last)).map(|_| " ");
    let args = Doc::join(args.into_iter().map(ty), ", ".into());
    docs![name, "<", args, gap, ">"]
}

fn is_generic(ty: &Type) -> bool {
    match ty {
        Type::Unit | Type::Int | Type::Bool | Type::Float | Type::Char | Type::Str => false,
        Type::Tuple(fields) => fields[..] != [Type::Int, Type::Int],
        Type::List(_) | Type::Deque(_) | Type::Dict(..) | Type::Set(_) => true,
    }
}

fn hashers(key: &Type) -> Vec<&'static str> {
    let (member, parts) = match key {
        Type::Str => ("Hasher/string", &[][..]),
        Type::List(item) => ("Hasher/vector", std::slice::from_ref(&**item)),
        Type::Tuple(fields) if fields.len() == 2 => ("Hasher/pair", &fields[..]),
        Type::Tuple(fields) => ("Hasher/tuple", &fields[..]),
        _ => return Vec::new(),
    };
    parts.iter().flat_map(hashers).chain([member]).collect()
}
