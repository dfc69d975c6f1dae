//! C++ types, and the helpers that hashing or comparing them calls for.

use super::CppPrinter;
use super::library::{library, std_string};
use crate::emit::doc::{Doc, docs};
use crate::emit::expr_doc::{ExprDoc, Precedence};
use crate::emit::helpers::TUPLE;
use crate::emit::wide::class;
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
        Type::Big | Type::Number => Doc::helper(class(ty)),
        Type::Bool => "bool".into(),
        Type::Record(record) => (*record.name).into(),
        Type::Ref(content) if ty.is_object() => generic(Doc::helper("Ref"), [&**content]),
        Type::Ref(content) => generic(Doc::helper("Shared"), [&**content]),
        _ if let Some(value) = ty.optional() => generic(Doc::helper("Maybe"), [value]),
        Type::Float => "double".into(),
        Type::Char => "char".into(),
        Type::Str => std_string(),
        Type::List(item) => generic(library("vector", "vector"), [as_item(item)]),
        Type::Deque(item) => generic(library("deque", "deque"), [as_item(item)]),
        Type::Tuple(fields) | Type::Union(fields) => match &fields[..] {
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
        Type::Tuple(fields) => fields[..] != [Type::Int, Type::Int],
        Type::Record(_) => false,
        _ => !ty.parts().is_empty(),
    }
}

fn hashers(key: &Type) -> Vec<&'static str> {
    let (member, parts) = match key {
        Type::Str => ("Hasher/string", &[][..]),
        Type::List(item) => ("Hasher/vector", std::slice::from_ref(&**item)),
        Type::Tuple(fields) if fields.len() == 2 => ("Hasher/pair", &fields[..]),
        Type::Tuple(fields) | Type::Union(fields) => ("Hasher/tuple", &fields[..]),
        Type::Ref(content) if !key.is_object() => {
            ("Hasher/tuple", std::slice::from_ref(&**content))
        }
        Type::Big | Type::Number | Type::Ref(_) => ("Hasher/tuple", &[][..]),
        _ => return Vec::new(),
    };
    parts.iter().flat_map(hashers).chain([member]).collect()
}
