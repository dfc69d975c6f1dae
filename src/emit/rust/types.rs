//! Rust types.

use super::RustPrinter;
use super::library::library;
use crate::emit::doc::{Doc, docs};
use crate::emit::expr_doc::{ExprDoc, atom};
use crate::emit::wide::class;
use crate::lang::Type;
use crate::lang::ir::{Expr, VarId, any_type};

impl RustPrinter<'_> {
    pub fn type_of(&self, var: VarId) -> Doc {
        match &self.program[var].ty {
            Type::List(item) if self.usage.heaps.contains(&var) => {
                docs![binary_heap(), "<", reverse(), "<", self.ty(item), ">>"]
            }
            Type::Int if self.is_size(var) => "usize".into(),
            Type::Str if self.is_str(var) => "&str".into(),
            ty => self.ty(ty),
        }
    }

    pub fn ty(&self, ty: &Type) -> Doc {
        let (name, arguments) = self.name_and_arguments(ty);
        docs![name, arguments]
    }

    /// An empty collection; `typed` spells out the types of its items.
    pub fn empty(&self, ty: &Type, typed: bool) -> ExprDoc {
        let (name, arguments) = self.name_and_arguments(ty);
        let constructor = match ty {
            Type::Dict(..) | Type::Set(_) => "::default()",
            _ => "::new()",
        };
        atom(docs![
            name,
            typed.then(|| docs!["::", arguments]),
            constructor
        ])
    }

    fn name_and_arguments(&self, ty: &Type) -> (Doc, Doc) {
        let plain = |name: &str| (name.into(), Doc::default());
        let generic = |name, item| (name, docs!["<", self.ty(item), ">"]);
        match ty {
            Type::Unit => plain("()"),
            Type::Int => plain("i64"),
            Type::Big | Type::Number => (Doc::helper(class(ty)), Doc::default()),
            Type::Bool => plain("bool"),
            Type::Record(record) => plain(&record.name),
            Type::Ref(content) if ty.is_object() => generic(Doc::helper("Ref"), content),
            Type::Ref(content) => generic(Doc::helper("Shared"), content),
            _ if let Some(value) = ty.optional() => generic("Option".into(), value),
            Type::Float => plain("f64"),
            Type::Char => plain("u8"),
            Type::Str => plain("String"),
            Type::List(item) => generic("Vec".into(), item),
            Type::Deque(item) => generic(library("collections::VecDeque"), item),
            Type::Set(item) => generic(Doc::helper("Set"), item),
            Type::Tuple(fields) | Type::Union(fields) => {
                let fields = Doc::join(fields.iter().map(|it| self.ty(it)), ", ".into());
                (Doc::default(), docs!["(", fields, ")"])
            }
            Type::Dict(key, value) => {
                let name = ["Dict", "OrderedDict"][usize::from(self.is_ordered(ty))];
                let arguments = docs!["<", self.ty(key), ", ", self.ty(value), ">"];
                (Doc::helper(name), arguments)
            }
        }
    }

    pub fn is_size(&self, var: VarId) -> bool {
        self.storage.sizes.contains(&var)
    }

    pub fn is_str(&self, var: VarId) -> bool {
        self.storage.uses.literal_texts.contains(&var)
    }

    pub fn is_heap(&self, expr: &Expr) -> bool {
        (expr.as_var()).is_some_and(|var| self.usage.heaps.contains(&var))
    }

    pub fn is_ordered(&self, ty: &Type) -> bool {
        self.storage.uses.iterated_dicts.contains(ty)
    }

    /// A method of any collection; an ordered dict has it as a helper.
    pub fn method_of(&self, ty: &Type, name: &str) -> Doc {
        match self.is_ordered(ty) {
            true => Doc::helper(&format!("OrderedDict/{name}")),
            false => name.into(),
        }
    }

    /// The helper that `==` needs for values of this type.
    pub fn equality(&self, ty: &Type) -> Option<&'static str> {
        any_type(ty, &|part| self.is_ordered(part)).then_some("OrderedDict/equals")
    }
}

/// Other plain values must be cloned, though that takes next to no time.
pub fn is_copy(ty: &Type) -> bool {
    ty.is_plain() && !any_type(ty, &|part| part.is_wide() || matches!(part, Type::Ref(_)))
}

pub fn copier(item: &Type) -> &'static str {
    if is_copy(item) {
        ".copied()"
    } else {
        ".cloned()"
    }
}

pub fn binary_heap() -> Doc {
    library("collections::BinaryHeap")
}

/// What a heap wraps its items in, so that the least is on top.
pub fn reverse() -> Doc {
    library("cmp::Reverse")
}
